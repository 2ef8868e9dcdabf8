"""Turns contests and seasons into `Race`s, for the hall display and a lesson's projector."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from django.db.models import Q
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.contests.board import board_of
from competitions.contests.finding import SHOWN_AFTER, contests_of_classes, on_show
from competitions.contests.models import Contest, Side
from competitions.contests.running import keep_up
from competitions.contests.seasons.models import Season
from competitions.contests.seasons.standings import SeasonStandings, table_of
from competitions.reports.race import Race, Runner, days_left, race_of
from competitions.roster.mascots import COLOURS
from competitions.roster.models import School, SchoolClass
from competitions.tournaments.models import Tournament


def hidden_classes(school: School) -> set[int]:
    return set(school.classes.filter(show_standings=False).values_list("pk", flat=True))


def contests_on_show(school: School, classes: Sequence[SchoolClass | int]) -> list[Contest]:
    keep_up(school)
    return list(on_show(contests_of_classes(school.pk, classes)))


def colour_of(side: Side) -> str:
    """The side's colour. A class or a school has none, so it gets a stable one from its id."""
    return side.colour or COLOURS[(side.school_class_id or side.uid.int) % len(COLOURS)]


def time_left(contest: Contest, school: School) -> str:
    if contest.is_closed:
        return _("Finished")
    if contest.between == Contest.Between.SCHOOLS and school.today() > contest.last_day:
        return _("Waiting for the other schools")
    # A contest between schools opens in the earliest time zone, so maybe before its first day here.
    today = max(school.today(), contest.first_day)
    return days_left((contest.last_day - today).days + 1)


def contest_race(
    contest: Contest,
    school: School,
    hidden: Collection[int],
    top: int,
    is_ours: Callable[[Side], bool] = lambda side: False,
) -> Race | None:
    """The contest as this school sees it. The viewer's own side always has a lane."""
    of_schools = contest.between == Contest.Between.SCHOOLS
    runners = [
        Runner(
            line.side.name,
            line.side.emoji,
            colour_of(line.side),
            line.place,
            line.score,
            number_format(line.score),
            ours=line.side.school_id == school.pk if of_schools else is_ours(line.side),
            hidden=line.side.school_class_id in hidden,
        )
        for line in board_of(contest).lines
    ]
    first, last = contest.first_day, contest.last_day
    return race_of(
        contest.name,
        _("Stars for each player"),
        time_left(contest, school),
        runners,
        gone=(school.today() - first).days / max(1, (last - first).days),
        over=contest.is_closed,
        top=top,
        everyone=contest.between == Contest.Between.HOUSES,
    )


def season_race(table: SeasonStandings, top: int) -> Race | None:
    season, done = table.season, len(table.counted)
    today, first, last = season.school.today(), season.first_day, season.last_day
    over = table.ended_on is not None
    if first and last:
        gone = (today - first).days / max(1, (last - first).days)
        when = days_left((last - today).days + 1)
    else:
        gone, when = done / max(1, done + len(table.to_come)), _("Under way")
    note = ngettext("Points from %(count)s event", "Points from %(count)s events", done)
    runners = [
        Runner(
            who.name,
            who.emoji,
            who.colour,
            total.place,
            total.points,
            number_format(total.points),
            hidden=who.hidden,
        )
        for who, total in table.lines
    ]
    return race_of(
        season.name,
        note % {"count": done},
        _("Finished") if over else when,
        runners,
        gone=gone,
        over=over,
        top=top,
        everyone=season.sides == Season.Sides.HOUSES,
    )


def _gives_away(table: SeasonStandings) -> bool:
    """Whether its points would tell the standings of a tournament that has hidden them."""
    hidden = [
        isinstance(each.source, Tournament) and not each.source.show_standings
        for each in table.counted
    ]
    return any(hidden) if table.season.series else all(hidden)


def _season_in_the_hall(season: Season, top: int) -> Race | None:
    table = table_of(season)
    long_over = table.ended_on and table.ended_on < season.school.today() - SHOWN_AFTER
    return None if long_over or _gives_away(table) else season_race(table, top)


def hall_races(
    school: School, classes: Sequence[SchoolClass], top: int
) -> list[Callable[[], Race | None]]:
    """A function for each race, so that only the one on show is computed. It may return None."""
    public = [each for each in classes if each.show_standings]
    if not public:
        return []
    hidden = {each.pk for each in classes if not each.show_standings}
    today = school.today()
    lately = Q(rounds__ended_at__date__gte=today - SHOWN_AFTER) | Q(status="running")
    seasons = school.seasons.filter(
        Q(first_day__lte=today, last_day__gte=today - SHOWN_AFTER)
        | Q(series__in=school.tournaments.filter(lately).values("series")),
        show_standings=True,
    )
    return [
        *(partial(contest_race, e, school, hidden, top) for e in contests_on_show(school, public)),
        *(partial(_season_in_the_hall, each, top) for each in seasons.order_by("pk")),
    ]


def race_in_turn(races: Sequence[Callable[[], Race | None]], turn: int) -> Race | None:
    """The race for this turn of the display, skipping any that has nothing to show."""
    in_order = (races[(turn + n) % len(races)]() for n in range(len(races)))
    return next(filter(None, in_order), None)
