"""A plan's steps in a teacher's words, with whatever would not work in this class."""

from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from competitions.matches.checks import checks_for
from competitions.matches.dealing import check_dealable, with_words
from competitions.matches.levels.wording import skill_name
from competitions.pages.game_form import GameForm
from competitions.plans.run import picture_of, title_of
from competitions.plans.steps import PlanStep
from competitions.roster.models import School, SchoolClass
from games.options import BadOptions, skill_keys
from games.registry import CHECKS, GAMES


def skills_named(skills: str, school: School) -> str:
    return ", ".join(skill_name(key, school) for key in skill_keys(skills))


def stored_game_form(step: PlanStep, school_class: SchoolClass) -> GameForm:
    """The game's form, bound to the values that this step would start it with."""
    game, grade, school = GAMES[step.slug], school_class.grade, school_class.school
    usual = GameForm(game, grade, school)
    values = usual.repeating({**step.values, "skills": step.skills})
    return GameForm(game, grade, school, usual.as_posted(values))


@dataclass(frozen=True)
class StepOutline:
    step: PlanStep
    name: str
    picture: str
    details: list[str]
    warnings: list[str]


class Outline:
    """Describes steps for one class."""

    def __init__(self, school_class: SchoolClass) -> None:
        self._class, self._school = school_class, school_class.school

    @cached_property
    def groups(self) -> list[str]:
        return list(self._class.pupil_groups.filter(closed_on=None).values_list("name", flat=True))

    @cached_property
    def checks(self) -> list[str]:
        return checks_for(self._class)

    def line(self, step: PlanStep) -> StepOutline:
        details = [skills_named(step.skills, self._school)] if step.skills else []
        if step.group:
            details.append(_("Only %(group)s, while the rest practise") % {"group": step.group})
        for group, skills in step.group_skills.items():
            details.append(f"{group}: {skills_named(skills, self._school)}")
        known = {name.casefold() for name in self.groups}
        warnings = [
            _("This class has no group called “%(group)s”.") % {"group": name}
            for name in dict.fromkeys((step.group, *step.group_skills))
            if name and name.casefold() not in known
        ]
        if step.kind == "game":
            form = stored_game_form(step, self._class)
            details += _changed_options(step, form)
            warnings += self._against(form)
        elif step.kind == "check" and step.slug not in self.checks:
            warnings.append(self._why_not(step.slug))
        return StepOutline(step, title_of(step), picture_of(step), details, warnings)

    def _why_not(self, slug: str) -> str:
        if self._class.grade in CHECKS[slug].too_young:
            return _("This check is meant for older children.")
        if CHECKS[slug].from_a_list:
            return _(
                "This class has no spelling list yet. "
                "Add one under Plan, Spelling lists before the lesson."
            )
        return _("This check is spoken in English, so this class cannot take it.")

    def _against(self, form: GameForm) -> list[str]:
        if not form.is_valid():
            return [str(each) for errors in form.errors.values() for each in errors]
        try:
            check_dealable(with_words(form.rules, self._class))
        except BadOptions as error:
            return [form.reason_for(error)]
        if self._class.grade not in form.game.grades:
            return [_("This game is meant for another age.")]
        return []


def _changed_options(step: PlanStep, form: GameForm) -> list[str]:
    found = []
    for name, value in step.values.items():
        if name not in form.fields or value == form[name].initial:
            continue
        field = form.fields[name]
        if isinstance(field, forms.BooleanField):
            shown = _("Yes") if value else _("No")
        else:
            shown = dict(getattr(field, "choices", ())).get(value, value)
        found.append(_("Open field") if name == "field" else f"{capfirst(field.label)}: {shown}")
    return found
