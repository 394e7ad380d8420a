"""The column beside the board, between the two players' cards."""

import chess
from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QToolButton, QWidget

from touchmove.places.play.move_list import MoveList
from touchmove.places.play.page import PlayPage
from touchmove.places.play.player_card import PlayerCard
from touchmove.places.play.ruling_panel import CastlingChips, RulingPanel
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import Card, NoticeBar
from touchmove.widgets.layout import Grow, WrappingRow, fill, row_in


class Panels(QObject):
    def __init__(self, app: App, page: PlayPage) -> None:
        super().__init__(app)
        live, self.page, self.column = app.live, page, page.column
        self.buttons: dict[QAction, QToolButton] = {}
        self.players = {color: PlayerCard(live, color) for color in chess.COLORS}
        self.ruling = RulingPanel(live, page.hand, app.show_article)
        self.notice = NoticeBar()
        self.castling = CastlingChips(live)
        self.moves = MoveList(live, app.settings)
        self.score = Card()
        self.score.column.setContentsMargins(*[look.px(6)] * 4)
        self.score.column.setSpacing(look.px(3))
        self.score.column.addWidget(self.moves, 1)
        # Rows of buttons: answers to the ruling, steps through the game, and what a player says.
        self._answers, self.step_row, self._word_row = QWidget(), QWidget(), QWidget()
        self.answers, self.words = WrappingRow(self._answers), WrappingRow(self._word_row, 6)
        self.steps = WrappingRow(self.step_row, 0)
        # The game's stepper is made of its menu's actions. Left is back, in every language.
        self.steps.addWidget(arrows := QWidget(layoutDirection=Qt.LayoutDirection.LeftToRight))
        self.arrows = row_in(arrows, spacing=0)
        self._is_replaced = False
        self.ruling.column.addWidget(self._answers)
        self.score.column.addWidget(self.step_row)

        fill(
            self.column,
            self.players[chess.BLACK],
            self.ruling,
            self.notice,
            self.castling,
            Grow(self.score),
            self._word_row,
            self.players[chess.WHITE],
        )
        for card in self.players.values():
            card.named.connect(page.view.setFocus)
        for chip in self.castling.chips.values():
            chip.asked.connect(page.ask_about)
        page.view.turned.connect(self._face_the_board)
        self._face_the_board()
        self.castling.refresh()

    def add_card(self, card: QWidget) -> None:
        """Put something above the ruling, such as a real board's state or a round's progress."""
        self.column.insertWidget(1, card)

    def make_way(self, away: bool) -> None:
        """Let a card that was added stand in for the ruling, whose buttons then come below it."""
        if away != self._is_replaced:
            self._is_replaced = away
            if away:
                self.column.insertWidget(self.column.indexOf(self.ruling), self._answers)
            else:
                self.ruling.column.addWidget(self._answers)
            self.ruling.setVisible(not away)

    def clear_for_call(self, calling: bool) -> None:
        """The list of claims is tall."""
        self.ruling.setVisible(not (calling or self._is_replaced))
        for part in self._answers, self.step_row, self._word_row:
            part.setVisible(not calling)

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
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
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
        for part in self.ruling.articles, self.ruling, *self.players.values(), self.page.side:
            if layout := part.layout():
                layout.activate()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def _face_the_board(self) -> None:
        """Each card is on its player's side of the board."""
        far = self.page.view.flipped
        self.column.insertWidget(0, self.players[far])
        self.column.removeWidget(self.players[not far])
        self.column.addWidget(self.players[not far])
