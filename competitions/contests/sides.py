"""A contest's sides follow the school's teams, classes and houses until it closes."""

from uuid import uuid5

from competitions.contests.models import MOST_SIDES, Contest, Side
from competitions.roster.models import Enrolment, School, SchoolClass, Team
from competitions.roster.models.classes import Classes

FOLLOWED = ("name", "emoji", "colour", "team", "former_teams")
CLASS_EMOJI, SCHOOL_EMOJI = "📚", "🏫"


def classes_in(contest: Contest, school: School) -> Classes:
    """This school's classes whose answers count, including any whose year has ended."""
    everyone = contest.whole_school or school.pk != contest.school_id
    classes = SchoolClass.objects.filter(school=school)
    return classes if everyone else classes.filter(contests=contest)


def school_side(contest: Contest, school: School) -> Side:
    """An unsaved side for a whole school."""
    return Side(
        contest=contest, uid=school.uid, school=school, name=school.name, emoji=SCHOOL_EMOJI
    )


def todays_sides(contest: Contest) -> list[Side]:
    """The host's sides by today's roster, unsaved. Classes with no pupils are left out."""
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
        # A derived uid, so that two refreshes that see the same new class make only one side.
        side.uid = uuid5(contest.uid, str(_stands_for(side)))
    return sides


def follow_roster(contest: Contest) -> list[Side]:
    """Adds and renames the host's sides. Returns those whose class, team or house has gone.

    After new teams are drawn, the one with an old one's mascot carries on its score.
    """
    todays = {_stands_for(side): side for side in todays_sides(contest)}
    stored = list(contest.sides.filter(school=contest.school_id).select_related("school_class"))
    gone = [side for side in stored if _stands_for(side) not in todays]
    by_key, new = {_stands_for(side): side for side in stored}, []
    for key, today in todays.items():
        side = by_key.get(key) or next((each for each in gone if _is_replaced(each, today)), None)
        if side is None:
            new.append(today)
            continue
        today.former_teams = side.former_teams
        if side in gone:
            gone.remove(side)
            today.former_teams = [*side.former_teams, side.team_id]
        if _followed(side) != _followed(today):
            Side.objects.filter(pk=side.pk).update(**_followed(today))
    for side in gone if contest.between == Contest.Between.CLASSES else ():
        # The new year adds the year to an old class's name, so copy that name.
        if side.school_class and side.name != side.school_class.name:
            Side.objects.filter(pk=side.pk).update(name=side.school_class.name)
    Side.objects.bulk_create(new[: max(0, MOST_SIDES - len(stored))], ignore_conflicts=True)
    return gone


def drop_unplayed(gone: list[Side]) -> None:
    """Call once their answers have been counted. A side that has played keeps its place."""
    Side.objects.filter(pk__in=[each.pk for each in gone], days=None).delete()


def _stands_for(side: Side) -> tuple[int | None, ...]:
    return (side.school_class_id, side.house_id, side.team_id)


def _is_replaced(old: Side, new: Side) -> bool:
    same = (old.school_class_id, old.emoji) == (new.school_class_id, new.emoji)
    return same and new.team_id is not None


def _followed(side: Side) -> dict[str, object]:
    return {name: side.serializable_value(name) for name in FOLLOWED}
