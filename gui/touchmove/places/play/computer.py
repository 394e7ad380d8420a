"""The computer at the board: thinks off the GUI thread, then acts at a person's pace."""

import random
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer

from touchmove.i18n import isolate, tr
from touchmove.laws import Game, Kind, Reason, acts
from touchmove.laws.acts import Act, Adjust, Claim, Matter, PressClock, Put, Touch, Wait
from touchmove.places.play.page import Panels
from touchmove.play import opponent as manners
from touchmove.play.engine import Engine
from touchmove.play.novice import ScoredMove
from touchmove.play.stockfish import SHIPPED, is_trusted, program_of, trust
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
# wait to be written, how long it waits in all, and how often it looks.
_LOOK_UP, _WRITING, _LONGEST_WAIT, _GLANCE = 3.0, 8.0, 30.0, 0.25
# For the player to read a notice, or an order that leaves the card once it is obeyed.
_READING = 6.0
PATIENCE_MS = 3000
# What it is doing: a generator that yields the seconds to wait before it goes on.
Plan = Iterator[float]


class Computer(QObject):
    """It plans from the game as it stands, so any change simply drops the plan."""

    def __init__(self, app: App, panels: Panels, is_writing: Callable[[], bool]) -> None:
        super().__init__(app)
        self._app, self._page, self._is_writing = app, panels.page, is_writing
        self.chance, self.hand = random.Random(), HandSprite(panels.page.view)
        self.move_now = app.add_action("game", tr("Move no&w"), self.hurry)
        panels.add_button(self.move_now, panels.ruling.corner, "chip")
        self._brain: Engine | None = None
        self._thought, self._timer = Background(self), QTimer(self, singleShot=True)
        self._moves_at, self._said, self._reminder = 0.0, "", ""
        # Its own acts drop no plan, and once it is closed it makes none.
        self._is_listening = True
        self._thought.done.connect(self._on_answer)
        self._timer.timeout.connect(self._go_on)
        app.live.changed.connect(self._on_change)
        app.page_changed.connect(self._on_change)
        app.closing.connect(self._close)
        self._sit_down()

    def hurry(self) -> None:
        """Move now. Its own clock still loses the time that it meant to take."""
        if not self.move_now.isVisible():
            return
        self.move_now.setVisible(False)
        game, skipped, self._moves_at = self._game, self._moves_at - time.monotonic(), 0
        if skipped > 0 and game.clock and game.clock.running == game.turn.color:
            self._do(Wait(round(skipped, 3)))
        if self._timer.isActive():
            self._timer.start(0)

    def hurry_while(self, owner: QObject) -> None:
        """Think for `PATIENCE_MS` at most, until the owner is deleted."""
        patience = QTimer(owner)
        patience.timeout.connect(self.hurry)
        patience.start(PATIENCE_MS)

    def _close(self) -> None:
        self._is_listening = False
        self._drop_plan()
        self._dismiss_brain()

    @property
    def _game(self) -> Game:
        return self._controller.game

    def _now(self) -> tuple[object, ...]:
        game = self._game
        running = game.clock and game.clock.running
        return game.turn, game.standing_offer, game.watched, running, self._must_wait()

    def _must_wait(self) -> bool:
        controller, game = self._controller, self._game
        is_stopped = controller.is_deciding or (game.clock and not controller.clock_runs)
        return bool(is_stopped or game.outcome or not self._app.is_on_board)

    def _on_change(self) -> None:
        if not self._is_listening:
            return
        controller = self._app.live.controller
        # Choosing the same opponent again is how the player asks for another try.
        if controller is not self._controller or controller.setup.opponent is not self._opponent:
            self._sit_down()
        elif self._now() != self._situation:
            self._begin()

    def _sit_down(self) -> None:
        self._controller = self._app.live.controller
        self._opponent = opponent = self._controller.setup.opponent
        self._person = manners.Person(opponent, self.chance) if opponent else None
        self._has_asked = False
        self._dismiss_brain()
        self._say("")
        self._begin()

    def _begin(self) -> None:
        self._drop_plan()
        self._situation, game = self._now(), self._game
        self._unsay(self._reminder)
        if game.outcome:
            self._dismiss_brain()
        if self._opponent is None or self._must_wait():
            return
        if not self._controller.is_computers_turn:
            self._follow(self._watch())
        elif hand := manners.without_thought(game):
            self._say("")
            self._follow(self._play(hand, 2 * self._gap()))
        elif is_trusted(self._opponent.engine):
            self._say("")
            self._think(self._opponent)
        else:
            self._follow(self._ask_permission(self._opponent))

    def _follow(self, plan: Plan) -> None:
        self._plan = plan
        self._go_on()

    def _go_on(self) -> None:
        if (seconds := next(self._plan, None)) is not None:
            self._timer.start(round(seconds * PACE * 1000))

    def _watch(self) -> Plan:
        """While the player has the move."""
        controller, game, player = self._controller, self._game, self._game.turn.color
        if game.standing_offer == player and not game.turn.is_begun:
            self._remind(tr("The computer will answer after your move."))
        if controller.setup.tournament and game.turn.is_begun:
            # It could reply only to a legal move, so a reply would tell which moves are legal.
            yield manners.CLOCK_WAIT
            if game.clock:
                self._remind(tr("The computer is waiting. After your move, press the clock."))
            else:
                self._remind(tr("The computer is waiting. After your move, end the turn."))
        if game.clock and game.clock.running != player:
            yield _OWN_CLOCK_WAIT
            self._do(PressClock(not player))
            self._begin()
        elif (clock := controller.clock_now()) and not game.is_attended:
            yield min(clock.seconds_to_flag, 3600) + _FLAG_WAIT
            if (clock := controller.clock_now()) and clock.flag == player:
                self._do(Claim(Matter.FLAG))
            self._begin()

    def _ask_permission(self, opponent: Opponent) -> Plan:
        yield 0
        if self._has_asked:
            # Its clock must not run while it has no permission to think.
            self._controller.pause()
            return
        self._has_asked = True
        self._say(_how_to_play_on())
        text = tr(
            "This game wants to run a program that you have not chosen:\n\n{path}\n\n"
            "Run it only if you know that it is a chess engine.",
            # A line break in the name could push the rest of it out of sight.
            path=isolate(" ".join(opponent.engine.split())[-300:]),
        )
        play_ours = partial(self._controller.amend, opponent=replace(opponent, engine=SHIPPED))
        refuse = Answer(tr("Play the built-in computer"), play_ours)
        run = Answer(tr("Run it"), lambda: trust(opponent.engine), is_risky=True)
        box = ask(self._page, text, refuse, run)
        box.finished.connect(self._begin)
        box.open()

    def _think(self, opponent: Opponent) -> None:
        assert self._person
        game = self._game
        ponder = PACE * (self._person.seconds_to_ponder(game) - _ACTS_IN_A_MOVE * self._gap())
        if is_told := any(ruling.kind is Kind.DUTY for ruling in self._controller.said):
            ponder = PACE * min(_READING, self._share())
        self._moves_at = time.monotonic() + ponder
        self.move_now.setVisible(ponder > _ACT_GAP * 2 and not is_told)
        self._brain = self._brain or Engine(program_of(opponent.engine), opponent.elo)
        seconds = min(PACE * manners.search_seconds(opponent.elo), self._share() / 3)
        self._thought.follow(self._brain.think(game.turn.board, game.allowed, max(0.01, seconds)))

    def _on_answer(self, thought: Future[ScoredMove]) -> None:
        if error := thought.exception():
            self._dismiss_brain()
            self.move_now.setVisible(False)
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
        hand = self._person.plan(self._game, choice, mischief=mischief)
        self._follow(self._play(hand, max(self._gap(), wait), is_tempted=is_tempted))

    def _play(self, hand: list[Act], wait: float, *, is_tempted: bool = False) -> Plan:
        self._page.show_crooked(hand)
        yield wait
        if is_tempted and not (yield from self._await_eyes()):
            # Its clock is running. It thinks again, and this time keeps the rules.
            hand = []
        self.move_now.setVisible(False)
        while hand:
            # A piece stays crooked for as long as the hand is on its way to it.
            self._page.show_crooked(hand)
            act, *hand = hand
            self._tell_of(act)
            self._do(act)
            if not hand or self._must_wait() or not self._controller.is_computers_turn:
                break
            if isinstance(act, Touch | Adjust):
                now = self._game.turn.table.get(act.square)
                self._reach(now.square if now else None)
            elif isinstance(act, Put):
                self._reach(act.from_square if act.to_square is None else act.to_square)
            # Before a second touch the hand changes its mind, which the player must see.
            yield self._gap() * {Touch: 4, PressClock: 0.6}.get(type(hand[0]), 1)
        self._begin()

    def _await_eyes(self) -> Generator[float, None, bool]:
        """Whether a player who is writing looks up in time. An unseen breach teaches nothing."""
        controller, waited, last_busy = self._controller, 0.0, 0.0
        last_ply = len(self._game.plies) - 1
        while waited < min(_LONGEST_WAIT, 3 * self._share()):
            yield _GLANCE
            waited += _GLANCE
            is_behind = controller.setup.keep_score and last_ply not in controller.sheet
            if self._is_writing() or (is_behind and waited < _WRITING):
                last_busy = waited
            if waited - last_busy >= _LOOK_UP:
                return True
        return False

    def _tell_of(self, act: Act) -> None:
        """Before it is done. Most acts need no word."""
        if isinstance(act, Adjust):
            self._say_briefly(deed(self._game, act))
        elif isinstance(act, Claim | acts.ClaimTouch | acts.ClaimDraw):
            self._say_briefly(tr("The computer calls the arbiter."))
        elif isinstance(act, acts.AcceptDraw):
            reasons = (r.reason for event in self._controller.events for r in event.rulings)
            offers = [r for r in reasons if r in (Reason.DRAW_OFFERED, Reason.CLAIM_IS_AN_OFFER)]
            if offers[-1:] == [Reason.CLAIM_IS_AN_OFFER]:
                self._say(tr("Your claim also counts as a draw offer. The computer accepts it."))
        elif isinstance(act, Touch) and self._opponent and self._opponent.mischief:
            # Whoever cannot see the hand could not claim its breach of touch-move.
            announce(self._page.view, deed(self._game, act))

    def _do(self, act: Act) -> None:
        self._is_listening = False
        try:
            self._controller.act(act)
        finally:
            self._is_listening = True
        self._situation = self._now()

    def _reach(self, square: int | None) -> None:
        slides = square is not None and self._app.settings.current.animation
        milliseconds = round(400 * PACE * self._gap()) if slides else 0
        self.hand.reach(square, self._game.turn.color, milliseconds)

    def _share(self) -> float:
        return manners.share_of_time(self._game, self._game.turn.color)

    def _gap(self) -> float:
        return min(_ACT_GAP, self._share() / 6)

    def _say(self, text: str) -> None:
        """Put up a notice, or take down its own."""
        if text or (self._said and self._app.live.notice == self._said):
            self._app.live.notify(text)
        self._said = text

    def _say_briefly(self, text: str) -> None:
        self._say(text)
        QTimer.singleShot(round(_READING * 1000), self, partial(self._unsay, text))

    def _remind(self, text: str) -> None:
        """It lasts as long as the plan."""
        self._reminder = text
        self._say(text)

    def _unsay(self, outdated: str) -> None:
        if self._said == outdated:
            self._say("")

    def _drop_plan(self) -> None:
        self._timer.stop()
        self._page.show_crooked(())
        self._thought.cancel()
        self.move_now.setVisible(False)
        self._reach(None)

    def _dismiss_brain(self) -> None:
        if self._brain:
            self._brain.close()
            self._brain = None


def _how_to_play_on() -> str:
    return tr("The game is kept. To play on, choose Change opponent in the Game menu.")
