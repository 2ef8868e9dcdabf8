"""What an import would do. The preview shows this, and the import carries it out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from competitions.enrolling.matching import IDS, Doubt, Known, Trust
from competitions.roster.models import Enrolment, Pupil, School, SchoolClass, Staff
from competitions.roster.models.classes import MOST_CLASSES, MOST_PUPILS, Grade
from competitions.roster_files.reader import Listed, ListedClass, Roster
from competitions.roster_files.text import Unreadable


@dataclass(frozen=True)
class Choices:
    rename: bool = False
    """Whether the roster's spelling of a name replaces the one that is stored."""
    remove_missing: bool = False
    """Whether pupils leave a class whose list does not have them."""
    move: bool | None = None
    """Whether pupils listed in another class leave their old one. None follows `remove_missing`."""
    leave_others: bool = False
    """Whether pupils who join a class leave those of theirs that the roster does not name."""
    trust: str = ""
    """A `Trust`, for every doubt that has no answer of its own."""
    answers: dict[str, str] = field(default_factory=dict)
    """A `Trust` by each doubt's key."""

    @property
    def moves(self) -> bool:
        return self.remove_missing if self.move is None else self.move


@dataclass(eq=False)
class Target:
    """A class that the roster names. It is not saved yet if it is new."""

    school_class: SchoolClass
    details: ListedClass
    listed: int = 0
    joining: list["PlannedRow"] = field(default_factory=list)
    missing: list[Enrolment] = field(default_factory=list)
    """Current enrolments of pupils whom the roster lists in no class."""
    moved: list[Enrolment] = field(default_factory=list)
    """Current enrolments of pupils whom the roster lists only in other classes."""


@dataclass(eq=False)
class PlannedRow:
    listed: Listed
    targets: list[Target]
    pupil: Pupil | None = None
    joins: bool = False
    changes: dict[str, Any] = field(default_factory=dict)
    has_namesake: bool = False
    doubt: Doubt | None = None
    withheld: Pupil | None = None
    """The child's record in another class, which the teacher must ask for."""

    @property
    def named_otherwise(self) -> bool:
        row, pupil = self.listed, self.pupil
        return pupil is not None and (row.given, row.family) not in pupil.spellings


class ImportPlan:
    def __init__(
        self,
        school: School,
        roster: Roster,
        choices: Choices,
        into: SchoolClass | None = None,
        teacher: Staff | None = None,
    ) -> None:
        """With `into`, everybody goes to that class, whatever their rows say.

        With `teacher`, only the records that they may see are used.
        """
        self.school, self.choices = school, choices
        self.known = Known(school, whole_school=into is None, teacher=teacher)
        if into is None:
            by_name = _targets(school, roster)
            self.targets = list(dict.fromkeys(by_name.values()))
            self.lines = [
                PlannedRow(row, list(dict.fromkeys(by_name[name] for name in row.classes)))
                for row in roster.pupils
            ]
        else:
            self.targets = [Target(into, _shared_class(roster))]
            self.lines = [PlannedRow(row, self.targets) for row in roster.pupils]
        wanted = [
            (line.listed, [pk for each in line.targets if (pk := each.school_class.pk)])
            for line in self.lines
        ]
        found = self.known.match(wanted, lambda each: choices.answers.get(each.key, choices.trust))
        for place, (line, pupil) in enumerate(zip(self.lines, found, strict=True)):
            line.pupil, line.doubt = pupil, self.known.doubts.get(place)
            line.withheld = self.known.withheld.get(place)
            line.changes = self._changes(line)
        self._fill_classes()

    @property
    def created(self) -> int:
        return sum(line.pupil is None for line in self.lines)

    @property
    def added(self) -> int:
        """How many pupils are new to the school or to a class."""
        return sum(line.pupil is None or line.joins for line in self.lines)

    @property
    def missing(self) -> list[tuple[SchoolClass, Pupil]]:
        pupils = self.known.pupils
        return [(t.school_class, pupils[e.pupil_id]) for t in self.targets for e in t.missing]

    @property
    def moved(self) -> list[tuple[SchoolClass, Pupil, list[str]]]:
        """Each mover's old class, the pupil, and the names of their classes in the roster."""
        listed, pupils = self._listed_in(), self.known.pupils
        return [
            (each.school_class, pupils[old.pupil_id], listed[old.pupil_id])
            for each in self.targets
            for old in each.moved
        ]

    @property
    def elsewhere(self) -> list[Enrolment]:
        """What `Choices.leave_others` would end."""
        known, listed = self.known, {each.school_class.pk for each in self.targets}
        joining = dict.fromkeys(line.pupil.pk for line in self.lines if line.pupil and line.joins)
        return [
            known.enrolled[class_id][pk]
            for pk in joining
            for class_id in sorted(known.classes_of[pk] - listed)
            if known.reaches_class(class_id)
        ]

    @property
    def ending(self) -> list[Enrolment]:
        """The enrolments that the import ends."""
        leaving = [each for target in self.targets for each in self._leaving(target)]
        return leaving + (self.elsewhere if self.choices.leave_others else [])

    @property
    def doubts(self) -> list[Doubt]:
        return list(self.known.doubts.values())

    @property
    def unanswered(self) -> list[Doubt]:
        return [each for each in self.doubts if not each.answer]

    @property
    def withheld(self) -> list[PlannedRow]:
        return [line for line in self.lines if line.withheld]

    def ids_given_up(self) -> Iterator[tuple[Pupil, dict[str, Any]]]:
        """Where names are trusted, an id passes to the child whom the roster gives it to.

        Otherwise a gradebook would send one child's marks to the other.
        """
        for doubt in self.doubts:
            if doubt.answer == Trust.NAMES and (holder := doubt.by_id):
                row = doubt.row
                lost: dict[str, Any] = {
                    kind: "" for kind in IDS if "" != getattr(row, kind) == getattr(holder, kind)
                }
                if row.source_id in (merged := holder.merged_source_ids):
                    lost["merged_source_ids"] = [each for each in merged if each != row.source_id]
                yield holder, lost

    @property
    def doubled_up(self) -> list[tuple[Pupil, list[str]]]:
        """Those who join a class and stay in another that the roster does not name."""
        names = dict(self.school.classes.current().values_list("pk", "name"))
        listed = {each.school_class.pk for each in self.targets}
        joining = (line.pupil for line in self.lines if line.pupil and line.joins)
        others = ((p, sorted(self.known.classes_of[p.pk] - listed)) for p in joining)
        return [(pupil, [names[pk] for pk in theirs]) for pupil, theirs in others if theirs]

    @property
    def named_otherwise(self) -> list[PlannedRow]:
        return [line for line in self.lines if line.named_otherwise]

    @property
    def classless(self) -> int:
        placed = self.known.classes_of
        return sum(not (e.targets or (e.pupil and placed[e.pupil.pk])) for e in self.lines)

    def _changes(self, line: PlannedRow) -> dict[str, Any]:
        row, pupil = line.listed, line.pupil
        kinds = (each for each in IDS if each != "national_id" or self.school.keeps_national_ids)
        renumbered = line.doubt is not None and line.doubt.answer == Trust.NAMES
        changes: dict[str, Any] = {
            kind: value
            for kind in kinds
            # A newcomer who stands in for a withheld record must not take that record's ids.
            if (value := getattr(row, kind))
            and not line.withheld
            and (renumbered or not (pupil and getattr(pupil, kind)))
        }
        if pupil is None or (self.choices.rename and line.named_otherwise):
            changes |= {"given": row.given, "family": row.family}
        if pupil and pupil.archived_on and line.targets:
            changes["archived_on"] = None
        return changes

    def _listed_in(self) -> dict[int, list[str]]:
        """By known pupil, the names of the classes that the roster has them in."""
        names: dict[int, list[str]] = defaultdict(list)
        for line in self.lines:
            if line.pupil:
                names[line.pupil.pk] += [each.school_class.name for each in line.targets]
        return names

    def _leaving(self, target: Target) -> list[Enrolment]:
        missing = target.missing if self.choices.remove_missing else []
        return missing + (target.moved if self.choices.moves else [])

    def _fill_classes(self) -> None:
        listed_in = self._listed_in()
        lines_of: dict[Target, list[PlannedRow]] = defaultdict(list)
        for line in self.lines:
            for target in line.targets:
                lines_of[target].append(line)
        for target, lines in lines_of.items():
            there, seen = self.known.enrolled[target.school_class.pk], set()
            names = Counter(_name(line) for line in lines)
            for line in lines:
                line.has_namesake |= names[_name(line)] > 1
                pk = line.pupil.pk if line.pupil else None
                if pk is None or (pk not in there and pk not in seen):
                    target.joining.append(line)
                    line.joins = True
                seen.add(pk)
            target.listed = len(lines)
            for each in there.values():
                if each.pupil_id not in seen:
                    (target.moved if listed_in[each.pupil_id] else target.missing).append(each)
            if len(there) + len(target.joining) - len(self._leaving(target)) > MOST_PUPILS:
                text = _("A class holds at most %(most)s pupils, and %(name)s would have more.")
                raise Unreadable(text % {"name": target.school_class.name, "most": MOST_PUPILS})


def _name(line: PlannedRow) -> tuple[str, str]:
    return line.listed.given.casefold(), line.listed.family.casefold()


def _shared_class(roster: Roster) -> ListedClass:
    """The details of the one class that everybody in the roster is in, if there is just one."""
    every = [set(row.classes) for row in roster.pupils]
    shared = list(set.intersection(*every)) if every else []
    return roster.classes.get(shared[0], ListedClass()) if len(shared) == 1 else ListedClass()


def _grade_in(name: str, school: School) -> str:
    """A guess from a name such as "3B". England's Year 3 is grade 2."""
    if re.match(r"(reception|nursery|kinder|pre-?k|k\b|r\b)", name, re.IGNORECASE):
        return Grade.K
    found = re.match(r"(?:(?:y|yr|year|grade|class) ?)?([1-7])(?![\d-])", name, re.IGNORECASE)
    english = school.counts_years or name.casefold().startswith("y")
    return Grade.values[min(6, int(found[1]) - english)] if found else Grade.TWO


def _targets(school: School, roster: Roster) -> dict[str, Target]:
    """Targets by the roster's class name. Existing classes are matched by id, then by name."""
    current = list(school.classes.current())
    by_id = {each.source_id: each for each in current if each.source_id}
    by_name: dict[str, list[SchoolClass]] = defaultdict(list)
    for each in current:
        by_name[each.name.casefold()].append(each)
    grades: dict[str, Counter[str]] = defaultdict(Counter)
    for row in roster.pupils:
        for name in row.classes:
            grades[name].update([row.grade] if row.grade else [])

    found: dict[str, Target] = {}
    made: dict[object, Target] = {}
    for name, theirs in grades.items():
        details = roster.classes.get(name, ListedClass())
        same = (
            [by_id[details.source_id]] if details.source_id in by_id else by_name[name.casefold()]
        )
        if len(same) > 1:
            raise Unreadable(_("Two classes are called %(name)s. Rename one.") % {"name": name})
        grade = details.grade or max(theirs, key=theirs.__getitem__, default="")
        grade = grade or _grade_in(name, school)
        ours = same[0] if same else SchoolClass(school=school, name=name, grade=grade)
        found[name] = made.setdefault(ours.pk or name.casefold(), Target(ours, details))
    if len(current) + sum(not each.school_class.pk for each in made.values()) > MOST_CLASSES:
        raise Unreadable(_("A school holds at most 2,000 classes. Is the class column right?"))
    return found
