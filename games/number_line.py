"""Line OY!: lay cards on the line to make a fact, and score the numbers in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from games.dice import Dice
from games.flow.game import step
from games.flow.state import State, put
from games.game import Refused, Seating, Step
from games.inputs import Handicap, Play, Press, Sum
from games.numbers.deck import Cards, faces, numbered, refill
from games.numbers.judges import Verdict
from games.numbers.moves import side_by_side
from games.numbers.rules import FACT_SIZE, HAND, TURN_SECONDS, NumberRules, presets_for
from games.options import Choice, Switch, Variation, Whole, gettext_noop
from games.turns import TurnGame, Turns
from games.views import BuildSum, Message, Picture, Zone

SMALLEST_STOCK = 20
SCORING = Choice(
    gettext_noop("A fact scores"),
    {"numbers": gettext_noop("The numbers on its cards"), "facts": gettext_noop("One point")},
)


@dataclass(frozen=True, kw_only=True)
class LineRules(NumberRules):
    hand: Annotated[int, HAND] = 6
    line: Annotated[int, Whole(gettext_noop("Cards in the line"), 5, 9)] = 5
    fact_cards: Annotated[int, FACT_SIZE] = 3
    adjacent: Annotated[bool, Switch(gettext_noop("The places must be side by side"))] = False
    scoring: Annotated[str, SCORING] = "numbers"
    turn_seconds: Annotated[int, TURN_SECONDS] = 60

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


@dataclass(frozen=True, kw_only=True)
class Table(Turns):
    line: Cards
    hands: tuple[Cards, ...] = ()
    points: tuple[int, ...] = ()
    spent: Cards = ()
    """Covered on the line, or discarded."""


LineState = State[Table, LineRules]


class NumberLine(TurnGame[Table, LineRules]):
    slug = "number-line"
    name = "Line OY!"
    summary = gettext_noop("Take turns to make a fact from your cards and the line's.")
    picture = "📏"
    grades = "K123"
    skill = "facts"
    min_seats = 1
    rules = LineRules
    presets = presets_for(LineRules)
    giving_up = "swap"
    variations = (
        Variation(
            gettext_noop("Score the numbers"),
            {"scoring": "numbers", "hand": 6, "line": 5, "fact_cards": 3},
        ),
        Variation(
            gettext_noop("Most facts"), {"scoring": "facts", "hand": 6, "line": 5, "fact_cards": 3}
        ),
        Variation(
            gettext_noop("Four cards or more"),
            {"scoring": "numbers", "hand": 8, "line": 7, "fact_cards": 4},
        ),
    )

    def set_up(self, rules: LineRules, seating: Seating, dice: Dice) -> Table:
        handicaps = [seating.handicap(seat) for seat in range(seating.count)]
        needed = sum(rules.hand + each.cards for each in handicaps) + rules.line + SMALLEST_STOCK
        deck = numbered(dice.shuffled(faces(rules, needed)))
        first = dice.below(seating.count)
        table = Table(line=deck[: rules.line], stock=deck[rules.line :], first=first)
        return _deal_in(table, rules, handicaps)

    def seat_latecomers(self, state: LineState) -> Table:
        return _deal_in(state.board, state.rules, state.handicaps)

    def turn_ms(self, rules: LineRules) -> int:
        return rules.turn_seconds * 1000

    def build(self, state: LineState) -> BuildSum:
        rules = state.rules
        fewest = min(rules.line, rules.fact_cards + state.handicaps[state.board.turn].longer)
        return BuildSum(
            rules.operations,
            fewest,
            most=3 if fewest == 3 else rules.line,
            zones=("hand", "line"),
            equals="card",
            wild="any",
            adjacent=rules.adjacent,
        )

    def cards(self, state: LineState) -> Cards:
        return state.board.hands[state.board.turn] + state.board.line

    def check_move(self, state: LineState, move: Sum) -> None:
        line = [card.id for card in state.board.line]
        kept = [card for card in move.cards if card in line]
        if not 0 < len(kept) < len(move.cards):
            raise Refused("refused.hand-and-line")
        places = {*kept, *move.cover}
        if not (
            places <= set(line) and len(places) == len(kept) + len(move.cover) == len(move.cards)
        ):
            raise Refused("refused.not-a-sum")
        if state.rules.adjacent and not side_by_side(line, list(places)):
            raise Refused("refused.side-by-side")

    def score(self, state: LineState, move: Sum, verdict: Verdict) -> Table:
        table, seat = state.board, state.board.turn
        laid = tuple(card for card in verdict.cards if card not in table.line)
        on = dict(zip(move.cover, laid, strict=True))
        hand, stock = refill(table.hands[seat], laid, table.stock)
        numbers = sum(abs(card.value) for card in verdict.cards if not card.oy)
        points = table.points[seat] + (numbers if state.rules.scoring == "numbers" else 1)
        return replace(
            table,
            line=tuple(on.get(card.id, card) for card in table.line),
            spent=(*table.spent, *(card for card in table.line if card.id in on)),
            hands=put(table.hands, seat, hand),
            points=put(table.points, seat, points),
            stock=stock,
        )

    def give_up(self, state: LineState, play: Play | None) -> Step[LineState]:
        """Swaps the chosen card or, when time runs out, the one held longest."""
        table, seat = state.board, state.board.turn
        held = table.hands[seat]
        chosen = (
            play.move.card if play and isinstance(play.move, Press) else min(c.id for c in held)
        )
        discard = tuple(card for card in held if card.id == chosen)
        if not discard:
            raise Refused("refused.card-gone")
        hand, stock = refill(held, discard, table.stock)
        hands = put(table.hands, seat, hand)
        return Step(state.on_board(hands=hands, stock=stock, spent=table.spent + discard))

    def natural_end(self, state: LineState) -> str | None:
        return None if state.board.stock else "stock"

    def scores(self, state: LineState) -> Sequence[int]:
        return state.board.points

    def zones(self, state: LineState, seat: int | None) -> tuple[Zone, ...]:
        table = state.board
        hand = () if seat is None else (Zone("hand", table.hands[seat]),)
        return (Zone("stock", face_down=len(table.stock)), Zone("line", table.line), *hand)

    def prompt(self, build: BuildSum) -> Message:
        key = "status.line-adjacent" if build.adjacent else "status.line"
        return Message(key, {"count": build.fewest})

    def how_to_play(self, rules: LineRules) -> tuple[Picture, ...]:
        sum_of = "2 + [3] = [5]" if rules.fact_cards == 3 else "1 + 1 + [3] = [5]"
        return (
            step("how.line-fact", sum_of),
            step("how.line-cover", "2 → [4]"),
            step("how.line-swap", "🤔 1 ⇄ #"),
        )


def _deal_in(table: Table, rules: LineRules, handicaps: Sequence[Handicap]) -> Table:
    for handicap in handicaps[len(table.hands) :]:
        size = rules.hand + handicap.cards
        if len(table.stock) <= size:
            break
        hands = (*table.hands, table.stock[:size])
        table = replace(table, stock=table.stock[size:], hands=hands, points=(*table.points, 0))
    return table
