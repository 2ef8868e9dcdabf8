"""The Bonus: each round's winner moves to the back of its row, and the rows' best meet.

The pairs sit in rows, and all race for one target. In each row the winner moves to the back desk,
and those behind it move up. After `rounds` rounds comes the regroup, when each row sends one pair
to the champions' row on the right. After `final_rounds` more, that row has the champion.

Rulings:
- A round ends when every pair has answered or passed, or its time is up.
- A row with no right answer stays still. Pairs that tie all go back, in their present order.
- The regroup adds no desk. The champions' row spills into the next column if it must, and nobody is
  left alone in a row.
- A row with no winner yet sends nobody on, and the regroup waits until two pairs can go. So a class
  that fits in one row plays straight through.
- The champions' row is placed first, and then everyone else: by desks from the back, with
  `most-wins` by rounds won since the regroup, or with `best-times` by time (see `times`).
- Pairs that never gave a right answer share the last place. If nobody gave one, nobody is placed.
- On a level field each pair has its own target, and places follow wins whatever `advance` says.
- A late pair joins the front of the shortest row.

These are version 2 of the rules. A match still in progress under version 1 cannot be resumed.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from msgspec.structs import replace as changed

from games.bonus.rows import Row, Rows, admit, desks_by_seat, fill, real_desks, regroup, rotate
from games.bonus.times import Laps, laps_of, merit
from games.cards import IDS_PER_ROUND, Cards, Face, numbered
from games.copying import replace
from games.dice import Dice
from games.flow.state import HAND, TIME_LIMIT
from games.game import Seating
from games.options import BadOptions, Choice, Switch, Whole, gettext_noop
from games.race.game import RaceGame
from games.race.state import Race, RaceRules, RaceState, Record
from games.view_cache import once_a_state
from games.views import Desk, Message, Picture, Route, SeatView, Target, Viewer

ADVANCE = Choice(
    # Translators: the label of choices such as "The pairs with the best times".
    gettext_noop("The champions’ row takes"),
    {
        "back-seat": gettext_noop("Each row’s pair at the back desk"),
        "most-wins": gettext_noop("Each row’s pair with most wins"),
        "best-times": gettext_noop("The pairs with the best times over all rounds"),
    },
)
MOVEMENT = Choice(
    gettext_noop("Between rounds"),
    {
        "walk": gettext_noop("Children walk to their new desks"),
        "stay": gettext_noop("Children stay put; desks move on screen"),
    },
)
MOVE_BACK = Picture.of("how.move-back", "🏁 → 🪑")
BEST_TIMES = Picture.of("how.best-times", "⏱️ → 👑")
MOST_CARDS = Picture.of("how.best-rounds", "# # # → 👑")
ANSWERS_SHOWN = 4


@dataclass(frozen=True, kw_only=True)
class BonusRules(RaceRules):
    hand: Annotated[int, HAND] = 9
    time_limit: Annotated[int, TIME_LIMIT] = 0
    rounds: Annotated[int, Whole(gettext_noop("Rounds before the regroup"), 1, 30)] = 10
    final_rounds: Annotated[int, Whole(gettext_noop("Rounds after the regroup"), 1, 30)] = 10
    advance: Annotated[str, ADVANCE] = "back-seat"
    movement: Annotated[str, MOVEMENT] = "walk"
    equal_hands: Annotated[bool, Switch(gettext_noop("Equally hard hands"))] = True
    keep_hands: Annotated[bool, Switch(gettext_noop("Keep the same cards all game"))] = False

    @property
    def timed(self) -> bool:
        """Whether places go by times. Never on a level field, where the work is unequal."""
        return self.advance == "best-times" and not self.level

    @property
    def how_to_win(self) -> Picture:
        if not self.timed:
            return MOVE_BACK
        return MOST_CARDS if self.longest_wins else BEST_TIMES

    def check(self) -> None:
        super().check()
        if self.keep_hands and (self.level or self.skills):
            raise BadOptions(
                gettext_noop(
                    "Chosen skills and a level field need new cards each round, so the same cards "
                    "cannot be kept."
                )
            )
        if self.equal_hands and self.keep_hands:
            raise BadOptions(
                gettext_noop(
                    "Equally hard hands are dealt afresh, so they cannot also be kept. "
                    "Turn one off."
                )
            )


@dataclass(frozen=True)
class Room:
    rows: Rows
    wins: tuple[int, ...]
    """Rounds won in the whole match."""
    phase_wins: tuple[int, ...]
    """Rounds won since the start or the regroup."""
    hands: tuple[Cards, ...] = ()
    decided: int = 0
    """How many rounds have been settled."""
    before: Rows = ()
    """The rows before the latest move."""
    were_right: frozenset[int] = frozenset()
    """The seats that have given a right answer."""
    dealt_in: int = 0
    """How many seats played the last round. Any others have joined since."""
    records: tuple[Record, ...] = ()
    laps: tuple[Laps, ...] = ()
    """With `best-times`, every round so far."""
    away_at_deal: frozenset[int] = frozenset()


R = TypeVar("R", bound=BonusRules)


class BonusGame(RaceGame[Room, R]):
    family = "bonus"
    grades = "K123456"
    pace = "lively"
    version = 2
    max_seats = 30
    whole_class = True
    parts_equal_scores = True
    first_claim_ends_round = False

    @abstractmethod
    def fair_deal(
        self, rules: R, deck: list[Face], seats: int, first_id: int, dice: Dice
    ) -> tuple[Target, list[list[Face]] | None]:
        """A target, and a hand for each seat. With None for the hands, they are dealt at random."""

    def set_up(self, rules: R, seating: Seating, dice: Dice) -> Room:
        fixed = {seat: Desk(*desk) for seat, desk in seating.fixed_desks.items()}
        zeros = (0,) * seating.count
        return Room(fill(seating.rows, seating.count, fixed), zeros, zeros)

    def seat_latecomers(self, state: RaceState[Room, R]) -> Room:
        room = state.board
        for seat in range(len(room.wins), state.seats):
            rows = admit(room.rows, seat)
            room = replace(room, rows=rows, wins=(*room.wins, 0), phase_wins=(*room.phase_wins, 0))
        return room

    def begin(self, state: RaceState[Room, R], at: int, dice: Dice) -> RaceState[Room, R]:
        dealt = super().begin(state, at, dice)
        return dealt.on_board(
            before=state.board.rows, dealt_in=state.seats, away_at_deal=state.away
        )

    def deal(self, state: RaceState[Room, R], dice: Dice) -> tuple[Room, Target, tuple[Cards, ...]]:
        rules, room = state.rules, state.board
        deck, first_id = self.deck(rules), state.cue * IDS_PER_ROUND
        target, dealt = self.fair_deal(rules, deck, state.seats, first_id, dice)
        # Every pair has a deck of its own: fourteen hands of nine are more than one deck holds.
        dealt = dealt or [dice.sample(deck, rules.hand) for _ in range(state.seats)]
        hands = tuple(
            numbered([*hand, *dice.sample(deck, handicap.cards)], first_id + 20 * n)
            for n, (hand, handicap) in enumerate(zip(dealt, state.handicaps, strict=True), 1)
        )
        if rules.keep_hands:
            hands = room.hands + hands[len(room.hands) :]
        return replace(room, hands=hands), target, hands

    def winners(self, state: RaceState[Room, R], race: Race) -> tuple[int, ...]:
        longest_wins = state.rules.longest_wins
        return tuple(s for row in state.board.rows for s in race.best(row.seats, longest_wins))

    def settle(self, state: RaceState[Room, R], race: Race, winners: tuple[int, ...]) -> Room:
        room = state.board
        if state.rules.timed:
            room = replace(room, laps=(*room.laps, laps_of(state.rules, race, room.away_at_deal)))
        return replace(
            room,
            rows=tuple(rotate(row, winners) for row in room.rows),
            wins=tuple(n + (seat in winners) for seat, n in enumerate(room.wins)),
            phase_wins=tuple(n + (seat in winners) for seat, n in enumerate(room.phase_wins)),
            decided=room.decided + 1,
            were_right=room.were_right.union(race.claims),
        )

    def take_back(self, board: Room, dice: Dice) -> Room:
        return replace(board, before=())

    def interlude(self, state: RaceState[Room, R]) -> Room | None:
        """The regroup, which waits until there are two pairs to send on."""
        room = state.board
        if room.decided < state.rules.rounds or any(row.champions for row in room.rows):
            return None
        if len(champions := _champions(state)) < 2:
            return None
        rows = regroup(room.rows, champions)
        return replace(room, rows=rows, before=room.rows, phase_wins=(0,) * len(room.wins))

    def natural_end(self, state: RaceState[Room, R]) -> str | None:
        return "rounds" if state.board.decided >= self.rounds(state) else None

    def rounds(self, state: RaceState[Room, R]) -> int:
        return state.rules.rounds + state.rules.final_rounds

    def walkers(self, state: RaceState[Room, R], before: Room | None) -> frozenset[int]:
        if state.rules.movement == "stay":
            return frozenset()
        now = _real_desks(state, state.board.rows)
        was = _real_desks(state, before.rows) if before else {}
        return frozenset(seat for seat, desk in now.items() if was.get(seat) != desk)

    def desks(self, board: Room) -> tuple[Desk, ...]:
        return tuple(desk for _, desk in sorted(desks_by_seat(board.rows).items()))

    def scores(self, state: RaceState[Room, R]) -> Sequence[int]:
        return state.board.wins

    def standing(self, state: RaceState[Room, R], seat: int, score: int) -> tuple[int, ...] | None:
        room = state.board
        if seat >= room.dealt_in or not room.were_right:
            return None
        if seat not in room.were_right:
            # Its desk only reflects other pairs' wins, so all such seats share the last place.
            return (False,)
        row = next(row for row in room.rows if seat in row.seats)
        if state.rules.timed:
            return (True, row.champions, *merit(state.rules, room.laps, seat))
        standing = _standing(state, row, seat)
        # Only the row that yields the champion breaks a tie on wins by its desks.
        final = row.champions or len(room.rows) == 1
        if state.rules.level:
            # No desk breaks a tie, since it shows only who won last.
            return (True, row.champions, standing[0] if row.champions else 0, score)
        if not (final or any(each.champions for each in room.rows)):
            # There has been no regroup, so the rows' best share the first place.
            return (True, False, standing[0], room.wins[seat] > 0)
        return (True, row.champions, *(standing if final else standing[:1]))

    def shown_seats(self, state: RaceState[Room, R], viewer: Viewer) -> Iterable[int]:
        """A tablet gets only its own seat, so one pair's answer sends nothing to the others."""
        seats = range(len(state.board.wins))
        return seats if viewer.seat is None else seats[viewer.seat : viewer.seat + 1]

    def is_private(self, before: RaceState[Room, R], after: RaceState[Room, R]) -> bool:
        return (before.phase, before.cue, before.until) == (after.phase, after.cue, after.until)

    def seat_views(self, state: RaceState[Room, R], viewer: Viewer) -> tuple[SeatView, ...]:
        plain = {each.seat: each for each in super().seat_views(state, viewer)}
        views = tuple(
            changed(
                plain[seat],
                desk=desk,
                champions_row=row.champions,
                at_back=seat == row.seats[-1],
                # Round wins on the projector would show the class who has none.
                score=None if viewer.role == "public" else plain[seat].score,
            )
            for row in state.board.rows
            if viewer.seat is None or viewer.seat in row.seats
            for seat, desk in zip(row.seats, row.desks, strict=True)
            if seat in plain
        )
        if state.phase == "play" and (viewer.seat is not None or not any(state.fixed_desks)):
            return views
        return tuple(self._in_the_room(state, each) for each in views)

    def _in_the_room(self, state: RaceState[Room, R], view: SeatView) -> SeatView:
        """Adds where the seat's children really are, and the move that took them there."""
        _, now, before = self._floor_plan(state)
        desk, left = now[view.seat], before.get(view.seat)
        moved = state.phase in ("ready", "result") and left not in (None, desk)
        return changed(
            view,
            sits_at=None if desk == view.desk else desk,
            came_from=left if moved else None,
            walks=moved and state.rules.movement == "walk" and not self.natural_end(state),
        )

    def route(self, state: RaceState[Room, R], seat: int) -> Route | None:
        if state.phase == "over" or seat >= len(state.board.wins):
            return None
        desks, now, before = self._floor_plan(state)
        champions = (now[each] for row in state.board.rows if row.champions for each in row.seats)
        return Route(desks, now[seat], before.get(seat), tuple(sorted(champions)))

    @once_a_state
    def _floor_plan(
        self, state: RaceState[Room, R]
    ) -> tuple[tuple[Desk, ...], dict[int, Desk], dict[int, Desk]]:
        """Every desk, and each seat's now and before the latest move."""
        now = _real_desks(state, state.board.rows)
        desks = {*desks_by_seat(state.board.rows).values(), *now.values()}
        return tuple(sorted(desks)), now, _real_desks(state, state.board.before)

    def ready_status(self, state: RaceState[Room, R], viewer: Viewer) -> Message:
        if state.reason == "regroup":
            if viewer.seat is None and state.rules.timed:
                # The projector knows a regroup by its key, so a count picks the words for times.
                count = sum(len(row.seats) for row in state.board.rows if row.champions)
                return Message("status.regroup", {"count": count})
            if viewer.seat is None:
                return Message("status.regroup")
            through = any(row.champions and viewer.seat in row.seats for row in state.board.rows)
            others = "status.times-count" if state.rules.timed else "status.fresh-start"
            return Message("status.through" if through else others)
        if state.reason == "start" and state.rules.movement == "walk":
            return Message("status.find-desk")
        return Message("status.start" if state.reason == "start" else "status.void")

    def result_status(self, state: RaceState[Room, R], viewer: Viewer) -> Message:
        if viewer.seat in state.winners:
            return Message("status.you-won")
        if state.round == 0:
            return Message("status.practice-over")
        if viewer.seat is not None:
            return self.own_result(state, viewer) or Message("status.round-over")
        return Message("status.winners-move" if state.winners else "status.nobody")

    def answers(self, state: RaceState[Room, R], viewer: Viewer) -> tuple[str, ...]:
        """A few different answers for the class to read, from shortest to longest, unnamed."""
        race = state.race
        if viewer.seat is not None or race is None or state.phase != "result" or state.rules.level:
            return ()
        answers = sorted(
            {claim.answer for claim in race.claims.values()}, key=lambda a: (len(a), a)
        )
        if len(answers) <= ANSWERS_SHOWN:
            return tuple(answers)
        last = ANSWERS_SHOWN - 1
        return tuple(answers[n * (len(answers) - 1) // last] for n in range(ANSWERS_SHOWN))


def _champions(state: RaceState[Room, R]) -> list[int]:
    """The seats that go to the champions' row: each row's best, or the room's quickest by times."""
    room = state.board
    if not state.rules.timed:
        best = (max(row.seats, key=lambda seat: _standing(state, row, seat)) for row in room.rows)
        return [seat for seat in best if room.wins[seat]]
    standings = {
        seat: (merit(state.rules, room.laps, seat), room.wins[seat], _standing(state, row, seat))
        for row in room.rows
        for seat in row.seats
        if seat in room.were_right
    }
    return sorted(standings, key=standings.__getitem__, reverse=True)[: len(room.rows)]


def _standing(state: RaceState[Room, R], row: Row, seat: int) -> tuple[int, ...]:
    from_back = len(row.seats) - 1 - row.seats.index(seat)
    if state.rules.advance == "most-wins" or state.rules.level:
        return (state.board.phase_wins[seat], -from_back)
    return (-from_back,)


def _real_desks(state: RaceState[Room, R], rows: Rows) -> dict[int, Desk]:
    if state.rules.movement == "stay":
        return desks_by_seat(rows)
    fixed = {seat: Desk(*desk) for seat, desk in enumerate(state.fixed_desks) if desk}
    return real_desks(rows, fixed)
