"""Lists of names, as coaches type them and spreadsheets give them."""

from random import Random
from unicodedata import normalize

import pytest
from msgspec.structs import replace

from touchmove.i18n import InputError
from touchmove.players.names import enrolment, read_names
from touchmove.players.progress import no_progress

PLAIN = ["Lan Tran", "Omar Ali", "Zoe O'Neil"]
VIET = ["Nguyễn Văn An", "Hồ Sinh", "Trần Thị Bình"]
ARAB = ["أحمد علي", "فاطمة حسن", "عبد الله سالم"]
LISTS = [
    ("Lan Tran\nOmar Ali\nZoe O'Neil", PLAIN),
    ("\ufeff Lan\u00a0 Tran \r\n\r\nOmar Ali\u200e\rZoe O'Neil\n", PLAIN),
    ("Lan Tran, Omar Ali, Zoe O'Neil", PLAIN),
    ("1. Lan Tran, 2. Omar Ali, 3. Zoe O'Neil", PLAIN),
    ("Lan Tran\tOmar Ali\tZoe O'Neil", PLAIN),
    ("Lan, Omar, Zoe,\nBen, Eva", ["Lan", "Omar", "Zoe", "Ben", "Eva"]),
    ("1. Lan Tran\n2) Omar Ali\n(10) Zoe O'Neil", PLAIN),
    ("- Lan Tran\n• Omar Ali,\n#3 Zoe O'Neil", PLAIN),
    ('"Lan Tran"\n“Omar Ali”\n"Zoe O\'Neil', PLAIN),
    ("Names:\nLan Tran\nOmar Ali\nZoe O'Neil", PLAIN),
    ("1\tLan Tran\tF\t900\n2\tOmar Ali\tM\t\n3\tZoe O'Neil\tF\t1200", PLAIN),
    ("S01\tLan\tTran\nS02\tOmar\tAli\nS03\tZoe\tO'Neil", PLAIN),
    ("Lan\tTran\nOmar\tAli", PLAIN[:2]),
    ("Lan\tGirl\nOmar\tBoy\nZoe\tGirl", ["Lan", "Omar", "Zoe"]),
    ("1\tLan Tran\tF\t900", PLAIN[:1]),
    ("Class 5A\t\t\n1\tLan Tran\t9\n2\tOmar Ali\t9\n3\tZoe O'Neil\t8", PLAIN),
    ("Club list\nParent name;Student's name\nMai;Lan Tran\nAli;Omar Ali\n;Zoe O'Neil", PLAIN),
    ('No,"First\nname",Last Name\n1,Lan,Tran\n2,Omar,Ali\n3,Zoe,O\'Neil', PLAIN),
    ('Name,Rating\n"Tran, Lan",900\n"Ali, Omar",800', ["Tran, Lan", "Ali, Omar"]),
    ("Name\tAge", []),
    ("STT\tHọ và tên\tLớp\n1\tNguyễn Văn An\t5A\n2\tHồ Sinh\t5A\n3\tTrần Thị Bình\t5A", VIET),
    (normalize("NFD", "Họ đệm\tTên\nNguyễn Văn\tAn\nHồ\tSinh\nTrần Thị\tBình"), VIET),
    ("Nguyễn Văn\tAn\tNam\nHồ\tSinh\tNam\nTrần Thị\tBình\tNữ", VIET),
    ("م\tاسم الطالب\tالصف\n١\tأحمد علي\tالخامس\n٢\tفاطمة حسن\tالخامس\n٣\tعبد الله سالم\t", ARAB),
    ("١- أحمد علي\n٢- فاطمة حسن\n\u200f٣- عبد الله سالم", ARAB),
    ("أحمد علي، فاطمة حسن، عبد الله سالم", ARAB),
    ("أحمد\nطالب\nفاطمة", ["أحمد", "طالب", "فاطمة"]),
    ("Lan 1\nLan 2", ["Lan 1", "Lan 2"]),
    ("", []),
]


def names_in(text):
    read = read_names(text)
    return read.names(read.likely)


@pytest.mark.parametrize(("text", "names"), LISTS)
def test_the_names_are_found(text, names):
    assert names_in(text) == names


@pytest.mark.parametrize("text", ["Lan\n" * 201, "L" * 100_001, "Lan," * 201])
def test_a_list_has_a_limit(text):
    with pytest.raises(InputError, match="200"):
        read_names(text)


def test_any_text_gives_names_on_one_line_each():
    chance, signs = Random(0), [*'\t\n\r,;"\0 1.-\u2028\ud800', "Lan", "name", "الاسم"]
    for _ in range(2000):
        for name in names_in("".join(chance.choices(signs, k=chance.randrange(30)))):
            assert name.isprintable() and name == name.strip() != ""


def test_each_name_is_added_once_and_two_classes_share_no_child():
    known = {"Ben": "5A", "Eva": "", "Lan": "5B", "Mai": "5B", "Mai (5A)": "5A"}
    players = [replace(no_progress(name), group=group) for name, group in known.items()]
    fates = enrolment(["ben", "Eva", "Lan", "Mai", "Zoe", "ZOE", "N" * 41], "5A", players)
    assert [name for name, _ in fates] == ["", "Eva", "Lan (5A)", "", "Zoe", "", ""]
    assert [bool(note) for _, note in fates] == [True] * 4 + [False, True, True]
