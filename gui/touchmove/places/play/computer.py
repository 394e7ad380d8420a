"""The computer at the board: thinks off the GUI thread, then acts at a person's pace."""

import random
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction

from touchmove.i18n import isolate, tr
from touchmove.laws import Game, Kind, Reason, acts
from touchmove.laws.acts import Act, Adjust, Claim, Matter, PressClock, Put, Touch, Wait
from touchmove.places.play.page import PlayPage
from touchmove.play import opponent as manners
from touchmove.play.controller import Controller
from touchmove.play.novice import Brain, ScoredMove
from touchmove.play.stockfish import SHIPPED, is_trusted, trust
from touchmove.record.setup import Opponent
from touchmove.widgets.app import App
from touchmove.widgets.background import Background
from touchmove.widgets.dialogs import Answer, ask
from touchmove.widgets.labels import announce
from touchmove.widgets.replay import HandSprite
from touchmove.wording.deeds import deed

# Multiplies every wait, so that a test need not sit through them.
PACE = 1.0
# In seconds. It shrinks when the computer is short of time.
_ACT_GAP = 0.5
# How long it takes to notice that its own clock still runs, and that a flag has fallen.
_OWN_CLOCK_WAIT, _FLAG_WAIT = 20.0, 1.5
# With less than this for a move, its hand is too quick to be watched, and so keeps the rules.
_UNHURRIED = 5.0
_ACTS_IN_A_MOVE = 3
# Before it breaks a rule: how long the player's pen must have lain still, how long a move may
# wait to be written, and how long it waits in all.
_LOOK_UP, _WRITING, _LONGEST_WAIT = 3.0, 8.0, 30.0
_GLANCE = 0.25
# For the player to read a notice, or an order that leaves the card once it is obeyed.
_READING = 6.0
PATIENCE_MS = 3000


class Computer(QObject):
    """It plans from the game as it stands, so any change simply drops the plan."""

    def __init__(
        self, app: App, page: PlayPage, move_now: QAction, is_writing: Callable[[], bool]
    ) -> None:
        """Its hand is shown over the board, and `move_now` while that would save time."""
        super().__init__(app)
        self._page, self._is_writing, view = page, is_writing, page.view
        self.chance = random.Random()
        self.hand = HandSprite(view)
        self.is_thinking = False
        self._app, self._live, self._view, self._move_now = app, app.live, view, move_now
        self._brain: Brain | None = None
        self._opponent: Opponent | None = None
        self._person: manners.Person | None = None
        self._thought = Background(self)
        self._plan: list[Act] = []
        self._moves_at = 0.0
        self._situation: tuple[object, ...] = ()
        self._said = ""
        self._acting = self._closed = self._has_asked = False
        self._next: Callable[[], None] = self._act
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._on_timer)
        self._patience = QTimer(self, singleShot=True)
        self._thought.done.connect(self._on_answer)
        move_now.triggered.connect(self.hurry)
        app.live.changed.connect(self._on_change)
        app.page_changed.connect(self._on_change)
        app.closing.connect(self._close)
        self._on_change()

    def hurry(self) -> None:
        """Move now. Its own clock still loses the time that it meant to take."""
        if not self.is_thinking:
            return
        skipped, self._moves_at = self._moves_at - time.monotonic(), 0
        self._set_thinking(False)
        game = self._live.controller.game
        if skipped > 0 and game.clock and game.clock.running == game.turn.color:
            self._do(Wait(round(skipped, 3)))
        if self._plan:
            self._after(0, self._next)

    def hurry_while(self, owner: QObject) -> None:
        """Think for `PATIENCE_MS` at most, until the owner is deleted."""
        link = self._patience.timeout.connect(self.hurry)
        owner.destroyed.connect(lambda: QObject.disconnect(link))
        self._set_thinking(self.is_thinking)

    def _close(self) -> None:
        self._closed = True
        self._drop_plan()
        self._dismiss_brain()

    @property
    def _controller(self) -> Controller:
        return self._live.controller

    @property
    def _game(self) -> Game:
        return self._controller.game

    def _now(self) -> tuple[object, ...]:
        controller, game = self._controller, self._game
        running = game.clock and game.clock.running
        return controller, game.turn, game.standing_offer, game.watched, running, self._must_wait()

    def _must_wait(self) -> bool:
        controller, game = self._controller, self._game
        is_stopped = controller.is_deciding or (
            game.clock is not None and not controller.clock_runs
        )
        return is_stopped or not self._app.is_on_board or game.outcome is not None

    def _on_change(self) -> None:
        if self._acting or self._closed:
            return
        opponent = self._controller.setup.opponent
        # Choosing the same opponent again is how the player asks for another try.
        if opponent is not self._opponent:
            self._drop_plan()
            self._dismiss_brain()
            self._say("")
            self._opponent, self._person, self._has_asked = opponent, None, False
        elif self._now() == self._situation:
            return
        controller = self._controller
        if opponent and (self._person is None or controller not in self._situation):
            self._person = manners.Person(opponent, self.chance)
        self._begin()

    def _begin(self) -> None:
        self._drop_plan()
        self._situation = self._now()
        controller, opponent = self._controller, self._opponent
        game = controller.game
        self._unsay(_reminder(game), _answers_later())
        if game.outcome:
            self._dismiss_brain()
        if opponent is None or self._must_wait():
            return
        if not controller.is_computers_turn:
            self._watch()
        elif plan := manners.without_thought(game):
            self._say("")
            self._plan = plan
            self._after(2 * self._gap(), self._act)
        elif is_trusted(opponent.engine):
            self._say("")
            self._think(opponent)
        else:
            # Its clock must not run while it has no permission to think.
            self._after(0, controller.pause if self._has_asked else self._ask_permission)

    def _watch(self) -> None:
        """While the player has the move."""
        controller, game = self._controller, self._game
        if game.standing_offer == game.turn.color and not game.turn.is_begun:
            self._say(_answers_later())
        if controller.setup.tournament and game.turn.is_begun and self._said != _reminder(game):
            # It could reply only to a legal move, so a reply would tell which moves are legal.
            self._after(manners.CLOCK_WAIT, self._remind)
        elif game.clock and game.clock.running != game.turn.color:
            self._after(_OWN_CLOCK_WAIT, self._press_late)
        elif (clock := controller.clock_now()) and not game.is_attended:
            self._after(min(clock.seconds_to_flag, 3600) + _FLAG_WAIT, self._look_at_the_flag)

    def _remind(self) -> None:
        self._say(_reminder(self._game))
        self._watch()

    def _press_late(self) -> None:
        self._do(PressClock(not self._game.turn.color))
        self._begin()

    def _look_at_the_flag(self) -> None:
        controller = self._controller
        if (clock := controller.clock_now()) and clock.flag == controller.game.turn.color:
            self._do(Claim(Matter.FLAG))
        self._begin()

    def _think(self, opponent: Opponent) -> None:
        assert self._person
        game = self._game
        ponder = PACE * (self._person.seconds_to_ponder(game) - _ACTS_IN_A_MOVE * self._gap())
        if is_told := any(ruling.kind is Kind.DUTY for ruling in self._controller.said):
            ponder = PACE * min(_READING, self._share())
        self._moves_at = time.monotonic() + ponder
        self._set_thinking(ponder > _ACT_GAP * 2 and not is_told)
        self._brain = self._brain or manners.brain_for(opponent.engine, opponent.elo)
        seconds = min(PACE * manners.search_seconds(opponent.elo), self._share() / 3)
        self._thought.follow(self._brain.think(game.turn.board, game.allowed, max(0.01, seconds)))

    def _ask_permission(self) -> None:
        self._has_asked = True
        self._say(_how_to_play_on())
        controller, opponent = self._controller, self._opponent
        assert opponent
        text = tr(
            "This game wants to run a program that you have not chosen:\n\n{path}\n\n"
            "Run it only if you know that it is a chess engine.",
            # A line break in the name could push the rest of it out of sight.
            path=isolate(" ".join(opponent.engine.split())[-300:]),
        )
        play_ours = partial(controller.amend, opponent=replace(opponent, engine=SHIPPED))
        refuse = Answer(tr("Play the built-in computer"), play_ours)
        run = Answer(tr("Run it"), lambda: trust(opponent.engine), is_risky=True)
        box = ask(self._view, text, refuse, run)
        box.finished.connect(self._begin)
        box.open()

    def _on_answer(self, thought: Future[ScoredMove]) -> None:
        if error := thought.exception():
            self._dismiss_brain()
            self._set_thinking(False)
            self._controller.pause()
            self._say(f"{error} {_how_to_play_on()}")
            return
        assert self._person and self._opponent
        setup = self._controller.setup
        # On a real board the player makes its moves, and cannot be asked to cheat himself.
        naughty = self._opponent.mischief and setup.tournament and not setup.wooden
        mischief = naughty and self._share() >= _UNHURRIED
        choice, wait = thought.result(), (self._moves_at - time.monotonic()) / PACE
        is_tempted = mischief and self._person.is_tempted(self._game, choice.move)
        self._plan = self._person.plan(self._game, choice, mischief=mischief)
        self._page.show_crooked(self._plan)
        self._after(max(self._gap(), wait), self._await_eyes if is_tempted else self._act)

    def _await_eyes(self, waited: float = 0, last_busy: float = 0) -> None:
        """A breach teaches nothing unless it is seen, so it waits for a player who is writing."""
        controller = self._controller
        is_behind = (
            controller.setup.keep_score and len(self._game.plies) - 1 not in controller.sheet
        )
        if self._is_writing() or (is_behind and waited < _WRITING):
            last_busy = waited
        if waited - last_busy >= _LOOK_UP:
            self._act()
        elif waited >= min(_LONGEST_WAIT, 3 * self._share()):
            # Its clock is running. It thinks again, and this time keeps the rules.
            self._begin()
        else:
            self._after(_GLANCE, partial(self._await_eyes, waited + _GLANCE, last_busy))

    def _act(self) -> None:
        controller, act = self._controller, self._plan[0]
        self._set_thinking(False)
        if notice := _notice_of(controller, act):
            self._say(notice)
            if not isinstance(act, acts.AcceptDraw):
                QTimer.singleShot(round(_READING * 1000), self, partial(self._unsay, notice))
        elif isinstance(act, Touch) and self._opponent and self._opponent.mischief:
            # Whoever cannot see the hand could not claim its breach of touch-move.
            announce(self._view, deed(controller.game, act))
        # A piece stays crooked for as long as the hand is on its way to it.
        self._page.show_crooked(self._plan)
        self._do(self._plan.pop(0))
        if not self._plan or self._must_wait() or not controller.is_computers_turn:
            self._begin()
            return
        gap, then = self._gap(), self._plan[0]
        if isinstance(act, Touch | Adjust):
            now = controller.game.turn.table.get(act.square)
            self._reach(now.square if now else None)
        elif isinstance(act, Put):
            self._reach(act.from_square if act.to_square is None else act.to_square)
        if isinstance(then, Touch):
            # The hand is about to change its mind, which the player must have time to see.
            gap *= 4
        elif isinstance(then, PressClock):
            gap *= 0.6
        self._after(gap, self._act)

    def _do(self, act: Act) -> None:
        """Act without dropping the plan."""
        self._acting = True
        try:
            self._controller.act(act)
        finally:
            self._acting = False
        self._situation = self._now()

    def _reach(self, square: int | None) -> None:
        slides = square is not None and self._view.board.animated
        milliseconds = round(400 * PACE * self._gap()) if slides else 0
        self.hand.reach(square, self._game.turn.color, milliseconds)

    def _set_thinking(self, thinking: bool) -> None:
        self.is_thinking = thinking
        self._move_now.setVisible(thinking)
        if thinking:
            self._patience.start(PATIENCE_MS)
        else:
            self._patience.stop()

    def _share(self) -> float:
        return manners.share_of_time(self._game, self._game.turn.color)

    def _gap(self) -> float:
        return min(_ACT_GAP, self._share() / 6)

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        self._next = then
        self._timer.start(round(seconds * PACE * 1000))

    def _on_timer(self) -> None:
        self._next()

    def _say(self, text: str) -> None:
        """Put up a notice, or take down its own."""
        if text or (self._said and self._live.notice == self._said):
            self._live.notify(text)
        self._said = text

    def _unsay(self, *outdated: str) -> None:
        if self._said in outdated:
            self._say("")

    def _drop_plan(self) -> None:
        self._timer.stop()
        self._plan = []
        self._page.show_crooked(())
        self._thought.cancel()
        self._set_thinking(False)
        self._reach(None)

    def _dismiss_brain(self) -> None:
        if self._brain:
            self._brain.close()
            self._brain = None


def _notice_of(controller: Controller, act: Act) -> str:
    """For an act that the computer is about to do. Most need no word."""
    if isinstance(act, Adjust):
        return deed(controller.game, act)
    if isinstance(act, Claim | acts.ClaimTouch | acts.ClaimDraw):
        return tr("The computer calls the arbiter.")
    if isinstance(act, acts.AcceptDraw):
        reasons = (ruling.reason for event in controller.events for ruling in event.rulings)
        offers = [r for r in reasons if r in (Reason.DRAW_OFFERED, Reason.CLAIM_IS_AN_OFFER)]
        if offers[-1:] == [Reason.CLAIM_IS_AN_OFFER]:
            return tr("Your claim also counts as a draw offer. The computer accepts it.")
    return ""


def _reminder(game: Game) -> str:
    if game.clock:
        return tr("The computer is waiting. After your move, press the clock.")
    return tr("The computer is waiting. After your move, end the turn.")


def _answers_later() -> str:
    return tr("The computer will answer after your move.")


def _how_to_play_on() -> str:
    return tr("The game is kept. To play on, choose Change opponent in the Game menu.")
