"""A form drawn from the options that a game declares."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from competitions.matches.levels.picker import SkillsField
from competitions.matches.levels.wording import skill_name
from competitions.roster.models import School
from competitions.skills.catalogue import SKILLS
from games.game import AnyGame
from games.levels.pools import LIST
from games.options import BadOptions, Option, Rules, Skills, Switch, Value, Whole

SINCE_VERSION_1 = ("field", "tables")
"""Options added since version 1. A script that leaves them out gets version 1's game."""


class OptionsForm(forms.Form):
    rules: Rules

    def __init__(
        self,
        game: AnyGame,
        initial: Mapping[str, Value],
        data: Mapping[str, Any] | None = None,
        school: School | None = None,
        has_list: bool = True,
    ) -> None:
        """`has_list` is false for a tournament, which has no spelling list."""
        # Options that were stored by an earlier version lack the newer ones.
        self._defaults = game.rules().as_dict()
        whole = self._defaults | dict(initial)
        super().__init__(data, initial=whole, prefix=game.slug, label_suffix="")
        self.game, self.school = game, school or School()
        offered = [key for key in game.rules.dealable() if has_list or key != LIST]
        for name, option in game.rules.declared().items():
            self.fields[name] = _field(option, offered, self.school)
            self.fields[name].required &= name not in SINCE_VERSION_1
        self.fields["field"].label = gettext("Different levels, or the same for all?")
        self.fields["field"].widget = forms.RadioSelect(choices=self.fields["field"].widget.choices)

    def chosen(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.game.rules.declared()}

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        cleaned |= {n: self._defaults[n] for n in SINCE_VERSION_1 if cleaned.get(n) == ""}
        if self.errors:
            return cleaned
        try:
            self.rules = self.game.rules.resolve(self.chosen())
        except BadOptions as error:
            raise forms.ValidationError(self.reason_for(error)) from error
        if cleaned["field"] == "level" and cleaned.get("judge") == "most-cards":
            raise forms.ValidationError(
                gettext(
                    "The most cards cannot win on a level field, where hands differ. "
                    "Choose the open field, or let the fastest answer win."
                )
            )
        return cleaned

    def reason_for(self, error: BadOptions) -> str:
        params = dict(error.params)
        if (key := str(params.get("skill"))) in (*SKILLS, LIST):
            params["skill"] = f"“{skill_name(key, self.school)}”"
        return gettext(error.reason) % params

    def field_choices(self) -> list[tuple[Any, str]]:
        """The two radio buttons of `field`, each with what it means in this game."""
        if self.game.own_work:
            level = gettext("Each side gets its own work, and wins by beating its own usual time.")
        else:
            level = gettext("Each table is dealt cards that suit the children at it.")
        about = {"level": level, "open": gettext("Everyone plays with the same cards and rules.")}
        buttons = {each.data["value"]: each for each in self["field"]}
        return [(buttons[value], text) for value, text in about.items()]

    def has_skills(self) -> bool:
        return bool(self.fields["skills"].widget.choices)

    def folded_fields(self) -> list[forms.BoundField]:
        """All but the field and the skills, which have templates of their own."""
        fields = (each for each in self if each.name not in ("field", "skills"))
        return sorted(fields, key=lambda field: field.widget_type == "checkbox")


def _field(option: Option, skills: Collection[str], school: School) -> forms.Field:
    label = gettext(option.label)
    if isinstance(option, Whole):
        return forms.IntegerField(label=label, min_value=option.low, max_value=option.high)
    if isinstance(option, Switch):
        return forms.BooleanField(label=label, required=False)
    if isinstance(option, Skills):
        refusal = {"invalid_choice": gettext("This game cannot deal for the skill %(value)s.")}
        return SkillsField(skills, school, label=label, error_messages=refusal)
    choices = [(value, gettext(text)) for value, text in option.choices.items()]
    return forms.ChoiceField(label=label, choices=choices)
