"""The page with the game on it: the board, and the column between the two players' cards."""

from collections.abc import Iterable

import chess
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy, QToolButton, QWidget

from touchmove.board.hand import Hand
from touchmove.laws import Game, Right, Status, state_of
from touchmove.laws.acts import Act, Adjust, Put
from touchmove.places.play.move_list import MoveList
from touchmove.places.play.player_card import PlayerCard
from touchmove.places.play.ruling_panel import CastlingChips, RulingPanel
from touchmove.play.picture import barred, picture_of
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, NoticeBar
from touchmove.widgets.layout import Grow, WrappingRow, dispose, fill, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.pages import BoardPage, Shelf

# The height of a page that can show the moves below the list of claims.
_ROOM_FOR_BOTH = 580


class PlayPage(BoardPage):
    def __init__(self, live: LiveGame) -> None:
        super().__init__(live.settings)
        self._live = live
        self._viewed: int | None = None
        self._asked: Right | None = None
        self._adjustments: list[Adjust] = []
        self.hand = Hand(self.view, live.controller, spares=True)
        self._setup = live.controller.setup
        self.hand.changed.connect(self._draw)
        self.hand.reaching.connect(live.play_on)
        self.hand.put_back.connect(self._on_put_back)
        self.view.sketched.connect(self.hand.sketch)
        live.started.connect(self._on_started)
        live.changed.connect(self._on_changed)
        self.view.set_flipped(not self._setup.near_side)
        self._on_changed()

    @property
    def game(self) -> Game:
        """The game that the board shows."""
        return self._live.controller.game if self._live.viewed is None else self._live.on_show

    def ask_about(self, right: Right | None) -> None:
        """Show on the board why this castling is barred, if it is."""
        self._asked = right
        self._draw()

    def show_crooked(self, plan: Iterable[Act]) -> None:
        """Draw askew any piece that the computer is about to adjust."""
        if (adjustments := [act for act in plan if isinstance(act, Adjust)]) != self._adjustments:
            self._adjustments = adjustments
            self._draw()

    def _on_started(self) -> None:
        was, self._setup, self._viewed = self._setup, self._live.controller.setup, None
        self.hand.set_table(self._live.controller)
        # Two people who turned the board by hand find it as they left it.
        if any(setup.opponent or setup.players for setup in (self._setup, was)):
            self.view.set_flipped(not self._setup.near_side)

    def _on_changed(self) -> None:
        if (viewed := self._live.viewed) != self._viewed:
            self._viewed = viewed
            self.hand.set_table(self._live.controller, looking_back=viewed is not None)
        else:
            self.hand.follow()

    def _on_put_back(self, square: chess.Square) -> None:
        """The Laws must hear of it, since such a touch is no accident."""
        if self._live.controller.setup.tournament:
            self._live.controller.act(Put(square, square))

    def _draw(self) -> None:
        controller, game = self._live.controller, self.game
        # Once the game is over there is nothing left to give away.
        hints = controller.hints or bool(controller.game.outcome)
        rulings = () if self.hand.looking_back else controller.rulings
        picture = picture_of(game, rulings, hints=hints)
        if self._adjustments and not self.hand.looking_back:
            picture = picture.before(self._adjustments)
        if hints and self._asked:
            turn = game.with_move_made().turn if game.turn.is_settled else game.turn
            if (state := state_of(turn, *self._asked)).status is not Status.OPEN:
                picture = picture.with_marks(barred(turn, *self._asked, state.bar))
        computer = controller.setup.opponent
        self.hand.show(picture, game, computer.color if computer else None)


class Panels(QObject):
    """The cards and rows of buttons in the page's column. The menus supply the buttons."""

    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(app)
        live, self.page, self.column = app.live, page, page.column
        self.buttons: dict[QAction, QToolButton] = {}
        self.players = {color: PlayerCard(live, color) for color in chess.COLORS}
        self.ruling = RulingPanel(live, page.hand, app.show_article)
        self.notice = NoticeBar()
        self.castling = CastlingChips(live, page.ask_about)
        self.moves = MoveList(live)
        self.score = Card()
        self.score.column.setContentsMargins(*[look.px(6)] * 4)
        self.score.column.setSpacing(look.px(3))
        # Rows of buttons: answers to the ruling, steps through the game, and what a player says.
        self._answers, self.step_row, self._word_row = QWidget(), QWidget(), QWidget()
        self.answers, self.words = WrappingRow(self._answers), WrappingRow(self._word_row, 6)
        self.steps = WrappingRow(self.step_row, 0)
        # The game's stepper is made of actions, which have keys. Left is back, in every language.
        self.steps.addWidget(arrows := QWidget(layoutDirection=Qt.LayoutDirection.LeftToRight))
        self.arrows = row_in(arrows, spacing=0)
        self._live = live
        self.call: QWidget | None = None
        fill(self.score.column, Grow(self.moves), self.step_row)
        self.shelf = Shelf()
        fill(self.shelf.column, self.ruling)
        above = self.shelf, self._answers, self.notice, self.castling
        fill(self.column, *above, Grow(self.score), self._word_row)
        page.side.installEventFilter(self)
        self.shelf.verticalScrollBar().rangeChanged.connect(self._scroll_shelf)
        for card in self.players.values():
            card.name.returnPressed.connect(page.view.setFocus)
        page.view.turned.connect(self._face_the_board)
        self.notice.dismissed.connect(lambda: live.notify(""))
        live.notified.connect(self.notice.tell)
        self.notice.tell(live.notice)
        self._face_the_board()

    def add_card(self, card: QWidget) -> None:
        """Put something above the ruling, such as a real board's state or a round's progress."""
        self.shelf.column.insertWidget(0, card)

    def show_call(self, card: QWidget | None) -> None:
        """The tall list of claims stands in for all the other cards, until it is None again."""
        self.score.setVisible(not card or self.page.height() > look.px(_ROOM_FOR_BOTH))
        if card:
            self._call_shelf = shelf = Shelf()
            fill(shelf.column, card, None)
            self.column.insertWidget(1, shelf, self.score.isHidden())
            shelf.show()
        else:
            dispose(self._call_shelf)
        self.call = card
        self.lay_out()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Whichever buttons have come or gone, only the most urgent one is green."""
        if event.type() == QEvent.Type.LayoutRequest:
            if self._live.controller.game.outcome:
                self._show_rows()
            for rank, button in enumerate(self._main_buttons()):
                look.set_tone(button, "quiet" if rank else "")
        return False

    def add_button(
        self, action: QAction, to: QBoxLayout, role: str = "", *, stays: bool = False
    ) -> QToolButton:
        """It hides while the action cannot be used, unless it `stays` to keep its row still.

        It never takes the focus, or Space would press it for the clock. The menus serve the keys.
        """
        self.buttons[action] = button = QToolButton()
        look.set_role(button, role)
        button.setDefaultAction(action)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        if to is self.words:
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        to.addWidget(button)

        def follow() -> None:
            button.setVisible(action.isVisible() and (stays or action.isEnabled()))

        action.changed.connect(follow)
        follow()
        return button

    def lay_out(self) -> None:
        """All at once, from the inside out. Qt would paint again after each level."""
        self._show_rows()
        for part in self.ruling.articles, self.ruling, *self.players.values():
            if layout := part.layout():
                layout.activate()
        self.shelf.column.activate()
        self.shelf.updateGeometry()
        self.column.activate()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def _show_rows(self) -> None:
        controller, is_calling = self._live.controller, self.call is not None
        is_over = bool(controller.game.outcome)
        self.shelf.setVisible(not is_calling)
        # After a task's game, its own button is the way on.
        task_goes_on = is_over and any(map(self._is_of_a_task, self._main_buttons()))
        is_aside = is_calling or task_goes_on
        self._answers.setVisible(not (is_aside or self.answers.isEmpty()))
        self.castling.refresh(has_room=not is_calling and self._answers.isHidden())
        # A scoresheet needs the room.
        self.step_row.setVisible(not is_aside and (is_over or not controller.setup.keep_score))
        self._word_row.setVisible(not (is_calling or is_over))

    def _scroll_shelf(self) -> None:
        """Where there is no room for both, a ruling in play is in sight, and else the task."""
        is_urgent = self.ruling.rulings and not self._live.controller.game.outcome
        top = self.ruling.y() if is_urgent and self.ruling.isVisible() else 0
        self.shelf.verticalScrollBar().setValue(top)

    def _main_buttons(self) -> list[QAbstractButton]:
        """Those on show: a task's, an answer, the end of the turn, and last the ruling's offer."""
        side = self.page.side
        shown = (b for b in side.findChildren(QAbstractButton, "primary") if b.isVisibleTo(side))
        return sorted(shown, key=self.ruling.isAncestorOf)

    def _is_of_a_task(self, button: QWidget) -> bool:
        return self.shelf.isAncestorOf(button) and not self.ruling.isAncestorOf(button)

    def _face_the_board(self) -> None:
        """Each card is on its player's side of the board."""
        far = self.page.view.flipped
        self.column.insertWidget(0, self.players[far])
        self.column.addWidget(self.players[not far])
