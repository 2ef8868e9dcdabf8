"""Choosing skills for a class or for some of its children, and pinning their levels."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from competitions.matches.levels.choices import choose_skills, chosen_skills, pin_level
from competitions.matches.levels.picker import SkillsField
from competitions.matches.levels.reading import pins_of
from competitions.matches.levels.summary import LEVEL_NAMES, SUBJECT_NAMES, only_listed
from competitions.roster.models import SchoolClass
from competitions.words.lists import lists_today
from games.levels.difficulty import Subject
from games.levels.pools import LIST, skills_in

MIXED = "mixed"


class WorkForm(forms.Form):
    """The skills and pinned level in one subject.

    With no pupils it sets the class's skills only.
    """

    def __init__(
        self,
        ours: SchoolClass,
        subject: Subject,
        pupils: Sequence[int],
        data: Mapping[str, Any] | None,
    ) -> None:
        super().__init__(data, prefix=subject)
        self.ours, self.subject, self.pupils = ours, subject, pupils
        self.title = SUBJECT_NAMES[subject]
        chosen = chosen_skills(ours, subject)
        theirs = {chosen.own.get(each, "") for each in pupils} or {chosen.for_class}
        self.has_skills = any(theirs)
        self.fields["skills"] = SkillsField(
            self._offered(),
            ours.school,
            label=_("Skills"),
            initial=min(theirs) if len(theirs) == 1 else "",
            help_text=self._advice(differ=len(theirs) > 1),
        )
        if pupils:
            self.fields["pin"] = self._pin_field()

    def _offered(self) -> tuple[str, ...]:
        if self.subject == "arithmetic":
            return skills_in(self.subject)
        return (LIST, *(() if only_listed(self.ours, self.subject) else skills_in(self.subject)))

    def _advice(self, differ: bool) -> str:
        if differ:
            return _("These children have different skills. Any that you tick replace them.")
        if self.subject == "spelling" and not lists_today(self.ours):
            return _("The class has no spelling list yet. Add one under Plan, Spelling lists.")
        return ""

    def _pin_field(self) -> forms.ChoiceField:
        pins = pins_of(self.pupils, self.subject)
        theirs = {pins.get(each, "") for each in self.pupils}
        choices = [
            ("", _("Follows their answers")),
            *((key, _("Pinned at %(level)s") % {"level": n}) for key, n in LEVEL_NAMES.items()),
        ]
        if len(theirs) > 1:
            choices.insert(0, (MIXED, _("Leave each as it is")))
        initial = MIXED if len(theirs) > 1 else min(theirs)
        return forms.ChoiceField(label=_("Level"), choices=choices, initial=initial, required=False)

    def save(self) -> None:
        if "skills" in self.changed_data:
            choose_skills(self.ours, self.subject, self.cleaned_data["skills"], self.pupils or None)
        for pupil in self.pupils if "pin" in self.changed_data else ():
            pin_level(self.ours, self.subject, self.cleaned_data["pin"], pupil)

    def clear_skills(self) -> None:
        choose_skills(self.ours, self.subject, "", self.pupils or None)
