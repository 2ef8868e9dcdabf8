"""Quad OY!: make the target from four new cards and the last seat's leftovers, and win them.

In turn, a seat gets a new target, four new cards and whatever the last seat left. It wins the
target and the cards that it makes it from. Most cards wins when the stock is gone.

Rulings:
- The cards are face up for everyone. Targets that nobody made go to the next seat that answers.
- A pass is recorded as a mistake only if two or three of the cards made the target, and the table
  is then shown that answer. Running out of time is never a mistake.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Annotated

from msgspec.structs import replace as changed

from games.cards import Cards, deal, numbered
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempt_of, told
from games.flow.state import State, padded, put
from games.game import Seating, Step
from games.inputs import Move, Play
from games.mechanics.turns import DEAL, BuildingGame, TurnRules, Turns
from games.numbers.deck import turn_target
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame
from games.numbers.moves import sums_for
from games.numbers.posing import pose
from games.numbers.practice import practising
from games.numbers.rules import FEWEST, TargetRules, as_printed, presets_for
from games.numbers.sums import signs_in, write
from games.options import Variation, gettext_noop
from games.verdicts import Verdict
from games.views import BuildSum, Message, Picture, Target, Zone

CARDS_A_SEAT = 15
"""The deck is repeated until it holds about three turns for each seat."""
PLAIN_ANSWER = 3
"""A pass is a mistake only if there was an answer of at most this many cards."""


@dataclass(frozen=True, kw_only=True)
class NumberQuadRules(TurnRules, TargetRules):
    deal: Annotated[int, DEAL] = 4
    fewest_cards: Annotated[int, FEWEST] = 2

    def check(self) -> None:
        super().check()
        self.check_adding(self.fewest_cards, self.largest_target)


@dataclass(frozen=True, kw_only=True)
class Table(Turns):
    win_piles: tuple[Cards, ...]
    pool: Cards = ()
    targets: Cards = ()
    """The new target's cards, and earlier targets that nobody made."""
    target: Target | None = None
    turn_cards: int = 0
    """In a skill's deck, the cards in one turn's group: its target and its deal. Otherwise 0."""


QuadState = State[Table, NumberQuadRules]


class NumberQuad(BuildingGame[Table, NumberQuadRules], FactDeckGame[NumberQuadRules]):
    slug = "number-quad"
    name = "Quad OY!"
    summary = gettext_noop("Make the target from four cards. What you leave goes to the next side.")
    picture = "🍀"
    grades = "K123456"
    skill = "targets"
    min_seats = 1
    rules = NumberQuadRules
    presets = presets_for(NumberQuadRules)
    variations = (
        Variation(gettext_noop("Take your time"), {}),
        Variation(gettext_noop("Twenty seconds a turn"), {"turn_seconds": 20}),
        as_printed(NumberQuadRules),
    )
    deck_facts = 18

    def shuffled_deck(
        self, rules: NumberQuadRules, dice: Dice, at_least: int = 0, first_id: int = 0
    ) -> Cards:
        """A skill's deck is shuffled by whole turns: a target, and the cards dealt for it."""
        if not rules.practised:
            return super().shuffled_deck(rules, dice, at_least, first_id)
        same, fewest = Dice(rules.deck_facts), min(rules.fewest_cards, rules.deal)
        turns = dice.shuffled(pose(fact, rules.deal, same, fewest) for fact in rules.deck_facts)
        return numbered(chain.from_iterable((target, *hand) for target, hand in turns), first_id)

    def take_back(self, board: Table, dice: Dice) -> Table:
        if not board.turn_cards:
            return replace(board, stock=tuple(dice.shuffled(board.stock)))
        size = board.turn_cards
        turns, rest = deal(board.stock, [size] * (len(board.stock) // size))
        return replace(board, stock=(*chain.from_iterable(dice.shuffled(turns)), *rest))

    def set_up(self, rules: NumberQuadRules, seating: Seating, dice: Dice) -> Table:
        deck = self.shuffled_deck(rules, dice, seating.count * CARDS_A_SEAT)
        return Table(
            stock=deck,
            first=dice.below(seating.count),
            win_piles=((),) * seating.count,
            turn_cards=1 + rules.deal if rules.practised else 0,
        )

    def seat_latecomers(self, state: QuadState) -> Table:
        return replace(state.board, win_piles=padded(state.board.win_piles, state.seats, ()))

    def start_turn(self, state: QuadState, dice: Dice) -> Table:
        table = state.board
        turn = turn_target(state.rules, table.stock)
        assert turn is not None, "the match ends when there is no target to turn"
        target, turned, stock = turn
        count = state.rules.deal + state.handicaps[table.turn].cards
        if table.turn_cards:
            # Extra cards come from the bottom, to leave the next turns whole.
            usual = state.rules.deal
            bottom = max(usual, len(stock) - (count - usual))
            stock = stock[:usual] + stock[bottom:] + stock[usual:bottom]
        return replace(
            table,
            target=target,
            targets=table.targets + turned,
            pool=table.pool + stock[:count],
            stock=stock[count:],
        )

    def target(self, state: QuadState) -> Target | None:
        return state.board.target

    def asked(self, state: QuadState) -> BuildSum:
        build = BuildSum(
            state.rules.operations,
            state.rules.fewest_cards + state.handicaps[state.board.turn].longer,
            zones=("pool",),
            longest_wins=True,
        )
        return practising(build, state.rules.practised)

    def cards(self, state: QuadState) -> Cards:
        return state.board.pool

    def score(self, state: QuadState, move: Move, verdict: Verdict) -> Table:
        table = state.board
        won = table.win_piles[table.turn] + table.targets + verdict.cards
        pool = tuple(card for card in table.pool if card not in verdict.cards)
        return replace(
            table, pool=pool, targets=(), win_piles=put(table.win_piles, table.turn, won)
        )

    def give_up(self, state: QuadState, play: Play | None) -> Step[QuadState]:
        target, build = state.board.target, self.asked(state)
        if play is None or target is None:
            return Step(state)
        values = [card.value for card in state.board.pool if not card.wild]
        plain = changed(build, most=PLAIN_ANSWER, longest_wins=False)
        tree = next(sums_for(values, target.number, plain), None)
        if tree is None:
            return Step(state)
        verdict = Verdict("missed", write(tree), None, str(target.number), signs_in(tree), ())
        attempt = attempt_of(state, play, verdict)
        return Step(replace(state, news=told("news.missed", attempt)), (attempt,))

    def natural_end(self, state: QuadState) -> str | None:
        if len(state.board.stock) < state.board.turn_cards:
            return "stock"
        return None if turn_target(state.rules, state.board.stock) else "stock"

    def scores(self, state: QuadState) -> Sequence[int]:
        return [len(pile) for pile in state.board.win_piles]

    def zones(self, state: QuadState, seat: int | None) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)), Zone("pool", state.board.pool))

    def prompt(self, state: QuadState) -> Message:
        build = self.asked(state)
        return Message("status.quad", {"count": build.fewest})

    def how_to_play(self, rules: NumberQuadRules) -> tuple[Picture, ...]:
        fact = example(rules)
        return (
            Picture.of("how.see-target", f"👀 [{fact.value}]"),
            Picture.of("how.build", f"👆 {fact}")
            if rules.practised
            else Picture.of("how.most-cards", "2 + 2 + 1 OY!"),
            Picture.of("how.leftovers", "4 → 👫"),
        )
