"""The rail and the places that it names. The shell routes what one asks of another."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QStackedLayout, QToolButton, QWidget

from touchmove.i18n import tr, trc
from touchmove.places.play.place import PlayPlace
from touchmove.widgets import app, look
from touchmove.widgets.app import App, Place
from touchmove.widgets.controls import KeyboardFrame
from touchmove.widgets.layout import Grow, column_in, row_in
from touchmove.widgets.live_game import LiveGame
from touchmove.widgets.settings import Settings
from touchmove_resources import ROOT


def place_names() -> dict[str, str]:
    """Each has `places/NAME/place.py`, with a class `NamePlace`, and an icon `NAME.svg`."""
    return {
        "play": trc("place", "Play"),
        "train": trc("place", "Train"),
        "lessons": trc("place", "Lessons"),
        "arbiter": trc("place", "Arbiter"),
        "games": trc("place", "Games"),
        "settings": trc("place", "Settings"),
    }


class Rail(KeyboardFrame):
    def __init__(self, choose: Callable[[str], None]) -> None:
        super().__init__()
        look.set_role(self, "rail")
        self.setAccessibleName(tr("Places"))
        self.buttons = {name: QToolButton() for name in place_names()}
        for name, text in place_names().items():
            look.set_role(button := self.buttons[name], "place")
            button.setText(text)
            button.setCheckable(True)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, name=name: choose(name))
        *places, settings = self.buttons.values()
        column = column_in(self, *places, None, settings, spacing=2)
        column.setContentsMargins(6, look.GAP, 6, look.GAP)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.StyleChange) and self.isVisible():
            self._draw_icons()
        return super().event(event)

    def _draw_icons(self) -> None:
        colours, side = look.colours(), round(look.px(24) * self.devicePixelRatioF())
        for name, button in self.buttons.items():
            drawing, icon = (ROOT / "icons" / f"{name}.svg").read_text("utf-8"), QIcon()
            for ink, state in (colours.quiet, QIcon.State.Off), (colours.accent, QIcon.State.On):
                pixmap = QPixmap(side, side)
                pixmap.fill(Qt.GlobalColor.transparent)
                with QPainter(pixmap) as painter:
                    QSvgRenderer(drawing.replace("currentColor", ink).encode()).render(painter)
                icon.addPixmap(pixmap, QIcon.Mode.Normal, state)
            button.setIcon(icon)


class Shell(App):
    def __init__(self, window: QMainWindow, live: LiveGame, settings: Settings) -> None:
        super().__init__(window)
        self.window, self.live, self.settings = window, live, settings
        self._state_before = window.windowState()
        names = "file", "game", "arbiter", "help"
        titles = tr("&File"), tr("&Game"), tr("&Arbiter"), tr("&Help")
        self.menus = dict(zip(names, map(window.menuBar().addMenu, titles), strict=True))
        self.rail, self._stack, self.body = Rail(self._on_rail), QStackedLayout(), QWidget(window)
        row_in(self.body, self.rail, Grow(self._stack), spacing=0)
        window.setCentralWidget(self.body)

        self.places, self.place_name = {}, "play"
        self.places["play"] = self.play = PlayPlace(self)
        self.view = self.play.page.view
        self._stack.addWidget(self.play)
        live.started.connect(self.show_board)
        self.page_changed.emit()

    def go(self, name: str) -> Place:
        """Show a place as it was left. The game's clock is paused meanwhile."""
        if name not in self.places:
            # It is imported on its first visit, for the sake of start-up.
            module = import_module(f"touchmove.places.{name}.place")
            self.places[name] = getattr(module, f"{name.title()}Place")(self)
            self._stack.addWidget(self.places[name])
        if name != self.place_name:
            if self.is_on_board:
                self.play.step_away()
            self.place_name = name
            self._stack.setCurrentWidget(self.place)
            self.page_changed.emit()
        for other, button in self.rail.buttons.items():
            button.setChecked(other == name)
        self.current_page.setFocus()
        return self.place

    def request(self, request: app.Request) -> None:
        match request:
            case app.ShowPlace(place):
                self.go(place)
            case app.ShowPage(place):
                self.go(place).answer(request)
            case app.OpenGame() | app.ListGames():
                self.go("games").answer(request)
            case app.OpenLesson() | app.PresentLesson() | app.MakeLesson():
                self.go("lessons").answer(request)
            case app.StartDrill() | app.OpenParcel():
                self.go("train").answer(request)
            case app.WriteReport():
                self.go("arbiter").answer(request)
            case app.ShowTask(card):
                self.play.show_task(card)
            case app.WatchWood():
                self.play.watch_wood()
            case app.FillScreen(is_on):
                self._fill_screen(is_on)

    def show_article(self, *numbers: str) -> None:
        from touchmove.places.arbiter.laws_in_brief import ArticleDialog

        ArticleDialog(self, *numbers).open()

    def may_close_places(self) -> bool:
        """Save what can be saved of their work, and ask about the rest."""
        self.live.typing_ends.emit()
        return all(place.may_leave_page() for place in list(self.places.values()))

    def may_quit(self) -> bool:
        from touchmove.players.store import save_progress
        from touchmove.widgets.dialogs import may_discard

        game = tr(
            "A game could not be saved, and is lost if you quit now. Make room on the disk, or "
            "save it elsewhere from the File menu."
        )
        rest = tr(
            "Your latest progress or settings could not be saved, and are lost if you quit "
            "now. Make room on the disk, and quit again."
        )
        return (
            self.may_close_places()
            and (self.live.save() or may_discard(self.window, game))
            and (all([save_progress(), self.settings.save()]) or may_discard(self.window, rest))
        )

    def close(self) -> None:
        self.closing.emit()
        for place in self.places.values():
            place.current_page.close()
        self.window.menuBar().clear()
        for part in self.body, *self.menus.values(), self:
            part.deleteLater()

    def _fill_screen(self, is_on: bool) -> None:
        if is_on:
            self._state_before = self.window.windowState()
        for bar in self.window.menuBar(), self.rail:
            bar.setHidden(is_on)
        full = self._state_before | Qt.WindowState.WindowFullScreen
        self.window.setWindowState(full if is_on else self._state_before)

    def _on_rail(self, name: str) -> None:
        """To choose the place that is already on show leads to its home page."""
        self.request(app.ShowPage(name) if name == self.place_name else app.ShowPlace(name))
