"""A round's life: planned, drawn, played, and closed.

Call these with the tournament locked, except `begin`, which takes the lock itself.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Q
from django.utils import timezone

from competitions.formats.draws import draw, format_of
from competitions.formats.event import Event, Meeting, Table
from competitions.formats.heats import HEATS
from competitions.jobs.consistent_read import one_instant
from competitions.jobs.models import Job
from competitions.jobs.running import queue
from competitions.matches.statements import Inserter
from competitions.tournaments.credits import restore, suspend, take_back
from competitions.tournaments.entrants import fix_line_ups
from competitions.tournaments.locking import MovedOn, stamp_of, writing
from competitions.tournaments.models import Change, Fixture, Placing, Round, Tournament
from competitions.tournaments.record import (
    drawn_fixtures,
    event_of,
    outline_of,
    table_of,
    tell_lobbies,
)
from competitions.tournaments.schedule import replan

_FIXTURES = Inserter(Fixture, "round", "table", "part", "label", "status")
_PLACINGS = Inserter(Placing, "fixture", "entrant", "away", "place", "score")


def plan_rounds(tournament: Tournament, count: int | None = None) -> None:
    """Makes the rounds match the format, gives them times, and notes when all are played.

    `count` is how many there should be, if the caller has worked that out already.
    """
    event = outline_of(tournament)
    if count is None:
        chosen = format_of(event)
        count = chosen.rounds(event_of(tournament) if chosen.counts_meetings else event)
    numbers = range(1, count + 1)
    heats = HEATS if tournament.format == Tournament.Format.HEATS else 0
    classes = list(dict.fromkeys(event.classes[each] for each in event.order))
    have = {(each.number, each.school_class_id): each for each in tournament.rounds.all()}
    if event.drawn > heats > 0:
        classes = [school_class for number, school_class in have if number == 1 and school_class]
    wanted = {(n, c) for n in numbers for c in (classes if n <= heats else [None])}
    spare = [each.pk for key, each in have.items() if key not in wanted]
    Round.objects.filter(pk__in=spare, status=Round.Status.PLANNED).delete()
    Round.objects.bulk_create(
        Round(tournament=tournament, number=number, school_class_id=school_class)
        for number, school_class in sorted(wanted - have.keys(), key=lambda k: (k[0], k[1] or 0))
    )
    _settle(tournament, begun=bool(event.drawn))


def _settle(tournament: Tournament, begun: bool) -> None:
    """Updates the tournament's status and schedule from its rounds, and notifies its lobbies."""
    if tournament.status != Tournament.Status.CANCELLED:
        left = tournament.rounds.exclude(status=Round.Status.DONE).exists()
        tournament.status = Tournament.Status.RUNNING if left else Tournament.Status.FINISHED
        if not begun:
            tournament.status = Tournament.Status.PLANNED
        tournament.save(update_fields=["status"])
    replan(tournament)
    tell_lobbies(tournament)


def current_rounds(tournament: Tournament) -> list[Round]:
    """The earliest unfinished round, or during heats the earliest of each class."""
    left = tournament.rounds.exclude(status=Round.Status.DONE)
    if tournament.format != Tournament.Format.HEATS:
        left = left[:1]
    firsts: dict[int | None, Round] = {}
    for each in left.select_related("school_class", "lobby__lesson"):
        if each.school_class_id or not firsts:
            firsts.setdefault(each.school_class_id, each)
    return list(firsts.values()) if tournament.is_open else []


def event_for(planned: Round) -> Event:
    """The event to draw this round from. It drops this round's field, which another class's heat
    may have recorded when the entrants were different."""
    event = event_of(planned.tournament)
    return replace(event, fields={n: f for n, f in event.fields.items() if n < planned.number})


def tables_for(planned: Round, event: Event, here: Collection[int]) -> list[Table]:
    tables = draw(event, planned.number, frozenset(here))
    ours = planned.school_class_id
    return [each for each in tables if ours in (None, event.classes[each.entrants[0]])]


@contextmanager
def changing_round(planned: Round, stamp: object) -> Iterator[None]:
    """A write transaction for a change that was worked out from `planned` with no lock.

    Raises `MovedOn` if the round has changed or is no longer next, or `stamp_of` is not `stamp`.
    """

    def row(each: Round) -> list[object]:
        # How far the worker has got with a draw is no reason to refuse.
        fields = (f for f in Round._meta.concrete_fields if f.name != "progress")
        return [getattr(each, f.attname) for f in fields]

    tournament = planned.tournament
    with writing(tournament):
        still_next = row(planned) in map(row, current_rounds(tournament))
        if not (still_next and stamp == stamp_of(tournament)):
            raise MovedOn
        yield


def begin(planned: Round, here: Collection[int]) -> None:
    """Draws the round for the entrants who are `here`, or queues a job if the draw is a search."""
    tournament = planned.tournament
    with one_instant():
        stamp = stamp_of(tournament)
        searches = format_of(outline_of(tournament)).searches
        event = None if searches else event_for(planned)
    if event is None:
        with changing_round(planned, stamp):
            planned.here, planned.progress, planned.status = sorted(here), 0, Round.Status.DRAWING
            planned.save()
            ask_for_draw(planned)
            tell_lobbies(tournament)
        return
    tables = tables_for(planned, event, here)
    count = _count_after(event, planned.number, tables)
    with changing_round(planned, stamp):
        planned.here, planned.progress = sorted(here), 0
        store_draw(planned, event.active, tables, count)


def _count_after(event: Event, number: int, tables: Sequence[Table]) -> int | None:
    """The number of rounds after this draw, worked out before locking. None if it is cheap."""
    if not format_of(event).counts_meetings:
        return None
    meetings = (*event.meetings, *(Meeting(number, each) for each in tables))
    after = replace(event, fields={**event.fields, number: event.active}, meetings=meetings)
    return format_of(after).rounds(after)


def ask_for_draw(planned: Round) -> None:
    school, asked = planned.tournament.school_id, {"round": planned.pk}
    queue(Job.objects.create(kind=Job.Kind.DRAW, school_id=school, asked=asked))


def store_draw(
    planned: Round, entered: Collection[int], tables: Sequence[Table], count: int | None = None
) -> None:
    """In a round that is drawn again, each table that has not changed keeps its result.

    `count` is for `plan_rounds`.
    """
    old = planned.fixtures.exclude(status=Fixture.Status.REPLACED).prefetch_related("placings")
    had = {table_of(each).contest: each for each in old if each.part != "friendly"}
    if old:
        tables = [each for each in tables if each.rivals]
    labels = {each.contest: list(each.label) for each in tables}
    for contest, fixture in had.items():
        if contest not in labels:
            stop_play(fixture, Fixture.Status.REPLACED)
        elif fixture.label != labels[contest]:
            # The same two can meet again with other places at stake.
            fixture.label = labels[contest]
            fixture.save()
    if old:
        restore(planned)
    else:
        planned.from_version_1, planned.keeps_groups_apart = False, True
    fix_line_ups(planned.tournament)
    taken = {each.table for each in old if each.status != Fixture.Status.REPLACED}
    withdrawn = set(planned.tournament.entrants.filter(withdrawn=True).values_list("pk", flat=True))
    here = set(planned.here) - withdrawn
    # Those that will be played get the first numbers.
    new = sorted(
        (each for each in tables if each.contest not in had),
        key=lambda each: len(here.intersection(each.entrants)) < 2,
    )
    numbers = (n for n in range(1, len(taken) + len(new) + 1) if n not in taken)
    _insert(planned, dict(zip(numbers, new, strict=False)), here, withdrawn)
    planned.status, planned.entered, planned.ended_at = Round.Status.PLAYING, sorted(entered), None
    planned.save()
    plan_rounds(planned.tournament, count)


def _insert(planned: Round, tables: dict[int, Table], here: set[int], withdrawn: set[int]) -> None:
    """Inserts `tables`, keyed by table number, in raw SQL: the ORM would hold the lock far
    longer."""
    walkovers = {n for n, table in tables.items() if len(here.intersection(table.entrants)) < 2}
    fixtures = []
    for number, table in tables.items():
        status = Fixture.Status.FORFEIT if number in walkovers else Fixture.Status.WAITING
        fixtures.append((planned.pk, number, table.part, json.dumps(table.label), status.value))
    _FIXTURES.insert(fixtures)
    ids = dict(planned.fixtures.exclude(status=Fixture.Status.REPLACED).values_list("table", "pk"))
    placings = []
    for number, table in tables.items():
        for entrant in table.entrants:
            away = "" if entrant in here else "withdrawn" if entrant in withdrawn else "absent"
            place = 1 if number in walkovers and not away else None
            placings.append((ids[number], entrant, away, place, None))
    _PLACINGS.insert(placings)


def can_undraw(playing: Round) -> bool:
    touched = Q(placings__seats__isnull=False) | Q(changes__isnull=False)
    return playing.status == Round.Status.PLAYING and not playing.fixtures.filter(touched).exists()


def take_back_draw(playing: Round) -> None:
    playing.fixtures.all().delete()
    playing.status = Round.Status.PLANNED
    playing.save()
    plan_rounds(playing.tournament)


def stop_play(fixture: Fixture, status: str) -> None:
    """Sets aside a table's games, which takes any that were finished off the boards."""
    take_back(fixture)
    fixture.status = status
    fixture.save()


def holding_up(playing: Round) -> list[Fixture]:
    """The tables that must finish before the round can close. Unstarted friendlies are ignored."""
    tournament = playing.tournament
    unfinished = drawn_fixtures(tournament).filter(
        status__in=Fixture.UNFINISHED, round__school_class=playing.school_class_id
    )
    fixtures = [
        each
        for each in unfinished.select_related("round")
        if each.part != "friendly" or each.status == Fixture.Status.PLAYING
    ]
    own = [f for f in fixtures if f.round == playing and f.status != Fixture.Status.POSTPONED]
    return own if own == fixtures or may_postpone(playing) else fixtures


def may_postpone(playing: Round) -> bool:
    """Whether the tournament can go on from this round with a table unplayed."""
    event, following = event_of(playing.tournament), playing.number + 1
    chosen = format_of(event)
    return following <= chosen.rounds(event) and not chosen.needs_results(event, following)


def ended_rounds(tournament: Tournament) -> list[Round]:
    """The rounds in play that have no table left to wait for."""
    playing = [each for each in current_rounds(tournament) if each.status == Round.Status.PLAYING]
    # Most of the time a table is plainly unfinished, and the rest need not be worked out.
    waiting = Q(status=Fixture.Status.WAITING) & ~Q(part="friendly")
    tables = Fixture.objects.filter(waiting | Q(status=Fixture.Status.PLAYING), round__in=playing)
    busy = set(tables.order_by().values_list("round", flat=True).distinct())
    return [each for each in playing if each.pk not in busy and not holding_up(each)]


def close_ended(tournament: Tournament) -> None:
    """Closes every ended round, for callers that do not go on to call `advance`."""
    while ended := ended_rounds(tournament):
        close(ended[0])


def close(playing: Round) -> None:
    friendlies = playing.fixtures.filter(part="friendly", status__in=Fixture.UNFINISHED)
    friendlies.update(status=Fixture.Status.VOID)
    playing.status, playing.ended_at = Round.Status.DONE, timezone.now()
    if playing.starts_at is None or playing.starts_at > playing.ended_at:
        # It was played with real cards, ahead of its slot, which the next round can now have.
        playing.starts_at, playing.closes_at = playing.ended_at, None
        playing.sequence += 1
    playing.save()
    # How many rounds there are depends on the draws, and never on their results.
    _settle(playing.tournament, begun=True)


def reconcile(tournament: Tournament) -> None:
    """Call after changing a result or an entrant. Redraws the first round whose qualifiers have
    changed, and resets the rounds after it."""
    event = event_of(tournament)
    chosen = format_of(event)
    pending = [m.round for m in event.meetings if m.state == "pending" and m.table.rivals]
    for each in tournament.rounds.filter(status__in=Round.DRAWN):
        if not chosen.needs_results(event.before(each.number), each.number):
            continue
        if min(pending, default=each.number) < each.number:
            _undraw(tournament, each.number)
            break
        tables = tables_for(each, event, each.here)
        drawn = [m.table for m in event.meetings if m.round == each.number]
        if {t.contest for t in tables if t.rivals} != {t.contest for t in drawn if t.rivals}:
            _undraw(tournament, each.number + 1)
            # A newly qualified entrant was not expected, so must not count as absent.
            each.here = each.entered
            store_draw(each, each.entered, tables)
            tournament.changes.create(action=Change.Action.REDRAWN, round=each)
            break
    _reopen(tournament)
    plan_rounds(tournament)


def _undraw(tournament: Tournament, first: int) -> None:
    later = tournament.rounds.filter(number__gte=first)
    for fixture in Fixture.objects.filter(round__in=later, status=Fixture.Status.PLAYING):
        stop_play(fixture, Fixture.Status.WAITING)
        Placing.seats.through.objects.filter(placing__fixture=fixture).delete()
    suspend(later)
    later.update(status=Round.Status.PLANNED, ended_at=None, lobby=None)


def _reopen(tournament: Tournament) -> None:
    """Reopens the last closed round if it now has an unfinished table."""
    rounds = list(tournament.rounds.all())
    for each in rounds:
        later = (r for r in rounds if r.number > each.number and r.status != Round.Status.PLANNED)
        last = not any(r.school_class_id in (None, each.school_class_id) for r in later)
        if each.status == Round.Status.DONE and last and holding_up(each):
            each.status, each.ended_at = Round.Status.PLAYING, None
            each.save()
