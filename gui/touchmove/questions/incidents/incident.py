"""Be the arbiter. Until the answer, its words and pictures give nothing away."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import ClassVar

import chess
from msgspec.structs import replace

from touchmove.i18n import InputError, isolate, tr
from touchmove.laws import NEVER, Game, Kind, Pace, Reason, Ruling, Rulings, acts, draw_claim, step
from touchmove.laws.acts import Act, Claim, Wait
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import Beat, Scene, perform, times_left
from touchmove.play.picture import Picture, picture_of, still
from touchmove.questions.incidents.solution import Remedy, Solution, choices_for
from touchmove.questions.question import (
    Choice,
    Explanation,
    Posed,
    Printed,
    Question,
    arrows,
    before_the_sheet,
    numbered,
)
from touchmove.wording.clocks import control_name
from touchmove.wording.deeds import act_name, deed
from touchmove.wording.pieces import piece_name, piece_on, player_name
from touchmove.wording.rulings import happened, most_exact, paragraph, verdict

_PLIES_PRINTED = 40
# Why an act that looked wrong was not.
_EXCUSES = (
    Reason.ADJUSTED,
    Reason.ADJUSTED_TOO_LATE,
    Reason.CANNOT_MOVE,
    Reason.CANNOT_CAPTURE,
    Reason.CORRECTED,
    Reason.ROOK_ATTACK_NO_BAR,
)
_LEAVING, _COMING = acts.Arbiter(acts.Call.LEAVE), acts.Arbiter(acts.Call.COME)
# The trainee sits in the arbiter's chair, so these are not done for him.
_JUDGEMENTS = acts.Arbiter | acts.Warn | acts.Forfeit | acts.AddTime | acts.SetTime
_TAKEN_BACK = Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME
_RELEASES = acts.Put | acts.NewPiece


class IncidentQuestion(Question, frozen=True):
    """What does the arbiter decide? Here `game` is the game before the first of `acts`."""

    acts: tuple[Act, ...]
    # The acts from here on are acted out, and those from `told_from` on are put into words.
    acted_from: int
    told_from: int
    # Whether the arbiter saw it happen. If not, he has only the players' word.
    is_watched: bool
    # What it turns on, even where the right decision is to say nothing.
    article: str

    is_for_players: ClassVar[bool] = False
    is_turned: ClassVar[bool] = False
    exam_marks: ClassVar[int] = 3
    lead_up: ClassVar[int] = 5
    # Each try takes long, since the whole game before it is ruled on.
    positions_tried: ClassVar[int] = 40

    @staticmethod
    def kind_name() -> str:
        return tr("Be the arbiter")

    @cached_property
    def whole_scene(self) -> Scene:
        return perform(self.game, self.acts, tournament=True)

    @property
    def told(self) -> tuple[Beat, ...]:
        return self.whole_scene.beats[self.told_from :]

    @cached_property
    def solution(self) -> Solution:
        return Solution(self.told)

    @property
    def acted(self) -> Scene:
        return Scene(self.solution.left, self.whole_scene.beats[self.acted_from :])

    @cached_property
    def posed(self) -> Posed:
        found, is_watched = self.solution.found, self.is_watched
        prompt = tr("You see this happen.") if is_watched else tr("You are called to a board.")
        how = tr("You are the arbiter. What do you decide?")
        # What the arbiter did not see is shown only once he has decided.
        scene = self.acted if is_watched else None
        return Posed(prompt, self._story(), _bare(found), how, scene, found, _conditions(self.game))

    @property
    def choices(self) -> list[Choice]:
        return list(choices_for(self.solution, self.acted))

    @cached_property
    def explanation(self) -> Explanation:
        left, grounds = self.solution.left, self._grounds()
        articles = most_exact([self.article, *(ruling.article for ruling in grounds)])
        is_bound = left.allowed != left.turn.legal and not left.turn.displaced
        picture = still(left, grounds).with_marks(arrows(left.turn) if is_bound else ())
        return Explanation(self._why(grounds), articles, picture, self.acted, left)

    @property
    def printed(self) -> Printed:
        """The picture is from before the incident."""
        posed, before = self.posed, self.told[0].before
        # A repetition may reach back to the last capture, and a lost right to the first move.
        needed = max(_PLIES_PRINTED, before.turn.board.halfmove_clock)
        plies = before.plies if self.article == "3.8.2.1" else before.plies[-needed:]
        lines = [
            " · ".join(posed.conditions),
            tr("Moves up to this position: {moves}", moves=numbered(plies)) if plies else "",
            before_the_sheet(plies[0].board) if plies else "",
            f"{posed.prompt} {posed.facts}".strip(),
            times_left(self.solution.found),
        ]
        facts = list(filter(None, lines))
        return Printed(facts, tr("What do you decide?"), _bare(before), before.turn.board)

    def _story(self) -> str:
        """What was done, and whatever else the arbiter knows that the scoresheet does not show."""
        # Whoever is called to a board sees the clocks, and is not told how they ran.
        told = [b for b in self.told if self.is_watched or not isinstance(b.act, Wait)]
        before, done = self.told[0].before, [beat.act for beat in told]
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
        if not self.is_watched and len(done) > 1 and _COMING not in done:
            lines.append(tr("Both players agree on what happened."))
        lines += map(_told, told)
        if Claim(acts.Matter.SETUP) in done:
            lines += [_array(self.game.first_board, color) for color in chess.COLORS]
        if Claim(acts.Matter.COLOURS) in done:
            lines.append(tr("The pairing list has the colours the other way round."))
        return " ".join(filter(None, lines))

    def _grounds(self) -> Rulings:
        """The rulings that explain the decision."""
        solution = self.solution
        earlier = (ruling for beat in self.told[:-1] for ruling in beat.rulings)
        excuses = [ruling for ruling in earlier if ruling.reason in _EXCUSES]
        if solution.is_nothing and not solution.rulings:
            duty = solution.left.turn.obligation
            return (*excuses, *([duty.remedy] if duty.is_binding else []))
        is_over = solution.left.outcome is not None
        return (*excuses, *(r for r in solution.rulings if not (is_over and r.kind is Kind.NOTE)))

    def _why(self, rulings: Rulings) -> str:
        solution = self.solution
        sentences = [paragraph(ruling for ruling in rulings if ruling.reason not in _EXCUSES)]
        if solution.is_nothing and all(r.kind in (Kind.NOTE, Kind.DUTY) for r in solution.rulings):
            # Nobody has called on the arbiter, and these rulings speak to the player.
            left = solution.left.with_move_made()
            sentences = [tr("No rule was broken, so you say nothing.")]
            if draw_claim(left.turn.board):
                sentences = [tr("A draw could be claimed here, but only a player may claim it.")]
            elif left.turn.obligation.is_binding:
                sentences.append(
                    tr("The touch binds {player}.", player=player_name(left.turn.color))
                )
        sentences += (_excuse(r) for r in rulings if r.reason in _EXCUSES)
        turn = solution.left.turn
        if solution.remedy is Remedy.PUT_BACK and not turn.obligation.is_binding:
            # Why the touch, though it still counts, binds nobody.
            movable = {move.from_square for move in turn.legal}
            sentences += [
                tr("There was no legal move for {piece}.", piece=piece_on(turn.piece(square)))
                for square in turn.touches[:1]
                if turn.is_own(square) and square not in movable
            ]
        if self.topic == "castles-after-a-check":
            sentences.append(tr("An earlier check does not matter, since the king did not move."))
        if self.topic == "lifts-the-victim-first":
            sentences.append(tr("A capture may begin with either piece."))
        if self.told[-1].before.outcome:
            sentences.append(tr("What came after the end of the game changes nothing."))
        # What is not marked must not be stated as if the Laws settled it.
        reading = "" if solution.is_penalty_settled else verdict(rulings).reading
        return "\n".join(filter(None, [" ".join(filter(None, dict.fromkeys(sentences))), reading]))


def _conditions(game: Game) -> list[str]:
    """The speed, and for rapid and blitz whether the competition rules apply."""
    if game.clock is None:
        return []
    speed = control_name(game.clock.control)
    if game.pace is Pace.CLASSICAL:
        return [speed]
    return [speed, tr("Supervised") if game.regulations.supervised else tr("Unsupervised")]


def _bare(game: Game) -> Picture:
    return Picture(picture_of(game, hints=False).pieces)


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
    return deed(beat.before.before_ruling(), beat.act)


def _array(board: chess.Board, color: chess.Color) -> str:
    rank = chess.SquareSet(chess.BB_RANK_1 if color else chess.BB_RANK_8)
    pieces = (board.piece_type_at(square) for square in rank)
    return tr(
        "{player} began with, from the a-file: {pieces}.",
        player=player_name(color),
        pieces=" · ".join(isolate(piece_name(piece)) for piece in pieces if piece),
    )


def question_of(lesson: Lesson) -> IncidentQuestion:
    """Its first incident, played as in a tournament with the rook-first switch off.

    Raises InputError if nothing happens in it, or if the Laws leave the answer open.
    """
    lesson = replace(lesson, regulations=replace(lesson.regulations, rook_first=False))
    start = lesson.game(lesson.steps[0].board if lesson.steps else None)
    hand, title = tuple(_first_incident(lesson, start)), lesson.shown_title
    if not hand or start.outcome:
        raise InputError(tr("Nothing happens in “{lesson}”.", lesson=title))
    is_watched = start.watched and _LEAVING not in hand
    first = _after_the_lead_up(start, hand)
    question = IncidentQuestion(start, "own-lesson", "", hand, first, first, is_watched, "")
    # Whether a touch was an accident is for the arbiter to judge.
    if acts.Retract() in hand or not question.solution.is_settled:
        raise InputError(
            tr("The Laws leave “{lesson}” open, so it cannot be marked.", lesson=title)
        )
    return question


def _after_the_lead_up(game: Game, hand: tuple[acts.Act, ...]) -> int:
    """Ordinary moves are left to the scoresheet, but for the last, which may be the incident."""
    first = following = 0
    for index, act in enumerate(hand[:-1], 1):
        game, rulings = step(game, act)
        if act == _LEAVING and index == 1:
            first = following = index
        elif not isinstance(act, _RELEASES | acts.PressClock) or any(r.is_fault for r in rulings):
            break
        elif isinstance(act, acts.PressClock):
            if len(game.moves) < len(game.plies):
                break
            first, following = following, index
    return first


def _first_incident(lesson: Lesson, game: Game) -> Iterator[acts.Act]:
    """With the clock press and the claim that a guided lesson does without."""
    # An act of a guided lesson may need a piece that only the guide would have put back.
    with suppress(InputError):
        for act in _first_run(lesson):
            before, (game, rulings) = game, step(game, act)
            yield act
            is_decided = any(ruling.kind in (Kind.PENALTY, Kind.RESULT) for ruling in rulings)
            is_undone = any(ruling.reason in _TAKEN_BACK for ruling in rulings)
            if is_decided or is_undone or len(game.plies) < len(before.plies):
                return
            # A guide would undo a faulty release at once, so what follows is another try.
            is_faulty = isinstance(act, _RELEASES) and any(ruling.is_fault for ruling in rulings)
            if game.breach or (is_faulty and not lesson.tournament):
                break
    if game.turn.is_begun:
        yield acts.PressClock()
        game, _ = step(game, acts.PressClock())
    if game.breach:
        yield acts.ClaimTouch()


def _first_run(lesson: Lesson) -> Iterator[acts.Act]:
    for index, each in enumerate(lesson.steps):
        if index and (each.restart or each.board is not None):
            return
        for act in each.acts:
            if isinstance(act, _JUDGEMENTS) and act not in (_LEAVING, _COMING):
                return
            yield act
