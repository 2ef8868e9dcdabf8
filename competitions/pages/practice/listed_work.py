"""A piece of set work, as the Practice tab lists it."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext

from competitions.matches.levels.wording import skill_name
from competitions.matches.spelling.marks import TEST
from competitions.pages.practice.work_form import SKILLS, SOME, WHOLE_CLASS
from competitions.practice.setting_work import Piece
from competitions.roster.models import SchoolClass
from games.options import skill_keys
from games.registry import CHECKS
from games.tables_check import TablesCheck

State = Literal["open", "coming", "over"]
ORDER: tuple[State, ...] = ("open", "coming", "over")


@dataclass(frozen=True)
class ListedWork:
    piece: Piece
    ours: SchoolClass
    today: date

    @property
    def title(self) -> str:
        work = self.piece.work
        if work.check_slug:
            return gettext(CHECKS[work.check_slug].name)
        return " · ".join(skill_name(key, self.ours.school) for key in skill_keys(work.skills))

    @property
    def state(self) -> State:
        work = self.piece.work
        if work.ended or work.last_day < self.today or (work.group and work.group.closed_on):
            return "over"
        return "coming" if work.first_day > self.today else "open"

    @property
    def marks(self) -> str:
        """The URL of a test's marks, or "" if it has no such page."""
        work = self.piece.work
        if work.check_slug == TEST and work.spelling_list_id:
            return reverse("mark-sheet", args=[work.spelling_list_id])
        is_tables = work.check_slug == TablesCheck.slug
        return reverse("tables-check", args=[self.ours.pk]) if is_tables else ""

    @property
    def again(self) -> str:
        """The URL of the form that sets this work again, filled in except for the dates."""
        work = self.piece.work
        who = f"group-{work.group_id}" if work.group_id else SOME if work.pupil_id else WHOLE_CLASS
        named = [each.pk for each in self.piece.pupils] if work.pupil_id else []
        what = {"what": work.check_slug or SKILLS, "skills": work.skills}
        return reverse("set-work", args=[self.ours.pk], query={"who": who, "pupil": named, **what})
