"""Questions and their answers in words, for the screen and for paper."""

from collections.abc import Iterable

import chess

from touchmove.i18n import tr
from touchmove.laws import Ply, Reason, Turn, Wing, acts_of, king_target, wing_of
from touchmove.laws.acts import Act, Adjust, Put
from touchmove.teach.drills.incidents import texts as incidents
from touchmove.teach.drills.incidents.texts import written
from touchmove.teach.drills.questions import (
    CastlingAnswer,
    CastlingQuestion,
    IncidentQuestion,
    MoveQuestion,
    MoveTask,
    Question,
    ScoreQuestion,
    TouchQuestion,
)
from touchmove.teach.playing import most_exact
from touchmove.wording.deeds import deed
from touchmove.wording.pieces import numbered_move, piece_name, piece_on, player_name
from touchmove.wording.reasons import freedom
from touchmove.wording.rulings import articles_named, paragraph


def choice_name(choice: CastlingAnswer) -> str:
    return {
        CastlingAnswer.YES: tr("Yes"),
        CastlingAnswer.MOVED: tr("No: the king or that rook has moved"),
        CastlingAnswer.IN_CHECK: tr("No: the king is in check"),
        CastlingAnswer.BLOCKED: tr("No: a piece is in the way"),
        CastlingAnswer.CROSSES_ATTACK: tr("No: the king would cross an attacked square"),
        CastlingAnswer.LANDS_IN_CHECK: tr("No: the king would end in check"),
        CastlingAnswer.ROOK_ATTACKED: tr("No: the rook or its path is attacked"),
        CastlingAnswer.WAS_IN_CHECK: tr("No: the king has been in check"),
    }[choice]


def prompt(question: Question, *, on_paper: bool = False) -> str:
    player = player_name(question.color)
    match question:
        case CastlingQuestion(wing=Wing.KINGSIDE):
            return tr("May {player} castle kingside now? If not, why?", player=player)
        case CastlingQuestion():
            return tr("May {player} castle queenside now? If not, why?", player=player)
        case TouchQuestion():
            return tr("You are {player}. What must you do?", player=player)
        case IncidentQuestion():
            return tr("What do you decide?") if on_paper else incidents.title(question)
        case ScoreQuestion():
            return tr("How do you write this move?")
        case MoveQuestion(task=MoveTask.ANY_LEGAL):
            return tr("You are {player}. Make a legal move.", player=player)
        case MoveQuestion(task=MoveTask.CAPTURE):
            piece = piece_on(question.game.turn.piece(question.move.to_square))
            return tr("You are {player}. Take {piece}.", player=player, piece=piece)
        case MoveQuestion(task=MoveTask.AFTER_WAITING):
            return tr(
                "You are {player}. When it is your turn, play {move}.",
                player=player,
                move=question.san,
            )
        case MoveQuestion() if on_paper:
            return tr(
                "You are {player}, and will play {move}. What does your hand do, in order?",
                player=player,
                move=question.san,
            )
        case MoveQuestion() if question.game.turn.board.is_kingside_castling(question.move):
            return tr("You are {player}. Castle kingside.", player=player)
        case MoveQuestion() if question.game.turn.board.is_queenside_castling(question.move):
            return tr("You are {player}. Castle queenside.", player=player)
        case MoveQuestion():
            return tr("You are {player}. Play {move}.", player=player, move=question.san)


def facts(question: Question) -> str:
    """What one has to know, besides the position."""
    if isinstance(question, IncidentQuestion):
        return incidents.story(question)
    if isinstance(question, ScoreQuestion):
        turn = question.game.turn
        return " ".join(deed(question.game, act) for act in acts_of(turn.board, question.move))
    if isinstance(question, MoveQuestion) and question.task is MoveTask.AFTER_WAITING:
        return ""
    turn, lines = question.game.turn, []
    if turn.board.chess960:
        lines.append(tr("This is a Chess960 game."))
    if isinstance(question, CastlingQuestion):
        if question.history:
            moves = question.spelled(numbered(question.history))
            lines.append(tr("Earlier moves: {moves}", moves=moves))
        lines.append(tr("Nothing else matters here."))
    elif question.game.plies:
        last = question.spelled(numbered(question.game.plies[-1:]))
        lines.append(tr("Last move: {move}", move=last))
    if isinstance(question, TouchQuestion):
        for index, act in enumerate(question.hand):
            piece = piece_on(turn.piece(act.square))
            if isinstance(act, Adjust):
                lines.append(tr("You say “j’adoube” and adjust {piece}.", piece=piece))
            elif index:
                lines.append(tr("Then you touch {piece}.", piece=piece))
            else:
                lines.append(tr("You touch {piece}.", piece=piece))
            if not turn.is_own(act.square):
                lines[-1] += " " + tr("That is your opponent’s piece.")
    return "\n".join(lines)


def source_line(question: Question) -> str:
    return tr("From the game {game}", game=question.source) if question.source else ""


def answer(question: Question) -> str:
    match question:
        case CastlingQuestion(bar=None):
            parts = [tr("Castling is allowed."), paragraph(question.rulings)]
            if question.was_in_check:
                parts.append(tr("An earlier check does not matter, since the king did not move."))
            if any(color == question.color for color, _ in question.game.turn.losses):
                parts.append(tr("What happened to the other rook does not matter."))
            return " ".join(filter(None, parts))
        case CastlingQuestion():
            return paragraph(question.rulings)
        case TouchQuestion(is_free=True):
            return f"{paragraph(question.rulings)}\n{freedom(question.color, named=False)}"
        case TouchQuestion():
            # Said after the duty, a "j'adoube" would read as its reason.
            adjusted = [r for r in question.rulings if r.reason is Reason.ADJUSTED]
            duty = paragraph(r for r in question.rulings if r not in adjusted)
            said = f"{paragraph(adjusted)} {duty}".strip()
            return f"{said}\n{_allowed(question, question.touched.allowed)}"
        case IncidentQuestion():
            return incidents.explanation(question)
        case ScoreQuestion():
            return tr("Write {move}.", move=question.san)
        case MoveQuestion(task=MoveTask.ANY_LEGAL):
            check = tr("Your king is in check. Nobody has to tell you.")
            return f"{check}\n{_allowed(question, question.game.allowed)}"
        case MoveQuestion():
            turn = question.game.turn
            steps = [_step(turn, act) for act in question.steps]
            if turn.board.color_at(question.move.to_square) == (not turn.color):
                steps.insert(0, _step(turn, Put(question.move.to_square, None)))
            if turn.board.chess960 and turn.board.is_castling(question.move):
                square = chess.square_name(king_target(turn.color, wing_of(question.move)))
                steps[0] = tr("Set the king beside the board.")
                steps[-1] = tr("Put the king on {square}.", square=square)
            return " ".join([*steps, tr("Then press the clock.")])


def articles(question: Question) -> list[str]:
    numbers = [question.article]
    match question:
        case TouchQuestion():
            numbers += (ruling.article for ruling in question.rulings)
        case IncidentQuestion():
            numbers += (ruling.article for ruling in incidents.grounds(question))
        case MoveQuestion():
            numbers.append(Reason.UNFINISHED.article)
    return most_exact(numbers)


def cited(question: Question) -> str:
    return articles_named(numbers) if (numbers := articles(question)) else ""


def _allowed(question: Question, moves: Iterable[chess.Move]) -> str:
    listed = " ".join(sorted(map(question.game.turn.board.san, moves)))
    return tr("Allowed moves: {moves}", moves=question.spelled(listed))


def _step(turn: Turn, act: Act) -> str:
    assert isinstance(act, Put)
    piece = piece_on(turn.piece(act.from_square))
    if act.to_square is None:
        return tr("Lift {piece} off the board.", piece=piece)
    square = chess.square_name(act.to_square)
    if act.promotion:
        return tr(
            "Move {piece} to {square}, and put the new piece there: {name}.",
            piece=piece,
            square=square,
            name=piece_name(act.promotion),
        )
    return tr("Move {piece} to {square}.", piece=piece, square=square)


def numbered(plies: Iterable[Ply]) -> str:
    words, expected = [], None
    for ply in plies:
        board = ply.board
        follows = board.ply() == expected
        if expected is not None and not follows:
            words.append("…")
        # A line is never broken between a move and its number.
        move = written(ply)
        words.append(
            move if follows and not board.turn else numbered_move(board.ply(), move, "\xa0")
        )
        expected = board.ply() + 1
    return " ".join(words)
