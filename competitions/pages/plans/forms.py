"""The forms of a plan: its name and length, one step's choices, and its day."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from competitions.matches.checks import QUESTIONS
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.picker import ROWS, SkillsField
from competitions.matches.questions import at_their_level
from competitions.pages.game_form import GameForm
from competitions.plans.models import LONGEST_MINUTES, LONGEST_NAME, LONGEST_STEP_MINUTES
from competitions.plans.steps import PlanStep
from competitions.roster.models import School, SchoolClass
from competitions.tournaments.forms import FURTHEST
from competitions.web.fields import day_field
from games.levels.pools import chosen_in
from games.registry import CHECKS, GAMES

Data = Mapping[str, Any] | None


def _minutes_field(label: Any, most: int) -> forms.IntegerField:
    wrong = gettext("Give a whole number of minutes, from 1 to %(most)s.") % {"most": most}
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong)
    return forms.IntegerField(label=label, min_value=1, max_value=most, error_messages=errors)


class PlanForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=LONGEST_NAME,
        error_messages={"required": _("Give the plan a name.")},
    )
    shared = forms.BooleanField(
        label=_("Share with my colleagues"),
        help_text=_("They can teach it or copy it, and cannot change it."),
        required=False,
    )

    def __init__(self, data: Data, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial, label_suffix="")
        self.fields["minutes"] = _minutes_field(_("length in minutes"), LONGEST_MINUTES)


def skills_for(step: PlanStep) -> Sequence[str]:
    """The skills that a step can have. None for a spelling test or the tables check."""
    if step.kind == "game":
        return list(GAMES[step.slug].rules.dealable())
    every = ",".join(key for _title, row in ROWS for key in row)
    if step.kind == "practice":
        return [key for subject in SUBJECTS for key in chosen_in(subject, every)]
    at_level = QUESTIONS[step.slug] is at_their_level
    return chosen_in(CHECKS[step.slug].subject, every) if at_level else ()


class MinutesForm(forms.Form):
    """The only field of a step that is not open: its minutes."""

    def __init__(self, step: PlanStep, place: int, data: Data) -> None:
        initial = {"minutes": step.minutes}
        super().__init__(data, initial=initial, prefix=f"step-{place}", label_suffix="")
        label = gettext("Minutes for step %(number)s") % {"number": place + 1}
        self.fields["minutes"] = _minutes_field(label, LONGEST_STEP_MINUTES)
        self.fields["minutes"].widget.attrs["aria-label"] = label


class StepForm(forms.Form):
    """The open step's skills and groups. A game's options are in `game`, the lesson's own form."""

    def __init__(
        self, step: PlanStep, school_class: SchoolClass, groups: Sequence[str], data: Data
    ) -> None:
        super().__init__(data, prefix="open", label_suffix="")
        self._step, school = step, school_class.school
        # A colleague's plan may name groups that this class lacks.
        names = [n for n in dict.fromkeys((*groups, step.group, *step.group_skills)) if n]
        self.fields["group"] = forms.ChoiceField(
            label=_("Who takes part"),
            help_text=_("With one group, the rest of the class practises meanwhile."),
            choices=[("", _("The whole class")), *((name, name) for name in names)],
            initial=step.group,
            required=False,
            error_messages={"invalid_choice": _("That group has gone. Choose another.")},
        )
        self.has_groups = bool(names)
        offered = skills_for(step)
        self.game = _game_form(step, school_class, data) if step.kind == "game" else None
        if self.game is None:
            own = SkillsField(offered, school, label=_("Skills"), initial=step.skills)
            self.fields["skills"] = own
        self.skills = (self.game or self)["skills"]
        self.has_skills = bool(self.skills.field.widget.choices)
        # Key the fields by group name, not position, so that adding a group cannot shift the ticks.
        self._by_group = {f"for-{n.encode().hex()}": n for n in names if self.has_skills}
        for key, name in self._by_group.items():
            theirs = step.group_skills.get(name, "")
            self.fields[key] = SkillsField(offered, school, label=name, initial=theirs)

    def group_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in self._by_group]

    def clean(self) -> None:
        if self.game is None or self.errors:
            return
        # Validate the game's options together with each group's skills.
        sent = {name: self.game[name].data for name in self.game.fields}
        if not self.game.is_valid():
            raise forms.ValidationError(gettext("Check this game’s options."))
        for key in self._by_group:
            if skills := self.cleaned_data[key]:
                posted = self.game.as_posted(sent | {"skills": skills})
                form = GameForm(self.game.game, self.game.grade, self.game.school, posted)
                if not form.is_valid():
                    self.add_error(key, [*form.non_field_errors(), *form["skills"].errors])

    def step(self) -> PlanStep:
        """The step with the chosen values. The form must be valid."""
        chosen = self.cleaned_data
        return replace(
            self._step,
            skills=self.skills.form.cleaned_data["skills"],
            group=chosen["group"],
            group_skills={name: chosen[key] for key, name in self._by_group.items() if chosen[key]},
            values=_changed_values(self.game) if self.game else {},
        )


def _game_form(step: PlanStep, school_class: SchoolClass, data: Data) -> GameForm:
    form = GameForm(GAMES[step.slug], school_class.grade, school_class.school, data)
    form.initial = {**form.initial, **form.repeating(step.values), "skills": step.skills}
    return form


def _changed_values(form: GameForm) -> dict[str, Any]:
    """Only what differs from the usual, so that the rest suits whichever class is taught."""
    usual = GameForm(form.game, form.grade, form.school)
    chosen = form.cleaned_data
    changed = {n: v for n, v in chosen.items() if v != usual[n].initial and n != "skills"}
    return changed | {"sides": chosen["sides"]}


class DayForm(forms.Form):
    day = day_field(_("Day"))
    time = forms.TimeField(
        label=pgettext_lazy("of day", "Time, if you like"),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        required=False,
        error_messages={"invalid": _("That is not a time of day. Write it like 09:15.")},
    )

    def __init__(self, school: School, data: Data, **details: Any) -> None:
        super().__init__(data, label_suffix="", **details)
        today = school.today()
        self.fields["day"].validators += [
            MinValueValidator(today, _("That day has passed.")),
            MaxValueValidator(today + FURTHEST, _("Choose a day within two years.")),
        ]
