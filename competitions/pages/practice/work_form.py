"""The form that sets work: for whom, what, and when."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from competitions.matches.checks import checks_for
from competitions.matches.levels.picker import SkillsField
from competitions.matches.levels.summary import only_listed
from competitions.pages.practice.pupils_field import PupilsField
from competitions.pages.practice.work_days import WorkDaysForm
from competitions.practice.models import Assignment
from competitions.practice.setting_work import set_work
from competitions.roster.models import SchoolClass
from competitions.roster.names import pupils_of
from competitions.words.lists import ClassLists
from games.levels.pools import LIST, skills_in
from games.options import skill_keys
from games.registry import CHECKS

WHOLE_CLASS, SOME, SKILLS = "class", "some", "skills"
USUAL_LENGTH = timedelta(days=6)


def skills_offered(ours: SchoolClass) -> tuple[str, ...]:
    patterns = () if only_listed(ours, "spelling") else skills_in("spelling")
    return (*skills_in("arithmetic"), LIST, *patterns)


class SetWorkForm(WorkDaysForm):
    def __init__(
        self, ours: SchoolClass, data: Mapping[str, Any] | None, suggested: Mapping[str, Any]
    ) -> None:
        self.ours, today = ours, ours.school.today()
        days = {"first_day": today, "last_day": today + USUAL_LENGTH}
        super().__init__(data, today, {"who": WHOLE_CLASS, "what": SKILLS, **days, **suggested})
        self.groups = {f"group-{e.pk}": e for e in ours.pupil_groups.filter(closed_on=None)}
        groups = [(key, each.name) for key, each in self.groups.items()]
        checks = [CHECKS[slug] for slug in checks_for(ours)]
        self.fields = {
            "who": forms.ChoiceField(
                label=_("For whom"),
                choices=[(WHOLE_CLASS, _("The whole class")), *groups, (SOME, _("Some children"))],
                widget=forms.RadioSelect,
                error_messages={"invalid_choice": _("That group has been closed. Choose again.")},
            ),
            "pupil": PupilsField(pupils_of(ours)),
            "what": forms.ChoiceField(
                label=_("What to do"),
                choices=[(SKILLS, _("Daily practice")), *((e.slug, _(e.name)) for e in checks)],
                widget=forms.RadioSelect,
            ),
            "skills": SkillsField(skills_offered(ours), ours.school, label=_("Skills")),
            **self.fields,
        }

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("who") == SOME and chosen.get("pupil") == set():
            self.add_error("pupil", _("First tick the children."))
        if chosen.get("what") == SKILLS and chosen.get("skills") == "":
            self.add_error("skills", _("Tick at least one skill."))
        if not self.errors and self._needs_a_list() and not self._has_a_list():
            text = _(
                "These children have no spelling list for those days. "
                "Add one under Plan, Spelling lists."
            )
            self.add_error("what", text)
        return chosen

    def _needs_a_list(self) -> bool:
        what, skills = self.cleaned_data["what"], skill_keys(self.cleaned_data["skills"])
        return LIST in skills if what == SKILLS else CHECKS[what].from_a_list

    def _has_a_list(self) -> bool:
        """Whether any of the chosen children has a spelling list on the first or the last day."""
        chosen, lists = self.cleaned_data, ClassLists(self.ours)
        if chosen["who"] == SOME:
            theirs = {lists.groups.get(each, frozenset()) for each in chosen["pupil"]}
        elif group := self.groups.get(chosen["who"]):
            theirs = {frozenset([group.pk]), *(e for e in lists.groups.values() if group.pk in e)}
        else:
            theirs = {frozenset(), *lists.groups.values()}
        days = (chosen["first_day"], chosen["last_day"])
        return any(lists.of_groups(groups, day) for groups in theirs for day in days)

    def save(self) -> None:
        """Ticks in a part of the form that was folded away again are ignored."""
        chosen = self.cleaned_data
        daily = chosen["what"] == SKILLS
        work = Assignment(
            school_class=self.ours,
            group=self.groups.get(chosen["who"]),
            check_slug="" if daily else chosen["what"],
            skills=chosen["skills"] if daily else "",
            first_day=chosen["first_day"],
            last_day=chosen["last_day"],
        )
        set_work(work, chosen["pupil"] if chosen["who"] == SOME else ())
