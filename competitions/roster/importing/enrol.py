"""Putting listed pupils into the school: all or nothing, and nobody twice."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from competitions.roster.grouping import leave_class, place_newcomers
from competitions.roster.importing.reader import Listed
from competitions.roster.importing.text import Unreadable
from competitions.roster.models import Enrolment, Pupil, School, SchoolClass
from competitions.roster.models.classes import MOST_PUPILS


@dataclass
class Added:
    pupils: list[Pupil] = field(default_factory=list)
    enrolments: list[Enrolment] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)
    """Places in the list that added a pupil or an enrolment."""


def classes_named(school: School, listed: Sequence[Listed]) -> dict[str, SchoolClass]:
    """Finds or creates every class that the list names."""
    known: dict[str, list[SchoolClass]] = defaultdict(list)
    for each in school.classes.all():
        known[each.name.casefold()].append(each)
    found = {}
    for name in dict.fromkeys(name for pupil in listed for name in pupil.classes):
        same = known[name.casefold()]
        if len(same) > 1:
            raise Unreadable(_("Two classes are called %(name)s. Rename one.") % {"name": name})
        if not same:
            same.append(SchoolClass.objects.create(school=school, name=name))
        found[name] = same[0]
    return found


@transaction.atomic
def enrol(school: School, listed: Sequence[Listed], classes: Mapping[str, SchoolClass]) -> Added:
    """Matches by id, then by name within a class. Two rows with one name are two children."""
    today, added = school.today(), Added()
    known = _Known(school)
    for place, row in enumerate(listed):
        theirs = list(dict.fromkeys(classes[name] for name in row.classes))
        pupil = known.find(row, theirs)
        if pupil is None:
            taken = {picture for each in theirs for picture in known.pictures[each.pk]}
            pupil = Pupil.objects.create(
                school=school,
                given=row.given,
                family=row.family,
                source_id=row.source_id,
                picture=next(n for n in count() if n not in taken),
            )
            added.pupils.append(pupil)
            added.rows.add(place)
        elif row.source_id and not pupil.source_id:
            pupil.source_id = row.source_id
            pupil.save(update_fields=["source_id"])
        known.claim(pupil, theirs)
        for school_class in theirs:
            if known.seat(pupil, school_class):
                added.enrolments.append(
                    Enrolment(pupil=pupil, school_class=school_class, joined_on=today)
                )
                added.rows.add(place)

    newcomers = defaultdict(list)
    for enrolment in Enrolment.objects.bulk_create(added.enrolments):
        newcomers[enrolment.school_class].append(enrolment)
    for school_class, enrolments in newcomers.items():
        place_newcomers(school_class, enrolments)
    return added


class _Known:
    """The school's pupils, as the list is worked through."""

    def __init__(self, school: School) -> None:
        pupils = {pupil.pk: pupil for pupil in school.pupils.order_by("pk")}
        self.pictures: dict[int, set[int]] = defaultdict(set)
        self._by_id = {pupil.source_id: pupil for pupil in pupils.values() if pupil.source_id}
        self._by_name: dict[tuple[int | None, str], list[Pupil]] = defaultdict(list)
        self._claimed: set[tuple[int, int | None]] = set()
        self._seated: set[tuple[int, int]] = set()
        self._sizes: Counter[int] = Counter()
        enrolments = Enrolment.objects.filter(pupil__school=school).order_by("left_on", "pupil")
        placed = set()
        for enrolment in sorted(enrolments, key=lambda each: each.left_on is not None):
            pupil, class_id = pupils[enrolment.pupil_id], enrolment.school_class_id
            self._by_name[class_id, pupil.name.casefold()].append(pupil)
            placed.add(pupil.pk)
            if enrolment.left_on is None:
                self._sit(pupil, class_id)
        for pupil in pupils.values():
            if pupil.pk not in placed:
                self._by_name[None, pupil.name.casefold()].append(pupil)

    def find(self, row: Listed, classes: Sequence[SchoolClass]) -> Pupil | None:
        if row.source_id in self._by_id:
            return self._by_id[row.source_id]
        name = f"{row.given} {row.family}".strip().casefold()
        for class_id in (*(each.pk for each in classes), None):
            for pupil in self._by_name.get((class_id, name), ()):
                clash = row.source_id and pupil.source_id
                if not clash and (pupil.pk, class_id) not in self._claimed:
                    return pupil
        return None

    def claim(self, pupil: Pupil, classes: Sequence[SchoolClass]) -> None:
        self._claimed |= {(pupil.pk, each.pk) for each in classes} | {(pupil.pk, None)}
        if pupil.source_id:
            self._by_id[pupil.source_id] = pupil

    def seat(self, pupil: Pupil, school_class: SchoolClass) -> bool:
        """Whether the pupil is new to the class."""
        if (pupil.pk, school_class.pk) in self._seated:
            return False
        if self._sizes[school_class.pk] >= MOST_PUPILS:
            raise Unreadable(
                _("%(name)s would have more than %(most)s pupils. Split it into smaller classes.")
                % {"name": school_class.name, "most": MOST_PUPILS}
            )
        self._sit(pupil, school_class.pk)
        return True

    def _sit(self, pupil: Pupil, class_id: int) -> None:
        self._seated.add((pupil.pk, class_id))
        self._sizes[class_id] += 1
        self.pictures[class_id].add(pupil.picture)


@transaction.atomic
def undo(school_class: SchoolClass, enrolment_ids: Sequence[int], pupil_ids: Sequence[int]) -> None:
    """Takes an import back. A pupil who has played since then leaves the class but is kept."""
    for enrolment in school_class.enrolled().filter(pk__in=enrolment_ids):
        leave_class(enrolment)
        pupil = enrolment.pupil
        if pupil.pk in pupil_ids and pupil.enrolments.count() == 1:
            try:
                pupil.delete()
            except ProtectedError:
                continue
