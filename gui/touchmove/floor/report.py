"""The arbiter's report. It holds the decision in words, so no later rule can change it."""

import math
import os
import re
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

import chess
from msgspec import Struct
from msgspec.structs import replace

from touchmove.files.alphabets import in_letters
from touchmove.files.characters import known
from touchmove.files.fen import make_fen
from touchmove.floor.sheet import Sheet, round_and_board
from touchmove.i18n import isolate, look_up, notation_in_order, text_tables, tr
from touchmove.json_store import JsonStore
from touchmove.laws import TimeControl
from touchmove.play.controller import Controller
from touchmove.play.pgn import played_game
from touchmove.record.incidents import illegal_moves, is_incident
from touchmove.storage import data_folder
from touchmove.wording.clocks import control_name, exact_digits
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import numbered_move, result_sign
from touchmove.wording.rulings import Verdict, articles_line, verdict


class Report(Struct):
    """Version 1 of the stored format. What the arbiter may change is in `fields` and `words`."""

    written: str = ""
    subject: str = ""
    # The first position if it is not the usual one, and the one that was ruled on, as FEN.
    start: str = ""
    position: str = ""
    moves: str = ""
    decision: str = ""
    reasons: tuple[str, ...] = ()
    # By the keys of `field_names`.
    fields: dict[str, str] = {}
    words: str = ""

    def __post_init__(self) -> None:
        self.board()

    def board(self) -> chess.BaseBoard:
        """Raises ValueError for a damaged position."""
        return chess.BaseBoard(self.position.partition(" ")[0] or None)

    def fill_in(self, typed: Mapping[str, str]) -> None:
        self.words = typed.get("words", self.words)
        self.fields |= {key: text for key, text in typed.items() if key != "words"}


def field_names() -> dict[str, str]:
    fields = text_tables("arbiter.toml")["fields"]
    return {key: look_up(field["title"]) for key, field in fields.items()}


def open_report(path: Path) -> JsonStore[Report]:
    """One that cannot be read is empty."""
    return JsonStore(path, Report(), version=1, indent=2)


def keep(report: Report) -> JsonStore[Report]:
    """In a new file. What the game does not say is as in the last report."""
    paths, given = report_paths(), {key: text for key, text in report.fields.items() if text}
    last = open_report(paths[0]).content.fields if paths else {}
    carried = {key: last.get(key, "") for key in ("event", "round", "arbiter")}
    if given.get("event", carried["event"]) != carried["event"]:
        carried["round"] = ""
    report = replace(report, fields=carried | given)
    # No other computer will give this name to another report.
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"
    store = JsonStore(data_folder() / "reports" / name, report, version=1, indent=2)
    store.change(lambda _: None)
    return store


def report_paths() -> list[Path]:
    """The latest first."""
    return sorted((data_folder() / "reports").glob("*.json"), reverse=True)


def on_sheet(
    subject: str, sheet: Sheet, ply: int, board: chess.Board | None, said: Verdict, *more: str
) -> Report:
    """For a decision after `ply` entries. The clocks are those of the PGN's comments, if any."""
    clocks = {}
    starts = [*(entry.start for entry in sheet.entries), len(sheet.text)]
    for index in range(max(0, ply - 2), ply):
        if shown := re.search(r"\[%clk ([\d:.]+)\]", sheet.text[starts[index] : starts[index + 1]]):
            clocks[sheet.start.turn == (index % 2 == 0)] = shown[1]
    # As a committee expects to read them, however hastily they were typed.
    played = sheet.start.copy()
    moves = [in_letters(played.san_and_push(move), sheet.letters) for move in sheet.moves]
    moves += [entry.text for entry in sheet.entries[len(moves) :]]
    reasons = filter(None, [said.reason, articles_line(said.articles), said.reading, *more])
    report = _draft(sheet.tags, sheet.start, moves, board, both_times(clocks))
    return replace(report, subject=subject, decision=said.decision, reasons=tuple(reasons))


def on_game(controller: Controller) -> Report:
    """Every incident, with the position and the clocks as the last one left them."""
    game = then = controller.game.with_move_made()
    illegal, decision, reasons = illegal_moves(controller), "", []
    for index, event in enumerate(controller.events):
        if is_incident(event):
            before, then = controller.game_before(index), controller.game_before(index + 1)
            number, said = before.turn.board.fullmove_number, verdict(event.rulings)
            parts = [f"{tr('Move {number}', number=number)}:", deed(before, event.act)]
            if ply := illegal.get(index):
                parts += [tr("The move was {move}.", move=numbered_move(ply.board.ply(), ply.san))]
            parts += [said.decision, said.reason, f"({articles_line(said.articles)})"]
            decision = said.decision
            reasons.append(" ".join(filter(None, parts)).removesuffix(" ()"))
    if game.outcome:
        reasons.append(tr("Result: {result}", result=result_sign(game.result)))
    clocks = ""
    if clock := then.clock:
        clocks = clocks_line(clock.control, {c: math.ceil(clock[c].seconds) for c in chess.COLORS})
    tags, moves = played_game(controller).headers, (ply.san for ply in game.plies)
    report = _draft(tags, game.first_board, moves, then.with_move_made().turn.board, clocks)
    return replace(report, subject=tr("Game"), decision=decision, reasons=tuple(reasons))


def clocks_line(control: TimeControl, shown: Mapping[chess.Color, float]) -> str:
    times = both_times({color: exact_digits(seconds) for color, seconds in shown.items()})
    return " · ".join(filter(None, [control_name(control), times]))


def both_times(times: Mapping[chess.Color, str]) -> str:
    """Empty if neither is known."""
    white, black = (times.get(color, "?") for color in chess.COLORS)
    return tr("White {white}, Black {black}", white=white, black=black) if times else ""


def _draft(
    tags: Mapping[str, str],
    start: chess.Board,
    moves: Iterable[str],
    board: chess.Board | None,
    clocks: str,
) -> Report:
    fields = {name.lower(): known(tags, name) for name in ("Event", "White", "Black")}
    fields["round"], fields["board"] = round_and_board(tags)
    fields["clocks"] = clocks
    numbered = (
        move if ply % 2 and ply > start.ply() else numbered_move(ply, move)
        for ply, move in enumerate(moves, start.ply())
    )
    first = "" if start == chess.Board() else make_fen(start)
    when, position = time.strftime("%Y-%m-%d %H:%M"), make_fen(board) if board else ""
    return Report(when, start=first, position=position, moves=" ".join(numbered), fields=fields)


def as_text(report: Report) -> str:
    """With the diagram as rows of letters. In Arabic it needs its marks, or 0-1 shows as 1-0."""
    head = [f"{heading(report)} · {isolate(report.written)}"]
    head += [f"{name}: {isolate(report.fields.get(k, ''))}" for k, name in field_names().items()]
    rows = [*str(report.board()).splitlines(), report.position]
    diagram = map(isolate, rows if report.position else [])
    start = report.start and tr("Starting position: {fen}", fen=report.start)
    signatures = [f"{name}: {'_' * 24}" for name in signature_names()]
    said, words = [report.decision, *report.reasons], notation_in_order(report.words)
    parts = head, [start, isolate(report.moves)], diagram, said, [words], signatures
    paragraphs = ("\n".join(filter(None, part)) for part in parts)
    return "\n\n".join(filter(None, paragraphs))


def heading(report: Report) -> str:
    return f"{tr('Arbiter’s report')} · {isolate(report.subject)}"


def signature_names() -> tuple[str, ...]:
    return tr("White's signature"), tr("Black's signature"), tr("Arbiter's signature")
