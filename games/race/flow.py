"""The course of a race game: ready, then play and result for each round, then over."""

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Literal

from games.dice import Dice
from games.events import Event, RoundWon, Voided
from games.game import Game, Refused, Seating, Step
from games.inputs import Away, Control, Input, Join, Play, Sum, Tick
from games.race.answers import answer
from games.race.claims import WINDOW_MS
from games.race.state import B, Checkpoint, Effort, Hand, R, Race, State
from games.views import Desk, Target

READY_MS = 3000
RESULT_MS = 5000
WALK_MS = 45_000
"""The longest that a match waits for children to reach their desks."""
SETTLE_MS = 1500
"""The lead from the last seat being ready to the target, so that its tap is no head start."""
ROUND_EXTENSION_MS = 15_000
MATCH_EXTENSION_MS = 120_000


class RaceFlow(Game[State[B, R], R]):
    """A game states what its sheet says through the abstract methods; the rest is shared."""

    first_claim_ends_round: ClassVar[bool]

    @abstractmethod
    def set_up(self, rules: R, seating: Seating, dice: Dice) -> B: ...

    @abstractmethod
    def deal(self, state: State[B, R], dice: Dice) -> tuple[B, Target, tuple[Hand, ...]]:
        """Turns the target, and gives the hands that will race for it."""

    @abstractmethod
    def winners(self, state: State[B, R], race: Race) -> tuple[int, ...]: ...

    @abstractmethod
    def settle(self, state: State[B, R], race: Race) -> B:
        """The board once the race's winners have their reward."""

    @abstractmethod
    def natural_end(self, state: State[B, R]) -> str | None:
        """Between rounds: the rule by which the match is now over, if any."""

    def take_back(self, board: B, dice: Dice) -> B:
        """The board from before a practice or voided round, fit to be dealt again."""
        return board

    def seat_latecomers(self, state: State[B, R]) -> B:
        """Between rounds: the board with a place for every seat that has joined."""
        return state.board

    def interlude(self, state: State[B, R]) -> B | None:
        """Between rounds: a new arrangement that everyone needs time to take up."""
        return None

    def walkers(self, state: State[B, R], before: B | None) -> frozenset[int]:
        """The seats that must go somewhere and say so. `before` is None at the start."""
        return frozenset()

    def desks(self, board: B) -> tuple[Desk, ...]:
        return ()

    def start(self, rules: R, seating: Seating, seed: str) -> State[B, R]:
        first_round = 0 if rules.practice else 1
        state = State(
            rules=rules,
            seed=seed,
            seats=seating.count,
            board=self.set_up(rules, seating, Dice(seed, "set-up")),
            limit=rules.time_limit * 60_000 or None,
            round=first_round,
            next_round=first_round,
            fixed_desks=tuple(seating.fixed_desks.get(seat) for seat in range(seating.count)),
        )
        return self._wait(state, "ready", 0, None)

    def deadline(self, state: State[B, R]) -> int | None:
        if state.phase == "over":
            return None
        if state.phase == "play" and state.race and state.race.closing is not None:
            return min(state.until, state.race.closing)
        return state.until

    def apply(self, state: State[B, R], given: Input) -> Step[State[B, R]]:
        due = self.deadline(state)
        if due is None:
            raise Refused("refused.over")
        match given:
            case Tick():
                return self._advance(state, given.at) if given.at >= due else Step(state)
            case Play():
                return self._play(state, given)
            case Control():
                return self._control(state, given)
            case Away():
                return self._hurry(replace(state, away=frozenset(given.seats)), given.at)
            case Join():
                return Step(self._join(state, given))

    def _join(self, state: State[B, R], join: Join) -> State[B, R]:
        if state.seats >= self.max_seats:
            raise Refused("refused.table-full")
        desks = (*state.fixed_desks, join.fixed_desk)
        joined = replace(state, seats=state.seats + 1, fixed_desks=desks)
        if state.phase == "play":
            return joined
        joined = replace(joined, board=self.seat_latecomers(joined))
        moving = self.walkers(joined, state.board)
        until = max(state.until, join.at + WALK_MS) if moving else state.until
        return replace(joined, awaited=state.awaited | moving, until=until)

    def _play(self, state: State[B, R], play: Play) -> Step[State[B, R]]:
        move, race = play.move, state.race
        if move.cue != state.cue:
            raise Refused("refused.too-late")
        if not isinstance(move, Sum) and move.button == "ready" and play.seat in state.awaited:
            return self._hurry(replace(state, awaited=state.awaited - {play.seat}), play.at)
        if race is None or not 0 <= play.seat < len(race.efforts):
            raise Refused("refused.not-now")

        events: tuple[Event, ...] = ()
        effort = race.efforts[play.seat]
        if isinstance(move, Sum):
            effort, attempt = answer(state, race, play, move)
            events = (attempt,)
        elif move.button in ("pass", "done") and state.phase == "play" and not effort.done:
            effort = replace(effort, done=True)
        else:
            raise Refused("refused.not-now")

        efforts = (*race.efforts[: play.seat], effort, *race.efforts[play.seat + 1 :])
        race = replace(race, efforts=efforts)
        if state.phase == "result":
            # The round is decided, but the answer still counts for the reports.
            return Step(replace(state, race=race), events)
        ends_round = self.first_claim_ends_round and not state.rules.longest_wins
        if ends_round and effort.claim and race.closing is None:
            race = replace(race, closing=play.at + WINDOW_MS)
        return self._hurry(replace(state, race=race), play.at, events)

    def _hurry(
        self, state: State[B, R], at: int, events: tuple[Event, ...] = ()
    ) -> Step[State[B, R]]:
        """Cuts the phase short when every seat that is here has finished with it."""
        if len(state.away) >= state.seats:
            return Step(state, events)
        if state.phase == "play" and state.race:
            if all(each.done or seat in state.away for seat, each in enumerate(state.race.efforts)):
                step = self._advance(state, at)
                return Step(step.state, events + step.events)
        elif state.awaited <= state.away:
            until = min(state.until, max(state.soonest, at + SETTLE_MS))
            state = replace(state, until=until)
        return Step(state, events)

    def _control(self, state: State[B, R], control: Control) -> Step[State[B, R]]:
        match control.name:
            case "next" if control.cue == self.phase_id(state):
                return self._advance(state, control.at)
            case "void":
                return self._void(state, control)
            case "extend-round":
                more = ROUND_EXTENSION_MS
                return Step(replace(state, until=state.until + more, soonest=state.soonest + more))
            case "extend-match" if state.limit is not None:
                return Step(replace(state, limit=max(state.limit, control.at) + MATCH_EXTENSION_MS))
            case "end":
                if state.phase == "play":
                    state = replace(state, board=state.checkpoints[-1].board)
                return Step(self._finish(state, "teacher"))
        raise Refused("refused.moved-on")

    def phase_id(self, state: State[B, R]) -> int:
        """What Next names. A round's play and result share a cue, so that is not enough."""
        return state.cue * 2 + (state.phase == "result")

    def _void(self, state: State[B, R], control: Control) -> Step[State[B, R]]:
        saved = next((each for each in state.checkpoints if each.cue == control.cue), None)
        if saved is None:
            raise Refused("refused.moved-on")
        before = state.board
        state = replace(
            state,
            board=self.take_back(saved.board, Dice(state.seed, "void", state.cue)),
            reason="void",
            round=saved.round,
            next_round=saved.round,
            checkpoints=(),
        )
        return Step(
            self._wait(state, "ready", control.at, before), (Voided(saved.cue, saved.round),)
        )

    def _advance(self, state: State[B, R], at: int) -> Step[State[B, R]]:
        if state.phase == "play" and state.race:
            return self._decide(state, state.race, at)
        if state.phase == "result":
            if ended_by := self.natural_end(state):
                return Step(self._finish(state, ended_by))
            if state.limit is not None and at >= state.limit and state.round > 0:
                return Step(self._finish(state, "limit"))
            if (board := self.interlude(state)) is not None:
                regrouped = replace(state, board=board, reason="regroup")
                return Step(self._wait(regrouped, "ready", at, state.board))
        return Step(self._open(state, at))

    def _open(self, state: State[B, R], at: int) -> State[B, R]:
        cue, number = state.cue + 1, state.next_round
        saved = Checkpoint(cue, number, state.board)
        state = replace(state, cue=cue, round=number, next_round=number + 1)
        board, target, hands = self.deal(state, Dice(state.seed, "deal", cue))
        return replace(
            state,
            board=board,
            phase="play",
            since=at,
            until=at + state.rules.round_seconds * 1000,
            awaited=frozenset(),
            race=Race(target, at, tuple(Effort(hand) for hand in hands)),
            checkpoints=(*state.checkpoints[-1:], saved),
        )

    def _decide(self, state: State[B, R], race: Race, at: int) -> Step[State[B, R]]:
        race = replace(race, winners=self.winners(state, race))
        if state.round == 0:
            board = self.take_back(state.checkpoints[-1].board, Dice(state.seed, "practice"))
        else:
            board = self.settle(state, race)
        decided = self._wait(replace(state, race=race, board=board), "result", at, state.board)
        won = RoundWon(state.cue, state.round, race.winners, self.desks(state.board))
        return Step(decided, (won,))

    def _wait(
        self, state: State[B, R], phase: Literal["ready", "result"], at: int, before: B | None
    ) -> State[B, R]:
        state = replace(state, board=self.seat_latecomers(state))
        # Nobody walks to a desk at which there is nothing left to play.
        last = phase == "result" and self.natural_end(state)
        awaited = frozenset() if last else self.walkers(state, before)
        brief = phase == "ready" and state.reason != "regroup"
        soonest = at + (READY_MS if brief else RESULT_MS)
        if phase == "ready":
            state = replace(state, cue=state.cue + 1, race=None)
        until = at + WALK_MS if awaited - state.away else soonest
        return replace(state, phase=phase, since=at, soonest=soonest, until=until, awaited=awaited)

    def _finish(self, state: State[B, R], ended_by: str) -> State[B, R]:
        return replace(state, phase="over", reason=ended_by, race=None, awaited=frozenset())
