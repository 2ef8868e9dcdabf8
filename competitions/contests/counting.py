"""Adds children's answers up into each side's daily totals. Read-only.

An answer counts for the class that it was given in, the child's house at the time, and the last
team that the child was in that day.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from django.db.models import OuterRef, Q, QuerySet, Subquery, Sum

from competitions.contests.between.models import FEWEST_PLAYERS
from competitions.contests.models import Contest, Side
from competitions.contests.scoring import Day, day_of
from competitions.contests.sides import classes_in
from competitions.matches.models import Attempt, Sitting
from competitions.rewards.totals import COUNTS
from competitions.roster.models import Absence, Enrolment, Membership, School
from competitions.skills.items import judged

Between = Contest.Between


def linked_classes(classes: set[int], day: date) -> set[int]:
    """These classes, and any that share a child with them that day. They are counted together."""
    enrolled = Enrolment.objects.filter(_held_on(day))
    children = enrolled.filter(school_class__in=classes).values("pupil")
    linked = classes.union(
        enrolled.filter(pupil__in=children).values_list("school_class", flat=True)
    )
    return classes if linked == classes else linked_classes(linked, day)


def answers_that_count(
    contest: Contest, school: School, day: date, only: set[int] | None
) -> QuerySet[Attempt]:
    """The day's answers that count. The filter by skill is applied later, in `earnings_of`."""
    classes = classes_in(contest, school)
    classes = classes.filter(pk__in=only) if only else classes
    answers = Attempt.objects.filter(
        COUNTS, school_class__in=classes.values("pk"), day=day, stars__gt=0
    )
    if contest.from_time or contest.until_time:
        start, end = contest.hours_on(day, school)
        answers = answers.filter(at__gte=start, at__lt=end)
    if contest.subject:
        answers = answers.filter(subject=contest.subject)
    return answers if contest.home_counts else answers.filter(at_home=False)


def count_day(
    contest: Contest, sides: list[Side], day: date, only: set[int] | None = None
) -> dict[int, list[Day]]:
    """One day's totals by side id. `sides` are all of one school, and `only` has class ids."""
    school = sides[0].school
    assert school is not None
    earnings = list(earnings_of(contest, answers_that_count(contest, school, day, only)))
    if not earnings:
        return {}
    classes = {ours for _pupil, ours, _house, _stars in earnings}
    side_of = SideFinder(contest, sides, classes, day)
    by_child: dict[tuple[int, int], Counter[tuple[int, int]]] = defaultdict(Counter)
    for pupil, ours, house, stars in earnings:
        if side := side_of(pupil, ours, house):
            # A child in two classes plays for both of them, but only once for a house or school.
            once = contest.between in (Between.HOUSES, Between.SCHOOLS)
            by_child[pupil, 0 if once else ours][side, ours] += stars
    earned = defaultdict(list)
    for places in by_child.values():
        earned[max(places, key=lambda each: (places[each], each))].append(places.total())
    members = Counter(
        (side_of(pupil, ours, house), ours) for pupil, ours, house in _present(classes, day)
    )
    days = defaultdict(list)
    for (side, ours), each_childs in earned.items():
        figures = day_of(day, ours, each_childs, members[side, ours], contest.terms)
        if contest.between != Between.SCHOOLS or figures.players >= FEWEST_PLAYERS:
            days[side].append(figures)
    return days


def earnings_of(
    contest: Contest, answers: QuerySet[Attempt]
) -> Iterator[tuple[int, int, int | None, int]]:
    """Pupil, class, house at the time (in a contest of houses), and stars."""
    columns = ["pupil", "school_class"]
    if contest.between == Between.HOUSES:
        sat = Sitting.objects.filter(seat=OuterRef("seat"), pupil=OuterRef("pupil"))
        answers = answers.annotate(house=Subquery(sat.order_by("-pk").values("house")[:1]))
        columns.append("house")
    if contest.skills:
        columns += ["subject", "item"]
    skills = set(contest.skills)
    for row in answers.values(*columns).annotate(total=Sum("stars")).order_by():
        shown = judged(row["subject"], row["item"], True, "") if skills else ()
        if not skills or any(skill in skills for skill, _right in shown):
            yield row["pupil"], row["school_class"], row.get("house"), row["total"]


def _present(classes: Iterable[int], day: date) -> Iterable[tuple[int, int, int | None]]:
    """Pupil, class and house of those who were enrolled that day, and not marked absent."""
    enrolled = Enrolment.objects.filter(_held_on(day), school_class__in=classes)
    absent = Absence.objects.filter(pupil=OuterRef("pupil"), day=day).values("pupil")
    return set(
        enrolled.exclude(pupil__in=absent).values_list("pupil", "school_class", "pupil__house")
    )


def _held_on(day: date) -> Q:
    return Q(joined_on__lte=day) & (Q(left_on=None) | Q(left_on__gte=day))


class SideFinder:
    """Called with a pupil, class and house, it gives the id of their side on one day."""

    def __init__(self, contest: Contest, sides: list[Side], classes: set[int], day: date) -> None:
        self.between, self.only = contest.between, sides[0].pk
        self.by_class = {side.school_class_id: side.pk for side in sides}
        self.by_house = {side.house_id: side.pk for side in sides if side.house_id}
        self.by_member: dict[tuple[int, int], int | None] = {}
        if self.between == Between.TEAMS:
            by_team = {team: s.pk for s in sides for team in (s.team_id, *s.former_teams)}
            standing = Q(team__disbanded_on=None) | Q(team__disbanded_on__gte=day)
            held = Membership.objects.filter(
                _held_on(day), standing, team__school_class__in=classes
            )
            # On the day of a change, the later team has the whole day.
            by_mascot = {(side.school_class_id, side.emoji): side.pk for side in sides}
            for each in held.select_related("team").order_by("pk"):
                ours = each.team.school_class_id
                # A team that came and went between two refreshes has no side of its own.
                side = by_team.get(each.team_id) or by_mascot.get((ours, each.team.emoji))
                self.by_member[each.pupil_id, ours] = side

    def __call__(self, pupil: int, ours: int, house: int | None) -> int | None:
        if self.between == Between.TEAMS:
            return self.by_member.get((pupil, ours))
        if self.between == Between.CLASSES:
            return self.by_class.get(ours)
        if self.between == Between.HOUSES:
            return self.by_house.get(house) if house else None
        return self.only
