"""A game as it reads, and the check report on it. A click on either goes to that move."""

import re
from collections.abc import Callable, Iterator
from html import escape

import chess
from chess.pgn import ChildNode, Game, GameNode
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent, QShowEvent, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTextBrowser, QTextEdit

from touchmove.files.report import report_on, signs_of, time_left, words_of
from touchmove.files.score import Score
from touchmove.files.writing import not_read
from touchmove.i18n import RIGHT_TO_LEFT_LETTER, tr, unbroken
from touchmove.widgets import look
from touchmove.widgets.lists import wrap_rows
from touchmove.wording.pieces import numbered_move, result_sign

# Notation keeps its order beside an Arabic comment.
_NOTATION = "\u2066{}\u2069"
_LATIN_RUN = re.compile(r"[0-9A-Za-z½♔-♟](?:[-0-9A-Za-z½♔-♟ .…:/=+#!?]*[0-9A-Za-z½+#])?")
_LONGEST_REST = 600
_PLY = Qt.ItemDataRole.UserRole


class MoveText(QTextBrowser):
    # With the node of the move that was clicked.
    chosen = Signal(object)

    def __init__(self, spell: Callable[[str], str]) -> None:
        super().__init__(openLinks=False)
        self._spell = spell
        self._nodes: list[GameNode] = []
        self._spans: dict[GameNode, tuple[int, int]] = {}
        self.setAccessibleName(tr("Moves"))
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.anchorClicked.connect(lambda link: self.chosen.emit(self._nodes[int(link.toString())]))

    def show_game(self, game: Game, score: Score) -> None:
        """Below the moves is what could not be read of the score, or else its result."""
        self._nodes, self._spans = [], {}
        ending = "" if score.result == "*" else result_sign(score.result)
        if score.unread:
            ending = not_read(score.unread[:_LONGEST_REST])
        colours, scrolled = look.colours(), self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(
            f"a {{ color: {colours.text}; text-decoration: none; }}"
            f"td {{ padding: {look.px(3)}px; }} .quiet {{ color: {colours.quiet}; }}"
            f".main {{ font-weight: bold; }} .side {{ color: {colours.accent}; }}"
            f"small {{ color: {colours.quiet}; }} .aside {{ background: {colours.page}; }}"
        )
        rows = "".join(self._rows(game)) + _aside(_prose([ending]))
        self.setHtml(f'<table width="100%" cellspacing="0">{rows}</table>')
        self._find_links()
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, node: GameNode) -> None:
        """Pick out this move, and bring it into view."""
        start, end = self._spans.get(node, (0, 0))
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        self.setTextCursor(cursor)
        self._bring_into_view()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        picked = QTextEdit.ExtraSelection()
        picked.cursor = cursor
        picked.format.setBackground(QColor(look.colours().accent))
        picked.format.setForeground(QColor(look.colours().on_accent))
        self.setExtraSelections([picked])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The page walks through the game with them.

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._bring_into_view()

    def _bring_into_view(self) -> None:
        """With the lines below it, which hold its comment, or the result."""
        self.document().size()  # Finishes the layout, which is otherwise done bit by bit.
        bar, line = self.verticalScrollBar(), self.cursorRect()
        below = line.bottom() + 3 * line.height() - self.viewport().height()
        bar.setValue(bar.value() + min(line.top() - line.height(), max(0, below)))

    def _rows(self, game: Game) -> Iterator[str]:
        board = game.board()
        cells: list[str] = []
        yield _aside(_prose(game.comments))
        for node in game.mainline():
            if not cells:
                cells = [f'<td class="quiet" width="10%">{board.fullmove_number}.</td>']
                cells += [] if board.turn else [_cell("…")]
            lines = [f"( {self._line(other, board)} )" for other in node.parent.variations[1:]]
            link = self._link(node, self._spell(board.san_and_push(node.move)), "main")
            cells.append(_cell(f"{link} <small>{time_left(node.clock())}</small>"))
            asides = [_prose([*node.starting_comments, *node.comments]), *lines]
            if board.turn == chess.WHITE or any(asides) or node.is_end():
                yield f"<tr>{''.join(cells)}{_cell('') * (3 - len(cells))}</tr>"
                yield from map(_aside, asides)
                cells = []

    def _line(self, first: ChildNode, before: chess.Board) -> str:
        board, parts, needs_number = before.copy(stack=False), [], True
        node: ChildNode | None = first
        while node:
            san = self._spell(board.san(node.move))
            move = numbered_move(board.ply(), san) if board.turn or needs_number else san
            others = node.parent.variations[1:] if node is not first else []
            parts += [_prose(node.starting_comments), self._link(node, move, "side")]
            asides = [_prose(node.comments), *(f"( {self._line(o, board)} )" for o in others)]
            parts += asides
            board.push(node.move)
            node, needs_number = node.next(), any(asides)
        return " ".join(filter(None, parts))

    def _link(self, node: GameNode, move: str, style: str) -> str:
        self._nodes.append(node)
        text = escape(unbroken(move + signs_of(node))).replace(" ", "&nbsp;")
        link = f'<a class="{style}" href="{len(self._nodes) - 1}">&nbsp;{text}&nbsp;</a>'
        return _NOTATION.format(link)

    def _find_links(self) -> None:
        block = self.document().begin()
        while block.isValid():
            for part in block.textFormats():
                if number := part.format.anchorHref():
                    node, start = self._nodes[int(number)], block.position() + part.start
                    self._spans[node] = self._spans.get(node, (start,))[0], start + part.length
            block = block.next()


def _cell(html: str) -> str:
    """The mark keeps a move with an Arabic piece letter from the far side of its cell."""
    return f'<td width="45%">\u200e{html}</td>'


def _aside(html: str) -> str:
    return f'<tr><td class="aside" colspan="3">{html}</td></tr>' if html else ""


def _prose(comments: list[str]) -> str:
    return "<br>".join(escape(unbroken(_in_order(words))) for words in words_of(comments))


def _in_order(words: str) -> str:
    """Among Arabic words, a bare 1-0 would show as 0-1."""
    if RIGHT_TO_LEFT_LETTER.search(words):
        words = _LATIN_RUN.sub(lambda run: _NOTATION.format(run[0]), words)
    return f"\u2068{words}\u2069"


class ReportView(QListWidget):
    # With the half-moves that lead to the position.
    chosen = Signal(int)

    def __init__(self, score: Score) -> None:
        super().__init__()
        self._score = score
        wrap_rows(self, tr("Check report"))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentItemChanged.connect(self._on_item)
        self.itemClicked.connect(self._on_item)

    def showEvent(self, event: QShowEvent) -> None:
        """The game is checked only when its report is first wanted."""
        for heading, statements in () if self.count() else report_on(self._score):
            item = QListWidgetItem(heading, self)
            font = item.font()
            font.setBold(True)
            item.setFont(font)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for statement in statements:
                item = QListWidgetItem("⚠ " * statement.is_fault + statement.text, self)
                item.setData(_PLY, statement.ply)
                if statement.is_fault:
                    item.setForeground(QColor(look.colours().fault))

    def _on_item(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_PLY) is not None:
            self.chosen.emit(item.data(_PLY))
