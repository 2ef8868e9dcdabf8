"""A race: a target is turned, every seat answers from its own hand, and the best answer wins."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar

from msgspec.structs import replace as changed

from games.cards import IDS_PER_ROUND, Cards
from games.copying import replace
from games.dice import Dice
from games.events import Event
from games.flow.attempts import attempted, check_unlocked
from games.flow.game import TableGame
from games.flow.state import B, put
from games.flow.timing import credited
from games.game import Outcome, Refused, Step
from games.inputs import Handicap, Play, Press, Work
from games.race import ladder, level
from games.race.state import Claim, Effort, R, Race, RaceState, Task
from games.view_cache import once_a_state
from games.views import Action, Build, Button, Message, Picture, Target, Timer, Viewer, Zone

MOST_RIGHT_ANSWERS = 12
IDS_PER_SEAT = 30
"""Each seat's posed cards get their own block of ids, so ids reveal nothing of other hands."""
HOW_TO_WIN = (
    Picture.of("how.beat-usual", "⏱️ → 🏁"),
    Picture.of("how.first-time", "🤔 OY!"),
)


class RaceGame(TableGame[RaceState[B, R], R]):
    state_type = RaceState
    result_ms = 5000
    own_work = True
    first_claim_ends_round: ClassVar[bool]
    another_way: ClassVar[str]
    """The status key for a seat that is right on a level field, while the round stays open."""

    @abstractmethod
    def asked(self, rules: R, handicap: Handicap) -> Build: ...

    @abstractmethod
    def prompt(self, rules: R, fewest: int) -> Message: ...

    @abstractmethod
    def turn_target(self, rules: R, stock: Cards) -> tuple[Target, Cards, Cards] | None:
        """The next target, the cards turned for it, and the rest."""

    def given(self, target: Target) -> Cards:
        """Cards that every answer has in it, besides those from the hand."""
        return ()

    @abstractmethod
    def shared_tasks(
        self, rules: R, handicaps: Sequence[Handicap], last: str, ids: range, dice: Dice
    ) -> list[Task]:
        """For skills on an open field: one target and equal hands, avoiding the item `last`."""

    @abstractmethod
    def own_task(
        self, rules: R, handicap: Handicap, ask: ladder.Ask, first_id: int, dice: Dice
    ) -> Task:
        """One seat's own target and hand, on a level field."""

    def asked_again(self, build: Build) -> Build:
        """What a seat may do once it is right on a level field."""
        return changed(build, improving=True)

    @abstractmethod
    def deal(self, state: RaceState[B, R], dice: Dice) -> tuple[B, Target, tuple[Cards, ...]]:
        """Turns the target, and gives the hands that will race for it."""

    @abstractmethod
    def winners(self, state: RaceState[B, R], race: Race) -> tuple[int, ...]: ...

    @abstractmethod
    def settle(self, state: RaceState[B, R], race: Race, winners: tuple[int, ...]) -> B:
        """The board once the race's winners have their reward."""

    def begin(self, state: RaceState[B, R], at: int, dice: Dice) -> RaceState[B, R]:
        rules, first = state.rules, (state.cue + 1) * IDS_PER_ROUND
        ids = range(first, first + state.seats * IDS_PER_SEAT, IDS_PER_SEAT)
        if rules.level:
            efforts = tuple(self._own_effort(state, *each, dice) for each in enumerate(ids))
            longest = max(each.wait_ms for each in efforts)
            return replace(state.reveal(at, longest), race=Race(Target(0, ()), efforts))
        state = state.reveal(at, state.stretched(rules.round_seconds * 1000))
        if rules.posed:
            tasks = self.shared_tasks(rules, state.handicaps, _last_item(state, 0), ids, dice)
            efforts = tuple(Effort(task.hand, task=task) for task in tasks)
            return replace(state, race=Race(tasks[0].target, efforts))
        board, target, hands = self.deal(state, dice)
        return replace(state, board=board, race=Race(target, tuple(map(Effort, hands))))

    def _own_effort(self, state: RaceState[B, R], seat: int, first_id: int, dice: Dice) -> Effort:
        handicap, record = state.handicaps[seat], level.record_of(state, seat)
        ask = ladder.next_ask(
            handicap.work or Work(), level.timings(record), _last_item(state, seat), dice
        )
        task = self.own_task(state.rules, handicap, ask, first_id, dice)
        return level.first_effort(task, handicap, record, state.rules.round_seconds * 1000)

    def after_practice(self, state: RaceState[B, R], dice: Dice) -> B:
        return state.board

    def deadline(self, state: RaceState[B, R]) -> int | None:
        if state.phase == "play" and state.race and state.race.closing is not None:
            return min(state.until, state.race.closing)
        if state.phase == "play" and state.rules.level:
            return self._last_wait(state) or state.until
        return super().deadline(state)

    def _waiting_for(self, state: RaceState[B, R]) -> list[Effort]:
        efforts = enumerate(state.race.efforts if state.race else ())
        return [each for seat, each in efforts if not (each.done or seat in state.away)]

    def _last_wait(self, state: RaceState[B, R]) -> int | None:
        """On a level field, when the time of every seat that is still thinking will be up."""
        return max((state.opened + each.wait_ms for each in self._waiting_for(state)), default=None)

    def move(self, state: RaceState[B, R], play: Play) -> Step[RaceState[B, R]]:
        move, race, effort = play.move, state.race, _effort(state, play.seat)
        events: tuple[Event, ...] = ()
        if race is None or effort is None:
            raise Refused("refused.not-now")
        if not isinstance(move, Press):
            check_unlocked(state, play)
            target = effort.task.target if effort.task else race.target
            cards, build = effort.hand + self.given(target), self._build(state, play.seat, effort)
            verdict = self.judge_answer(_seen_by(state, play.seat), move, cards, build)
            # A team-mate's different answer is recorded too, but a repeat is refused.
            given = effort.right_answers
            again = state.rules.level and verdict.correct and level.is_repeat(verdict.answer, given)
            if again or verdict.answer in given or len(given) >= MOST_RIGHT_ANSWERS:
                raise Refused("refused.answered")
            state, attempt = attempted(state, play, verdict)
            events = (attempt,)
            if verdict.correct:
                own = tuple(card for card in verdict.cards if card in effort.hand)
                claim = Claim(attempt.ms, verdict.answer, own, len(verdict.cards), verdict.bonus)
                effort = _with_claim(state, play.seat, effort, claim)
            elif effort.claim is None:
                effort = replace(effort, wrong=(*effort.wrong, verdict.answer))
        elif move.button in ("pass", "done"):
            if state.phase != "play" or effort.done:
                raise Refused("refused.not-now")
            effort = replace(effort, done=True, took_ms=credited(play, state.revealed))
        else:
            raise Refused("refused.not-now")

        race = replace(race, efforts=put(race.efforts, play.seat, effort))
        if state.phase == "result":
            # The round is decided, but the answer still counts for the reports.
            return Step(replace(state, race=race), events)
        ends_round = self.first_claim_ends_round and not (
            state.rules.longest_wins or state.rules.level
        )
        if ends_round and effort.claim and race.closing is None:
            race = replace(race, closing=state.window_shuts(play.seat, play.at))
        hurried = self.hurry(replace(state, race=race), play.at)
        return Step(hurried.state, events + hurried.events)

    def hurry(self, state: RaceState[B, R], at: int) -> Step[RaceState[B, R]]:
        last = self._last_wait(state)
        over = last is None or (state.rules.level and at >= last)
        return self.expire(state, at) if over else Step(state)

    def expire(self, state: RaceState[B, R], at: int) -> Step[RaceState[B, R]]:
        assert state.race is not None
        winners = self.winners(state, state.race)
        if state.round == 0:
            board = self.take_back(state.checkpoints[-1].board, Dice(state.seed, "practice"))
        else:
            board = self.settle(state, state.race, winners)
        after = replace(state, board=board)
        if state.rules.level and state.round:
            after = after.on_board(records=level.recorded(state, at, winners))
        return self.close(after, at, winners, before=state.board)

    def outcome(self, state: RaceState[B, R]) -> Outcome | None:
        outcome = super().outcome(state)
        if outcome is None or not state.rules.level:
            return outcome
        records = (level.record_of(state, seat) for seat in range(state.seats))
        return replace(outcome, timings=tuple(map(level.timings, records)))

    def target_for(self, state: RaceState[B, R], seat: int | None) -> Target | None:
        return self.target(_seen_by(state, seat))

    def timer(self, state: RaceState[B, R], viewer: Viewer) -> Timer | None:
        effort = _effort(state, viewer.seat)
        if state.rules.level and effort and not effort.done:
            return Timer(state.since, state.opened + effort.wait_ms)
        return super().timer(state, viewer)

    def next_does(self, state: RaceState[B, R]) -> str | None:
        return "end-round"

    @once_a_state
    def done(self, state: RaceState[B, R]) -> Collection[int]:
        return {
            seat for seat, each in enumerate(state.race.efforts if state.race else ()) if each.done
        }

    @once_a_state
    def answered(self, state: RaceState[B, R]) -> Collection[int]:
        efforts = state.race.efforts if state.race else ()
        return {seat for seat, each in enumerate(efforts) if each.done or each.claim}

    def is_private(self, before: RaceState[B, R], after: RaceState[B, R]) -> bool:
        return self._race_goes_on(before, after)

    def is_unseen(self, before: RaceState[B, R], after: RaceState[B, R]) -> bool:
        """Never on a level field, where the projector shows a count of the answers found."""
        same = not after.rules.level and self.answered(before) == self.answered(after)
        return same and self._race_goes_on(before, after)

    def _race_goes_on(self, before: RaceState[B, R], after: RaceState[B, R]) -> bool:
        """Whether the round is still in play, with the same seats finished. Others see no more."""
        racing = after.phase == "play" and after.differs_only_in(before, "conduct", "race")
        return racing and self.done(before) == self.done(after)

    def target(self, state: RaceState[B, R]) -> Target | None:
        return state.race.target if state.race and state.race.target.cards else None

    def zones(self, state: RaceState[B, R], seat: int | None) -> tuple[Zone, ...]:
        effort = _effort(state, seat)
        if seat is not None and effort and (state.phase == "play" or self.actions(state, seat)):
            target = self.target_for(state, seat)
            given = self.given(target) if target else ()
            return (*([Zone("given", given)] if given else []), Zone("hand", effort.hand))
        return ()

    def status(self, state: RaceState[B, R], viewer: Viewer) -> Message:
        effort = _effort(state, viewer.seat)
        if viewer.seat is not None and effort is None:
            return Message("status.next-round")
        if state.rules.level and effort and 0 < len(effort.right_answers) < MOST_RIGHT_ANSWERS:
            return Message(self.another_way, {"count": len(effort.right_answers)})
        if effort and effort.done:
            return Message("status.waiting" if effort.claim else "status.passed")
        if effort and effort.claim:
            return Message("status.try-longer", {"count": effort.claim.size})
        if viewer.seat is not None and effort:
            return self.prompt(state.rules, self._build(state, viewer.seat, effort).fewest)
        if state.rules.level:
            return Message("status.level")
        return self.prompt(state.rules, self.asked(state.rules, Handicap()).fewest)

    def news(self, state: RaceState[B, R], viewer: Viewer) -> Message | None:
        """On a level field the projector has no target to show, so it gets a count of answers."""
        if not (state.rules.level and state.race and viewer.seat is None):
            return state.news
        efforts = state.race.efforts
        quicker = sum(map(level.beat_usual, efforts))
        if state.phase == "result" and state.round and quicker:
            return Message("news.beat-usual", {"count": quicker})
        found = sum(len(each.right_answers) for each in efforts)
        return Message("news.found", {"count": found}) if found or state.phase == "play" else None

    def own_result(self, state: RaceState[B, R], viewer: Viewer) -> Message | None:
        """On a level field, praise for a seat that did well and still did not win."""
        effort = _effort(state, viewer.seat)
        if state.rules.level and state.round and effort and viewer.seat not in state.winners:
            return Message("status.beat-usual") if level.beat_usual(effort) else None
        return None

    def _build(self, state: RaceState[B, R], seat: int, effort: Effort) -> Build:
        if effort.task is None:
            return self.asked(state.rules, state.handicaps[seat])
        again = state.rules.level and effort.claim
        return self.asked_again(effort.task.build) if again else effort.task.build

    def actions(self, state: RaceState[B, R], seat: int) -> tuple[Action, ...]:
        effort, rules = _effort(state, seat), state.rules
        if effort is None or state.race is None:
            return ()
        if effort.done and effort.claim:
            more = len(effort.right_answers) < MOST_RIGHT_ANSWERS
            if not (rules.level and more and state.phase == "play"):
                return ()
        build = self._build(state, seat, effort)
        build = changed(build, locked_until=state.conduct[seat].locked_until)
        if effort.claim and not rules.level:
            # Where the longest answer wins, a seat may beat its own.
            build = changed(build, fewest=effort.claim.size + 1, improving=True)
        if state.phase == "play":
            # After a pass the cards stay live: it may have been a slip of the finger.
            return (build,) if effort.done else (build, Button("done" if effort.claim else "pass"))
        cut_short = state.race.closing is not None and not effort.done
        return (build,) if cut_short else ()


def _effort(state: RaceState[B, R], seat: int | None) -> Effort | None:
    if state.race is None or seat is None or seat >= len(state.race.efforts):
        return None
    return state.race.efforts[seat]


def _last_item(state: RaceState[B, R], seat: int) -> str:
    """The fact or word last dealt to the seat, even in a practice or voided round."""
    effort = _effort(state, seat)
    return effort.task.item if effort and effort.task else ""


def _seen_by(state: RaceState[B, R], seat: int | None) -> RaceState[B, R]:
    """On a level field, the state with this seat's own target as the race's."""
    effort = _effort(state, seat)
    if state.rules.level and state.race and effort and effort.task:
        return replace(state, race=replace(state.race, target=effort.task.target))
    return state


def _with_claim(state: RaceState[B, R], seat: int, effort: Effort, claim: Claim) -> Effort:
    rules = state.rules
    if rules.level:
        # Extra time is not taken off, since the seat's usual time has it already.
        return level.with_claim(effort, claim, state.conduct[seat].hinted_at is not None)
    claim = replace(claim, ms=state.raced(seat, claim.ms))

    def merit(each: Claim) -> tuple[int, int]:
        return (each.weight(rules.longest_wins), -each.ms)

    best = max(effort.claim or claim, claim, key=merit)
    done = not rules.longest_wins or len(best.cards) == len(effort.hand)
    return replace(
        effort, claim=best, right_answers=(*effort.right_answers, claim.answer), done=done
    )
