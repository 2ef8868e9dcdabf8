"""Slap Match OY!: be first to make the target from your hand, and win those cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.dice import Dice
from games.flow.state import put
from games.game import Seating
from games.inputs import Handicap
from games.numbers.deck import Cards, faces, numbered, refill, turn_target
from games.numbers.rules import presets_for
from games.options import Variation, gettext_noop
from games.race.game import RaceGame
from games.race.state import Race, RaceRules, RaceState
from games.views import Message, Target, Viewer, Zone

SMALLEST_STOCK = 25
"""With fewer cards than this left after the deal, a second deck is shuffled in."""


@dataclass(frozen=True)
class Table:
    stock: Cards
    hands: tuple[Cards, ...] = ()
    win_piles: tuple[Cards, ...] = ()
    targets: Cards = ()
    """Face up in the middle. Those that nobody won wait here for the next winner."""


SlapState = RaceState[Table, RaceRules]


class SlapMatch(RaceGame[Table, RaceRules]):
    slug = "slap-match"
    name = "Slap Match OY!"
    summary = gettext_noop("At tables of up to five, race to make the target and win the cards.")
    picture = "🖐️"
    grades = "K123456"
    pace = "fast"
    rules = RaceRules
    presets = presets_for(RaceRules)
    first_claim_ends_round = True
    variations = (
        Variation(
            gettext_noop("Most cards wins"), {"judge": "most-cards", "hand": 7, "fewest_cards": 2}
        ),
        Variation(gettext_noop("Fastest wins"), {"judge": "fastest", "hand": 7, "fewest_cards": 2}),
        Variation(
            gettext_noop("Nine cards, use three or more"),
            {"judge": "fastest", "hand": 9, "fewest_cards": 3},
        ),
    )

    def set_up(self, rules: RaceRules, seating: Seating, dice: Dice) -> Table:
        handicaps = [seating.handicap(seat) for seat in range(seating.count)]
        deck = faces(rules, sum(rules.hand + each.cards for each in handicaps) + SMALLEST_STOCK)
        return _deal_in(Table(numbered(dice.shuffled(deck))), rules, handicaps)

    def seat_latecomers(self, state: SlapState) -> Table:
        return _deal_in(state.board, state.rules, state.handicaps)

    def deal(self, state: SlapState, dice: Dice) -> tuple[Table, Target, tuple[Cards, ...]]:
        table = state.board
        turn = turn_target(state.rules, table.stock)
        assert turn is not None, "the match ends when there is no target to turn"
        target, turned, stock = turn
        return replace(table, stock=stock, targets=table.targets + turned), target, table.hands

    def winners(self, state: SlapState, race: Race) -> tuple[int, ...]:
        """Two seats throwing together is no win."""
        seats = race.best(range(state.seats), state.rules.longest_wins)
        return seats if len(seats) == 1 else ()

    def settle(self, state: SlapState, race: Race, winners: tuple[int, ...]) -> Table:
        table = state.board
        if not winners:
            return table
        (seat,) = winners
        thrown = race.claims[seat].cards
        hand, stock = refill(table.hands[seat], thrown, table.stock)
        won = table.win_piles[seat] + thrown + table.targets
        return Table(stock, put(table.hands, seat, hand), put(table.win_piles, seat, won))

    def natural_end(self, state: SlapState) -> str | None:
        return None if turn_target(state.rules, state.board.stock) else "stock"

    def scores(self, state: SlapState) -> Sequence[int]:
        return [len(pile) for pile in state.board.win_piles]

    def zones(self, state: SlapState, seat: int | None) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)), *super().zones(state, seat))

    def result_status(self, state: SlapState, viewer: Viewer) -> Message:
        if state.round and not state.winners:
            return Message("status.target-stays")
        return super().result_status(state, viewer)

    def answers(self, state: SlapState, viewer: Viewer) -> tuple[str, ...]:
        """Only cards that left a hand. After a practice round even the winner keeps them."""
        claims = state.race.claims if state.race and state.round else {}
        return tuple(claims[seat].answer for seat in state.winners if seat in claims)


def _deal_in(table: Table, rules: RaceRules, handicaps: Sequence[Handicap]) -> Table:
    """Gives a hand to each seat without one, for as long as that leaves a target to turn."""
    for handicap in handicaps[len(table.hands) :]:
        size = rules.hand + handicap.cards
        if not turn_target(rules, table.stock[size:]):
            break
        hands, piles = (*table.hands, table.stock[:size]), (*table.win_piles, ())
        table = replace(table, stock=table.stock[size:], hands=hands, win_piles=piles)
    return table
