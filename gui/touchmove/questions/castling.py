"""May this side castle? It is answered by choosing yes, or the reason why not."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random
from typing import ClassVar

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Bar, Cause, Game, Ply, Reason, Ruling, Rulings, Turn, Wing
from touchmove.play.picture import Mark, Sign, ghost, picture_of
from touchmove.questions.positions import Motif
from touchmove.questions.question import (
    Choice,
    EasyForm,
    Explanation,
    Posed,
    Question,
    Topic,
    numbered,
)
from touchmove.wording.pieces import player_name, to_move
from touchmove.wording.rulings import paragraph

_RECENT_PLIES = 5


class CastlingQuestion(Question, frozen=True):
    wing: Wing

    lead_up: ClassVar[int] = _RECENT_PLIES

    @staticmethod
    def kind_name() -> str:
        return tr("May this side castle?")

    @cached_property
    def bar(self) -> Bar | None:
        turn = self.game.turn
        return laws.why_barred(turn.board, turn.color, self.wing, turn.losses)

    @property
    def rulings(self) -> Rulings:
        board = self.board
        if self.bar:
            return (laws.castling_barred(board, self.wing, self.game.turn.losses),)
        move = laws.castling_move(board, self.wing)
        if move and laws.is_rook_under_fire(board, move):
            return (Ruling(Reason.ROOK_ATTACK_NO_BAR, self.color),)
        return ()

    @property
    def history(self) -> list[Ply]:
        """The last moves, and an older one if it ended the right."""
        plies = self.game.plies
        lost_at = self.bar.move_number if self.bar else None
        older = (p for p in plies[:-_RECENT_PLIES] if p.board.turn == self.color)
        return [p for p in older if p.board.fullmove_number == lost_at] + [*plies[-_RECENT_PLIES:]]

    @property
    def was_in_check(self) -> bool:
        return any(ply.board.turn == self.color and ply.board.is_check() for ply in self.history)

    @cached_property
    def posed(self) -> Posed:
        player, moves = player_name(self.color), self.spelled(numbered(self.history))
        if self.wing is Wing.KINGSIDE:
            prompt = tr("May {player} castle kingside now? If not, why?", player=player)
        else:
            prompt = tr("May {player} castle queenside now? If not, why?", player=player)
        earlier = tr("Earlier moves: {moves}", moves=moves)
        unmoved = tr("Before these moves, the king and that rook had never moved.")
        past = (earlier, unmoved) if moves else (self._unmoved(self.color),)
        return Posed(prompt, self._facts(to_move(self.color), *past), self._picture())

    @property
    def myths(self) -> dict[str, bool]:
        """The reasons that never forbid castling, and whether each is a true statement here."""
        board, turn = self.board, self.game.turn
        rook = next(square for square, wing in home_rooks(turn) if wing is self.wing)
        squares, attacked = [rook], tr("No: the rook is attacked")
        if self.wing is Wing.QUEENSIDE and not board.chess960:
            squares.append(rook + 1)
            attacked = tr(
                "No: the rook or {square} is attacked", square=chess.square_name(rook + 1)
            )
        return {
            attacked: any(board.is_attacked_by(not self.color, square) for square in squares),
            tr("No: the king was in check earlier"): self.was_in_check,
        }

    @property
    def choices(self) -> list[Choice]:
        yes, moved = tr("Yes"), tr("No: the king or that rook has moved")
        for_now = {
            Cause.IN_CHECK: tr("No: the king is in check"),
            Cause.BLOCKED: tr("No: a piece is in the way"),
            Cause.CROSSES_ATTACK: tr("No: the king would cross an attacked square"),
            Cause.LANDS_IN_CHECK: tr("No: the king would end in check"),
        }
        right = for_now.get(self.bar.cause, moved) if self.bar else yes
        return [Choice((yes, moved, *for_now.values(), *self.myths), (right,))]

    @cached_property
    def explanation(self) -> Explanation:
        picture = self._picture(*picture_of(self.game, self.rulings).marks, *self._why())
        if self.bar:
            return Explanation(paragraph(self.rulings), [self.bar.article], picture)
        sentences = [paragraph(self.rulings) or tr("Castling is allowed.")]
        if self.was_in_check:
            sentences.append(tr("An earlier check does not matter, since the king did not move."))
        if any(color == self.color for color, _ in self.game.turn.losses):
            sentences.append(tr("What happened to the other rook does not matter."))
        text = " ".join(sentences)
        return Explanation(text, [Reason.CASTLING_BARRED.article], picture)

    @property
    def easy_form(self) -> EasyForm | None:
        board = self.board
        if self.game.turn.losses or self.was_in_check:
            return None
        king = Mark(
            Sign.NEXT_STEP, board.king(self.color) or 0, laws.king_target(self.color, self.wing)
        )
        asked = tr("May {player} castle this way?", player=player_name(self.color))
        unmoved = tr("The king and rook have not moved.")
        prompt = f"{unmoved} {asked}\u2028◯ {tr('Yes')}      ◯ {tr('No')}"
        return EasyForm(self._picture(king), prompt, self.choices[0].right[0])

    def _why(self) -> Iterator[Mark]:
        board, bar = self.board, self.bar
        if move := laws.castling_move(board, self.wing):
            yield from ghosts(board, move)
            # The attack that does not matter is shown too, faintly.
            rook = laws.rook_of(board, move)
            for square in (rook, *chess.SquareSet.between(rook, move.from_square)):
                for attacker in board.attackers(not self.color, square):
                    yield Mark(Sign.ATTACK, attacker, square, faint=True)
        elif bar and bar.is_permanent:
            lost = (p for p in self.history if p.board.fullmove_number == bar.move_number)
            for ply in lost:
                if ply.move and ply.board.turn == self.color:
                    yield Mark(Sign.CULPRIT, ply.move.from_square)


def ghosts(board: chess.Board, castling: chess.Move) -> Iterator[Mark]:
    for origin, put in laws.displacements(board, castling).items():
        if put.to_square is not None:
            yield ghost(board, origin, put.to_square)


def home_rooks(turn: Turn) -> list[tuple[chess.Square, Wing]]:
    king = turn.board.king(turn.color)
    assert king is not None
    return [(rook, laws.wing_towards(king, rook)) for rook in turn.homes if turn.is_home_rook(rook)]


def _topic(name: str, motif: Motif, fits: Callable[[CastlingQuestion], object]) -> Topic:
    def find(game: Game, source: str, rng: Random) -> Question | None:
        turn = game.turn
        rooks = home_rooks(turn)
        for rook, wing in rng.sample(rooks, len(rooks)):
            question = CastlingQuestion(game, name, source, wing)
            causes = {bar.cause for bar in laws.bars_for_now(turn.board, turn.color, rook)}
            if not (fits(question) and causes <= {question.bar and question.bar.cause}):
                continue
            # Where the answer is no, only one of the reasons on offer may be a true statement.
            if not (question.bar and any(question.myths.values())):
                return question
        return None

    return Topic(name, CastlingQuestion, motif, find, "castling")


def _barred(name: str, motif: Motif, cause: Cause) -> Topic:
    return _topic(name, motif, lambda question: question.bar and question.bar.cause is cause)


def _other_rook_moved(question: CastlingQuestion) -> bool:
    losses = question.game.turn.losses.items()
    moved = any(color == question.color and b.cause is Cause.ROOK_MOVED for (color, _), b in losses)
    return moved and not question.bar


TOPICS = (
    _topic("may-castle", Motif.MIDDLEGAME, lambda q: not q.rulings),
    _topic("rook-attacked", Motif.OPEN_FILES, lambda q: q.rulings and not q.bar),
    _topic("was-in-check", Motif.EARLIER_CHECK, lambda q: not q.bar and q.was_in_check),
    _topic("other-rook-moved", Motif.ROOK_TRIP, _other_rook_moved),
    _barred("king-moved", Motif.KING_TRIP, Cause.KING_MOVED),
    _barred("rook-moved", Motif.ROOK_TRIP, Cause.ROOK_MOVED),
    _barred("in-check", Motif.CHECK, Cause.IN_CHECK),
    _barred("blocked", Motif.CRAMPED, Cause.BLOCKED),
    _barred("crosses-attack", Motif.OPEN_FILES, Cause.CROSSES_ATTACK),
    _barred("lands-in-check", Motif.OPEN_FILES, Cause.LANDS_IN_CHECK),
)
