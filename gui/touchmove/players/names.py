"""The names in a list that was typed, or pasted from a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO

from msgspec import Struct

from touchmove.files.characters import INVISIBLE, one_line
from touchmove.i18n import InputError, tr
from touchmove.players.progress import Progress
from touchmove.players.store import LONGEST_NAME, shown_name, spelling

MOST_NAMES = 200
_MOST_CHARACTERS = 100_000
_MOST_COLUMNS = 12
# A header is looked for among so many rows.
_TITLE_ROWS = 8
# Persian names need the one that keeps two letters apart.
_UNSEEN = str.maketrans("", "", INVISIBLE.replace("\u200c", ""))
_NUMBERING = re.compile(r"^[\W\d_]*[\d.)*•·–—-][\W_]*")
# A column of names is headed by one of these words, alone or with some of the next.
_NAME_WORD = re.compile(
    "(sur|fore|first|last)?names?|(student|pupil|player)s?|họ|tên|ten|học sinh"
    "|(ال)?([اإ]سم|أسماء)|ال(لقب|طالب|طالبة|تلميذ|لاعب)"
)
_OTHER_WORD = re.compile(
    "first|last|given|family|middle|full|child|s|of|and|và|va|ho|đệm|lót"
    "|و?ال(أول|عائلة|أب|أخير|كامل|ثلاثي|رباعي|طلاب|طالبات|لقب)"
)


class NameList(Struct, frozen=True):
    """The rows below the header, if there was one."""

    rows: list[list[str]]
    # By its index, the header or the first entry of each column that holds words.
    columns: dict[int, str]
    # Those that seem to hold the names.
    likely: list[int]

    def names(self, columns: Sequence[int]) -> list[str]:
        joined = (" ".join(filter(None, (row[each] for each in columns))) for row in self.rows)
        return list(filter(None, joined))


def read_names(text: str) -> NameList:
    """Raises InputError for a list that is too long."""
    rows = _rows(text) if len(text) <= _MOST_CHARACTERS else None
    if rows is None or len(rows) > MOST_NAMES:
        raise InputError(tr("A list can have at most {most} lines.", most=MOST_NAMES))
    header = next((row for row in rows[:_TITLE_ROWS] if any(map(_heads_names, row))), None)
    if header:
        rows = [row for row in rows[rows.index(header) :] if row != header]
    cells = {index: list(filter(None, each)) for index, each in enumerate(zip(*rows, strict=True))}
    # A title or a note fills only a few cells of its column.
    most = max(map(len, cells.values()), default=0)
    worded = [index for index, each in cells.items() if 2 * len(each) > most]
    if header:
        columns = {i: header[i] or cells[i][0] for i in cells if cells[i]}
        return NameList(rows, columns, [i for i in columns if _heads_names(header[i])])
    named = [i for i in worded if not any(map(str.isdigit, cells[i][-1]))] or worded
    is_split = len(named) > 1 and _is_split(cells[named[0]], cells[named[1]])
    return NameList(rows, {i: cells[i][0] for i in worded}, named[: 1 + is_split])


def enrolment(
    names: Iterable[str], group: str, players: Iterable[Progress]
) -> list[tuple[str, str]]:
    """For each name, that under which it joins the class, or nothing; and what to tell of it."""
    groups = {spelling(shown_name(each)): each.group for each in players}
    seen, fates = set(), []
    for typed in names:
        name, note = typed, ""
        if group and groups.get(spelling(typed), "") not in ("", group):
            name = f"{typed} ({group})"
            note = tr("Another class has this name. Added as {name}.", name=name)
        elif spelling(typed) in groups:
            note = tr("This player is here already, and joins the class.")
        if len(typed) > LONGEST_NAME:
            name, note = "", tr("A name can have at most {most} letters.", most=LONGEST_NAME)
        elif spelling(typed) in seen:
            name, note = "", tr("Twice in the list. For two children, change one name.")
        elif spelling(name) in groups and group in ("", groups[spelling(name)]):
            name, note = "", tr("This player is here already.")
        seen.add(spelling(typed))
        fates.append((name, note))
    return fates


def _rows(text: str) -> list[list[str]]:
    """All equally long. A cell with no letter is empty, and no row is."""
    text = text.translate(_UNSEEN).replace("،", ",").replace("؛", ";")
    delimiter = max("\t;,", key=lambda sign: sum(sign in line for line in text.splitlines()))
    # A quotation mark that is never closed would swallow the lines below it.
    text = text.replace('"', "") if text.count('"') % 2 else text
    lines = (line.rstrip(f" {delimiter}\n") + "\n" for line in StringIO(text, newline=None))
    read = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = [row for row in ([*map(_tidied, cells)] for cells in read) if any(row)]
    is_ragged = delimiter != "\t" and len(set(map(len, rows))) > 1 and len(rows[0]) > 2
    are_names = all(cell and not _heads_names(cell) for row in rows for cell in row)
    if are_names and (len(rows) == 1 or is_ragged):
        # The names run on along the line.
        return [[cell] for row in rows for cell in row]
    return [(row + [""] * _MOST_COLUMNS)[:_MOST_COLUMNS] for row in rows]


def _tidied(cell: str) -> str:
    cell = " ".join(_NUMBERING.sub("", one_line(cell)).split()).strip('"“”«» ')
    return cell if any(map(str.isalpha, cell)) else ""


def _heads_names(cell: str) -> bool:
    words = re.findall(r"học sinh|\w+", cell.casefold())
    others = [word for word in words if not _NAME_WORD.fullmatch(word)]
    return others != words and all(map(_OTHER_WORD.fullmatch, others))


def _is_split(first: list[str], second: list[str]) -> bool:
    """Whether two columns are the halves of names. A club or a gender would be much the same."""
    is_one_word = any(all(" " not in cell for cell in column) for column in (first, second))
    is_varied = len(set(second)) > 0.7 * len(second) and max(map(len, second)) > 1
    return is_one_word and is_varied
