"""May this side castle? It is answered by choosing yes, or the reason why not."""

from collections.abc import Callable, Iterator
from functools import cached_property
from random import Random

import chess

from touchmove import laws
from touchmove.i18n import tr
from touchmove.laws import Bar, Cause, Game, Ply, Reason, Ruling, Rulings, Wing
from touchmove.play.picture import Mark, Sign, ghost, picture_of
from touchmove.questions.move_kinds import has_moved_a_rook, home_rooks
from touchmove.questions.positions import Motif
from touchmove.questions.question import Choice, EasyForm, Explanation, Posed, Question, Topic
from touchmove.wording.pieces import player_name, to_move
from touchmove.wording.rulings import paragraph

_RECENT_PLIES = 5


class CastlingQuestion(Question, frozen=True):
    wing: Wing

    @cached_property
    def bar(self) -> Bar | None:
        turn = self.game.turn
        return laws.why_barred(turn.board, turn.color, self.wing, turn.losses)

    @property
    def rulings(self) -> Rulings:
        if self.bar:
            return (laws.castling_barred(self.board, self.wing, self.game.turn.losses),)
        move = laws.castling_move(self.board, self.wing)
        if move and laws.is_rook_under_fire(self.board, move):
            return (Ruling(Reason.ROOK_ATTACK_NO_BAR, self.color),)
        return ()

    @property
    def history(self) -> tuple[Ply, ...]:
        return self.game.plies[-_RECENT_PLIES:]

    @property
    def was_in_check(self) -> bool:
        return any(ply.color == self.color and ply.board.is_check() for ply in self.history)

    @cached_property
    def posed(self) -> Posed:
        player = player_name(self.color)
        if self.wing is Wing.KINGSIDE:
            prompt = tr("May {player} castle kingside now? If not, why?", player=player)
        else:
            prompt = tr("May {player} castle queenside now? If not, why?", player=player)
        unmoved = tr("Before these moves, the king and that rook had never moved.")
        earlier = tr("Earlier moves: {moves}", moves=self.numbered(self.history))
        return Posed(prompt, self._facts(to_move(self.color), earlier, unmoved), self._picture())

    @property
    def myths(self) -> dict[str, bool]:
        """The reasons that never forbid castling, and whether each is a true statement here."""
        rook = next(square for square, wing in home_rooks(self.game.turn) if wing is self.wing)
        squares, attacked = [rook], tr("No: the rook is attacked")
        if self.wing is Wing.QUEENSIDE and not self.board.chess960:
            squares, beside = [rook, rook + 1], chess.square_name(rook + 1)
            attacked = tr("No: the rook or {square} is attacked", square=beside)
        is_attacked = any(self.board.is_attacked_by(not self.color, square) for square in squares)
        return {attacked: is_attacked, tr("No: the king was in check earlier"): self.was_in_check}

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
        return Explanation(" ".join(sentences), [Reason.CASTLING_BARRED.article], picture)

    @property
    def easy_form(self) -> EasyForm | None:
        if self.game.turn.losses or self.was_in_check:
            return None
        king, target = self.game.turn.king, laws.king_target(self.color, self.wing)
        picture = self._picture(Mark(Sign.NEXT_STEP, king, target))
        asked = tr("May {player} castle this way?", player=player_name(self.color))
        unmoved = tr("The king and rook have not moved.")
        prompt = f"{unmoved} {asked}\u2028◯ {tr('Yes')}      ◯ {tr('No')}"
        return EasyForm(picture, prompt, self.choices[0].right[0])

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
            moved = board.king(self.color) if bar.cause is Cause.KING_MOVED else bar.square
            yield Mark(Sign.CULPRIT, moved or 0)


def ghosts(board: chess.Board, castling: chess.Move) -> Iterator[Mark]:
    for origin, put in laws.displacements(board, castling).items():
        if put.to_square is not None:
            yield ghost(board, origin, put.to_square)


def _topic(name: str, motif: Motif, fits: Callable[[CastlingQuestion], object]) -> Topic:
    def find(game: Game, rng: Random) -> Question | None:
        turn, rooks = game.turn, home_rooks(game.turn)
        for rook, wing in rng.sample(rooks, len(rooks)) if game.plies else ():
            question = CastlingQuestion(wing, game=game)
            # The moves that are shown have to tell whether the right was lost.
            had_right = laws.castling_rook(question.history[0].board, turn.color, wing) == rook
            if had_right and fits(question) and _has_one_answer(question, rook):
                return question
        return None

    return Topic(name, CastlingQuestion, motif, find, "castling")


def _barred(name: str, motif: Motif, cause: Cause) -> Topic:
    return _topic(name, motif, lambda question: question.bar and question.bar.cause is cause)


def _has_one_answer(question: CastlingQuestion, rook: chess.Square) -> bool:
    """Where the answer is no, only one of the reasons on offer may be a true statement."""
    if question.bar is None:
        return True
    causes = {bar.cause for bar in laws.bars_for_now(question.board, question.color, rook)}
    return causes <= {question.bar.cause} and not any(question.myths.values())


TOPICS = (
    _topic("may-castle", Motif.MIDDLEGAME, lambda q: not q.rulings),
    _topic("rook-attacked", Motif.OPEN_FILES, lambda q: q.rulings and not q.bar),
    _topic("was-in-check", Motif.EARLIER_CHECK, lambda q: not q.bar and q.was_in_check),
    _topic("other-rook-moved", Motif.ROOK_TRIP, lambda q: not q.bar and has_moved_a_rook(q.game)),
    _barred("king-moved", Motif.KING_TRIP, Cause.KING_MOVED),
    _barred("rook-moved", Motif.ROOK_TRIP, Cause.ROOK_MOVED),
    _barred("in-check", Motif.CHECK, Cause.IN_CHECK),
    _barred("blocked", Motif.MIDDLEGAME, Cause.BLOCKED),
    _barred("crosses-attack", Motif.OPEN_FILES, Cause.CROSSES_ATTACK),
    _barred("lands-in-check", Motif.OPEN_FILES, Cause.LANDS_IN_CHECK),
)
