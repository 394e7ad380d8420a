"""The coach's page: a class by habit, and what he does with it."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import compress

from PySide6.QtWidgets import QMenu

from touchmove.i18n import isolate, tr
from touchmove.places.train import table
from touchmove.places.train.cards import mixed_drills
from touchmove.places.train.carrying import carry_button
from touchmove.places.train.names_dialog import NamesDialog, class_name
from touchmove.places.train.paper import document, save_pdf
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
from touchmove.wording.review import Habit, habit_name

# The settings keep here the class that was last on show.
_CLASS = "class"
_DAYS_PRINTED = 30


class CoachPage(ColumnPage):
    def __init__(self, app: App, drill: Callable[[str, list[str]], object]) -> None:
        super().__init__(tr("For the coach"), app.show_home)
        self._app, menu = app, QMenu(self)
        for what, name in (mixed_drills() | {h: habit_name(h) for h in Habit}).items():
            menu.addAction(name, partial(lambda each: drill(each, list(self._children)), what))
        self.classes = narrow_drop_down(tr("Class:"), 14)
        self.add = button(tr("Add names…"), self._add)
        self.table, self.note = table.ResultsTable(tr("Whole class")), plain_label(quiet=True)
        self.move_them = button(tr("Move to a class…"), self._move)
        self.remove = button(tr("Remove…"), self._remove)
        self.undo = button(tr("Undo"), self._bring_back)
        self.print_days = button(tr("Print day by day…"), self._print_days)
        self.project = menu_button(tr("Drill on the projector"), menu)
        self.print = button(tr("Print the table…"), self._print)
        self.worksheet = button(tr("Worksheet…"), self._set_worksheet)
        self.carry = carry_button(self, app, tr("Save this class…"), self._class)
        fill(self.heading, self.classes, self.add)
        fill(self.column, row(self.project, self.worksheet, self.print, None, self.carry))
        below = row(Grow(self.note), self.undo, self.print_days, self.move_them, self.remove)
        fill(self.column, Grow(self.table), below, None)
        self.classes.activated.connect(lambda: self.refresh(self.classes.currentData()))
        self.table.itemSelectionChanged.connect(self._on_selection)
        self.refresh(app.settings.recall(_CLASS, ""))

    def refresh(self, group: str, removed: Mapping[str, Progress] = {}) -> None:
        """Show that class or, if there is none such, every player. Undo brings `removed` back."""
        players, self._removed = the_players(), removed
        self.undo.setVisible(bool(removed))
        players.refresh()
        self.classes.clear()
        for each in "", *players.groups:
            self.classes.addItem(isolate(each) if each else tr("All players"), each)
        select(self.classes, group)
        self.classes.setVisible(bool(players.groups))
        self._app.settings.remember(_CLASS, group := self.classes.currentData())
        self._children: dict[str, Progress] = {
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
    def _selected(self) -> dict[str, Progress]:
        """By their ids."""
        marks = map(self.table.selectionModel().isRowSelected, range(len(self._children)))
        return dict(compress(self._children.items(), marks))

    def _on_selection(self) -> None:
        for each in self.move_them, self.remove:
            each.setVisible(bool(self._selected))
        self.print_days.setVisible(len(self._selected) == 1)

    def _set_worksheet(self) -> None:
        from touchmove.places.train.worksheet import WorksheetDialog

        WorksheetDialog(self, self._app.settings).open()

    def _add(self) -> None:
        dialog = NamesDialog(self, self.classes.currentData() or tr("My class"))
        dialog.accepted.connect(lambda: self.refresh(dialog.chosen_class))
        dialog.open()

    def _move(self) -> None:
        def use(typed: str) -> None:
            names = list(map(shown_name, self._selected.values()))
            the_players().enrol(names, group := class_name(typed))
            self.refresh(group)

        TextDialog(self, tr("For the coach"), tr("Class:"), self.classes.currentData(), use).open()

    def _remove(self) -> None:
        names = some_names(list(map(shown_name, self._selected.values())))
        if may_discard(self, tr("Remove {name}, with all progress?", name=names), tr("Remove")):
            the_players().remove(list(self._selected))
            self.refresh(self.classes.currentData(), removed=self._selected)

    def _bring_back(self) -> None:
        the_players().bring_back(self._removed)
        self.refresh(self.classes.currentData())

    def _print(self) -> None:
        save_pdf(self._app, document(self._class()[0], table.of_class(self._children.values())))

    def _print_days(self) -> None:
        for child in self._selected.values():
            save_pdf(self._app, document(shown_name(child), table.of_days(child, _DAYS_PRINTED)))
