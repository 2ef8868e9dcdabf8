"""`TableGame`, the base of every game: it builds each viewer's view, and the final places."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace as changed

from games.cards import Cards, Face, numbered
from games.dice import Dice
from games.flow.course import HINT, Course
from games.flow.state import R, S
from games.game import Outcome, rank
from games.inputs import Move, Press
from games.verdicts import Verdict
from games.view_cache import once_a_state
from games.views import (
    Action,
    Build,
    Button,
    Call,
    Message,
    Offer,
    Route,
    SeatView,
    Target,
    Timer,
    View,
    Viewer,
    Zone,
)

PODIUM = 3
NO_STATUS = Message("")


class TableGame(Course[S, R]):
    """Adds views and places to `Course`. Cards and targets are shown only in play and result."""

    lowest_wins: ClassVar[bool] = False
    parts_equal_scores: ClassVar[bool] = False
    """Whether its rules can give two seats with the same score different places."""

    @abstractmethod
    def deck(self, rules: R, at_least: int = 0) -> list[Face]:
        """The unshuffled deck, repeated if it has fewer than `at_least` cards."""

    @abstractmethod
    def judge_answer(self, state: S, move: Move, cards: Cards, build: Build) -> Verdict:
        """The verdict on a move. Raises `Refused` if it is not built from these cards as asked."""

    @abstractmethod
    def moves(self, action: Action, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        """The right moves for one action, best first. Bots and hints use these."""

    def shuffled_deck(self, rules: R, dice: Dice, at_least: int = 0, first_id: int = 0) -> Cards:
        return numbered(dice.shuffled(self.deck(rules, at_least)), first_id)

    def favouring(self, rules: R, stock: Cards, held: Cards, count: int, dice: Dice) -> Cards:
        """The stock, reordered so that its top `count` cards help a seat that holds `held`."""
        return stock

    @abstractmethod
    def scores(self, state: S) -> Sequence[int]:
        """By seat. Late seats that have not been dealt in are left off the end."""

    @abstractmethod
    def zones(self, state: S, seat: int | None) -> tuple[Zone, ...]:
        """The cards that this seat may see, or with None, that everybody may."""

    @abstractmethod
    def actions(self, state: S, seat: int) -> tuple[Action, ...]: ...

    @abstractmethod
    def status(self, state: S, viewer: Viewer) -> Message:
        """The line that tells the viewer what to do during play."""

    def next_does(self, state: S) -> str | None:
        """In play, what the teacher's Next will do; None where it is not offered."""
        return None

    def target(self, state: S) -> Target | None:
        return None

    def target_for(self, state: S, seat: int | None) -> Target | None:
        """The target that this seat may see, or with None, that everybody may."""
        return self.target(state)

    def answers(self, state: S, viewer: Viewer) -> tuple[str, ...]:
        return ()

    def news(self, state: S, viewer: Viewer) -> Message | None:
        return state.news

    def coming(self, state: S) -> tuple[str, ...]:
        return ()

    def dealer(self, state: S) -> int | None:
        return None

    def result_status(self, state: S, viewer: Viewer) -> Message:
        if state.round == 0:
            return Message("status.practice-over")
        if viewer.seat in state.winners:
            return Message("status.you-won")
        if state.winners:
            return Message("status.round-won", seats=state.winners)
        return Message("status.round-over")

    def ready_status(self, state: S, viewer: Viewer) -> Message:
        return Message("status.find-table" if state.reason == "start" else "status.void")

    def timer(self, state: S, viewer: Viewer) -> Timer | None:
        return Timer(state.since, state.until)

    def active(self, state: S) -> Collection[int]:
        return ()

    def done(self, state: S) -> Collection[int]:
        return ()

    def answered(self, state: S) -> Collection[int]:
        """The seats that the projector ticks as done, even if they may still improve."""
        return self.done(state)

    def out(self, state: S) -> Collection[int]:
        return ()

    def turn(self, state: S, seat: int) -> int:
        """A number that goes up whenever the next child in the seat's team should take over."""
        return state.round

    def route(self, state: S, seat: int) -> Route | None:
        return None

    def rounds(self, state: S) -> int | None:
        return None

    def standing(self, state: S, seat: int, score: int) -> tuple[int, ...] | None:
        """What places are sorted by, highest first; None for a seat that gets no place."""
        return (seat not in self.out(state), -score if self.lowest_wins else score)

    def outcome(self, state: S) -> Outcome | None:
        if state.phase != "over":
            return None
        scores = self.scores(state)
        late = state.seats - len(scores)
        keys = [
            self.standing(state, *each) if state.counted else None for each in enumerate(scores)
        ]
        return Outcome(rank([*keys, *[None] * late]), (*scores, *[0] * late), state.reason)

    def view(self, state: S, viewer: Viewer) -> View:
        seat, phase = viewer.seat, state.phase
        common, seats_dealt_in = self._common(state)
        dealt = phase in ("play", "result")
        seated = seat is not None and seat < seats_dealt_in
        conduct = state.conduct[seat] if seat is not None and seated and dealt else None
        return changed(
            common,
            status=self._status(state, viewer, seated),
            note=conduct.note if conduct else None,
            news=self.news(state, viewer) if dealt else None,
            timer=self.timer(state, viewer) if phase == "play" else common.timer,
            target=self.target_for(state, seat) if dealt else None,
            zones=self.zones(state, seat if seated else None) if dealt else (),
            actions=self._actions(state, seat, seated and dealt),
            offers=self._offers(state) if viewer.role == "teacher" else (),
            seats=self.seat_views(state, viewer),
            route=self.route(state, seat) if seat is not None and phase != "play" else None,
            answers=self.answers(state, viewer) if dealt else (),
            turn=self.turn(state, seat) if seat is not None and seated else 0,
            hint=conduct.hint if conduct else (),
            proposals=conduct.proposals if conduct and phase == "play" else (),
        )

    @once_a_state
    def _common(self, state: S) -> tuple[View, int]:
        """The part of the view that all viewers share, and how many seats are dealt in."""
        phase = state.phase
        opening = phase == "ready" and state.reason == "start"
        common = View(
            phase=phase,
            cue=state.cue,
            round=state.round,
            rounds=self.rounds(state),
            status=NO_STATUS,
            timer=None if phase == "over" else Timer(state.since, state.until),
            limit=state.limit if state.started else None,
            coming=self.coming(state) if phase == "play" else (),
            lowest_wins=self.lowest_wins,
            how=self.how_to_play(state.rules) if opening else (),
        )
        return common, len(self.scores(state))

    def is_unseen(self, before: S, after: S) -> bool:
        """True if only a seat's `Conduct` changed, which no other view shows."""
        return after.differs_only_in(before, "conduct", "counted")

    def shown_seats(self, state: S, viewer: Viewer) -> Iterable[int]:
        return range(self._common(state)[1])

    def seat_views(self, state: S, viewer: Viewer) -> tuple[SeatView, ...]:
        shown = tuple(self.shown_seats(state, viewer))
        seats = self._seat_views(state, shown, viewer.standings, viewer.role)
        if viewer.standings or viewer.seat is None:
            return seats
        scores = self.scores(state)
        return tuple(
            changed(each, score=scores[each.seat]) if each.seat == viewer.seat else each
            for each in seats
        )

    @once_a_state
    def _seat_views(
        self, state: S, shown: tuple[int, ...], standings: bool, role: str
    ) -> tuple[SeatView, ...]:
        playing = state.phase == "play"
        places = self._shown_places(state, standings, role == "teacher")
        ticked = self.answered if role == "public" else self.done
        done, active = (ticked(state), self.active(state)) if playing else ((), ())
        out, scores = self.out(state), self.scores(state)
        dealer = self.dealer(state) if state.phase in ("play", "result") else None
        views = [
            SeatView(
                seat,
                score=scores[seat] if standings else None,
                place=places.get(seat),
                done=seat in done if playing else seat not in state.awaited,
                won=seat in state.winners,
                active=seat in active,
                deals=seat == dealer,
                out=seat in out,
            )
            for seat in shown
        ]
        return tuple(views)

    @once_a_state
    def _shown_places(self, state: S, standings: bool, teacher: bool) -> dict[int, int]:
        """The teacher sees every place. Children see the top few, and never a bottom one."""
        outcome = self.outcome(state)
        if outcome is None or not standings:
            return {}
        lowest = state.seats if teacher else min(PODIUM, state.seats // 2)
        if not teacher:
            # When most tie for last, that place is a small number but still the bottom.
            lowest = min(lowest, max(2, *(each or 0 for each in outcome.places)) - 1)
        return {
            seat: place for seat, place in enumerate(outcome.places) if place and place <= lowest
        }

    def _status(self, state: S, viewer: Viewer, seated: bool) -> Message:
        if state.phase == "over":
            places = self._shown_places(state, viewer.standings, viewer.role == "teacher")
            first = tuple(seat for seat, place in places.items() if place == 1)
            return Message("status.champion", seats=first) if first else Message("status.over")
        if state.phase == "ready":
            return self.ready_status(state, viewer)
        if viewer.seat is not None and not seated:
            last = self.rounds(state) == state.round
            return Message("status.next-game" if last else "status.next-round")
        if state.phase == "result":
            return self.result_status(state, viewer)
        return self.status(state, viewer)

    def _actions(self, state: S, seat: int | None, in_round: bool) -> tuple[Action, ...]:
        if seat in state.awaited:
            return (Button("ready"),)
        actions = self.actions(state, seat) if seat is not None and in_round else ()
        hints = state.rules.hints and state.phase == "play"
        asks = hints and any(not isinstance(each, Button | Call) for each in actions)
        return (*actions, HINT) if asks else actions

    def _offers(self, state: S) -> tuple[Offer, ...]:
        if state.phase == "over":
            return ()
        does: str | None = ""
        if state.phase == "play":
            does = "end-round" if self.continuous and state.round == 0 else self.next_does(state)
        return (
            *([] if does is None else [Offer("next", state.beat, does=does)]),
            Offer("extend-round"),
            *([Offer("extend-match")] if state.limit is not None else []),
            *(Offer("void", saved.cue, saved.round) for saved in state.checkpoints if saved.round),
            Offer("end"),
        )

    def suggest(self, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        for action in view.actions:
            if not isinstance(action, Button) or action.name == "challenge":
                yield from self.moves(action, view, rules, dice)
            elif action.name == "swap":
                yield Press(view.cue, "swap", dice.pick(view.cards("hand")).id)
            elif action != HINT:
                yield Press(view.cue, action.name, action.card)
