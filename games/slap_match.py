"""Slap Match OY!: be first to make the target from your hand, and win those cards."""

from dataclasses import dataclass, replace

from games.dice import Dice
from games.game import Outcome, Seating, rank
from games.numbers.deck import faces, numbered, target_of, target_size
from games.options import Variation, gettext_noop
from games.race.claims import best
from games.race.game import RaceGame
from games.race.state import Hand, Race, RaceRules, State
from games.views import Card, Message, SeatView, Target, Viewer, Zone

SMALLEST_STOCK = 25
"""With fewer cards than this left after the deal, a second deck is shuffled in."""


@dataclass(frozen=True)
class Table:
    stock: tuple[Card, ...]
    hands: tuple[Hand, ...]
    win_piles: tuple[tuple[Card, ...], ...]
    targets: tuple[Card, ...] = ()
    """Face up in the middle. Those that nobody won wait here for the next winner."""
    decided: int = 0


SlapState = State[Table, RaceRules]


class SlapMatch(RaceGame[Table, RaceRules]):
    slug = "slap-match"
    name = "Slap Match OY!"
    summary = gettext_noop("At tables of up to five, race to make the target and win the cards.")
    min_seats = 2
    max_seats = 5
    rules = RaceRules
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
        deck = faces(rules, seating.count * rules.hand + SMALLEST_STOCK)
        return _deal_in(Table(numbered(dice.shuffled(deck)), (), ()), rules, seating.count)

    def deal(self, state: SlapState, dice: Dice) -> tuple[Table, Target, tuple[Hand, ...]]:
        table = _deal_in(state.board, state.rules, state.seats)
        count = target_size(state.rules)
        turned = table.stock[:count]
        table = replace(table, stock=table.stock[count:], targets=table.targets + turned)
        return table, target_of(state.rules, turned), table.hands

    def winners(self, state: SlapState, race: Race) -> tuple[int, ...]:
        """Two seats throwing together is no win."""
        seats = best(race.claims, state.rules.longest_wins)
        return seats if len(seats) == 1 else ()

    def settle(self, state: SlapState, race: Race) -> Table:
        table = replace(state.board, decided=state.board.decided + 1)
        if not race.winners:
            return table
        (seat,) = race.winners
        thrown = race.claims[seat].cards
        # Each new card takes the place of a thrown one, so the others stay where they were.
        drawn = iter(table.stock)
        refilled = (next(drawn, None) if card in thrown else card for card in table.hands[seat])
        hands, piles = list(table.hands), list(table.win_piles)
        hands[seat] = tuple(card for card in refilled if card)
        piles[seat] += thrown + table.targets
        return Table(tuple(drawn), tuple(hands), tuple(piles), decided=table.decided)

    def take_back(self, board: Table, dice: Dice) -> Table:
        return replace(board, stock=tuple(dice.shuffled(board.stock)))

    def natural_end(self, state: SlapState) -> str | None:
        return "stock" if len(state.board.stock) < target_size(state.rules) else None

    def walkers(self, state: SlapState, before: Table | None) -> frozenset[int]:
        return frozenset(range(state.seats) if before is None else ())

    def outcome(self, state: SlapState) -> Outcome | None:
        if state.phase != "over":
            return None
        won = [len(pile) for pile in state.board.win_piles]
        late = state.seats - len(won)
        keys = [(cards,) if state.board.decided else None for cards in won] + [None] * late
        return Outcome(rank(keys), (*won, *[0] * late), state.reason)

    def table_zones(self, state: SlapState) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)),)

    def seat_views(self, state: SlapState, viewer: Viewer) -> tuple[SeatView, ...]:
        return tuple(
            self.seat_view(state, viewer, seat, len(pile))
            for seat, pile in enumerate(state.board.win_piles)
        )

    def ready_status(self, state: SlapState, viewer: Viewer) -> Message:
        return Message("status.find-table" if state.reason == "start" else "status.void")

    def result_status(self, state: SlapState, race: Race, viewer: Viewer) -> Message:
        if viewer.seat in race.winners:
            return Message("status.you-won")
        if race.winners:
            return Message("status.round-won", seats=race.winners)
        return Message("status.target-stays")

    def shown_answers(self, state: SlapState, race: Race, viewer: Viewer) -> tuple[str, ...]:
        """Only cards that left a hand. After a practice round even the winner keeps them."""
        return tuple(race.claims[seat].answer for seat in race.winners if state.round)


def _deal_in(table: Table, rules: RaceRules, seats: int) -> Table:
    """Gives a hand to each seat without one, for as long as that leaves a target to turn."""
    while len(table.hands) < seats and len(table.stock) >= rules.hand + target_size(rules):
        table = replace(
            table,
            stock=table.stock[rules.hand :],
            hands=(*table.hands, table.stock[: rules.hand]),
            win_piles=(*table.win_piles, ()),
        )
    return table
