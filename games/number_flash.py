"""Flash OY!: cards are dealt face up. Call OY! when you see a fact, show it, and win its cards."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from games.dice import Dice
from games.flow.attempts import attempt_of, check_unlocked, locked_out, told
from games.flow.game import TableGame, step
from games.flow.state import State, padded, put
from games.flow.timing import credited
from games.game import Refused, Seating, Step
from games.inputs import Move, Play, Press, Sum
from games.numbers.deck import Cards, Places, cards_in, emptied, faces, numbered
from games.numbers.facts import may_hold_fact
from games.numbers.judges import judge
from games.numbers.moves import facts_among
from games.numbers.rules import CARD_SECONDS, FACT_SIZE, ValueRules, presets_for
from games.options import Choice, Switch, Variation, Whole, gettext_noop
from games.views import (
    Action,
    BuildSum,
    Button,
    Call,
    Message,
    Picture,
    Timer,
    View,
    Viewer,
    Zone,
)

PLACES = 12
MOST_IN_A_FACT = 6
QUICK_CARD_MS = 1200
"""While the table is too bare for a fact, whoever sets the pace."""
PATIENCE_MS = 45_000
DEALER_MS = 15_000
LAST_LOOK_MS = 20_000
MOST_FALSE_CALLS = 3
"""Each call stops the dealing, so after this many the game moves on at once."""
PACE = Choice(
    gettext_noop("Cards are dealt by"),
    {
        "timer": gettext_noop("A timer"),
        "patient": gettext_noop("A timer that waits for each fact"),
        "dealer": gettext_noop("The seat with fewest cards"),
        "teacher": gettext_noop("The teacher"),
    },
)


@dataclass(frozen=True, kw_only=True)
class FlashRules(ValueRules):
    dealt_by: Annotated[str, PACE] = "timer"
    card_seconds: Annotated[int, CARD_SECONDS] = 4
    fact_cards: Annotated[int, FACT_SIZE] = 3
    show_seconds: Annotated[int, Whole(gettext_noop("Seconds to show a fact"), 5, 60)] = 10
    sit_out: Annotated[bool, Switch(gettext_noop("A false call sits out the next fact"))] = True

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


@dataclass(frozen=True)
class Table:
    stock: Cards
    win_piles: tuple[Cards, ...]
    dealer: int
    pool: Places = (None,) * PLACES
    spent: Cards = ()
    calls: tuple[tuple[int, int], ...] = ()
    """Each call's time and seat."""
    showing: int | None = None
    sitting_out: frozenset[int] = frozenset()
    false_calls: int = 0
    """Since the latest card."""
    given_up: bool = False

    @property
    def cards(self) -> Cards:
        return cards_in(self.pool)


FlashState = State[Table, FlashRules]


class NumberFlash(TableGame[FlashState, FlashRules]):
    slug = "number-flash"
    name = "Flash OY!"
    summary = gettext_noop("Cards appear one by one. Call OY! when you see a fact among them.")
    picture = "📸"
    grades = "K123456"
    skill = "facts"
    pace = "lively"
    rules = FlashRules
    presets = {
        grade: preset | {"show_seconds": 20 if grade in "K1" else 12}
        for grade, preset in presets_for(FlashRules).items()
    }
    continuous = True
    variations = (
        Variation(gettext_noop("A timer deals"), {"dealt_by": "timer"}),
        Variation(gettext_noop("Wait for each fact"), {"dealt_by": "patient"}),
        Variation(gettext_noop("A child deals"), {"dealt_by": "dealer"}),
        Variation(gettext_noop("I deal"), {"dealt_by": "teacher"}),
    )

    def set_up(self, rules: FlashRules, seating: Seating, dice: Dice) -> Table:
        deck = numbered(dice.shuffled(faces(rules)))
        return Table(deck, ((),) * seating.count, dice.below(seating.count))

    def seat_latecomers(self, state: FlashState) -> Table:
        return replace(state.board, win_piles=padded(state.board.win_piles, state.seats, ()))

    def begin(self, state: FlashState, at: int, dice: Dice) -> FlashState:
        table = state.board
        dealer = min(
            range(len(table.win_piles)),
            key=lambda seat: (seat in state.away, len(table.win_piles[seat]), seat != table.dealer),
        )
        return self._look(state.on_board(dealer=dealer), at)

    def _look(self, state: FlashState, at: int) -> FlashState:
        state = state.on_board(showing=None, calls=())
        return state.reveal(at, self._card_ms(state))

    def _card_ms(self, state: FlashState) -> int:
        table, rules = state.board, state.rules
        if not table.stock:
            return state.stretched(LAST_LOOK_MS)
        if len(table.cards) < rules.fact_cards:
            return QUICK_CARD_MS
        if rules.dealt_by == "patient":
            waits = may_hold_fact(table.cards, rules.fact_cards, rules.operations)
            return PATIENCE_MS if waits else 2 * QUICK_CARD_MS
        if rules.dealt_by == "timer" or (rules.dealt_by == "dealer" and table.dealer in state.away):
            return state.stretched(rules.card_seconds * 1000)
        return DEALER_MS if rules.dealt_by == "dealer" else PATIENCE_MS

    def _may_hold_fact(self, state: FlashState) -> bool:
        cards, rules = state.board.cards, state.rules
        sizes = range(rules.fact_cards, min(len(cards), MOST_IN_A_FACT) + 1)
        return any(may_hold_fact(cards, size, rules.operations) for size in sizes)

    def _deal(self, state: FlashState, at: int) -> FlashState:
        """Into the first empty place. On a full table, the card that has lain longest makes way."""
        table = state.board
        oldest = None if None in table.pool else min(table.cards, key=lambda card: card.id)
        state = state.on_board(
            pool=put(table.pool, table.pool.index(oldest), table.stock[0]),
            stock=table.stock[1:],
            false_calls=0,
            spent=(*table.spent, oldest) if oldest else table.spent,
        )
        return state.wait(at, self._card_ms(state))

    def move(self, state: FlashState, play: Play) -> Step[FlashState]:
        table, seat, move = state.board, play.seat, play.move
        offered = {type(action): action for action in self.actions(state, seat)}
        if move == Press(state.cue, "deal") and Button in offered:
            return Step(self._deal(state, play.at))
        if move == Press(state.cue, "oy") and Call in offered:
            check_unlocked(state, play)
            # Every seat has had the cards since the latest was dealt.
            ms = max(0, credited(play, state.revealed) - (state.since - state.revealed))
            state = state.on_board(calls=(*table.calls, (state.raced(seat, ms), seat)))
            return Step(state.after_call(seat, play.at, first=not table.calls))
        build = offered.get(BuildSum)
        if not (isinstance(move, Sum) and isinstance(build, BuildSum)):
            raise Refused("refused.not-now")
        verdict = judge(move, table.cards, build)
        attempt = attempt_of(state, play, verdict)
        note = told(f"note.{verdict.reason}", attempt)
        if not verdict.correct:
            return Step(self._missed(state, seat, play.at, note), (attempt,))
        state = state.for_seat(seat, note=note).on_board(
            pool=emptied(table.pool, verdict.cards),
            win_piles=put(table.win_piles, seat, table.win_piles[seat] + verdict.cards),
            sitting_out=frozenset(),
            showing=None,
        )
        scored = replace(state, news=told("news.made", attempt, seat))
        return self.close(scored, play.at, (seat,), attempt)

    def _missed(self, state: FlashState, seat: int, at: int, note: Message) -> FlashState:
        table = state.board
        sitting_out = table.sitting_out | {seat} if state.rules.sit_out else frozenset()
        if sitting_out | state.away >= set(range(len(table.win_piles))):
            sitting_out = frozenset()
        state = state.on_board(sitting_out=sitting_out, false_calls=table.false_calls + 1)
        looking = self._look(state, at)
        if state.board.false_calls >= MOST_FALSE_CALLS:
            looking = looking.wait(at, 0)
        return locked_out(looking, seat, at, note)

    def expire(self, state: FlashState, at: int) -> Step[FlashState]:
        table = state.board
        if table.showing is not None:
            return Step(self._missed(state, table.showing, at, Message("note.not-shown")))
        if table.calls:
            _, seat = min(table.calls)
            ms = state.rules.show_seconds * 10 * state.handicaps[seat].time
            return Step(state.on_board(showing=seat, calls=()).reveal(at, ms))
        if table.stock:
            return Step(self._deal(state, at))
        return self.close(state.on_board(given_up=True), at)

    def natural_end(self, state: FlashState) -> str | None:
        table = state.board
        over = not table.stock and (table.given_up or not self._may_hold_fact(state))
        return "stock" if over else None

    def scores(self, state: FlashState) -> Sequence[int]:
        return [len(pile) for pile in state.board.win_piles]

    def next_does(self, state: FlashState) -> str | None:
        table = state.board
        return "deal" if table.stock and table.showing is None and not table.calls else None

    def active(self, state: FlashState) -> Collection[int]:
        return () if state.board.showing is None else (state.board.showing,)

    def dealer(self, state: FlashState) -> int | None:
        return state.board.dealer if state.rules.dealt_by == "dealer" else None

    def zones(self, state: FlashState, seat: int | None) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)), Zone("pool", state.board.pool))

    def actions(self, state: FlashState, seat: int) -> tuple[Action, ...]:
        table, rules = state.board, state.rules
        size = rules.fact_cards + state.handicaps[seat].longer
        if (
            state.phase != "play"
            or table.showing not in (None, seat)
            or seat >= len(table.win_piles)
        ):
            return ()
        if table.showing == seat:
            return (BuildSum(rules.operations, size, MOST_IN_A_FACT, ("pool",), "card"),)
        actions: list[Action] = []
        if seat not in table.sitting_out and all(seat != caller for _, caller in table.calls):
            locked = state.conduct[seat].locked_until
            actions.append(Call("fact", size, rules.operations, locked_until=locked))
        if rules.dealt_by == "dealer" and seat == table.dealer and self.next_does(state):
            actions.append(Button("deal"))
        return tuple(actions)

    def status(self, state: FlashState, viewer: Viewer) -> Message:
        table, seat = state.board, viewer.seat
        size = state.rules.fact_cards + (seat is not None and state.handicaps[seat].longer)
        if table.showing is not None:
            key = "status.show-fact" if seat == table.showing else "status.showing"
            return Message(key, {"count": size}, (table.showing,))
        key = "status.sitting-out" if seat in table.sitting_out else "status.call-fact"
        return Message(key, {"count": size})

    def timer(self, state: FlashState, viewer: Viewer) -> Timer | None:
        """A wait for the next card has none, since its length could say that a fact is there."""
        table = state.board
        if table.showing is None:
            return None if table.stock else Timer(state.since, state.until)
        watching = viewer.role == "teacher" or viewer.seat == table.showing
        return Timer(state.since, state.until) if watching else None

    def suggest(self, view: View, dice: Dice) -> Iterator[Move]:
        for call in (each for each in view.actions if isinstance(each, Call)):
            if any(facts_among(view.cards("pool"), call.size, call.operations, dice)):
                yield Press(view.cue, "oy")
        yield from super().suggest(view, dice)

    def how_to_play(self, rules: FlashRules) -> tuple[Picture, ...]:
        return (
            step("how.spot-fact", "👀 3 1 5 2"),
            step("how.call-first", "⚡ OY!"),
            step("how.show-fact", "3 + 2 = 5" if rules.fact_cards == 3 else "1 + 2 + 2 = 5"),
        )
