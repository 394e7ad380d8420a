"""In tournament play the window is the same whether a move is legal or not."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit

CASES = [
    ("k7/7r/8/8/8/8/4N3/4K2R w K -", "k7/4r3/8/8/8/8/4N3/4K2R w K -", ["e2c3"]),
    ("k7/7r/8/8/8/2p5/4N3/4K2R w K -", "k7/4r3/8/8/8/2p5/4N3/4K2R w K -", ["e2c3"]),
    ("k7/7r/8/8/8/8/8/4K2R w K -", "k7/5r2/8/8/8/8/8/4K2R w K -", ["e1g1", "h1f1"]),
    ("k7/6Pr/8/8/8/8/8/4K3 w - -", "k7/4r1P1/8/8/8/8/8/4K3 w - -", ["g7g8"]),
    ("k7/8/8/3pP3/8/8/8/4K3 w - d6", "k7/8/8/3pP3/8/8/8/4K3 w - -", ["e5d6", "d5d5"]),
]


def all_that_shows(table):
    page = table.shell.play.page
    texts = [
        (widget.text(), widget.isEnabled())
        for kind in (QLabel, QAbstractButton, QLineEdit)
        for widget in page.side.findChildren(kind)
        if widget.isVisible()
    ]
    actions = [(a.text(), a.isEnabled(), a.isVisible()) for a in table.shell.findChildren(QAction)]
    picture = table.view.picture
    return texts, actions, picture.marks, picture.promoting


@pytest.mark.parametrize("keep_score", [False, True])
@pytest.mark.parametrize(("legal", "illegal", "drags"), CASES)
def test_an_unpressed_move_looks_and_sounds_the_same(
    table, heard, legal, illegal, drags, keep_score
):
    seen = []
    for fen in legal, illegal:
        table.set_up(fen, tournament=True, clock="90+30", keep_score=keep_score)
        heard.clear()
        steps = []
        for drag in drags:
            table.drag(drag[:2], drag[2:])
            steps.append(all_that_shows(table))
        for key in Qt.Key.Key_PageUp, Qt.Key.Key_PageDown:
            table.key(key)
            steps.append(all_that_shows(table))
        seen.append((steps, list(heard)))
    assert seen[0] == seen[1]
