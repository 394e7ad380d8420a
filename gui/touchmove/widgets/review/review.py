"""The review of one game: it runs the engine, and opens a puzzle or a replay over its overview."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial

import chess
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from touchmove.files.report import title_of
from touchmove.i18n import InputError, tr, trn, without_marks
from touchmove.laws import win_for
from touchmove.play.controller import Controller
from touchmove.play.engine import Engine, EngineError, Line
from touchmove.play.review import is_in_a_tournament, review
from touchmove.play.review.analysis import Evaluations, Turning
from touchmove.play.review.findings import Finding
from touchmove.play.stockfish import SHIPPED, how_to_get_stockfish, program_of
from touchmove.players.progress import Moment
from touchmove.players.store import player_of, the_players
from touchmove.widgets.app import App, OpenGame
from touchmove.widgets.background import Background
from touchmove.widgets.controls import button, shortcut
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.pages import BoardPage, heading_row
from touchmove.widgets.review.overview import Overview
from touchmove.widgets.review.slips import SlipsPage

# Opens the game in Games. Given `evaluations`, it saves the game with them.
ToGame = Callable[[Evaluations], object]


class Review(QStackedWidget):
    def __init__(self, app: App, controller: Controller, to_game: ToGame | None = None) -> None:
        """With no `to_game` it is Play's, of the game on the board.

        Raises InputError while this game, or the one on the board, is a tournament game under way.
        """
        if is_in_a_tournament(app.live.controller):
            raise InputError(
                tr("Finish your tournament game in Play, or resign it. Then you can review.")
            )
        if is_in_a_tournament(controller):
            raise InputError(
                tr("This tournament game is not over. Open it in Play, and finish it or resign.")
            )
        super().__init__()
        self._app, self._controller = app, controller
        findings = review(controller, app.settings.current.letters)
        self.overview = page = Overview(app, controller, findings)
        self.addWidget(page)
        self.setFocusProxy(page)
        leave = to_game or (lambda scores: app.request(OpenGame(None, scores)))
        back = partial(to_game, ()) if to_game else app.show_board
        self.again = button(tr("Play again"), app.live.play_again)
        self.go_through = button(tr("Go through the game"), partial(leave, ()))
        self.save = button(tr("Save with scores"), lambda: leave(page.analysis.scores[1:]), "flat")
        self.save.setToolTip(tr("Saves the game as PGN, with the engine’s score for each move."))
        title = tr("Your game") if controller.events else tr("Review")
        page.column.insertLayout(0, row(Grow(heading_row(title, back, "decision")), self.save))
        fill(page.column, row(self.again, self.go_through))
        self.again.setVisible(not to_game and bool(controller.game.outcome))
        self.save.hide()
        shortcut(page, back, Qt.Key.Key_Escape)
        page.retry_chosen.connect(self._try_again)
        page.slips_chosen.connect(self._show_slips)
        page.sides.chosen.connect(self._begin)
        page.sides.setVisible(controller.seats.lone_person is None)

        program = program_of(SHIPPED)
        self._engine = Engine(program) if program else None
        self._steps: Iterator[Future[list[Line]]] = iter(())
        self.work = Background(self)
        self.work.done.connect(self._go_on)
        page.graph.setVisible(bool(program))
        self._begin(self._first_side())

    def showEvent(self, event: QShowEvent) -> None:
        page = self.overview
        page.say(page.result.text(), page.status.text(), page.summary.text())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.work.cancel()
        self._uncover()
        if self._engine:
            self._engine.close()

    def _first_side(self) -> chess.Color:
        """The player's, or else the loser's, who has more to learn."""
        setup, result = self._controller.setup, self.overview.analysis.pgn.headers["Result"]
        is_known = setup.opponent or setup.players
        return setup.near_side if is_known else result != win_for(chess.WHITE)

    def _begin(self, color: chess.Color) -> None:
        self.overview.take_side(color)
        if self._engine:
            self._steps = self.overview.analysis.steps(self._engine, color)
            self._go_on()
        else:
            self.overview.show_progress(how_to_get_stockfish(), is_done=True)

    def _go_on(self) -> None:
        page = self.overview
        try:
            work = next(self._steps, None)
        except EngineError as error:
            page.show_progress(str(error), is_done=True)
            return
        if work:
            self.work.follow(work)
            page.show_progress(tr("The engine is going through the game…"))
            return
        self.work.cancel()
        moments = page.analysis.moments
        count = trn("{n} moment that mattered", "{n} moments that mattered", len(moments))
        page.show_progress(count if moments else tr("No big mistakes. Well played!"), is_done=True)
        self.save.setVisible(bool(page.analysis.plies))
        if player := player_of(self._controller.setup, page.color, the_players()):
            the_players().keep_moments(player, [self._stored(each) for each in moments])

    def _stored(self, turning: Turning) -> Moment:
        board, good = turning.board, [move.uci() for move in turning.good]
        game = without_marks(title_of(self.overview.analysis.pgn.headers))
        return Moment(board.fen(), board.chess960, turning.played.uci(), good, game)

    def _try_again(self, turning: Turning) -> None:
        # The questions would keep the review from opening at once.
        from touchmove.questions.moment import moment_question
        from touchmove.widgets.round_page import RoundPage

        # On his return, the green button leads on to the next moment.
        later = (each for each in self.overview.analysis.moments if each.ply > turning.ply)
        self.overview.choose(next(later, turning))
        moment, players = self._stored(turning), the_players()
        if not player_of(self._controller.setup, self.overview.color, players):
            # It is nobody's, so it comes back for whoever tries it.
            players.keep_moments(players.current_id, [moment])
        given = list(filter(None, [moment_question(moment)]))
        self._show(RoundPage(self._app, given=given, then=self._uncover, back=self._uncover))

    def _show_slips(self, findings: list[Finding]) -> None:
        page = SlipsPage(self._app, self._controller, findings, self._uncover)
        page.view.set_flipped(self.overview.view.flipped)
        self._show(page)

    def _show(self, page: BoardPage) -> None:
        self.setCurrentIndex(self.addWidget(page))
        self.setFocusProxy(page)
        page.setFocus()

    def _uncover(self, *_: int) -> None:
        if page := self.widget(1):
            page.close()
            self.removeWidget(page)
            page.deleteLater()
            self.setFocusProxy(self.overview)
            self.setFocus()
