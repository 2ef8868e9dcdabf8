"""Starts the new year, and undoes that.

The new year has new classes, so last year's results keep last year's class, and its boards stay
with it. Progress is the pupil's, and goes with them.
"""

import random
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.enrolling.enrol import take_turn
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Match
from competitions.office.adults_at_undo import hand_back_classes, revive_passes
from competitions.office.next_year import NewClass, NextYear
from competitions.roster.grouping import DEFAULT_TEAM_SIZE, absent_today, make_pairs, start_classes
from competitions.roster.models import (
    Act,
    Enrolment,
    Invitation,
    Membership,
    Pupil,
    Rollover,
    School,
    SchoolClass,
    Separation,
    Staff,
    Teaching,
    Team,
    audit,
)
from competitions.roster.models.classes import LONGEST_NAME, MOST_CLASSES
from competitions.roster.set_up import add_year_term, year_name
from competitions.web.errors import Cannot
from competitions.words.models import ClassLanguage

_INHERITED = (
    "show_standings",
    "grouping",
    "picture_passwords",
    "school_source_id",
    "daily_minutes",
    "rewards",
    "music",
    "tablet_sound",
    "speech",
)
_CLASS = "seats__sittings__school_class"


@transaction.atomic
def roll_over(draft_id: int, by: Staff) -> bool:
    """False, with nothing changed, if this draft has been carried out already."""
    school, today = by.school, by.school.today()
    take_turn(school)
    if (draft := school.rollovers.filter(pk=draft_id, done_at=None).first()) is None:
        return False
    year = NextYear(draft)
    if obstacles := year.obstacles():
        raise Cannot(obstacles[0])

    current = school.classes.current()
    teams = Team.objects.filter(school_class__in=current, disbanded_on=None)
    memberships = Membership.objects.filter(team__in=teams, left_on=None)
    record: dict[str, Any] = {
        "names": {each.pk: each.name for each in year.old},
        "enrolments": [each.pk for each in year.enrolments],
        "memberships": list(memberships.values_list("pk", flat=True)),
        "teams": list(teams.values_list("pk", flat=True)),
        "leavers": [each.pk for each in year.leavers],
        "pictures": {each.pupil_id: each.pupil.picture for each in year.enrolments},
        "invitations": {
            each.pk: [ours.pk for ours in each.classes.all()]
            for each in school.invitations.prefetch_related("classes")
        },
    }
    memberships.update(left_on=today)
    teams.update(disbanded_on=today)
    Enrolment.objects.filter(school_class__in=current, left_on=None).update(left_on=today)
    school.staff.filter(expires_at__gt=timezone.now()).update(expires_at=timezone.now())
    Pupil.objects.filter(pk__in=record["leavers"]).update(archived_on=today)
    a_year = timedelta(days=365)
    ending = f" ({year_name(draft.first_day - a_year, draft.last_day - a_year)})"
    for each in year.old:
        # Add the year to its name: a new class may take the name, and all-time boards show both.
        each.name, each.closed_on = each.name[: LONGEST_NAME - len(ending)] + ending, today
    SchoolClass.objects.bulk_update(year.old, ["name", "closed_on"])
    Invitation.classes.through.objects.filter(invitation__school=school).delete()
    record["classes"] = [each.pk for each in _open(school, year.classes)]
    record["follows"] = {
        pk: each.follows and each.follows.pk
        for pk, each in zip(record["classes"], year.classes, strict=True)
    }
    if not school.terms.filter(first_day__range=(draft.first_day, draft.last_day)).exists():
        record["term"] = add_year_term(school, draft.first_day, draft.last_day).pk
    draft.record, draft.done_at = record, timezone.now()
    draft.save()
    audit(by, Act.ROLLED_OVER, draft.name)
    return True


def _open(school: School, classes: list[NewClass]) -> list[SchoolClass]:
    """Creates the new classes in bulk, since on SQLite this transaction blocks all other writes."""
    made = SchoolClass.objects.bulk_create(
        SchoolClass(
            school=school,
            name=each.name,
            grade=each.grade,
            **{name: getattr(each.sources[0], name) for name in _INHERITED},
        )
        for each in classes
    )
    plans = dict(zip(made, classes, strict=True))
    Teaching.objects.bulk_create(
        Teaching(staff=each, school_class=ours) for ours in plans for each in plans[ours].teachers
    )
    link = Invitation.classes.through
    link.objects.bulk_create(
        link(invitation=each, schoolclass=ours) for ours in plans for each in plans[ours].invited
    )
    spoken = ClassLanguage.objects.filter(school_class__school=school)
    languages = dict(spoken.values_list("school_class", "language"))
    ClassLanguage.objects.bulk_create(
        ClassLanguage(school_class=ours, language_id=languages[new.sources[0].pk])
        for ours, new in plans.items()
        if new.sources[0].pk in languages
    )
    redrawn = [pupil for each in classes for pupil in _part_pictures(each)]
    Pupil.objects.bulk_update(redrawn, ["picture"], batch_size=100)
    _enrol(school, plans)
    return made


def _part_pictures(new: NewClass) -> Iterator[Pupil]:
    """Gives another picture to each pupil who would share one, and yields them, unsaved."""
    pupils = [each.pupil for each in new.enrolments.values()]
    wanted = {each.picture for each in pupils}
    taken: set[int] = set()
    for pupil in pupils:
        if pupil.picture in taken:
            pupil.picture = next(n for n in count() if n not in wanted and n not in taken)
            yield pupil
        taken.add(pupil.picture)


def _enrol(school: School, plans: dict[SchoolClass, NewClass]) -> None:
    """Enrols pupils in random pairs and teams. Only a class with separations needs `make_pairs`."""
    today, absent, joining = school.today(), absent_today(school), {}
    for ours, new in plans.items():
        drawn = random.sample(list(new.enrolments.values()), len(new.enrolments))
        joining[ours] = [
            Enrolment(
                pupil_id=was.pupil_id,
                school_class_id=ours.pk,
                joined_on=today,
                fixed_row=was.fixed_row,
                fixed_desk=was.fixed_desk,
            )
            for was in sorted(drawn, key=lambda each: each.pupil_id in absent)
        ]
    apart = set(Separation.objects.filter(first__school=school).values_list("first", "second"))
    parted = [
        ours
        for ours, new in plans.items()
        if any(first in new.enrolments and second in new.enrolments for first, second in apart)
    ]
    for ours in parted:
        Enrolment.objects.bulk_create(joining.pop(ours))
        make_pairs(ours, DEFAULT_TEAM_SIZE)
    start_classes(joining)


def _typed_in(classes: QuerySet[SchoolClass]) -> QuerySet[Match]:
    """These classes' typed-in matches, found by player since a tournament's match has no class."""
    return Match.objects.filter(typed_in=True, **{f"{_CLASS}__in": classes})


def objection_to_undoing(done: Rollover) -> str:
    new = SchoolClass.objects.filter(pk__in=done.record["classes"])
    on_screens = Match.objects.filter(rehearsal=False, typed_in=False)
    played = Exists(on_screens.filter(school_class=OuterRef("pk")))
    busy = Q(lessons__isnull=False, lessons__ended_at=None) | Q(tournaments__isnull=False)
    typed_in = Q(pk__in=_typed_in(new).filter(status=Match.Status.FINISHED).values(_CLASS))
    written = Q(comments__isnull=False) | Q(paper_scores__isnull=False)
    # A test on paper keeps its marks when it is set aside for a retake.
    marked = Exists(Attempt.objects.filter(school_class=OuterRef("pk"), voided=False))
    if used := new.filter(played | typed_in | busy | written | marked).first():
        text = _("It can no longer be undone, because %(name)s has begun its year.")
        return text % {"name": used.name}
    names = {name.casefold() for name in done.record["names"].values()}
    since = done.school.classes.current().exclude(pk__in=new)
    if clash := next((each for each in since if each.name.casefold() in names), None):
        text = _("To undo it, first rename %(name)s or undo its import: last year’s had that name.")
        return text % {"name": clash.name}
    if len(since) + len(done.record["names"]) > MOST_CLASSES:
        return _("A school holds at most 2,000 classes. To undo it, first delete some newer ones.")
    return ""


@transaction.atomic
def undo_rollover(done_id: int, by: Staff) -> bool:
    """Undoes the new year, which becomes a draft again. See `what_undo_leaves` for what stays."""
    school = by.school
    take_turn(school)
    if (done := school.rollovers.exclude(done_at=None).last()) is None or done.pk != done_id:
        return False
    if objection := objection_to_undoing(done):
        raise Cannot(objection)
    record = done.record
    new = school.classes.filter(pk__in=record["classes"])
    hand_back_classes(done)
    Match.objects.filter(Q(school_class__in=new) | Q(pk__in=_typed_in(new))).delete()
    Lesson.objects.filter(school_class__in=new).delete()
    new.delete()
    school.terms.filter(pk=record.get("term", 0)).delete()
    school.pupils.filter(pk__in=record["leavers"], erased=False).update(archived_on=None)
    for pk, name in record["names"].items():
        school.classes.filter(pk=pk).update(name=name, closed_on=None)
    for pk, picture in school.pupils.filter(erased=False).values_list("pk", "picture"):
        if (was := record["pictures"].get(str(pk), picture)) != picture:
            school.pupils.filter(pk=pk).update(picture=was)
    revive_passes(done, by)
    Team.objects.filter(pk__in=record["teams"]).update(disbanded_on=None)
    _reopen(Enrolment.objects.filter(pk__in=record["enrolments"]), "school_class")
    _reopen(Membership.objects.filter(pk__in=record["memberships"]), "team__school_class")
    school.imports.filter(at__gte=done.done_at).delete()
    school.rollovers.filter(done_at=None).delete()
    done.record, done.done_at = {}, None
    done.save()
    audit(by, Act.ROLLOVER_UNDONE, done.name)
    return True


def _reopen(ended: QuerySet[Any], class_field: str) -> None:
    """Reopens one row for each pupil and class: a merge since may have given a pupil two."""
    here = ended.filter(pupil__archived_on=None)
    once = here.values("pupil", class_field).annotate(first=Min("pk")).values("first")
    ended.filter(pk__in=once).update(left_on=None)
