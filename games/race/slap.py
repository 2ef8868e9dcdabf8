"""Slap: a race at one table, from one deck. The winner keeps the cards it used, and the target.

The winner draws new cards to refill its hand. When the stock is gone, most cards wins.

Rulings:
- Tapping OY! is both the throw and the call.
- After a tie, or when nobody answers, the target waits for the next round's winner.
- Where most cards wins, a seat may try to beat its own answer until it says that it is done.
- A seat that is beaten to it may finish its answer during the result, for the reports.
- With skills or tables in force, or on a level field, there is no stock and no target waits. Each
  of `POSED_ROUNDS` rounds has new hands.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from games.cards import Cards, refill
from games.copying import replace
from games.dice import Dice
from games.flow.state import padded, put
from games.game import Seating
from games.inputs import Handicap
from games.race.game import RaceGame
from games.race.state import R, Race, RaceState, Record
from games.views import Message, Target, Viewer, Zone

SMALLEST_STOCK = 25
"""With fewer cards than this left after the deal, a second deck is shuffled in."""
POSED_ROUNDS = 20
"""The length of a game with posed hands and no stock. A printed game has about as many rounds."""


@dataclass(frozen=True)
class Table:
    stock: Cards
    hands: tuple[Cards, ...] = ()
    win_piles: tuple[Cards, ...] = ()
    points: tuple[int, ...] = ()
    targets: Cards = ()
    """The target's cards, and earlier targets that nobody won."""
    played: int = 0
    """Rounds played, counted only when hands are posed."""
    records: tuple[Record, ...] = ()


class SlapGame(RaceGame[Table, R]):
    family = "race"
    pace = "fast"
    first_claim_ends_round = True

    def worth(self, rules: R, used: Cards, won: Cards) -> int:
        """A round's points. `used` has the answer's cards, and `won` adds the waiting targets."""
        return len(won)

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Table:
        if rules.posed:
            return Table((), points=(0,) * seating.count)
        handicaps = [seating.handicap(seat) for seat in range(seating.count)]
        needed = sum(rules.hand + each.cards for each in handicaps)
        deck = self.shuffled_deck(rules, dice, needed + SMALLEST_STOCK)
        return self._deal_in(Table(deck), rules, handicaps, dice)

    def seat_latecomers(self, state: RaceState[Table, R]) -> Table:
        if state.rules.posed:
            return replace(state.board, points=padded(state.board.points, state.seats, 0))
        return self._deal_in(state.board, state.rules, state.handicaps, Dice(state.seed, "late"))

    def deal(
        self, state: RaceState[Table, R], dice: Dice
    ) -> tuple[Table, Target, tuple[Cards, ...]]:
        table = state.board
        stock = self.favouring(state.rules, table.stock, dice.pick(table.hands), 1, dice)
        turn = self.turn_target(state.rules, stock)
        assert turn is not None, "the match ends when there is no target to turn"
        target, turned, stock = turn
        return replace(table, stock=stock, targets=table.targets + turned), target, table.hands

    def winners(self, state: RaceState[Table, R], race: Race) -> tuple[int, ...]:
        """A tie has no winner, except on a level field."""
        seats = race.best(range(state.seats), state.rules.longest_wins)
        return seats if len(seats) == 1 or state.rules.level else ()

    def settle(self, state: RaceState[Table, R], race: Race, winners: tuple[int, ...]) -> Table:
        table = state.board
        if state.rules.posed:
            gains = {seat: self._posed_worth(state.rules, race, seat) for seat in winners}
            totals = tuple(had + gains.get(seat, 0) for seat, had in enumerate(table.points))
            return replace(table, points=totals, played=table.played + 1)
        if not winners:
            return table
        (seat,) = winners
        claim, dice = race.claims[seat], Dice(state.seed, "draw", state.cue)
        kept = tuple(card for card in table.hands[seat] if card not in claim.cards)
        stock = self.favouring(state.rules, table.stock, kept, len(claim.cards), dice)
        hand, stock = refill(table.hands[seat], claim.cards, stock)
        won = claim.cards + table.targets
        used = claim.cards + self.given(race.target)
        points = table.points[seat] + self.worth(state.rules, used, won) + claim.bonus
        return Table(
            stock,
            put(table.hands, seat, hand),
            put(table.win_piles, seat, table.win_piles[seat] + won),
            put(table.points, seat, points),
        )

    def _posed_worth(self, rules: R, race: Race, seat: int) -> int:
        if rules.level:
            # A count of cards would reward the longer work, and tell the table who has it.
            return 1
        claim = race.claims[seat]
        used, won = claim.cards + self.given(race.target), claim.cards + race.target.cards
        return self.worth(rules, used, won) + claim.bonus

    def rounds(self, state: RaceState[Table, R]) -> int | None:
        return POSED_ROUNDS if state.rules.posed else None

    def natural_end(self, state: RaceState[Table, R]) -> str | None:
        if state.rules.posed:
            return "rounds" if state.board.played >= POSED_ROUNDS else None
        return None if self.turn_target(state.rules, state.board.stock) else "stock"

    def scores(self, state: RaceState[Table, R]) -> Sequence[int]:
        return state.board.points

    def zones(self, state: RaceState[Table, R], seat: int | None) -> tuple[Zone, ...]:
        if state.rules.posed:
            return super().zones(state, seat)
        return (Zone("stock", face_down=len(state.board.stock)), *super().zones(state, seat))

    def result_status(self, state: RaceState[Table, R], viewer: Viewer) -> Message:
        if state.round and not (state.winners or state.rules.posed):
            return Message("status.target-stays")
        return self.own_result(state, viewer) or super().result_status(state, viewer)

    def answers(self, state: RaceState[Table, R], viewer: Viewer) -> tuple[str, ...]:
        """The winning answers. None after practice, when the winner's cards stay in its hand."""
        claims = state.race.claims if state.race and state.round and not state.rules.level else {}
        return tuple(claims[seat].answer for seat in state.winners if seat in claims)

    def _deal_in(self, table: Table, rules: R, handicaps: Sequence[Handicap], dice: Dice) -> Table:
        """Gives a hand to each seat without one, for as long as that leaves a target to turn."""
        for handicap in handicaps[len(table.hands) :]:
            size = rules.hand + handicap.cards
            stock = self.favouring(rules, table.stock, (), size, dice)
            if not self.turn_target(rules, stock[size:]):
                break
            table = replace(
                table,
                stock=stock[size:],
                hands=(*table.hands, stock[:size]),
                win_piles=(*table.win_piles, ()),
                points=(*table.points, 0),
            )
        return table
