"""Starting each table in a lobby as soon as its children have tablets free."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Count, Max

from competitions.jobs.consistent_read import one_instant
from competitions.lessons.models import Lesson
from competitions.matches.drafts import Draft, draft_match, save_drafts
from competitions.matches.level_field import LevelField
from competitions.matches.sides import Side
from competitions.matches.starting import being_played
from competitions.matches.statements import Inserter
from competitions.matches.venue import Venue
from competitions.tournaments.latecomers import seat_latecomers
from competitions.tournaments.lobby_queue import (
    RESULT_SHOWN,
    LobbyQueue,
    Queued,
    side_of,
    waiting_fixtures,
)
from competitions.tournaments.locking import last_change, writing
from competitions.tournaments.models import Fixture, Lobby, Placing, Round
from competitions.tournaments.record import game_of, tell_lobby
from games.game import AnyGame
from games.options import Rules

__all__ = ["RESULT_SHOWN", "LobbyQueue", "Queued", "seat_latecomers", "seat_tables", "side_of"]

SEATS_A_TURN = 48
"""Roughly how many seats one transaction stores. One fixture's matches always go together."""

_PLACED_SEATS = Inserter(Placing.seats.through, "placing", "seat")

_Seats = list[tuple[Placing, list[list[int]]]]
"""One table: for each seat, whose it is, and the pupils on each of its tablets."""


@dataclass(frozen=True)
class _Table:
    draft: Draft
    placings: list[Placing]
    """In seat order."""


def seat_tables(lobby: Lobby) -> None:
    """Starts the ready tables in batches. After a crash, the next call starts the rest.

    It stops if another caller seats or changes a table, since that caller carries on from there.
    """
    if not waiting_fixtures(lobby).exists():
        return
    with one_instant():
        floor = LobbyQueue(lobby)
        if not (ready := [each for each in floor.queue() if each.ready]):
            return
        seater = _Seater(floor, ready)
    batches, untold = list(_batches(ready)), False
    for batch in batches:
        tables = seater.prepare(batch)
        with writing(lobby.tournament):
            stored = seater.store(batch, tables)
            untold = untold or stored
            if untold and (batch is batches[-1] or not stored):
                tell_lobby(lobby)
        if not stored:
            return


def _batches(ready: list[Queued]) -> Iterator[list[Queued]]:
    batch, seats = [], 0
    for each in ready:
        batch.append(each)
        seats += sum(map(len, each.tablets.values()))
        if seats >= SEATS_A_TURN or each is ready[-1]:
            yield batch
            batch, seats = [], 0


class _Seater:
    """Drafts and stores matches. It reads what all the ready tables need once, up front."""

    def __init__(self, floor: LobbyQueue, ready: list[Queued]) -> None:
        self._floor, self._lesson, self._tournament = floor, floor.lesson, floor.tournament
        self._last_change, self._last_match = last_change(floor.tournament), self._newest_match()
        self._venue = Venue.of(floor.lesson).only_for([p for each in ready for p in each.pupils])
        # Read now, in the same snapshot as the queue, so that the two agree.
        self._enrolled = self._venue.enrolments
        wanted = [placing.entrant_id for each in ready for placing in each.tablets]
        entrants = floor.tournament.entrants.filter(pk__in=wanted)
        self._entrants = {each.pk: each for each in entrants.select_related("team", "school_class")}
        self._classes = floor.tournament.classes.count()
        drawn = floor.lobby.rounds.filter(status__in=Round.DRAWN)
        self._latest_round = drawn.aggregate(last=Max("number"))["last"]
        rounds = Round.objects.filter(pk__in={each.fixture.round_id for each in ready})
        self._tables_drawn = dict(rounds.values_list("pk").annotate(Count("fixtures")))
        self._taken: dict[int, set[int]] = {}

    def prepare(self, batch: list[Queued]) -> list[_Table]:
        """Drafts the batch's matches, outside any transaction."""
        alike: dict[tuple[int, bool], list[Queued]] = {}
        for each in batch:
            kind = each.fixture.round.number, each.fixture.part == "heat"
            alike.setdefault(kind, []).append(each)
        return [table for kind, some in alike.items() for table in self._prepare(some, *kind)]

    def _prepare(self, alike: list[Queued], number: int, heat: bool) -> Iterator[_Table]:
        game, rules = self._rules(number, heat)
        everyone = [Side([each.pupils]) for each in alike]
        field = LevelField.of(self._venue, game, rules, everyone)
        for queued in alike:
            for seats in self._split(queued, game):
                sides = [side_of(self._entrants[p.entrant_id], t, self._classes) for p, t in seats]
                details = self._numbers(queued.fixture)
                team_format = self._tournament.team_format
                draft = draft_match(
                    self._venue, game, rules, sides, field, team_format=team_format, **details
                )
                yield _Table(draft, [placing for placing, _tablets in seats])

    def _rules(self, number: int, heat: bool) -> tuple[AnyGame, Rules]:
        game, options = game_of(self._tournament, number)
        if "movement" in options and not heat:
            options = options | {"movement": "stay"}
        return game, game.rules.resolve(options)

    def _split(self, queued: Queued, game: AnyGame) -> list[_Seats]:
        sides = queued.tablets.items()
        if not self._tournament.has_crowds:
            return [list(sides)]
        if game.whole_class and sum(len(tablets) for _, tablets in sides) <= game.max_seats:
            return [[(placing, [each]) for placing, tablets in sides for each in tablets]]
        # Everybody plays: the larger side doubles up in some seats. They take turns to go first.
        count = min(len(tablets) for _, tablets in sides)
        tables = [[(p, tablets[n::count]) for p, tablets in sides] for n in range(count)]
        return [each[n % len(each) :] + each[: n % len(each)] for n, each in enumerate(tables)]

    def _numbers(self, fixture: Fixture) -> dict[str, int]:
        """A table keeps its number from the draw, unless another game has had it."""
        number, table = self._latest_round or fixture.round.number, fixture.table
        if number not in self._taken:
            played = self._lesson.matches.filter(game_number=number)
            self._taken[number] = set(played.values_list("table", flat=True))
        taken, crowds = self._taken[number], self._tournament.has_crowds
        if table in taken or crowds or fixture.round.number != number:
            table = max({*taken, 0 if crowds else self._tables_drawn[fixture.round_id]}) + 1
        taken.add(table)
        return {"game_number": number, "table": table}

    def store(self, batch: list[Queued], tables: Sequence[_Table]) -> bool:
        """Call with the tournament locked. Returns False, storing nothing, if the drafts are
        stale."""
        if not self._stands(batch):
            return False
        if not being_played(self._lesson).exists():
            Lesson.objects.filter(pk=self._lesson.pk).update(paused=False)
        self._last_match = max(each.pk for each in save_drafts([each.draft for each in tables]))
        pairs = (pair for t in tables for pair in zip(t.placings, t.draft.seats, strict=True))
        _PLACED_SEATS.insert([(placing.pk, seat.pk) for placing, seat in pairs])
        fixtures = Fixture.objects.filter(pk__in=[each.fixture.pk for each in batch])
        fixtures.update(status=Fixture.Status.PLAYING)
        return True

    def _stands(self, batch: list[Queued]) -> bool:
        fixtures = [each.fixture.pk for each in batch]
        devices = {(p, self._floor.device_of[p]) for each in batch for p in each.pupils}
        # Ending the lesson, or erasing a child, takes them off their tablet.
        here = self._lesson.attendances.filter(pupil__in=[p for p, _ in devices], removed=False)
        return (
            self._last_match == self._newest_match()
            and self._last_change == last_change(self._tournament)
            and waiting_fixtures(self._floor.lobby).filter(pk__in=fixtures).count() == len(batch)
            and set(here.values_list("pupil", "device")) == devices
        )

    def _newest_match(self) -> int | None:
        tables = self._lesson.matches.filter(game_number__isnull=False)
        newest: int | None = tables.aggregate(newest=Max("pk"))["newest"]
        return newest
