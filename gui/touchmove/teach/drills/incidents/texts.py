"""An incident in words. Until the answer, they give nothing away."""

import chess
from msgspec.structs import replace

from touchmove.i18n import isolate, tr
from touchmove.laws import NEVER, Game, Kind, Pace, Ply, Reason, Ruling, Rulings, draw_claim
from touchmove.laws.acts import Claim, Put, Wait, make_act
from touchmove.teach.drills.incidents.decision import Remedy
from touchmove.teach.drills.questions import IncidentQuestion
from touchmove.teach.playing import Beat
from touchmove.wording.clocks import control_name
from touchmove.wording.deeds import act_name, deed
from touchmove.wording.pieces import piece_name, piece_on, player_name
from touchmove.wording.rulings import happened, paragraph, verdict

# After fewer half-moves than this with no capture or pawn move, no draw is near.
_LONG_QUIET = 40
# Why an act that looked wrong was not.
_EXCUSES = (
    Reason.ADJUSTED,
    Reason.ADJUSTED_TOO_LATE,
    Reason.CANNOT_MOVE,
    Reason.CANNOT_CAPTURE,
    Reason.CORRECTED,
    Reason.ROOK_ATTACK_NO_BAR,
)


def title(question: IncidentQuestion) -> str:
    return tr("You see this happen.") if question.is_watched else tr("You are called to a board.")


def conditions(game: Game) -> list[str]:
    """The speed, and for rapid and blitz whether the competition rules apply."""
    if game.clock is None:
        return []
    speed = control_name(game.clock.control)
    if game.pace is Pace.CLASSICAL:
        return [speed]
    return [speed, tr("Supervised") if game.regulations.supervised else tr("Unsupervised")]


def story(question: IncidentQuestion) -> str:
    """What was done, and whatever else the arbiter knows that the scoresheet does not show."""
    # Whoever is called to a board sees the clocks, and is not told how they ran.
    told = [b for b in question.told if question.is_watched or not isinstance(b.act, Wait)]
    before, words = question.told[0].before, [make_act(beat.act) for beat in told]
    lines = [
        tr("{player} has had a penalty for an illegal move before.", player=player_name(color))
        for color in chess.COLORS
        if before.offences[color]
    ]
    if first_draw := before.regulations.no_draw_before:
        lines.append(
            tr("This event allows no agreed draws.")
            if first_draw >= NEVER
            else tr("This event allows no agreed draw before move {number}.", number=first_draw)
        )
    if not question.is_watched and len(words) > 1 and "arbiter:come" not in words:
        lines.append(tr("Both players agree on what happened."))
    lines += map(_told, told)
    if "claim:setup" in words:
        lines += [_array(question.game.first_board, color) for color in chess.COLORS]
    if "claim:colours" in words:
        lines.append(tr("The pairing list has the colours the other way round."))
    return " ".join(filter(None, lines))


def before_the_sheet(board: chess.Board) -> str:
    """For a game whose moves are given only from this position on."""
    if not board.ply():
        return ""
    ply = board.ply() - board.halfmove_clock - 1
    if board.halfmove_clock > _LONG_QUIET and ply >= 0:
        return tr(
            "Before these moves, the last capture or pawn move was move {number} by {player}.",
            number=ply // 2 + 1,
            player=player_name(not ply % 2),
        )
    return tr("Nothing before these moves matters.")


def written(ply: Ply) -> str:
    """As a player writes it, so that an illegal move looks like any other."""
    return ply.san.rstrip("+#") if ply.move else _as_written(ply.board, ply.puts[0], len(ply.puts))


def remedy_name(remedy: Remedy) -> str:
    return {
        Remedy.PLAY_ON: tr("Play on"),
        Remedy.PUT_BACK: tr("Put it back"),
        Remedy.QUEEN: tr("Make the pawn a queen"),
        Remedy.OVER: tr("The game is over"),
        Remedy.AGAIN: tr("Start a new game"),
    }[remedy]


def grounds(question: IncidentQuestion) -> Rulings:
    """The rulings that explain the decision."""
    decision = question.decision
    earlier = (ruling for beat in question.told[:-1] for ruling in beat.rulings)
    excuses = [ruling for ruling in earlier if ruling.reason in _EXCUSES]
    if decision.is_nothing and not decision.rulings:
        duty = decision.left.turn.obligation
        return (*excuses, *([duty.remedy] if duty.is_binding else []))
    is_over = decision.left.outcome is not None
    return (*excuses, *(r for r in decision.rulings if not (is_over and r.kind is Kind.NOTE)))


def explanation(question: IncidentQuestion) -> str:
    decision = question.decision
    rulings = grounds(question)
    sentences = [paragraph(ruling for ruling in rulings if ruling.reason not in _EXCUSES)]
    if decision.is_nothing and all(r.kind in (Kind.NOTE, Kind.DUTY) for r in decision.rulings):
        # Nobody has called on the arbiter, and these rulings speak to the player.
        left = decision.left.with_move_made()
        sentences = [tr("No rule was broken, so you say nothing.")]
        if draw_claim(left.turn.board):
            sentences = [tr("A draw could be claimed here, but only a player may claim it.")]
        elif left.turn.obligation.is_binding:
            sentences.append(tr("The touch binds {player}.", player=player_name(left.turn.color)))
    sentences += (_excuse(r) for r in rulings if r.reason in _EXCUSES)
    turn = decision.left.turn
    if decision.remedy is Remedy.PUT_BACK and not turn.obligation.is_binding:
        # Why the touch, though it still counts, binds nobody.
        movable = {move.from_square for move in turn.legal}
        sentences += [
            tr("There was no legal move for {piece}.", piece=piece_on(turn.piece(square)))
            for square in turn.touches[:1]
            if turn.is_own(square) and square not in movable
        ]
    if question.topic == "castles-after-a-check":
        sentences.append(tr("An earlier check does not matter, since the king did not move."))
    if question.topic == "lifts-the-victim-first":
        sentences.append(tr("A capture may begin with either piece."))
    if question.told[-1].before.outcome:
        sentences.append(tr("What came after the end of the game changes nothing."))
    # What is not marked must not be stated as if the Laws settled it.
    reading = "" if decision.is_penalty_settled else verdict(rulings).reading
    return "\n".join(filter(None, [" ".join(filter(None, dict.fromkeys(sentences))), reading]))


def _excuse(ruling: Ruling) -> str:
    """The Laws' own words for these speak to the player, and here "you" is the arbiter."""
    player = player_name(ruling.color)
    if ruling.reason is Reason.ADJUSTED:
        return tr("{player} said “j’adoube” first, so that was no touch.", player=player)
    if ruling.piece and ruling.reason is Reason.CANNOT_MOVE:
        return tr("There was no legal move for {piece}.", piece=piece_on(ruling.piece))
    if ruling.piece and ruling.reason is Reason.CANNOT_CAPTURE:
        return tr("There was no legal way to take {piece}.", piece=piece_on(ruling.piece))
    return happened(ruling)


def _told(beat: Beat) -> str:
    if isinstance(beat.act, Claim):
        return tr("One player says: “{claim}.”", claim=act_name(beat.act))
    # The players do not know that the game is over.
    return deed(replace(beat.before, outcome=None), beat.act)


def _array(board: chess.Board, color: chess.Color) -> str:
    rank = chess.SquareSet(chess.BB_RANK_1 if color else chess.BB_RANK_8)
    pieces = (board.piece_type_at(square) for square in rank)
    return tr(
        "{player} began with, from the a-file: {pieces}.",
        player=player_name(color),
        pieces=" · ".join(isolate(piece_name(piece)) for piece in pieces if piece),
    )


def _as_written(board: chess.Board, put: Put, displaced: int) -> str:
    piece_type = board.piece_type_at(put.from_square) or chess.PAWN
    if put.to_square is None:
        return "?"
    if piece_type == chess.KING and displaced > 1 and not board.piece_at(put.to_square):
        return "O-O" if put.to_square > put.from_square else "O-O-O"
    takes = "x" if board.piece_at(put.to_square) else ""
    letter = chess.piece_symbol(piece_type).upper()
    if piece_type == chess.PAWN:
        letter = chess.square_name(put.from_square)[0] if takes else ""
    return f"{letter}{takes}{chess.square_name(put.to_square)}"
