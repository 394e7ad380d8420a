"""The list of the reports that are kept."""

from touchmove.floor.report import Report, field_names, open_report, report_paths
from touchmove.i18n import isolate, tr
from touchmove.json_store import JsonStore
from touchmove.places.arbiter.parts import ClickList
from touchmove.places.arbiter.report_dialog import ReportDialog
from touchmove.widgets.app import App
from touchmove.widgets.labels import plain_label
from touchmove.widgets.layout import Grow, fill
from touchmove.widgets.pages import ColumnPage


class ReportsPage(ColumnPage):
    def __init__(self, app: App) -> None:
        super().__init__(tr("Reports"), app.show_home)
        self._app, self._stores = app, list[JsonStore[Report]]()
        self.list = ClickList(tr("Reports"), self._open)
        self.empty = plain_label(tr("Each tool on the floor makes a report. They are kept here."))
        fill(self.column, self.empty, Grow(self.list, 100), Grow(None))
        self.refresh()

    def refresh(self) -> None:
        stores = [open_report(path) for path in report_paths()]
        self._stores = [store for store in stores if store.content.written]
        self.list.show_rows(_summary(store.content) for store in self._stores)
        unread = [store.set_aside or store.path for store in stores if not store.content.written]
        if unread:
            path = str(unread[0])
            self.empty.setText(tr("A report cannot be read. It is kept as {path}", path=path))
        self.empty.setVisible(bool(unread) or not self._stores)

    def _open(self, index: int) -> None:
        ReportDialog(self._app, self._stores[index]).finished.connect(self.refresh)


def _summary(report: Report) -> tuple[str, str]:
    names = field_names()
    fields = {key: isolate(text) for key, text in report.fields.items() if text}
    place = [f"{names[key]} {fields[key]}" for key in ("round", "board") if key in fields]
    players = " – ".join(fields[key] for key in ("white", "black") if key in fields)
    parts = isolate(report.written), fields.get("event"), *place, players
    said = map(isolate, (report.subject, report.decision))
    return " · ".join(filter(None, parts)), " · ".join(said)
