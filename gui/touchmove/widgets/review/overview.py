"""The review's first page: the graph, the moments that mattered, and the habits to work on."""

from functools import partial

import chess
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from touchmove.i18n import isolate, tr, trn
from touchmove.laws import DRAW, win_for
from touchmove.play.controller import Controller
from touchmove.play.picture import Mark, Picture, Sign
from touchmove.play.review.analysis import Analysis, Turning, chances
from touchmove.play.review.findings import Finding, by_habit
from touchmove.widgets import look
from touchmove.widgets.app import App, StartDrill
from touchmove.widgets.controls import Card, Choices, WrappingButton, button
from touchmove.widgets.labels import plain_label, show_or_hide
from touchmove.widgets.layout import Grow, column, column_in, fill, refill, row
from touchmove.widgets.pages import BoardPage, ScrollingColumn
from touchmove.widgets.review.graph import Graph
from touchmove.wording.clocks import control_name
from touchmove.wording.pieces import numbered_move, player_name
from touchmove.wording.review import Habit, habit_name


class Overview(BoardPage):
    """Its owner puts a heading above `column`, and buttons below."""

    # With a Turning.
    retry_chosen = Signal(object)
    # With the findings of one habit.
    slips_chosen = Signal(object)

    def __init__(self, app: App, controller: Controller, findings: list[Finding]) -> None:
        super().__init__(app.settings)
        self._app, self._controller = app, controller
        self.analysis, self.habits = Analysis(controller, findings), by_habit(findings)
        self.cards: list[MomentCard] = []
        self.slips: dict[Habit, QPushButton] = {}
        self.drills: dict[Habit, QPushButton] = {}
        self.sides = Choices("", {color: player_name(color) for color in chess.COLORS})
        self.result, self.status = plain_label(quiet=True), plain_label(role="caption")
        self.graph, self.summary = Graph(len(self.analysis.boards)), plain_label()
        self._moments = column_in(moments := QWidget(), spacing=look.px(6))
        sheet = ScrollingColumn(look.GAP)
        fill(sheet.column, row(Grow(self.result), self.sides), self.graph, self.status)
        fill(sheet.column, moments)  # In a widget of their own, Tab reaches them before the habits.
        if controller.events:
            fill(sheet.column, plain_label(tr("At the board"), role="caption"), self._habit_card())
        fill(sheet.column, Grow(None))
        fill(self.column, Grow(sheet))
        self._show(self.analysis.boards[-1])

    @property
    def color(self) -> chess.Color:
        return bool(self.sides.value)

    def take_side(self, color: chess.Color) -> None:
        self.sides.buttons[color].setChecked(True)
        self.view.set_flipped(not color)
        control, result = self._controller.setup.control, self._result()
        self.result.setText(f"{result} · {control_name(control)}" if control else result)

    def show_progress(self, status: str, *, is_done: bool = False) -> None:
        """The moments come only once they are all known, so that no card moves under the hand."""
        moments = self.analysis.moments if is_done else []
        heights = [chances(each, self.color) if each else 0 for each in self.analysis.scores]
        self.graph.plot(heights, {each.ply + 1: bool(each.touches) for each in moments})
        show_or_hide(self.status, status)
        self.cards = [MomentCard(self, moment) for moment in moments]
        refill(self._moments, *self.cards)
        if moments:
            self.choose(moments[0])
        if is_done:
            self.say(status, *(card.accessibleName() for card in self.cards))
        for drill in list(self.drills.values())[:1]:
            look.set_role(drill, "primary" if is_done and not moments else "")

    def choose(self, moment: Turning) -> None:
        moves = {Sign.NEXT_STEP: moment.played, Sign.ATTACK: moment.answer}
        arrows = (Mark(sign, m.from_square, m.to_square) for sign, m in moves.items() if m)
        self._show(moment.board, *arrows, *(Mark(Sign.TOUCHED, each) for each in moment.touches))
        for card in self.cards:
            card.setChecked(card.moment is moment)
            look.set_role(card.retry, "primary" if card.moment is moment else "")

    def _show(self, board: chess.Board, *marks: Mark) -> None:
        self.view.show_picture(Picture(board.piece_map(), frozenset(marks)), animate=False)

    def _result(self) -> str:
        moves = (len(self.analysis.plies) + 1) // 2
        return {
            win_for(self.color): trn("Won in {n} move", "Won in {n} moves", moves),
            win_for(not self.color): trn("Lost in {n} move", "Lost in {n} moves", moves),
            DRAW: trn("Drawn in {n} move", "Drawn in {n} moves", moves),
        }.get(self.analysis.pgn.headers["Result"], trn("{n} move", "{n} moves", moves))

    def _habit_card(self) -> Card:
        card = Card()
        for habit, findings in self.habits.items():
            text = trn("See {n} slip", "See {n} slips", len(findings))
            show = partial(self.slips_chosen.emit, findings)
            see = self.slips[habit] = button(text, show, "flat")
            look.set_tone(see, "accent")
            start = partial(self._app.request, StartDrill(habit))
            drill = self.drills[habit] = button(tr("Drill this"), start)
            for each in see, drill:
                each.setAccessibleDescription(habit_name(habit))
            fill(card.column, row(Grow(plain_label(habit_name(habit), role="reason")), see, drill))
        said = [] if self.habits else [tr("You kept every rule. Well done!")]
        if self._controller.setup.keep_score and not self._controller.game.outcome:
            said.append(tr("The scoresheet is checked when the game is over."))
        elif self._controller.setup.keep_score and Habit.SCORE not in self.habits:
            said.append(tr("Your scoresheet is right."))
        fill(card.column, self.summary)
        show_or_hide(self.summary, " ".join(said))
        return card


class MomentCard(WrappingButton):
    def __init__(self, page: Overview, moment: Turning) -> None:
        san = page.settings.spelled(moment.board.san(moment.played))
        move = isolate(numbered_move(moment.board.ply(), san, "\xa0"))
        title = tr("{move} · {cost}", move=move, cost=moment.cost)
        super().__init__(f"{title}. {moment.circumstances}", QSizePolicy.Policy.Preferred)
        self.moment = moment
        self.retry = button(tr("Try again"), partial(page.retry_chosen.emit, moment))
        self.retry.setAccessibleDescription(title)
        look.set_role(self, "tile")
        self.setCheckable(True)
        self.clicked.connect(lambda: page.choose(moment))
        words = column(plain_label(title, bold=True), spacing=look.px(2))
        if moment.circumstances:
            fill(words, plain_label(moment.circumstances, quiet=True))
        self.column.setContentsMargins(*map(look.px, (look.PADDING, look.GAP) * 2))
        fill(self.column, row(Grow(words), self.retry))
