"""The phases of a match: ready, then play and result for each round, then over."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

from msgspec.structs import replace as changed

from games.copying import replace
from games.dice import Dice
from games.events import Attempt, Event, RoundWon, Voided
from games.flow.state import Checkpoint, Conduct, R, S, State
from games.game import Game, Refused, Seating, Step
from games.inputs import Away, Control, Input, Join, Name, Play, Press, Propose, Sum, Tick
from games.views import Build, Button, Desk, Message, Proposal, Viewer

READY_MS = 3000
REGROUP_MS = 5000
WALK_MS = 45_000
"""The longest that a match waits for children to reach their desks."""
SETTLE_MS = 1500
"""The wait after the last seat is ready, so that being last to tap gives no head start."""
PRACTICE_MS = 30_000
"""The longest that the practice round of a `continuous` game lasts."""
ROUND_EXTENSION_MS = 15_000
MATCH_EXTENSION_MS = 120_000
LONGEST_MATCH_MS = 12 * 3_600_000
"""Ends a game that goes round for ever with no time limit. No lesson lasts longer."""
HINT = Button("hint")
HINT_GAP_MS = 3000
MOST_PROPOSALS = 6


class Course(Game[S, R]):
    """Moves a match through its phases. A game supplies its own rules through the hooks."""

    state_type: ClassVar[Any] = State
    result_ms: ClassVar[int] = 3000
    keeps_news: ClassVar[bool] = False
    """Whether a round's last move is still shown as news in the next round."""
    continuous: ClassVar[bool] = False
    """Whether rounds have no set length. If so, the time limit ends a round at once."""

    @abstractmethod
    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Any:
        """The opening board."""

    @abstractmethod
    def begin(self, state: S, at: int, dice: Dice) -> S:
        """Deals a round, and starts its clock with `State.reveal`."""

    @abstractmethod
    def move(self, state: S, play: Play) -> Step[S]:
        """Applies a seat's move, whose cue has already been checked."""

    @abstractmethod
    def expire(self, state: S, at: int) -> Step[S]:
        """Called in play when the deadline passes, or when the teacher presses Next."""

    @abstractmethod
    def natural_end(self, state: S) -> str | None:
        """Why the game's own rules now end the match, such as "stock", or None to play on."""

    def hurry(self, state: S, at: int) -> Step[S]:
        """Called in play when seats come or go, to stop waiting for those that are away."""
        return Step(state)

    def take_back(self, board: Any, dice: Dice) -> Any:
        """The board from before a voided round, with the cards that were seen shuffled back."""
        return replace(board, stock=tuple(dice.shuffled(board.stock)))

    def after_practice(self, state: S, dice: Dice) -> Any:
        seating = Seating(state.seats, handicaps=dict(enumerate(state.handicaps)))
        return self.set_up(state.rules, seating, dice)

    def seat_latecomers(self, state: S) -> Any:
        """Between rounds: the board with a place for every seat that has joined."""
        return state.board

    def interlude(self, state: S) -> Any:
        """Between rounds: a rearranged board that needs a pause, such as a regroup, or None."""
        return None

    def walkers(self, state: S, before: Any) -> frozenset[int]:
        """The seats that must go to a desk and press Ready. `before` is None at the start."""
        return frozenset(range(state.seats) if before is None else ())

    def desks(self, board: Any) -> tuple[Desk, ...]:
        return ()

    def start(self, rules: R, seating: Seating, seed: str) -> S:
        first_round, seats = 0 if rules.practice else 1, range(seating.count)
        state: S = self.state_type(
            rules=rules,
            seed=seed,
            board=self.set_up(rules, seating, Dice(seed, "set-up")),
            handicaps=tuple(map(seating.handicap, seats)),
            fixed_desks=tuple(map(seating.fixed_desks.get, seats)),
            conduct=(Conduct(),) * seating.count,
            limit=rules.time_limit * 60_000 or None,
            round=first_round,
            next_round=first_round,
        )
        return self._wait(state, "ready", 0, None)

    def deadline(self, state: S) -> int | None:
        if state.phase == "over":
            return None
        if state.phase == "play" and self.continuous:
            return min(state.until, self.cut_off(state))
        return state.until

    def cut_off(self, state: S) -> int:
        return state.limit or LONGEST_MATCH_MS if state.round else state.opened + PRACTICE_MS

    def apply(self, state: S, given: Input) -> Step[S]:
        due = self.deadline(state)
        if due is None:
            raise Refused("refused.over")
        match given:
            case Tick():
                return self._advance(state, given.at) if given.at >= due else Step(state)
            case Play():
                return self._play(state, given)
            case Propose():
                return self._propose(state, given)
            case Control():
                return self._control(state, given)
            case Away():
                return self._hurry(replace(state, away=frozenset(given.seats)), given.at)
            case Join():
                return Step(self._join(state, given))
        raise Refused("refused.not-now")

    def close(
        self, state: S, at: int, winners: tuple[int, ...] = (), *events: Event, before: Any = None
    ) -> Step[S]:
        """Ends the round, and shows its result. `before` is the board on which it was played."""
        before = before or state.board
        won = RoundWon(state.cue, state.round, winners, self.desks(before))
        state = replace(state, winners=winners, counted=state.round > 0)
        return Step(self._wait(state, "result", at, before), (*events, won))

    def finish(self, state: S, ended_by: str) -> S:
        return replace(state, phase="over", reason=ended_by, awaited=frozenset(), winners=())

    def _join(self, state: S, join: Join) -> S:
        if state.seats >= self.max_seats:
            raise Refused("refused.table-full")
        joined = replace(
            state,
            handicaps=(*state.handicaps, join.handicap),
            fixed_desks=(*state.fixed_desks, join.fixed_desk),
            conduct=(*state.conduct, Conduct()),
        )
        if state.phase == "play":
            return joined
        joined = replace(joined, board=self.seat_latecomers(joined))
        moving = self.walkers(joined, state.board)
        until = max(state.until, join.at + WALK_MS) if moving else state.until
        return replace(joined, awaited=state.awaited | moving, until=until)

    def _play(self, state: S, play: Play) -> Step[S]:
        move = play.move
        button = move.button if isinstance(move, Press) else None
        if move.cue != state.cue:
            raise Refused("refused.too-late")
        if button == "ready" and play.seat in state.awaited:
            return self._hurry(replace(state, awaited=state.awaited - {play.seat}), play.at)
        if state.phase == "ready" or not 0 <= play.seat < state.seats:
            raise Refused("refused.not-now")
        if button == "hint":
            return Step(self._hint(state, play))
        step = self.move(state, play)
        after = step.state
        if after.conduct[play.seat].proposals:
            after = after.for_seat(play.seat, proposals=())
        if self.continuous and any(isinstance(event, Attempt) for event in step.events):
            after = replace(after, counted=state.round > 0)
        return Step(after, step.events)

    def _hint(self, state: S, play: Play) -> S:
        """Points at the cards of an answer, and leaves the signs, or their order, to the child."""
        view = self.view(state, Viewer("seat", play.seat))
        if HINT not in view.actions:
            raise Refused("refused.not-now")
        last = state.conduct[play.seat].hinted_at
        if last is not None and play.at < last + HINT_GAP_MS:
            raise Refused("refused.locked-out")
        # Even where most cards wins, a hint is the shortest answer.
        short = (
            changed(a, longest_wins=False) if isinstance(a, Build) else a for a in view.actions
        )
        dice = Dice(state.seed, "hint", play.at)
        moves = self.suggest(changed(view, actions=tuple(short)), state.rules, dice)
        move = next((each for each in moves if not isinstance(each, Press)), None)
        note, cards = Message("note.hint" if move else "note.no-hint"), move.cards if move else ()
        if isinstance(move, Sum) and move.total:
            note, cards = Message("note.hint-total", {"value": move.total}), ()
        elif isinstance(move, Name) and move.word:
            note = Message("note.hint-word", {"word": move.word})
        return state.for_seat(play.seat, hint=cards, hinted_at=play.at, note=note)

    def _propose(self, state: S, given: Propose) -> Step[S]:
        """Tries a suggestion on a copy of the state, to refuse or record it like a move."""
        seat, proposal = given.play.seat, Proposal(given.by, given.play.move)
        if state.phase != "play" or not 0 <= seat < state.seats:
            raise Refused("refused.not-now")
        held = state.conduct[seat].proposals
        if proposal in held:
            return Step(state)
        trial = state.for_seat(seat, locked_until=0, proposals=())
        play = changed(given.play, at=given.at)
        attempts = tuple(e for e in self._play(trial, play).events if isinstance(e, Attempt))
        if any(attempt.refused_word for attempt in attempts):
            return Step(state, attempts)
        kept = (*(each for each in held if each.by != given.by), proposal)
        return Step(state.for_seat(seat, proposals=kept[-MOST_PROPOSALS:]), attempts)

    def _hurry(self, state: S, at: int) -> Step[S]:
        """Cuts the phase short when every seat that is here has finished with it."""
        if len(state.away) >= state.seats:
            return Step(state)
        if state.phase == "play":
            return self.hurry(state, at)
        if state.awaited <= state.away:
            state = replace(state, until=min(state.until, max(state.soonest, at + SETTLE_MS)))
        return Step(state)

    def _control(self, state: S, control: Control) -> Step[S]:
        match control.name:
            case "next" if control.cue == state.beat:
                if self.continuous and state.phase == "play" and state.round == 0:
                    return self.close(state, control.at)
                return self._advance(state, control.at)
            case "void":
                return self._void(state, control)
            case "extend-round":
                more = ROUND_EXTENSION_MS
                later = {
                    name: getattr(state, name) + more for name in ("until", "soonest", "opened")
                }
                return Step(replace(state, **later))
            case "extend-match" if state.limit is not None:
                return Step(replace(state, limit=max(state.limit, control.at) + MATCH_EXTENSION_MS))
            case "end":
                if state.phase == "play" and not self.continuous:
                    saved = state.checkpoints[-1]
                    state = replace(state, board=saved.board, counted=saved.counted)
                return Step(self.finish(state, "teacher"))
        raise Refused("refused.moved-on")

    def _void(self, state: S, control: Control) -> Step[S]:
        saved = next((each for each in state.checkpoints if each.cue == control.cue), None)
        if saved is None:
            raise Refused("refused.moved-on")
        voided = replace(
            state,
            board=self.take_back(saved.board, Dice(state.seed, "void", state.cue)),
            counted=saved.counted,
            reason="void",
            round=saved.round,
            next_round=saved.round,
            checkpoints=(),
        )
        waiting = self._wait(voided, "ready", control.at, state.board)
        return Step(waiting, (Voided(saved.cue, saved.round),))

    def _advance(self, state: S, at: int) -> Step[S]:
        if state.phase == "play":
            if not self.continuous or at < self.cut_off(state):
                return self.expire(state, at)
            if state.round == 0:
                return self.close(state, at)
            return Step(self.finish(replace(state, counted=True), "limit"))
        if state.started and (ended_by := self.natural_end(state)):
            return Step(self.finish(state, ended_by))
        if state.phase == "result" and state.started:
            if at >= self.cut_off(state):
                return Step(self.finish(state, "limit"))
            if (board := self.interlude(state)) is not None:
                regrouped = replace(state, board=board, reason="regroup")
                return Step(self._wait(regrouped, "ready", at, state.board))
        return Step(self._open(state, at))

    def _open(self, state: S, at: int) -> S:
        number = state.next_round
        if number > 0 and not state.started:
            # Finding the table and practising cost none of the game's time.
            state = replace(state, started=True, limit=state.limit and state.limit + at)
            if state.round == 0:
                state = replace(state, board=self.after_practice(state, Dice(state.seed, "anew")))
        saved = Checkpoint(state.cue + 1, number, state.board, state.counted)
        state = replace(
            state,
            phase="play",
            round=number,
            next_round=number + 1,
            opened=at,
            awaited=frozenset(),
            winners=(),
            news=state.news if self.keeps_news and number > 1 else None,
            checkpoints=(*state.checkpoints[-1:], saved),
        )
        return self.begin(state, at, Dice(state.seed, "deal", saved.cue))

    def _wait(self, state: S, phase: Literal["ready", "result"], at: int, before: Any) -> S:
        state = replace(state, board=self.seat_latecomers(state))
        # Nobody changes desks after the last round.
        last = phase == "result" and self.natural_end(state)
        awaited = frozenset() if last else self.walkers(state, before)
        least = self.result_ms
        if phase == "ready":
            least = REGROUP_MS if state.reason == "regroup" else READY_MS
            state = replace(state.reveal(at, least), winners=(), news=None)
        waiting = state.wait(at, WALK_MS if awaited - state.away else least)
        return replace(waiting, phase=phase, soonest=at + least, awaited=awaited)
