"""Line: in turn, a seat lays cards from its hand on a shared line, or swaps one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, TypeVar

from games.cards import Cards
from games.copying import replace
from games.flow.state import State, put
from games.mechanics.hands import HandRules, Hands, SwappingGame
from games.mechanics.turns import BuildingGame
from games.options import Whole, gettext_noop
from games.views import Card, Zone

LINE = Whole(gettext_noop("Cards in the line"), 5, 9)


@dataclass(frozen=True, kw_only=True)
class LineRules(HandRules):
    line: Annotated[int, LINE] = 9


@dataclass(frozen=True, kw_only=True)
class Line(Hands):
    line: Cards


B = TypeVar("B", bound=Line)
R = TypeVar("R", bound=LineRules)


class LineGame(SwappingGame[B, R], BuildingGame[B, R]):
    min_seats = 1

    def lay(self, state: State[B, R], on: Mapping[int, Card], points: int) -> B:
        """Covers line cards, refills the hand and scores. `on` has each covered id's new card."""
        table, seat = self.drawn(state, tuple(on.values())), state.board.turn
        return replace(
            table,
            line=tuple(on.get(card.id, card) for card in table.line),
            spent=(*table.spent, *(card for card in table.line if card.id in on)),
            points=put(table.points, seat, table.points[seat] + points),
        )

    def shared_cards(self, rules: R) -> int:
        return rules.line

    def cards(self, state: State[B, R]) -> Cards:
        return state.board.hands[state.board.turn] + state.board.line

    def shared_zones(self, state: State[B, R]) -> tuple[Zone, ...]:
        return (Zone("line", state.board.line),)
