"""High 5 OY!: use all your cards to get nearer to the target than the dealer does.

Everyone gets two cards and may take three more, called hits. Each seat must use all its cards in a
sum that comes as near to the target as it can. The dealer then shows its hand and does the same,
and every hand is turned up.

Rulings:
- The other seats play at the same time. Each types what its sum makes, and that total is what the
  reports judge. A seat with no total when time is up cannot win.
- Each seat that is nearer than the dealer scores 1, and the dealer scores 1 if none is. The dealer
  wins ties, except with only two seats, when a tie is a draw.
- A "natural" hits the target with two cards, one an OY! card. It beats even an exact dealer, and
  deals next. Of several naturals, the first after the dealer deals.
- There are `rounds_each` rounds for each seat, each from a fresh shuffle.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from games.cards import IDS_PER_ROUND, Cards, deal
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempted, check_unlocked
from games.flow.state import TIME_LIMIT, TURN_SECONDS, State, padded, put
from games.game import Refused, Seating, Step
from games.inputs import Move, Play, Press, Sum
from games.numbers.closest import closest, closest_with_fact
from games.numbers.deck import turn_target
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame
from games.numbers.facts import Fact
from games.numbers.groups import namings
from games.numbers.judges import judge
from games.numbers.moves import as_move
from games.numbers.near_deal import deal_near
from games.numbers.practice import practising
from games.numbers.rules import TargetRules, as_printed, presets_for
from games.numbers.skills import FACTS
from games.numbers.sums import Number, distance, value_of
from games.options import Variation, Whole, gettext_noop
from games.views import Action, BuildSum, Button, Message, Picture, Target, View, Viewer, Zone

HITS = 3
SMALLEST_DECK = 60
"""Enough for five seats to take every hit, with handicaps."""
NEAR_ENOUGH = 1
"""A bot that is further from the target than this takes a hit."""


@dataclass(frozen=True, kw_only=True)
class HighFiveRules(TargetRules):
    time_limit: Annotated[int, TIME_LIMIT] = 20
    rounds_each: Annotated[int, Whole(gettext_noop("Rounds for each side"), 1, 6)] = 3
    turn_seconds: Annotated[int, TURN_SECONDS] = 45

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        """Every skill but number bonds: a seat uses all its cards, so it has no pair to find."""
        return tuple(key for key in FACTS if not key.startswith("bonds-"))


@dataclass(frozen=True)
class Hand:
    cards: Cards
    answer: str = ""
    total: Number | None = None


@dataclass(frozen=True)
class Table:
    dealer: int
    points: tuple[int, ...]
    rounds: int
    stock: Cards = ()
    hands: tuple[Hand, ...] = ()
    target: Target | None = None
    passed_over: Cards = ()
    dealers_turn: bool = False
    next_dealer: int | None = None
    played: int = 0


FiveState = State[Table, HighFiveRules]


class HighFive(FactDeckGame[HighFiveRules]):
    slug = "high-five"
    name = "High 5 OY!"
    summary = gettext_noop("Take up to three more cards, and get closer than the dealer.")
    picture = "🎯"
    grades = "123456"
    skill = "targets"
    pace = "calm"
    rules = HighFiveRules
    presets = presets_for(HighFiveRules)
    result_ms = 7000
    variations = (
        Variation(gettext_noop("The grade’s target"), {}),
        Variation(gettext_noop("Added target"), {"target": "sum"}),
        Variation(gettext_noop("Multiplied target"), {"target": "product", "operations": "+-*/^r"}),
        Variation(gettext_noop("Fraction target"), {"target": "fraction", "operations": "+-*/"}),
        as_printed(HighFiveRules),
    )

    def set_up(self, rules: HighFiveRules, seating: Seating, dice: Dice) -> Table:
        seats = seating.count
        return Table(dice.below(seats), (0,) * seats, rules.rounds_each * seats)

    def seat_latecomers(self, state: FiveState) -> Table:
        return replace(state.board, points=padded(state.board.points, state.seats, 0))

    def take_back(self, board: Table, dice: Dice) -> Table:
        return board

    def begin(self, state: FiveState, at: int, dice: Dice) -> FiveState:
        was, first_id = state.board, (state.cue + 1) * IDS_PER_ROUND
        if state.rules.practised:
            deck = deal_near(state.rules.deck_facts, len(was.points), first_id, dice)
        else:
            deck = self.shuffled_deck(state.rules, dice, SMALLEST_DECK, first_id)
        hands, stock = deal(deck, [2] * len(was.points))
        turn = turn_target(state.rules, stock)
        assert turn is not None, "most of a deck is left"
        target, turned, stock = turn
        table = Table(
            dealer=was.dealer if was.next_dealer is None else was.next_dealer,
            points=was.points,
            rounds=was.rounds,
            played=was.played,
            stock=stock,
            hands=tuple(map(Hand, hands)),
            target=target,
            passed_over=turned[: -len(target.cards)],
        )
        return self._ask(replace(state, board=table), at)

    def _ask(self, state: FiveState, at: int) -> FiveState:
        ms = state.stretched(state.rules.turn_seconds * 1000)
        return state.reveal(at, ms if set(self._waiting(state)) - state.away else 1500)

    def _waiting(self, state: FiveState) -> list[int]:
        table = state.board
        return [
            seat
            for seat, hand in enumerate(table.hands)
            if hand.total is None and (seat == table.dealer) == table.dealers_turn
        ]

    def move(self, state: FiveState, play: Play) -> Step[FiveState]:
        table, seat, move = state.board, play.seat, play.move
        actions = self.actions(state, seat)
        if isinstance(move, Press) and Button(move.button) in actions:
            hand = Hand(table.hands[seat].cards + table.stock[:1])
            return Step(state.on_board(hands=put(table.hands, seat, hand), stock=table.stock[1:]))
        if not (isinstance(move, Sum) and actions and isinstance(actions[0], BuildSum)):
            raise Refused("refused.not-now")
        check_unlocked(state, play)
        cards = table.hands[seat].cards
        verdict = judge(move, cards, actions[0])
        state, attempt = attempted(state, play, verdict)
        if not verdict.correct:
            return Step(state, (attempt,))
        hands = put(table.hands, seat, Hand(cards, verdict.answer, verdict.value))
        hurried = self.hurry(state.on_board(hands=hands), play.at)
        return Step(hurried.state, (attempt, *hurried.events))

    def hurry(self, state: FiveState, at: int) -> Step[FiveState]:
        return Step(state) if set(self._waiting(state)) - state.away else self.expire(state, at)

    def expire(self, state: FiveState, at: int) -> Step[FiveState]:
        table, seats = state.board, len(state.board.hands)
        if not table.dealers_turn:
            return Step(self._ask(state.on_board(dealers_turn=True), at))
        assert table.target is not None
        target = table.target.number
        off = {
            s: distance(h.total, target) for s, h in enumerate(table.hands) if h.total is not None
        }
        players = [(table.dealer + after) % seats for after in range(1, seats)]
        naturals = [s for s in players if off.get(s) == 0 and _is_natural(table.hands[s].cards)]
        dealers = off.pop(table.dealer, None)
        winners = tuple(
            s for s in sorted(off) if s in naturals or dealers is None or off[s] < dealers
        )
        draw = seats == 2 and list(off.values()) == [dealers]
        if not winners and dealers is not None and not draw:
            winners = (table.dealer,)
        scored = state.on_board(
            points=tuple(n + (seat in winners) for seat, n in enumerate(table.points)),
            next_dealer=(naturals or players)[0],
            played=table.played + 1,
        )
        news = Message("news.natural", seats=tuple(naturals[:1])) if naturals else None
        return self.close(replace(scored, news=news), at, winners)

    def natural_end(self, state: FiveState) -> str | None:
        return "rounds" if state.board.played >= state.board.rounds else None

    def rounds(self, state: FiveState) -> int:
        return state.board.rounds

    def scores(self, state: FiveState) -> Sequence[int]:
        return state.board.points

    def next_does(self, state: FiveState) -> str | None:
        return "end-round" if state.board.dealers_turn else "skip-turn"

    def active(self, state: FiveState) -> Collection[int]:
        return self._waiting(state)

    def dealer(self, state: FiveState) -> int:
        return state.board.dealer

    def done(self, state: FiveState) -> Collection[int]:
        return [seat for seat, hand in enumerate(state.board.hands) if hand.total is not None]

    def target(self, state: FiveState) -> Target | None:
        return state.board.target

    def zones(self, state: FiveState, seat: int | None) -> tuple[Zone, ...]:
        """The dealer's hand is shown for its turn, and everyone's at the end."""
        table = state.board
        if state.phase == "result":
            return tuple(_turned_up(table, each) for each in range(len(table.hands)))
        if table.dealers_turn and seat != table.dealer:
            return (Zone("shown", table.hands[table.dealer].cards, seat=table.dealer),)
        held = seat is not None and seat < len(table.hands)
        return (Zone("hand", table.hands[seat].cards),) if seat is not None and held else ()

    def answers(self, state: FiveState, viewer: Viewer) -> tuple[str, ...]:
        hands = state.board.hands if state.phase == "play" else ()
        own = (hand for seat, hand in enumerate(hands) if seat == viewer.seat and hand.answer)
        return tuple(f"{hand.answer} = {hand.total}" for hand in own)

    def actions(self, state: FiveState, seat: int) -> tuple[Action, ...]:
        if state.phase != "play" or seat not in self._waiting(state):
            return ()
        held, locked = len(state.board.hands[seat].cards), state.conduct[seat].locked_until
        build = BuildSum(state.rules.operations, held, held, equals="total", locked_until=locked)
        build = practising(build, state.rules.practised)
        return (build, Button("hit")) if held < 2 + HITS + state.handicaps[seat].cards else (build,)

    def status(self, state: FiveState, viewer: Viewer) -> Message:
        table = state.board
        if viewer.seat in self._waiting(state):
            return Message("status.get-close")
        if table.dealers_turn:
            return Message("status.dealers-turn")
        if viewer.seat == table.dealer:
            return Message("status.you-deal")
        return Message("status.beat-the-dealer" if viewer.seat is None else "status.waiting")

    def result_status(self, state: FiveState, viewer: Viewer) -> Message:
        if state.round and not state.winners:
            return Message("status.draw")
        return super().result_status(state, viewer)

    def suggest(self, view: View, rules: HighFiveRules, dice: Dice) -> Iterator[Move]:
        build = next((each for each in view.actions if isinstance(each, BuildSum)), None)
        if build is None or view.target is None:
            yield from super().suggest(view, rules, dice)
            return
        hand, target = next(namings(view.cards("hand"), build.wild)), view.target.number
        values = [card.value for card in hand]
        if build.skills:
            tree = closest_with_fact(values, target, build.skills)
        else:
            tree = closest(values, target, build.operations)
        if Button("hit") in view.actions and distance(value_of(tree), target) > NEAR_ENOUGH:
            yield Press(view.cue, "hit")
        yield as_move(view.cue, tree, hand, total=str(value_of(tree)))

    def how_to_play(self, rules: HighFiveRules) -> tuple[Picture, ...]:
        fact = example(rules) if rules.practised else Fact(1, "+", 3)
        return (
            Picture.of("how.get-close", f"{fact} → [{fact.value + 1}]"),
            Picture.of("how.hit", f"{fact.left} {fact.right} + #"),
            Picture.of("how.total", f"{fact} = 🔢"),
            Picture.of("how.beat-the-dealer", "🎯 → 🏁"),
        )


def _turned_up(table: Table, seat: int) -> Zone:
    hand = table.hands[seat]
    if hand.total is None or table.target is None:
        return Zone("shown", hand.cards, seat=seat)
    caption, off_by = f"{hand.answer} = {hand.total}", distance(hand.total, table.target.number)
    return Zone("shown", hand.cards, seat=seat, caption=caption, off_by=str(off_by))


def _is_natural(cards: Cards) -> bool:
    return len(cards) == 2 and any(card.oy for card in cards)
