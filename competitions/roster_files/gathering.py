"""Collecting pupils from any number of tables into one roster.

Rows with one id are one pupil, in all of their classes. One id with two different names is an error
in a list. In a set of files, the second row is skipped.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.roster_files.headers import fold
from competitions.roster_files.limits import MOST_CLASSES_EACH, MOST_LISTED_PUPILS
from competitions.roster_files.listed import Listed, Roster, Skipped
from competitions.roster_files.pupils import ROUNDED_ID, PupilRow
from competitions.roster_files.text import Unreadable

_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[/.]\d\d?[/.]\d{4}|\d\d?-(Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)"
)


class Gathering:
    def __init__(self, school: str) -> None:
        self.roster = Roster()
        self.clash: tuple[int, int] | None = None
        """The first two rows that have one id and different names."""
        self._school = school
        self._places: dict[str, int] = {}
        self._schools: dict[str, None] = {}

    def skip(self, line: int, reason: str, where: str = "") -> None:
        self.roster.skipped.append(Skipped(line, f"{reason} ({where})" if where else reason))

    def note(self, sentence: str) -> None:
        if sentence not in self.roster.notes:
            self.roster.notes.append(sentence)

    def add(self, row: PupilRow, schools: list[str], where: str = "") -> None:
        if row.objection:
            return self.skip(row.pupil.row, row.objection, where)
        self._schools |= dict.fromkeys(schools)
        if self._school and self._school not in schools:
            return None
        if not row.pupil.source_id and ROUNDED_ID.fullmatch(row.values.get("id", "")):
            self.note(_("A spreadsheet has rounded some long ids, so those were left out."))
        return self._keep(row.pupil, where)

    def _keep(self, pupil: Listed, where: str) -> None:
        pupils = self.roster.pupils
        place = self._places.get(pupil.source_id, len(pupils))
        if place < len(pupils):
            first = pupils[place]
            if fold(first.given + first.family) != fold(pupil.given + pupil.family):
                self.clash = self.clash or (first.row, pupil.row)
                reason = _("the id of row %(row)s with another name") % {"row": first.row}
                return self.skip(pupil.row, reason, where)
            classes = tuple(dict.fromkeys(first.classes + pupil.classes))
            graded = first if first.grade else pupil
            pupil = replace(first, classes=classes, grade=graded.grade, year=graded.year)
        if len(pupil.classes) > MOST_CLASSES_EACH:
            return self.skip(pupil.row, _("more than 30 classes"), where)
        pupils[place : place + 1] = [pupil]
        if pupil.source_id:
            self._places[pupil.source_id] = place
        if len(pupils) > MOST_LISTED_PUPILS:
            raise Unreadable(_("This lists more than 20,000 pupils. Import one school at a time."))
        return None

    def finish(self, school_names: Mapping[str, str]) -> Roster:
        roster = self.roster
        if self._school and self._school not in self._schools:
            raise Unreadable(_("No pupil in this roster belongs to that school. Choose another."))
        if not roster.pupils:
            raise Unreadable(self._why_nobody())
        if len(self._schools) > 1:
            roster.schools = {each: school_names.get(each) or each for each in self._schools}
            if not self._school:
                count = len(self._schools)
                text = ngettext(
                    "These are pupils of %(count)s school.",
                    "These are pupils of %(count)s schools.",
                    count,
                )
                self.note(text % {"count": count})
        used = dict.fromkeys(name for pupil in roster.pupils for name in pupil.classes)
        roster.classes = {name: each for name, each in roster.classes.items() if name in used}
        if date := next(filter(_DATE.fullmatch, used), None):
            self.note(
                _(
                    "The class “%(name)s” looks like a date. A spreadsheet may have changed a "
                    "name such as 3-4: format that column as text and type it again."
                )
                % {"name": date}
            )
        if number := next(filter(ROUNDED_ID.fullmatch, used), None):
            text = _(
                "The class “%(name)s” looks like a number. A spreadsheet may have changed a "
                "name such as 3E1: format that column as text and type it again."
            )
            self.note(text % {"name": number})
        if any("\ufffd" in pupil.given + pupil.family for pupil in roster.pupils):
            self.note(_("Some letters were lost when this file was saved. Check the names."))
        return roster

    def _why_nobody(self) -> str:
        reasons = [each.reason for each in self.roster.skipped]
        if not reasons or reasons[-1] in (_("no given name"), _("above the header")):
            return no_names()
        return _("No pupils were found. Every row was skipped, such as row %(row)s: %(why)s.") % {
            "row": self.roster.skipped[-1].row,
            "why": reasons[-1],
        }


def no_names() -> str:
    return _("No names were found. Put one pupil on each line.")
