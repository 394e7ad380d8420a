"""Be the arbiter. Until the answer, its words and pictures give nothing away."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from touchmove.i18n import InputError, tr
from touchmove.laws import Game, Kind, Pace, Reason, Ruling, Rulings, acts, draw_claim, step
from touchmove.lessons.lesson import Lesson
from touchmove.lessons.playing import COME, LEAVE, Beat, Scene, perform, times_left
from touchmove.play.picture import Picture, picture_of, still
from touchmove.questions.incidents.solution import Remedy, Solution, choices_for
from touchmove.questions.incidents.story import Story
from touchmove.questions.question import Choice, Explanation, Posed, before_the_sheet
from touchmove.wording.clocks import control_name
from touchmove.wording.pieces import piece_on, player_name
from touchmove.wording.rulings import happened, most_exact, paragraph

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
# The trainee sits in the arbiter's chair, so these are not done for him.
_JUDGEMENTS = acts.Arbiter | acts.Warn | acts.Forfeit | acts.AddTime | acts.SetTime
_TAKEN_BACK = Reason.BREACH_SEEN, Reason.BREACH_CANNOT_END_GAME
_RELEASES = acts.Put | acts.NewPiece
_ACTED = acts.HandAct | acts.PressClock


class IncidentQuestion(Story, frozen=True):
    """What does the arbiter decide?"""

    @cached_property
    def solution(self) -> Solution:
        return Solution(self.told)

    @property
    def _to_watch(self) -> Scene | None:
        scene = Scene(self.solution.left, self.beats[self.acted_from :])
        return scene if any(isinstance(beat.act, _ACTED) for beat in scene.beats) else None

    @cached_property
    def posed(self) -> Posed:
        found = self.solution.found
        prompt = tr("You see this happen.") if self.is_watched else tr("You are called to a board.")
        inquiries = [(self.fill(e.title), self.fill(e.text)) for e in self.plot.inquiries]
        how = tr("You are the arbiter. What do you decide?")
        if inquiries:
            how = tr("Ask first. Then decide on what is established.")
        return Posed(
            prompt,
            "\n".join(self.lines),
            _bare(found),
            how,
            # What the arbiter did not see is shown only once he has decided.
            self._to_watch if self.is_watched else None,
            found,
            _conditions(self.game),
            inquiries=inquiries,
            # Under Article A.5 nobody has to write the moves, and in a dispute he has to ask.
            has_sheet=self.game.has_competition_rules and not inquiries,
        )

    @property
    def choices(self) -> list[Choice]:
        is_conduct = self.plot.area in ("conduct", "scoresheets", "phones")
        acted = self.beats[self.acted_from :]
        return [*choices_for(self.solution, acted, self.alleged, is_conduct=is_conduct)]

    @cached_property
    def explanation(self) -> Explanation:
        left, grounds = self.solution.left, self._grounds()
        cited = (ruling.article for ruling in grounds if ruling.reason is not Reason.MOVE_MADE)
        articles = most_exact([*self.plot.articles, *cited])
        is_bound = left.allowed != left.turn.legal and not left.turn.displaced
        picture = still(left, grounds).with_marks(self._arrows(left.turn) if is_bound else ())
        return Explanation(self._why(grounds), articles, picture, self._to_watch, left)

    @property
    def printed(self) -> Posed:
        posed, before = self.posed, self.told[0].before
        # A repetition may reach back to the last capture, and its rights to the first move.
        needed = max(_PLIES_PRINTED, self.board.halfmove_clock)
        plies = before.plies if self.solution.has(Reason.RIGHTS_DIFFER) else before.plies[-needed:]
        lines = [posed.conditions]
        if plies and posed.has_sheet:
            lines.append(tr("Moves up to this position: {moves}", moves=self.numbered(plies)))
            lines.append(before_the_sheet(plies[0].board))
        player = player_name(before.turn.color)
        lines += [
            tr("The story begins in this position, with {player} to move.", player=player),
            f"{posed.prompt} {' '.join(posed.facts.splitlines())}",
            tr("You ask, and learn this:") if posed.inquiries else "",
            *(reply for _, reply in posed.inquiries),
            times_left(self.solution.found),
        ]
        prompt = tr("What do you decide? Name any move that must be made, and any penalty.")
        return Posed(prompt, "\n".join(filter(None, lines)), _bare(before))

    def _grounds(self) -> Rulings:
        """The rulings that explain the decision."""
        solution = self.solution
        earlier = (ruling for beat in self.told[:-1] for ruling in beat.rulings)
        excuses = [ruling for ruling in earlier if ruling.reason in _EXCUSES]
        if solution.is_nothing and not solution.rulings:
            turn = solution.left.turn
            return (*excuses, turn.remedy) if turn.is_bound else tuple(excuses)
        is_over = solution.left.outcome is not None
        return (*excuses, *(r for r in solution.rulings if not (is_over and r.kind is Kind.NOTE)))

    def _why(self, rulings: Rulings) -> str:
        solution, last = self.solution, self.told[-1]
        sentences = [paragraph(self._spell(r) for r in rulings if r.reason not in _EXCUSES)]
        # These speak to the player, since nobody has called on the arbiter.
        is_aside = all(ruling.kind in (Kind.NOTE, Kind.DUTY) for ruling in solution.rulings)
        if solution.is_nothing and (is_aside or self.plot.why):
            left = solution.left.with_move_made()
            sentences = [tr("There is nothing to put right, so play goes on.")]
            if draw_claim(left.turn.board):
                sentences = [tr("A draw could be claimed here, but only a player may claim it.")]
            elif left.turn.is_bound:
                player = player_name(left.turn.color)
                sentences.append(tr("The touch by {player} still counts.", player=player))
        sentences += (_excuse(r) for r in rulings if r.reason in _EXCUSES)
        sentences += _why_free(solution), self.fill(self.plot.why)
        if last.before.outcome and last.before.outcome == last.after.outcome:
            sentences.append(tr("What came after the end of the game changes nothing."))
        sentences.append(_latitude(solution))
        return " ".join(filter(None, dict.fromkeys(sentences)))

    def _spell(self, ruling: Ruling) -> Ruling:
        duty = ruling.duty and self._spell(ruling.duty)
        return replace(ruling, san=self.spelled(ruling.san), duty=duty)


def _why_free(solution: Solution) -> str:
    """Why the touch of a piece that was put back, though it still counts, binds nobody."""
    turn = solution.left.turn
    if solution.remedy is not Remedy.PUT_BACK or turn.is_bound or not turn.touches:
        return ""
    square, piece = turn.touches[0], piece_on(turn.piece(turn.touches[0]))
    if not turn.is_own(square) or any(move.from_square == square for move in turn.legal):
        return ""
    return tr("There is no legal move for {piece}, so any other move may be made.", piece=piece)


def _latitude(solution: Solution) -> str:
    """What the arbiter is free to decide, so that the explanation is no stricter than the marks."""
    if solution.remedy is Remedy.FINISH:
        return tr("You may also call it an illegal move, and have the player castle properly.")
    if solution.alternative:
        return tr("The same move must be made again, so you may also let it stand.")
    if solution.is_warned:
        return tr("The Laws leave the penalty to you, and a warning is enough the first time.")
    return ""


def _conditions(game: Game) -> str:
    """The speed, and for rapid and blitz whether the competition rules apply."""
    speed = control_name(game.clock.control) if game.clock else ""
    rules = tr("Supervised") if game.regulations.supervised else tr("Unsupervised")
    return speed if game.pace is Pace.CLASSICAL else f"{speed} · {rules}"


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


def question_of(lesson: Lesson) -> IncidentQuestion:
    """Its first incident, played as in a tournament with the rook-first switch off.

    Raises InputError if nothing happens in it, or if the Laws leave the answer open.
    """
    lesson = replace(lesson, regulations=replace(lesson.regulations, rook_first=False))
    start = lesson.game(lesson.steps[0].board if lesson.steps else None)
    hand, title = tuple(_first_incident(lesson, start)), lesson.shown_title
    if not hand or start.outcome:
        raise InputError(tr("Nothing happens in “{lesson}”.", lesson=title))
    beats = perform(start, hand, tournament=True).beats
    first = _after_the_lead_up(beats)
    question = IncidentQuestion(beats, first, first, game=start, topic="own-lesson")
    # Whether a touch was an accident is for the arbiter to judge.
    if acts.Retract() in hand or not question.solution.is_settled:
        problem = tr("The Laws leave “{lesson}” open, so it cannot be marked.", lesson=title)
        raise InputError(problem)
    return question


def _after_the_lead_up(beats: tuple[Beat, ...]) -> int:
    """Ordinary moves are left to the scoresheet, but for the last, which may be the incident."""
    first = following = 0
    for index, beat in enumerate(beats[:-1], 1):
        is_legal = all(ply.move for ply in beat.after.plies)
        is_faulty = not is_legal or any(ruling.is_fault for ruling in beat.rulings)
        if beat.act == LEAVE and index == 1:
            first = following = index
        elif is_faulty or not isinstance(beat.act, _RELEASES | acts.PressClock):
            break
        elif isinstance(beat.act, acts.PressClock):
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
            if isinstance(act, _JUDGEMENTS) and act not in (LEAVE, COME):
                return
            yield act
