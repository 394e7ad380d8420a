"""The Play place: the game's page, its menus, and the helpers that follow the game."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from touchmove.app.shell import Shell
from touchmove.i18n import tr
from touchmove.places.play.announcer import Announcer
from touchmove.places.play.arbiter_chair import ArbiterChair
from touchmove.places.play.arbiter_menu import ArbiterMenu
from touchmove.places.play.dialog_watch import DialogWatch
from touchmove.places.play.game_menu import GameMenu
from touchmove.places.play.move_entry import MoveEntry
from touchmove.places.play.page import PlayPage
from touchmove.places.play.panels import Panels
from touchmove.places.play.sounds import Sounds
from touchmove.widgets.place import Place
from touchmove.widgets.questions import may_discard

if TYPE_CHECKING:
    from touchmove.places.play.computer import Computer
    from touchmove.places.play.score_panel import ScorePanel


class PlayPlace(Place):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.page = PlayPage(shell.live, shell.settings)
        self.set_home(self.page)
        self.panels = Panels(shell, self.page)
        # Each is brought in when a game first needs it.
        self.computer: Computer | None = None
        self.score: ScorePanel | None = None

    def furnish(self) -> None:
        """Add the parts that reach the board through the shell."""
        shell = self.shell
        self.arbiter_menu = ArbiterMenu(shell)
        self.chair = ArbiterChair(shell)
        self.game_menu = GameMenu(shell)
        self.move_entry = MoveEntry(shell)
        self.announcer = Announcer(self.page, shell.live)
        self.sounds = Sounds(shell.live, shell.settings, shell)
        self.dialog_watch = DialogWatch(shell)
        shell.live.notified.connect(self._on_notice)
        shell.live.changed.connect(self._on_changed)
        shell.live.changed.connect(self.panels.lay_out)
        shell.live.ended.connect(self._count_habits)
        shell.page_changed.connect(self._on_page)
        shell.closing.connect(self._on_closing)
        self.panels.notice.dismissed.connect(lambda: shell.live.notify(""))
        self.panels.notice.show_text(shell.live.notice)
        self._on_changed()

    def step_away(self) -> None:
        """The board is about to go out of sight."""
        self.shell.live.typing_ends.emit()
        self.shell.live.controller.pause()
        self.page.hand.cancel()

    def show_page(self, page: QWidget) -> None:
        if page is not self.page:
            self.step_away()
        super().show_page(page)

    def review(self) -> None:
        from touchmove.places.play.review import show_review

        shell = self.shell
        if self.score:
            shell.live.typing_ends.emit()
            self.score.hand_in()
            self._count_habits(only_correct=True)
        show_review(shell, lambda *incident: shell.go_lessons().from_incident(*incident))

    def bookmark(self) -> object:
        return None if self.current_page is self.page else "review"

    def reopen(self, bookmark: object) -> None:
        self.review()

    def may_quit(self) -> bool:
        return self.shell.live.save() or may_discard(
            self,
            tr(
                "A game could not be saved, and is lost if you quit now. Make room on the disk, or "
                "save it elsewhere from the File menu."
            ),
        )

    def may_rebuild(self) -> bool:
        return True

    def _on_changed(self) -> None:
        setup = self.shell.live.controller.setup
        if setup.opponent and not self.computer:
            from touchmove.places.play.computer import Computer

            self.computer = Computer(self.shell.live, self.shell, self.page.view)
            self.game_menu.follow(self.computer)
            self._on_page()
        if setup.keep_score and not self.score:
            from touchmove.places.play.score_panel import ScorePanel

            self.score = ScorePanel(self.shell)

    def _count_habits(self, *, only_correct: bool = False) -> None:
        if self.shell.live.controller.game.outcome:
            from touchmove.widgets.review_progress import record_habits

            letters = self.shell.settings.current.letters
            record_habits(self.shell.live, letters, only_correct=only_correct)

    def _on_page(self) -> None:
        if self.computer:
            self.computer.hold(not self.shell.is_on_board)

    def _on_notice(self) -> None:
        self.panels.notice.show_text(self.shell.live.notice)
        self.announcer.say(self.shell.live.notice)

    def _on_closing(self) -> None:
        self.sounds.close()
        if self.computer:
            self.computer.close()
