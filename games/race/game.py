"""What each viewer sees of a race game, and the moves to be found from that."""

from abc import abstractmethod
from collections.abc import Iterator

from games.dice import Dice
from games.inputs import Move, Press, Sum
from games.numbers.rules import PRESETS
from games.numbers.solver import Solver
from games.numbers.sums import to_tokens
from games.race.answers import fewest_cards
from games.race.flow import RaceFlow
from games.race.state import B, Effort, R, Race, State
from games.views import (
    Action,
    BuildSum,
    Button,
    Message,
    Offer,
    Route,
    SeatView,
    Timer,
    View,
    Viewer,
    Zone,
)

PODIUM = 3


class RaceGame(RaceFlow[B, R]):
    presets = PRESETS

    @abstractmethod
    def seat_views(self, state: State[B, R], viewer: Viewer) -> tuple[SeatView, ...]: ...

    @abstractmethod
    def result_status(self, state: State[B, R], race: Race, viewer: Viewer) -> Message: ...

    @abstractmethod
    def shown_answers(self, state: State[B, R], race: Race, viewer: Viewer) -> tuple[str, ...]: ...

    def ready_status(self, state: State[B, R], viewer: Viewer) -> Message:
        return Message(f"status.{state.reason}")

    def table_zones(self, state: State[B, R]) -> tuple[Zone, ...]:
        return ()

    def route(self, state: State[B, R], seat: int) -> Route | None:
        return None

    def rounds(self, rules: R) -> int | None:
        return None

    def view(self, state: State[B, R], viewer: Viewer) -> View:
        race, seat = state.race, viewer.seat
        effort = None
        if race and seat is not None and seat < len(race.efforts):
            effort = race.efforts[seat]
        actions = self._actions(state, seat, effort)
        zones = self.table_zones(state)
        if effort and (state.phase == "play" or any(isinstance(a, BuildSum) for a in actions)):
            zones += (Zone("hand", effort.hand),)
        return View(
            phase=state.phase,
            cue=state.cue,
            round=state.round,
            rounds=self.rounds(state.rules),
            status=self._status(state, viewer, effort),
            note=effort.note if effort else None,
            timer=None if state.phase == "over" else Timer(state.since, state.until),
            limit=state.limit,
            target=race.target if race else None,
            zones=zones,
            actions=actions,
            offers=self._offers(state) if viewer.role == "teacher" else (),
            seats=self.seat_views(state, viewer),
            route=self.route(state, seat) if seat is not None and state.phase != "play" else None,
            answers=(
                self.shown_answers(state, race, viewer) if race and state.phase == "result" else ()
            ),
            dots=state.rules.dots,
        )

    def seat_view(self, state: State[B, R], viewer: Viewer, seat: int, score: int) -> SeatView:
        race = state.race
        if state.phase == "play":
            done = race is not None and seat < len(race.efforts) and race.efforts[seat].done
        else:
            done = seat not in state.awaited
        return SeatView(
            seat,
            score=score if viewer.standings or seat == viewer.seat else None,
            place=self._shown_places(state, viewer).get(seat),
            done=done,
            won=race is not None and seat in race.winners,
        )

    def _shown_places(self, state: State[B, R], viewer: Viewer) -> dict[int, int]:
        """The teacher sees every place. Children see the top few, and never a bottom one."""
        outcome = self.outcome(state)
        if outcome is None or not viewer.standings:
            return {}
        lowest = state.seats if viewer.role == "teacher" else min(PODIUM, state.seats // 2)
        return {
            seat: place for seat, place in enumerate(outcome.places) if place and place <= lowest
        }

    def _status(self, state: State[B, R], viewer: Viewer, effort: Effort | None) -> Message:
        if state.phase == "over":
            places = self._shown_places(state, viewer)
            first = tuple(seat for seat, place in places.items() if place == 1)
            return Message("status.champion", seats=first) if first else Message("status.over")
        if state.race is None:
            return self.ready_status(state, viewer)
        if viewer.seat is not None and effort is None:
            return Message("status.next-round")
        if state.phase == "result":
            return self.result_status(state, state.race, viewer)
        if effort and effort.done:
            return Message("status.waiting" if effort.claim else "status.passed")
        if effort and effort.claim:
            return Message("status.try-longer", {"count": len(effort.claim.cards)})
        key = "status.make-longest" if state.rules.longest_wins else "status.make"
        return Message(key, {"count": state.rules.fewest_cards})

    def _actions(
        self, state: State[B, R], seat: int | None, effort: Effort | None
    ) -> tuple[Action, ...]:
        if seat in state.awaited:
            return (Button("ready"),)
        if effort is None or state.race is None or (effort.done and effort.claim):
            return ()
        rules = state.rules
        build = BuildSum(
            rules.operations, fewest_cards(rules, effort), rules.longest_wins, effort.locked_until
        )
        if state.phase == "play":
            # After a pass the cards stay live: it may have been a slip of the finger.
            return (build,) if effort.done else (build, Button("done" if effort.claim else "pass"))
        cut_short = state.race.closing is not None and not effort.done
        return (build,) if cut_short else ()

    def _offers(self, state: State[B, R]) -> tuple[Offer, ...]:
        if state.phase == "over":
            return ()
        return (
            Offer("next", self.phase_id(state)),
            Offer("extend-round"),
            *([Offer("extend-match")] if state.limit is not None else []),
            *(Offer("void", saved.cue, saved.round) for saved in state.checkpoints if saved.round),
            Offer("end"),
        )

    def suggest(self, view: View, dice: Dice) -> Iterator[Move]:
        hand = view.cards("hand")
        for action in view.actions:
            if isinstance(action, Button):
                yield Press(view.cue, action.name)
            elif view.target:
                solver = Solver((c.value for c in hand), view.target.value, action.operations)
                for tree in solver.answers(action.fewest, longest_first=action.longest_wins):
                    yield Sum(view.cue, to_tokens(tree, hand))
