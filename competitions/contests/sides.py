"""A contest's sides follow the school's teams, classes and houses until it closes."""

from django.db.models import QuerySet

from competitions.contests.models import MOST_SIDES, Contest, Side
from competitions.roster.models import Enrolment, School, SchoolClass, Team

FOLLOWED = ("name", "emoji", "colour", "team", "former_teams")
CLASS_EMOJI, SCHOOL_EMOJI = "📚", "🏫"


def classes_in(contest: Contest, school: School) -> QuerySet[SchoolClass]:
    """Those of this school whose answers count, with any whose year has ended."""
    everyone = contest.whole_school or school.pk != contest.school_id
    return (school.classes if everyone else contest.classes).all()


def school_side(contest: Contest, school: School) -> Side:
    """Not yet saved."""
    return Side(
        contest=contest, uid=school.uid, school=school, name=school.name, emoji=SCHOOL_EMOJI
    )


def todays_sides(contest: Contest) -> list[Side]:
    """The host's, not yet saved. A class with no pupils is none."""
    school = contest.school
    if contest.between == Contest.Between.SCHOOLS:
        return [school_side(contest, school)]
    with_pupils = Enrolment.objects.filter(school_class__school=school, left_on=None)
    classes = (
        classes_in(contest, school).current().filter(pk__in=with_pupils.values("school_class"))
    )
    if contest.between == Contest.Between.CLASSES:
        sides = [Side(school_class=each, name=each.name, emoji=CLASS_EMOJI) for each in classes]
    elif contest.between == Contest.Between.HOUSES:
        sides = [
            Side(house=each, name=each.name, emoji=each.emoji, colour=each.colour)
            for each in (school.houses.filter(closed_on=None) if classes.exists() else ())
        ]
    else:
        teams = Team.objects.filter(school_class__in=classes, disbanded_on=None)
        several = classes.count() > 1
        sides = [
            Side(
                team=each,
                school_class=each.school_class,
                name=f"{each.name} · {each.school_class.name}" if several else each.name,
                emoji=each.emoji,
                colour=each.colour,
            )
            for each in teams.select_related("school_class").order_by("pk")
        ]
    for side in sides:
        side.contest, side.school = contest, school
    return sides


def follow_roster(contest: Contest) -> bool:
    """Adds new sides, and renames. One that has gone stays if it has played. True if any came.

    After new teams are drawn, a team with an old one's name carries on its score.
    """
    todays = {_stands_for(side): side for side in todays_sides(contest)}
    stored = {side: _stands_for(side) for side in contest.sides.filter(school=contest.school_id)}
    gone = [side for side, key in stored.items() if key not in todays]
    by_key, new, came = {key: side for side, key in stored.items()}, [], False
    for key, today in todays.items():
        side = by_key.get(key)
        if side is None:
            came = True
            side = next((each for each in gone if _is_replaced(each, today)), None)
            if side is None:
                new.append(today)
                continue
            gone.remove(side)
        today.former_teams = side.former_teams
        if side.team_id not in (None, today.team_id):
            today.former_teams = [*side.former_teams, side.team_id]
        if _followed(side) != _followed(today):
            Side.objects.filter(pk=side.pk).update(**_followed(today))
    if unplayed := [side.pk for side in gone if not side.days.exists()]:
        Side.objects.filter(pk__in=unplayed).delete()
    Side.objects.bulk_create(new[: max(0, MOST_SIDES - len(stored) + len(unplayed))])
    return came


def _stands_for(side: Side) -> tuple[int | None, ...]:
    return (side.school_class_id, side.house_id, side.team_id)


def _is_replaced(old: Side, new: Side) -> bool:
    return bool(new.team_id) and (old.school_class_id, old.name) == (new.school_class_id, new.name)


def _followed(side: Side) -> dict[str, object]:
    return {name: side.serializable_value(name) for name in FOLLOWED}
