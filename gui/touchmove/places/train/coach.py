"""The coach's page: a class by habit, and what he does with it."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import compress

from PySide6.QtWidgets import QMenu

from touchmove.i18n import isolate, tr
from touchmove.places.train import table
from touchmove.places.train.names_dialog import NamesDialog, class_name
from touchmove.places.train.saving import carry_button, save_pdf
from touchmove.places.train.worksheet import WorksheetDialog
from touchmove.players.progress import Progress
from touchmove.players.store import shown_name, some_names, the_players
from touchmove.widgets import look
from touchmove.widgets.app import App
from touchmove.widgets.controls import button, menu_button
from touchmove.widgets.dialogs import TextDialog, may_discard
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill, row
from touchmove.widgets.lists import narrow_drop_down, select
from touchmove.widgets.pages import ColumnPage

# The settings keep here the class that was last on show.
_CLASS = "class"


class CoachPage(ColumnPage):
    def __init__(self, app: App, drills: Mapping[str, Callable[[list[str]], object]]) -> None:
        """By its name, each of the `drills` starts a round for the players with those ids."""
        super().__init__(tr("For the coach"), app.show_home)
        self._app, menu = app, QMenu(self)
        self._children: dict[str, Progress] = {}
        for name, drill in drills.items():
            menu.addAction(name, partial(self._project, drill))
        self.classes = narrow_drop_down(tr("Class:"), 14)
        self.add = button(tr("Add names…"), self._add)
        self.table, self.note = table.ResultsTable(tr("Whole class")), plain_label(quiet=True)
        self.move_them = button(tr("Move to a class…"), self._move)
        self.remove = button(tr("Remove…"), self._remove)
        self.project = menu_button(tr("Drill on the projector"), menu)
        self.print = button(tr("Print the table…"), self._print)
        self.worksheet = button(
            tr("Worksheet…"), lambda: WorksheetDialog(self, app.settings).open()
        )
        self.carry = carry_button(self, app, self._class)
        fill(self.heading, self.classes, self.add)
        fill(self.column, row(self.project, self.worksheet, self.print, None, self.carry))
        fill(self.column, Grow(self.table), row(Grow(self.note), self.move_them, self.remove), None)
        self.classes.activated.connect(lambda: self.refresh(self.classes.currentData()))
        self.table.itemSelectionChanged.connect(self._on_selection)
        self.refresh(app.settings.recall(_CLASS, ""))

    def refresh(self, group: str) -> None:
        """Show that class or, if there is none such, every player."""
        players = the_players()
        players.refresh()
        self.classes.clear()
        for each in "", *players.groups:
            self.classes.addItem(isolate(each) if each else tr("All players"), each)
        select(self.classes, group)
        self.classes.setVisible(bool(players.groups))
        self._app.settings.remember(_CLASS, group := self.classes.currentData())
        self._children = {
            i: p for i, p in players.listed.items() if p.is_used and group in ("", p.group)
        }
        self.table.clearSelection()
        self.table.show_results(table.of_class(self._children.values()))
        for part in self.table, self.print:
            part.setVisible(bool(self._children))
        is_class = len(self._children) > 1
        look.set_role(self.project, "primary" * is_class)
        look.set_role(self.add, "" if is_class else "primary")
        self.note.setText(table.legend() if is_class else tr("Add the names of your class."))
        self._on_selection()
        if players.problem:
            self._app.tell(players.problem)

    def _class(self) -> tuple[str, list[str]]:
        """The name and the ids of those on show."""
        return self.classes.currentData() or tr("All players"), list(self._children)

    @property
    def _selected(self) -> dict[str, str]:
        """Their names, by their ids."""
        marks = map(self.table.selectionModel().isRowSelected, range(len(self._children)))
        return {i: shown_name(p) for i, p in compress(self._children.items(), marks)}

    def _on_selection(self) -> None:
        for each in self.move_them, self.remove:
            each.setVisible(bool(self._selected))

    def _project(self, drill: Callable[[list[str]], object]) -> None:
        drill(list(self._children))

    def _add(self) -> None:
        dialog = NamesDialog(self, self.classes.currentData() or tr("My class"))
        dialog.accepted.connect(lambda: self.refresh(dialog.chosen_class))
        dialog.open()

    def _move(self) -> None:
        def move(names: list[str], typed: str) -> None:
            the_players().enrol(names, group := class_name(typed))
            self.refresh(group)

        use = partial(move, list(self._selected.values()))
        TextDialog(self, tr("For the coach"), tr("Class:"), self.classes.currentData(), use).open()

    def _remove(self) -> None:
        chosen = self._selected
        names = some_names(chosen.values())
        if may_discard(self, tr("Remove {name}, with all progress?", name=names), tr("Remove")):
            the_players().remove(list(chosen))
            self.refresh(self.classes.currentData())

    def _print(self) -> None:
        results = table.of_class(self._children.values())
        save_pdf(self._app, table.document(self._class()[0], results))
