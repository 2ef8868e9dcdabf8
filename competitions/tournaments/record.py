"""Reads a tournament from the database as a `formats` event. Also its row lock and lobbies."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet

from competitions.formats.event import Event, Mark, Meeting, Table
from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.tournaments.models import Fixture, Lobby, Placing, Round, Tournament
from games.game import AnyGame
from games.registry import GAMES


def lock(tournament: Tournament) -> None:
    """Call inside a transaction. Changes to one tournament then come one at a time."""
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())


def lobby_of(lesson: Lesson) -> Lobby:
    """Read afresh, with its tournament."""
    return Lobby.objects.select_related("tournament__school", "lesson__school").get(lesson=lesson)


def open_lobbies(tournament: Tournament) -> QuerySet[Lobby]:
    return tournament.lobbies.filter(lesson__ended_at=None).select_related("lesson__school")


def tell_lobbies(tournament: Tournament) -> None:
    for lesson_id in open_lobbies(tournament).values_list("lesson", flat=True):
        lesson_changed.send(Lesson, lesson_id=lesson_id)


def tell_lobby(lobby: Lobby) -> None:
    lesson_changed.send(Lesson, lesson_id=lobby.lesson_id)


def game_of(tournament: Tournament, number: int) -> tuple[AnyGame, dict[str, Any]]:
    """A round's game and its options. Only the first round of each game has the practice."""
    lap, place = divmod(number - 1, len(tournament.games))
    chosen = tournament.games[place]
    again = lap or any(each["game"] == chosen["game"] for each in tournament.games[:place])
    return GAMES[chosen["game"]], chosen["options"] | ({"practice": False} if again else {})


def drawn_fixtures(tournament: Tournament) -> QuerySet[Fixture]:
    """The current fixtures: not replaced ones, nor those of a round waiting to be drawn again."""
    fixtures = Fixture.objects.filter(round__tournament=tournament, round__status__in=Round.DRAWN)
    return fixtures.exclude(status=Fixture.Status.REPLACED)


def table_of(fixture: Fixture) -> Table:
    entrants = tuple(each.entrant_id for each in fixture.placings.all())
    part: Any = fixture.part
    return Table(entrants, part, tuple(fixture.label))


def event_of(tournament: Tournament) -> Event:
    return replace(outline_of(tournament), meetings=tuple(_meetings(tournament)))


def outline_of(tournament: Tournament) -> Event:
    """The event without its meetings, which are most of the cost of reading it."""
    entrants = list(tournament.entrants.values_list("pk", "withdrawn", "school_class"))
    fields: dict[int, frozenset[int]] = {}
    drawn = tournament.rounds.filter(status__in=Round.DRAWN)
    for number, entered in drawn.values_list("number", "entered"):
        fields[number] = fields.get(number, frozenset()).union(entered)
    older = tournament.rounds.filter(Q(from_version_1=True) | Q(keeps_groups_apart=False))
    with_tables = older.filter(fixtures__isnull=False).order_by()
    old = list(with_tables.values_list("number", "from_version_1").distinct())
    return Event(
        format=tournament.format,
        entrants=tuple(pk for pk, _, _ in entrants),
        withdrawn=frozenset(pk for pk, withdrawn, _ in entrants if withdrawn),
        fields=fields,
        rounds=tournament.round_count,
        table_size=tournament.table_size,
        double=tournament.double,
        tie_breaks=tuple(tournament.tie_breaks),
        classes={pk: school_class or 0 for pk, _, school_class in entrants},
        seed=tournament.seed,
        admits_absent=frozenset(number for number, from_version_1 in old if from_version_1),
        ignores_halves=frozenset(number for number, _ in old),
    )


def _meetings(tournament: Tournament) -> list[Meeting]:
    fixtures = drawn_fixtures(tournament)
    placings = defaultdict(list)
    columns = ("fixture", "entrant", "place", "score", "away")
    for fixture, *rest in Placing.objects.filter(fixture__in=fixtures).values_list(*columns):
        placings[fixture].append(rest)
    meetings = []
    rows: Any = fixtures.values_list("pk", "round__number", "part", "label", "status")
    for pk, number, part, label, status in rows:
        # Where the lowest score wins, it is not a count of cards won.
        counts = not getattr(game_of(tournament, number)[0], "lowest_wins", False)
        marks = {
            entrant: Mark(
                place,
                (score or 0) * counts,
                withdrawn=away == Placing.Away.WITHDRAWN,
                absent=away == Placing.Away.ABSENT,
            )
            for entrant, place, score, away in placings[pk]
        }
        state: Any = "pending" if status in Fixture.UNFINISHED else status
        meetings.append(Meeting(number, Table(tuple(marks), part, tuple(label)), state, marks))
    return meetings
