"""The game on the board as PGN, with its rulings and clock times as comments."""

from collections import defaultdict

import chess.pgn

from touchmove.files.characters import known
from touchmove.files.report import time_left
from touchmove.files.score import read_score
from touchmove.files.tokens import standard_result
from touchmove.files.writing import PlayedMove, WrittenMove, game_to_save
from touchmove.i18n import tr, without_marks
from touchmove.laws import Game, Kind, Ply, Reason, Ruling, Rulings, TimeControl
from touchmove.play.controller import Controller, spoken
from touchmove.play.stockfish import engine_name
from touchmove.record.incidents import illegal_moves
from touchmove.record.setup import Opponent, Setup, name_tag
from touchmove.wording.pieces import numbered_move
from touchmove.wording.rulings import citation, paragraph

# Every move begins with a touch and its duty. Only these few tell of something gone wrong.
_TELLING = {
    Reason.EARLIER_TOUCH,
    Reason.ROOK_BEFORE_KING,
    Reason.ROOK_MOVE_STANDS,
    Reason.MUST_MOVE_KING,
}
_UNHEARD = {Reason.BREACH_STANDS, Reason.CLOCK_FORGOTTEN}
# PGN's words for how a game ended. Any other ending is "normal".
_TERMINATIONS = {
    Reason.FLAG_FELL: "time forfeit",
    **dict.fromkeys((Reason.DEFAULTED, Reason.BOTH_DEFAULTED), "abandoned"),
    **dict.fromkeys(
        (Reason.SECOND_OFFENCE, Reason.REFUSED, Reason.FORFEITED, Reason.BOTH_FORFEITED),
        "rules infraction",
    ),
    **dict.fromkeys(
        (Reason.STILL_ILLEGAL, Reason.DRAW_DECLARED, Reason.QUICKPLAY_DRAW, Reason.SIGNED_WRONGLY),
        "adjudication",
    ),
}


def played_game(controller: Controller) -> chess.pgn.Game:
    setup, game = controller.setup, controller.game.with_move_made()
    comments: defaultdict[int, dict[str, None]] = defaultdict(dict)
    clocks, written = _clocks(controller), controller.comments
    for event in controller.events:
        if rulings := _worth_noting(event.rulings, tournament=setup.tournament):
            # An upheld claim takes a move back, and belongs with the move that replaces it.
            ply = min(event.ply, event.plies)
            comments[ply][f"{paragraph(rulings)} ({citation(rulings)})"] = None

    moves = [
        PlayedMove(move, " ".join(comments.pop(ply, ())), clocks.get(ply))
        for ply, move in enumerate(game.moves)
    ]
    tags = dict(setup.tags)
    if not setup.source:
        tags.setdefault("Date", controller.day_begun.replace("-", "."))
        tags |= _time_control(setup.control)
        for color, seconds in enumerate((setup.control and setup.seconds_left) or ()):
            tags[f"{name_tag(bool(color))}Clock"] = time_left(seconds, hours=True)
    if opponent := setup.opponent:
        side = name_tag(opponent.color)
        if not known(tags, side):
            tags |= {side: _computer_name(opponent), f"{side}Type": "program"}
    result = _result_as_opened(game, setup)
    if result is None and (not setup.source or game.outcome or "Termination" in tags):
        tags["Termination"] = _termination(game)
    result = result or game.result
    saved = game_to_save(setup.board, moves, tags, standard_result(result) or "*", setup.source)
    for ply, node in enumerate(saved.mainline()):
        node.comments += filter(None, [written.get(ply)])
    if rest := game.plies[len(moves) :]:
        numbered = " ".join(_numbered(ply, is_first=ply is rest[0]) for ply in rest)
        text = tr("An illegal move stood, and the game went on: {moves}", moves=numbered)
        saved.end().comments.append(without_marks(text))
    # What was ruled after the last legal move, such as a resignation.
    saved.end().comments += [without_marks(" ".join(texts)) for texts in comments.values()]
    if not standard_result(result) and result not in saved.end().comments:
        # PGN has no form for a game that both lose.
        saved.end().comments.append(result)
    return saved


def moves_beyond_pgn(controller: Controller) -> list[WrittenMove]:
    """For the scoresheet: an illegal move that stood and all after it, a move declared to draw,
    and each illegal move that was penalised.
    """
    game, clocks = controller.game.with_move_made(), _clocks(controller)
    plies = range(len(game.moves), len(game.plies))
    moves = [WrittenMove(game.plies[ply].san, clocks.get(ply)) for ply in plies]
    outcome = game.outcome
    if outcome and outcome.san and outcome.reason in (Reason.THREEFOLD, Reason.FIFTY_MOVES):
        moves.append(WrittenMove(outcome.san))
    for ply in illegal_moves(controller).values():
        moves.append(WrittenMove(numbered_move(ply.board.ply(), ply.san), is_penalised=True))
    return moves


def _numbered(ply: Ply, *, is_first: bool) -> str:
    return numbered_move(ply.board.ply(), ply.san, " ") if ply.board.turn or is_first else ply.san


def _clocks(controller: Controller) -> dict[int, int]:
    """The mover's whole seconds after each ply."""
    game = controller.game
    clocks = {
        event.ply: int(event.clock[event.color])
        for event in controller.events
        if event.clock and event.plies > event.ply
    }
    if (clock := controller.clock_now()) and game.with_move_made() is not game:
        clocks[len(game.plies)] = int(clock[game.turn.color].seconds)
    return clocks


def _worth_noting(rulings: Rulings, *, tournament: bool) -> list[Ruling]:
    """In tournament play a fault counts only once it stands, and is then ruled on again."""
    heard = spoken(rulings, tournament=tournament)
    return [
        ruling
        for ruling in rulings
        if ruling.reason in _UNHEARD
        or (heard and (ruling.kind not in (Kind.NOTE, Kind.DUTY) or ruling.reason in _TELLING))
    ]


def _computer_name(opponent: Opponent) -> str:
    engine = engine_name(opponent.engine) if opponent.engine else "Touchmove"
    strength = f" {opponent.elo}" if opponent.engine and opponent.elo else ""
    return without_marks(f"{tr('Computer')} ({engine}{strength})")


def _time_control(control: TimeControl | None) -> dict[str, str]:
    """PGN defines no delay, nor an increment in a period of so many moves: those get our tag."""
    if control is None:
        return {"TimeControl": "-"}
    fields = []
    for index, period in enumerate(control.periods):
        moves, increment = period.moves, control.increment_in(index)
        fields.append(
            f"{moves}/" * bool(moves) + f"{period.seconds:.0f}" + f"+{increment}" * bool(increment)
        )
    text = ":".join(fields) + f"d{control.delay}" * bool(control.delay)
    if control.delay or any("/" in field and "+" in field for field in fields):
        return {"TimeControl": "?", "TimeControlText": text}
    return {"TimeControl": text}


def _termination(game: Game) -> str:
    if game.outcome is None or game.result == "*":
        return "unterminated"
    return _TERMINATIONS.get(game.outcome.reason, "normal")


def _result_as_opened(game: Game, setup: Setup) -> str | None:
    """A game that was opened keeps its result, such as a resignation, until it is played on."""
    if setup.source and game.result in ("*", setup.game().result):
        opened = read_score(setup.source)
        moves = list(opened.game.mainline_moves())
        if moves == [ply.move for ply in game.plies] and (opened.result != "*" or not game.outcome):
            return opened.game.headers["Result"]
    return None
