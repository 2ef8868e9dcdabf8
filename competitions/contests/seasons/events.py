"""The contests and tournaments that belong to a season, and what each gave."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from django.db.models import Count, Max, OuterRef, Q, Subquery
from django.urls import reverse

from competitions.contests.models import Contest, Side
from competitions.contests.seasons.models import Season
from competitions.contests.seasons.of_tournaments import awards_of
from competitions.contests.seasons.points import Award, awards, awards_through
from competitions.tournaments.models import Change, Round, Tournament

State = Literal["done", "to-come", "called-off", "left-out", "too-late"]


@dataclass(frozen=True)
class Event:
    key: str
    """What a teacher counts or leaves out. Age bands share one, and so do repeats."""
    title: str
    state: State
    day: date | None
    """When it ended, or is due to."""
    source: Contest | Tournament
    awards: dict[int, Award] = field(default_factory=dict)

    @property
    def is_contest(self) -> bool:
        return isinstance(self.source, Contest)

    @property
    def url(self) -> str:
        return reverse("contest" if self.is_contest else "tournament", args=[self.source.pk])


def events_of(season: Season) -> list[Event]:
    """In the order that they ended."""
    found = [*(() if season.series else _contests(season)), *_tournaments(season)]
    return sorted(found, key=lambda each: each.day or date.max)


def _contests(season: Season) -> Iterator[Event]:
    """A season of houses takes contests of houses, and one of classes takes contests of classes or
    teams. Nothing else can be converted, since a contest keeps no figures for each child."""
    by_house = season.sides == Season.Sides.HOUSES
    fitting = season.school.contests.filter(
        between__in=["houses"] if by_house else ["classes", "teams"]
    )
    within = fitting.filter(last_day__range=(season.first_day, season.last_day))
    previous = dict(season.school.contests.values_list("pk", "previous"))
    placed = defaultdict(list)
    for side in Side.objects.filter(contest__in=within, place__isnull=False):
        if ours := side.house_id if by_house else side.school_class_id:
            placed[side.contest_id].append((ours, side.pk, side.place or 0))
    for contest in within.annotate(class_count=Count("classes")).order_by("pk"):
        first = contest.pk
        while earlier := previous.get(first):
            first = earlier
        key, sides = f"contest-{first}", placed[contest.pk]
        state: State = "done" if contest.is_closed else "to-come"
        if contest.status == Contest.Status.CANCELLED:
            state = "called-off"
        elif not season.chosen.get(key, contest.whole_school or contest.class_count > 1):
            state = "left-out"
        if state != "done":
            given = {}
        elif contest.between == Contest.Between.TEAMS:
            places = {team: place for _class, team, place in sides}
            given = awards_through(places, ((ours, team, team) for ours, team, _place in sides))
        else:
            given = awards({ours: place for ours, _side, place in sides})
        yield Event(key, contest.name, state, contest.last_day, contest, given)


def _tournaments(season: Season) -> Iterator[Event]:
    """One class's own tournament counts only if a teacher says so."""
    school = season.school
    theirs = Q(tournament=OuterRef("pk"))
    ended = Round.objects.filter(theirs, ended_at__isnull=False).order_by("-ended_at")
    other_kind = "classes" if season.sides == Season.Sides.HOUSES else "houses"
    tournaments = school.tournaments.exclude(kind=other_kind).annotate(
        last_played=Subquery(ended.values("ended_at")[:1]),
        last_change=Subquery(Change.objects.filter(theirs).order_by("-pk").values("pk")[:1]),
        class_count=Count("classes", filter=Q(classes__school=school), distinct=True),
        due=Max("rounds__starts_at"),
    )
    if season.series:
        tournaments = tournaments.filter(series=season.series)
    first, last = season.first_day or date.min, season.last_day or date.max
    for each in tournaments.order_by("pk"):
        at = each.due if each.is_open else each.last_played
        day = at.astimezone(school.zone).date() if at else None
        key = f"tournament-{each.series}"
        state: State = "to-come" if each.is_open else "done"
        if each.is_open:
            # It may yet end within the season, wherever its times now fall.
            if school.today() > last:
                if not each.last_played or each.last_played.astimezone(school.zone).date() > last:
                    continue
                state = "too-late"
        elif not (season.series or (day and first <= day <= last)):
            continue
        if each.status == Tournament.Status.CANCELLED:
            state = "called-off"
        elif not season.chosen.get(key, bool(each.band) or each.class_count > 1):
            state = "left-out"
        version = f"{each.last_change}:{at and at.timestamp()}"
        given = awards_of(each, season.sides, version) if state == "done" else {}
        yield Event(key, each.title, state, day, each, given)
