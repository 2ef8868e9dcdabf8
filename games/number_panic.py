"""Panic OY!: every card is face up. Race to take the most facts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from games.dice import Dice
from games.flow.attempts import attempted, check_unlocked, start_afresh
from games.flow.game import TableGame, step
from games.flow.state import State, padded, put
from games.game import Refused, Seating, Step
from games.inputs import Pick, Play, Press, Sum
from games.numbers.deck import Cards, Places, cards_in, emptied, faces, numbered
from games.numbers.facts import fact_of, may_hold_fact
from games.numbers.judges import Verdict, judge, judge_card
from games.numbers.rules import FACT_SIZE, ValueRules, presets_for
from games.numbers.sums import signs_in, write
from games.options import Variation, Whole, gettext_noop
from games.views import Action, BuildSum, Button, Message, PickCards, Picture, Viewer, Zone


@dataclass(frozen=True, kw_only=True)
class PanicRules(ValueRules):
    fact_cards: Annotated[int, FACT_SIZE] = 3
    wait_seconds: Annotated[
        int, Whole(gettext_noop("Seconds without a fact before it ends"), 15, 300)
    ] = 60

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


@dataclass(frozen=True)
class Table:
    pool: Places
    win_piles: tuple[tuple[Cards, ...], ...]
    done: frozenset[int] = frozenset()
    ended_by: str | None = None

    @property
    def cards(self) -> Cards:
        return cards_in(self.pool)


PanicState = State[Table, PanicRules]


class NumberPanic(TableGame[PanicState, PanicRules]):
    slug = "number-panic"
    name = "Panic OY!"
    summary = gettext_noop("The whole deck is face up. Grab three cards that make a fact.")
    picture = "😱"
    grades = "123456"
    skill = "facts"
    pace = "fast"
    rules = PanicRules
    presets = presets_for(PanicRules)
    continuous = True
    variations = (
        Variation(gettext_noop("Three cards"), {"fact_cards": 3}),
        Variation(gettext_noop("Four cards"), {"fact_cards": 4}),
        Variation(gettext_noop("Five cards"), {"fact_cards": 5}),
    )

    def set_up(self, rules: PanicRules, seating: Seating, dice: Dice) -> Table:
        return Table(numbered(dice.shuffled(faces(rules))), ((),) * seating.count)

    def seat_latecomers(self, state: PanicState) -> Table:
        return replace(state.board, win_piles=padded(state.board.win_piles, state.seats, ()))

    def take_back(self, board: Table, dice: Dice) -> Table:
        return replace(board, pool=tuple(dice.shuffled(board.pool)))

    def begin(self, state: PanicState, at: int, dice: Dice) -> PanicState:
        return state.reveal(at, state.stretched(state.rules.wait_seconds * 1000))

    def move(self, state: PanicState, play: Play) -> Step[PanicState]:
        table, seat, move = state.board, play.seat, play.move
        asked, *buttons = self.actions(state, seat) or [None]
        if move == Press(state.cue, "done") and buttons:
            return self.hurry(state.on_board(done=table.done | {seat}), play.at)
        check_unlocked(state, play)
        if isinstance(move, Pick) and isinstance(asked, PickCards):
            verdict = _judge_pick(move, table.cards, asked)
        elif isinstance(move, Sum) and isinstance(asked, BuildSum):
            verdict = judge(move, table.cards, asked)
        else:
            raise Refused("refused.not-now")
        state, attempt = attempted(state, play, verdict)
        if not verdict.correct:
            return Step(state, (attempt,))

        state = start_afresh(state, play).on_board(
            pool=emptied(table.pool, verdict.cards),
            win_piles=put(table.win_piles, seat, (*table.win_piles[seat], verdict.cards)),
            done=table.done - {seat},
        )
        rules = state.rules
        if not may_hold_fact(state.board.cards, rules.fact_cards, rules.operations):
            return self.close(state.on_board(ended_by="no-facts"), play.at, (), attempt)
        return Step(state.wait(play.at, state.stretched(rules.wait_seconds * 1000)), (attempt,))

    def hurry(self, state: PanicState, at: int) -> Step[PanicState]:
        looking = set(range(len(state.board.win_piles))) - state.board.done - state.away
        return Step(state) if looking else self.expire(state, at)

    def expire(self, state: PanicState, at: int) -> Step[PanicState]:
        return self.close(state.on_board(ended_by="passed"), at)

    def natural_end(self, state: PanicState) -> str | None:
        return state.board.ended_by

    def rounds(self, state: PanicState) -> int:
        return 1

    def scores(self, state: PanicState) -> Sequence[int]:
        return [len(facts) for facts in state.board.win_piles]

    def done(self, state: PanicState) -> Collection[int]:
        return state.board.done

    def turn(self, state: PanicState, seat: int) -> int:
        return len(state.board.win_piles[seat])

    def zones(self, state: PanicState, seat: int | None) -> tuple[Zone, ...]:
        return (Zone("pool", state.board.pool),)

    def _size(self, state: PanicState, seat: int | None) -> int:
        return state.rules.fact_cards + (seat is not None and state.handicaps[seat].longer)

    def actions(self, state: PanicState, seat: int) -> tuple[Action, ...]:
        if state.phase != "play" or seat >= len(state.board.win_piles):
            return ()
        operations, size = state.rules.operations, self._size(state, seat)
        locked = state.conduct[seat].locked_until
        # Nearly any four or five cards make a fact somehow, so those must be shown as a sum.
        asked: Action = BuildSum(operations, size, size, ("pool",), "card", locked_until=locked)
        if size == 3:
            asked = PickCards(operations, size, locked_until=locked)
        return (asked,) if seat in state.board.done else (asked, Button("done"))

    def status(self, state: PanicState, viewer: Viewer) -> Message:
        if viewer.seat in state.board.done:
            return Message("status.done-looking")
        size, signs = self._size(state, viewer.seat), " ".join(state.rules.operations)
        return Message(
            "status.pick" if size == 3 else "status.show-fact", {"count": size, "signs": signs}
        )

    def result_status(self, state: PanicState, viewer: Viewer) -> Message:
        if state.round and state.board.ended_by == "no-facts":
            return Message("status.no-facts")
        return super().result_status(state, viewer)

    def how_to_play(self, rules: PanicRules) -> tuple[Picture, ...]:
        fact = "3 + 2 = 5" if rules.fact_cards == 3 else "1 + 2 + 2 = 5"
        return (
            step("how.spot-fact", fact),
            step("how.pick", "👆 3 2 5")
            if rules.fact_cards == 3
            else step("how.show-fact", f"👆 {fact}"),
            step("how.most-facts", "⭐ ⭐ ⭐ → 🏆"),
        )


def _judge_pick(move: Pick, cards: Cards, asked: PickCards) -> Verdict:
    picked = tuple(card for card in cards if card.id in move.cards)
    if len(set(move.cards)) != asked.count or len(move.cards) != asked.count:
        raise Refused("refused.not-a-sum")
    if len(picked) < asked.count:
        raise Refused("refused.card-gone")
    if fact := fact_of(picked, asked.operations):
        answer, signs = write(fact.tree), signs_in(fact.tree)
        return Verdict("right", answer, fact.result, str(fact.result), signs, picked)
    *others, largest = sorted(picked, key=lambda card: abs(card.value))
    return judge_card(largest, others, asked.operations)
