"""The form field in which a teacher ticks skills. Show it with `parts/skills_field.html`."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.matches.levels.wording import skill_name
from competitions.roster.models import School
from competitions.skills.catalogue import SKILLS, TABLES
from games.levels.pools import LIST
from games.options import skill_keys
from games.words.features import FEATURES

ROWS: tuple[tuple[StrOrPromise, tuple[str, ...]], ...] = (
    (_("Number bonds"), ("bonds-10", "bonds-20", "doubles")),
    (
        _("Adding and subtracting"),
        ("adding-to-ten", "subtracting-to-ten", "crossing-ten", "teens", "past-twenty"),
    ),
    (_("Times tables"), tuple(f"times-{n}" for n in TABLES)),
    (_("Division"), (*(f"divide-{n}" for n in TABLES), "dividing")),
    (_("Spelling list"), (LIST,)),
    (_("Spelling patterns"), FEATURES),
)
_SIGNS = {"times": "×", "divide": "÷"}


class Box(NamedTuple):
    key: str
    name: str
    short: str
    """A short label for a times or division table, such as "×7"."""
    example: str
    ticked: bool


class _BoundSkills(forms.BoundField):
    def rows(self) -> Iterator[tuple[StrOrPromise, list[Box]]]:
        assert isinstance(self.field, SkillsField)
        names, ticked = self.field.names, self.value()
        for title, keys in ROWS:
            if boxes := [_box(key, names[key], key in ticked) for key in keys if key in names]:
                yield title, boxes


def _box(key: str, name: str, ticked: bool) -> Box:
    kind, _dash, table = key.partition("-")
    if kind in _SIGNS:
        return Box(key, name, _SIGNS[kind] + table, "", ticked)
    return Box(key, name, "", SKILLS[key].example if key in SKILLS else "", ticked)


class SkillsField(forms.MultipleChoiceField):
    """Its initial and its cleaned value are keys with commas between, as in a game's options."""

    widget = forms.CheckboxSelectMultiple
    bound_field_class = _BoundSkills

    def __init__(self, offered: Collection[str], school: School, **details: Any) -> None:
        keys = [key for _title, row in ROWS for key in row if key in offered]
        self.names = {key: skill_name(key, school) for key in keys}
        super().__init__(choices=list(self.names.items()), required=False, **details)

    def prepare_value(self, value: Any) -> list[str]:
        return list(skill_keys(value if isinstance(value, str) else ",".join(value or ())))

    def clean(self, value: Any) -> str:
        ticked = super().clean(self.prepare_value(value))
        return ",".join(key for key in self.names if key in ticked)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), self.prepare_value(data))
