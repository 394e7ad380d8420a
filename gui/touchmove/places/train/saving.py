"""Train's files where the user chooses: a page to print, or a parcel for another computer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from touchmove.i18n import tr
from touchmove.players import parcel
from touchmove.players.progress import today
from touchmove.players.store import shown_name, some_names, the_players
from touchmove.storage import Guard, file_stem
from touchmove.widgets.app import App, OpenParcel
from touchmove.widgets.controls import menu_button
from touchmove.widgets.dialogs import Answer, Icon, ask
from touchmove.widgets.file_dialog import file_dialog, save_dialog
from touchmove.widgets.printing.pages import Document


def save_pdf(app: App, document: Document) -> None:
    _save(app, tr("Save as PDF"), document.title, ".pdf", document.pdf)


def carry_button(
    page: QWidget, app: App, group: Callable[[], tuple[str, list[str]]] | None = None
) -> QPushButton:
    """It saves the class whose name and ids `group` gives, or else the current player."""
    title, menu, players = tr("Carry to another computer"), QMenu(page), the_players()

    def save(name: str, ids: list[str] | None) -> None:
        _save(app, title, name, parcel.SUFFIX, partial(parcel.pack, ids))

    def choose() -> None:
        kinds = {tr("Files from another computer"): f"*{parcel.SUFFIX}", tr("All files"): "*"}
        file_dialog(
            app.window, app.settings, title, lambda p: app.request(OpenParcel(p)), kinds
        ).open()

    if group:
        menu.addAction(tr("Save this class…"), lambda: save(*group()))
    else:
        menu.addAction(
            tr("Save this player…"), lambda: save(shown_name(players.current), [players.current_id])
        )
    menu.addAction(tr("Save all players, games and lessons…"), lambda: save("Touchmove", None))
    menu.addSeparator()
    menu.addAction(tr("Open a file from another computer…"), choose)
    return menu_button(title, menu)


def open_parcel(app: App, path: Path, then: Callable[[str], object]) -> None:
    """`then` is given what to tell the user. Raises InputError if the file cannot be read."""
    carried = parcel.read(path)

    def take_in(joined: dict[str, str]) -> None:
        with app.reporting():
            then(parcel.take_in(carried, path.name, joined))

    if not (namesakes := parcel.namesakes(carried)):
        take_in({})
        return
    names = some_names([carried.players[each].name for each in namesakes])
    ask(
        app.window,
        tr("The file and this computer both have {names}. Are they the same?", names=names),
        Answer(tr("Yes, join their progress"), partial(take_in, namesakes), is_risky=True),
        Answer(tr("No, keep both"), partial(take_in, {})),
        icon=Icon.Question,
    ).open()


def _save(app: App, title: str, name: str, suffix: str, make: Callable[[], bytes]) -> None:
    def on_chosen(path: Path) -> None:
        with app.reporting():
            Guard(path).write(make())
            app.tell(tr("Saved {file} in {folder}", file=path.name, folder=str(path.parent)))

    suggested = f"{file_stem(name)} {today()}{suffix}"
    save_dialog(app.window, app.settings, title, on_chosen, suggested).open()
