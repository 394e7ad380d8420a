"""Saving and opening the file that carries players to another computer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from touchmove.i18n import tr
from touchmove.players.progress import today
from touchmove.players.store import some_names
from touchmove.storage import file_stem
from touchmove.widgets.app import App, OpenParcel
from touchmove.widgets.controls import menu_button
from touchmove.widgets.dialogs import Answer, Icon, ask
from touchmove.widgets.file_dialog import file_dialog, save_file


def carry_button(
    page: QWidget, app: App, text: str, chosen: Callable[[], tuple[str, list[str]]]
) -> QPushButton:
    """The menu's first item has that text, and saves those whose name and ids `chosen` gives."""
    title, menu = tr("Carry to another computer"), QMenu(page)
    kinds = {tr("Files from another computer"): "*.touchpack", tr("All files"): "*"}

    def save(name: str, ids: list[str] | None) -> None:
        from touchmove.players.parcel import pack

        save_file(app, title, f"{file_stem(name)} {today()}.touchpack", partial(pack, ids))

    def choose() -> None:
        file_dialog(page, app.settings, title, lambda p: app.request(OpenParcel(p)), kinds).open()

    menu.addAction(text, lambda: save(*chosen()))
    menu.addAction(tr("Save all players, games and lessons…"), lambda: save("Touchmove", None))
    menu.addSeparator()
    menu.addAction(tr("Open a file from another computer…"), choose)
    return menu_button(title, menu)


def open_parcel(app: App, path: Path, refresh: Callable[[], object]) -> None:
    from touchmove.players import parcel

    def take_in(joined: dict[str, str]) -> None:
        with app.reporting():
            said = parcel.take_in(carried, path.name, joined)
            refresh()
            app.tell(said)

    with app.reporting():
        carried = parcel.read(path)
        if not (namesakes := parcel.namesakes(carried)):
            take_in({})
            return
        names = some_names([carried.players[each].name for each in namesakes])
        text = tr("The file and this computer both have {names}. Are they the same?", names=names)
        join = Answer(tr("Yes, join their progress"), partial(take_in, namesakes), is_risky=True)
        keep = Answer(tr("No, keep both"), partial(take_in, {}))
        ask(app.window, text, join, keep, icon=Icon.Question).open()
