"""Turns with a hand that is refilled until the stock is gone. A seat that is stuck swaps a card."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from games.cards import Cards, card_by_id, refill
from games.copying import replace
from games.dice import Dice
from games.flow.state import HAND, TURN_SECONDS, State, put
from games.game import Seating, Step
from games.inputs import Handicap, Play, Press
from games.mechanics.turns import TurnGame, TurnRules, Turns
from games.views import Zone

SMALLEST_STOCK = 20


@dataclass(frozen=True, kw_only=True)
class HandRules(TurnRules):
    turn_seconds: Annotated[int, TURN_SECONDS] = 60
    hand: Annotated[int, HAND] = 9


@dataclass(frozen=True, kw_only=True)
class Hands(Turns):
    hands: tuple[Cards, ...] = ()
    points: tuple[int, ...] = ()
    spent: Cards = ()
    """Cards that are out of play."""


B = TypeVar("B", bound=Hands)
R = TypeVar("R", bound=HandRules)


class SwappingGame(TurnGame[B, R]):
    giving_up = "swap"

    @abstractmethod
    def lay_out(self, rules: R, deck: Cards, first: int) -> B:
        """The table before the hands are dealt."""

    @abstractmethod
    def shared_zones(self, state: State[B, R]) -> tuple[Zone, ...]: ...

    def shared_cards(self, rules: R) -> int:
        return 0

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> B:
        handicaps = [seating.handicap(seat) for seat in range(seating.count)]
        needed = sum(rules.hand + each.cards for each in handicaps) + self.shared_cards(rules)
        deck = self.shuffled_deck(rules, dice, needed + SMALLEST_STOCK)
        table = self.lay_out(rules, deck, dice.below(seating.count))
        return self._deal_in(table, rules, handicaps, dice)

    def seat_latecomers(self, state: State[B, R]) -> B:
        return self._deal_in(state.board, state.rules, state.handicaps, Dice(state.seed, "late"))

    def _deal_in(self, table: B, rules: R, handicaps: Sequence[Handicap], dice: Dice) -> B:
        for handicap in handicaps[len(table.hands) :]:
            size = rules.hand + handicap.cards
            if len(table.stock) <= size:
                break
            stock = self.favouring(rules, table.stock, (), size, dice)
            hands = (*table.hands, stock[:size])
            table = replace(table, stock=stock[size:], hands=hands, points=(*table.points, 0))
        return table

    def drawn(self, state: State[B, R], played: Cards) -> B:
        """The board after the seat in turn has replaced its `played` cards from the stock."""
        table, dice = state.board, Dice(state.seed, "draw", state.cue)
        held = table.hands[table.turn]
        kept = tuple(card for card in held if card not in played)
        stock = self.favouring(state.rules, table.stock, kept, len(held) - len(kept), dice)
        hand, stock = refill(held, played, stock)
        return replace(table, hands=put(table.hands, table.turn, hand), stock=stock)

    def give_up(self, state: State[B, R], play: Play | None) -> Step[State[B, R]]:
        """Swaps the chosen card or, when time runs out, the one held longest."""
        table = state.board
        held = table.hands[table.turn]
        chosen = (
            play.move.card if play and isinstance(play.move, Press) else min(c.id for c in held)
        )
        discard = (card_by_id(held, chosen),)
        swapped = replace(self.drawn(state, discard), spent=table.spent + discard)
        return Step(replace(state, board=swapped))

    def natural_end(self, state: State[B, R]) -> str | None:
        return None if state.board.stock else "stock"

    def scores(self, state: State[B, R]) -> Sequence[int]:
        return state.board.points

    def zones(self, state: State[B, R], seat: int | None) -> tuple[Zone, ...]:
        table = state.board
        hand = () if seat is None else (Zone("hand", table.hands[seat]),)
        return (Zone("stock", face_down=len(table.stock)), *self.shared_zones(state), *hand)
