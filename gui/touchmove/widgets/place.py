"""A place on the rail: its home page, and at most one page opened from there."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from touchmove.widgets.app import App
from touchmove.widgets.controls import KeyboardFrame, NoticeBar
from touchmove.widgets.layout import Grow, column_in
from touchmove.widgets.requests import Request


class Place(KeyboardFrame):
    """It is built on its first visit, and stays as it was left while another place is on show."""

    def __init__(self, app: App) -> None:
        # Given a parent only later, Qt would style all that the place holds a second time.
        super().__init__(app.window.centralWidget())
        self.app = app
        self.home: QWidget | None = None
        self.notice = NoticeBar()
        self._pages = QStackedLayout()
        column_in(self, self.notice, Grow(self._pages), spacing=0)

    @property
    def current_page(self) -> QWidget:
        """The place itself, until it has a page."""
        return self._pages.currentWidget() or self

    def set_home(self, page: QWidget) -> None:
        self.home = page
        self._pages.addWidget(page)

    def show_home(self) -> None:
        if self.home:
            self.show_page(self.home)

    def show_page(self, page: QWidget) -> None:
        """The page that is left is closed and deleted, unless it is home or refuses to close."""
        old = self.current_page
        if page is not old:
            if old not in (self, self.home):
                if not old.close():
                    return
                self._pages.removeWidget(old)
                old.deleteLater()
            if page is not self.home:
                self._pages.addWidget(page)
            self._pages.setCurrentWidget(page)
            self.tell("")
            self.app.page_changed.emit()
        page.setFocus()

    def answer(self, request: Request) -> None:
        """Do what the app has routed here. A place that has more pages than its home extends it."""
        self.show_home()

    def tell(self, text: str) -> None:
        """Show a message that is not a ruling, until it is dismissed or the page changes."""
        self.notice.tell(text)

    def may_quit(self) -> bool:
        """Save what can be saved, and ask about the rest."""
        return True

    def may_rebuild(self) -> bool:
        """As `may_quit`, for a change of language, which the game and a bookmark outlast."""
        return self.may_quit()

    def bookmark(self) -> object:
        """Plain values, from which `reopen` leads back to here after a change of language."""
        return None

    def reopen(self, bookmark: object) -> None:
        """Called on a new place, with the old one's bookmark if it had one."""
