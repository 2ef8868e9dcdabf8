"""Setting work, ending it, and how far the children have got with each piece."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.practice.days import played
from competitions.practice.models import Assignment, PracticeSession
from competitions.practice.work import who_has_taken
from competitions.roster.groups import members_by_group
from competitions.roster.models import Pupil, SchoolClass
from competitions.web.errors import Cannot

MOST_PIECES = 60
"""The limit on one class's open and future pieces of work."""


@dataclass
class Piece:
    """Work as the teacher set it. For several children it is one `Assignment` each."""

    work: Assignment
    """Any one of those rows."""
    pupils: list[Pupil] = field(default_factory=list)
    """The children whom it is for and who are still in the class."""
    days: dict[int, int] = field(default_factory=dict)
    """By pupil, on how many of its days they practised. A check that is taken counts as one."""

    @property
    def done(self) -> list[tuple[Pupil, int]]:
        return [(each, self.days[each.pk]) for each in self.pupils if each.pk in self.days]

    @property
    def not_yet(self) -> list[Pupil]:
        return [each for each in self.pupils if each.pk not in self.days]


def _piece_key(work: Assignment) -> tuple[object, ...]:
    return (*work.terms, work.group_id, work.pupil_id is None)


def rows_of(work: Assignment) -> QuerySet[Assignment]:
    """Every `Assignment` row of the piece that `work` belongs to."""
    same = ("check_slug", "skills", "spelling_list_id", "first_day", "last_day", "group_id")
    return work.school_class.assignments.filter(
        ended=work.ended,
        pupil__isnull=work.pupil_id is None,
        **{name: getattr(work, name) for name in same},
    )


def set_work(work: Assignment, pupils: Collection[int] = ()) -> None:
    """Stores the unsaved `work`, as a row for each of `pupils` if given. It skips duplicates."""
    ours = work.school_class
    if not pupils:
        whom: set[int | None] = {None}
    else:
        whom, work.pupil_id = set(pupils), min(pupils)
    already = set(rows_of(work).values_list("pupil", flat=True))
    coming = ours.assignments.filter(ended=False, last_day__gte=ours.school.today())
    if not already and len(set(map(_piece_key, coming))) >= MOST_PIECES:
        text = _("A class has at most %(most)s pieces of work set. End or delete one first.")
        raise Cannot(text % {"most": MOST_PIECES})
    shared = {f.attname: getattr(work, f.attname) for f in Assignment._meta.concrete_fields}
    Assignment.objects.bulk_create(
        Assignment(**shared | {"pupil_id": each}) for each in whom - already
    )


def end_work(work: Assignment) -> None:
    """Ends the piece today, keeping who has done it. A piece that has not begun is deleted."""
    today = work.school_class.school.today()
    if work.first_day > today:
        rows_of(work).delete()
    elif work.last_day >= today:
        rows_of(work).update(ended=True, last_day=today)


def pieces_of(
    ours: SchoolClass, pupils: Sequence[Pupil], first: date, last: date | None
) -> list[Piece]:
    """The pieces whose dates overlap these days. With no `last`, all future ones too."""
    rows = ours.assignments.filter(last_day__gte=first, first_day__lte=last or date.max)
    members, by_id = members_by_group(ours, pupils), {each.pk: each for each in pupils}
    pieces: dict[object, Piece] = {}
    named: dict[object, set[int]] = defaultdict(set)
    for work in rows.select_related("group").order_by("first_day", "pk"):
        if work.pupil_id is None or work.pupil_id in by_id:
            pieces.setdefault(_piece_key(work), Piece(work))
        if work.pupil_id:
            named[_piece_key(work)].add(work.pupil_id)
    for key, piece in pieces.items():
        if piece.work.group_id:
            piece.pupils = members.get(piece.work.group_id, [])
        else:
            piece.pupils = [e for e in pupils if not piece.work.pupil_id or e.pk in named[key]]
    _count_checks([e for e in pieces.values() if e.work.check_slug], ours, by_id)
    _count_practice([e for e in pieces.values() if not e.work.check_slug], by_id)
    return list(pieces.values())


def _count_checks(pieces: Sequence[Piece], ours: SchoolClass, pupils: Mapping[int, Pupil]) -> None:
    taken = who_has_taken([each.work for each in pieces], pupils.keys(), ours.school)
    for piece in pieces:
        piece.days = dict.fromkeys(taken[piece.work.pk], 1)


def _count_practice(pieces: Sequence[Piece], pupils: Mapping[int, Pupil]) -> None:
    """Only the daily practice follows set skills. A game that a child chose does not count."""
    if not pieces:
        return
    span = (min(e.work.first_day for e in pieces), max(e.work.last_day for e in pieces))
    sessions = PracticeSession.objects.filter(choice="", pupil__in=pupils.keys(), day__range=span)
    for pupil, day in set(played(sessions).values_list("pupil", "day")):
        for piece in pieces:
            if piece.work.covers(day):
                piece.days[pupil] = piece.days.get(pupil, 0) + 1
