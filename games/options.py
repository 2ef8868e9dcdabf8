"""Games' options, declared as data that gives their types, their checks and the teacher's form.

An option's key is its field's name, as in `oyclass simulate --option`. `oyclass games --json` lists
each game's options. The grade presets are in `numbers.rules` and `words.rules`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Self, get_type_hints

Value = int | str | bool
LONGEST_SKILLS = 1000


def gettext_noop(text: str) -> str:
    """Marks a label for the message catalogue. Whoever shows it translates it."""
    return text


class BadOptions(ValueError):
    """Options that cannot be played. It has a translatable reason, and the values to put in it."""

    def __init__(self, reason: str, **params: object) -> None:
        super().__init__(reason % params)
        self.reason = reason
        self.params = params


@dataclass(frozen=True)
class Whole:
    """An option that is a whole number from `low` to `high`."""

    label: str
    low: int
    high: int

    def clean(self, name: str, value: object) -> int:
        text = str(value)
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) < 10 and self.low <= int(text) <= self.high:
            return int(text)
        raise BadOptions(
            gettext_noop("%(name)s must be a whole number from %(low)s to %(high)s."),
            name=name,
            low=self.low,
            high=self.high,
        )


@dataclass(frozen=True)
class Switch:
    """An option that is on or off."""

    label: str

    def clean(self, name: str, value: object) -> bool:
        text = str(value).lower()
        if text in {"true", "yes", "on", "1"}:
            return True
        if text in {"false", "no", "off", "0"}:
            return False
        raise BadOptions(gettext_noop("%(name)s must be true or false."), name=name)


@dataclass(frozen=True, eq=False)
class Choice:
    """An option that is one of the keys of `choices`, whose values are the labels."""

    label: str
    choices: Mapping[str, str]

    def clean(self, name: str, value: object) -> str:
        if isinstance(value, str) and value in self.choices:
            return value
        raise BadOptions(
            gettext_noop("%(name)s must be one of: %(choices)s."),
            name=name,
            choices=", ".join(self.choices),
        )


@dataclass(frozen=True)
class Skills:
    """An option that lists skills, with commas between. `MatchRules.dealable` limits which."""

    label: str

    def clean(self, name: str, value: object) -> str:
        if isinstance(value, str) and len(value) <= LONGEST_SKILLS:
            return ",".join(skill_keys(value))
        raise BadOptions(
            gettext_noop("%(name)s must be a list of skills, in at most %(most)s letters."),
            name=name,
            most=LONGEST_SKILLS,
        )


def skill_keys(skills: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(skills.lower().replace(",", " ").split()))


Option = Whole | Switch | Choice | Skills


@dataclass(frozen=True)
class Variation:
    """A named way to play, which sets a few options in one tap."""

    label: str
    options: Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class Rules:
    """A game's resolved options. Each is a field, `Annotated[type, Option]`, with its default."""

    practice: Annotated[bool, Switch(gettext_noop("Start with a practice round"))] = True
    focus: tuple[str, ...] = ()
    """Not an option. Facts such as "7 * 8" for deals to favour, or a check's questions."""

    @classmethod
    @cache
    def declared(cls) -> dict[str, Option]:
        """The options, by key."""
        hints = get_type_hints(cls, include_extras=True)
        notes = {
            field.name: getattr(hints[field.name], "__metadata__", ()) for field in fields(cls)
        }
        return {name: note[0] for name, note in notes.items() if note}

    @classmethod
    def resolve(cls, chosen: Mapping[str, object]) -> Self:
        """The chosen options with the defaults filled in.

        Raises `BadOptions` for one that is unknown or out of range, or for an impossible
        combination.
        """
        declared = cls.declared()
        cleaned: dict[str, Any] = {}
        for name, value in chosen.items():
            if name not in declared:
                raise BadOptions(
                    gettext_noop("There is no option %(name)s. The options are: %(known)s."),
                    name=name,
                    known=", ".join(declared),
                )
            cleaned[name] = declared[name].clean(name, value)
        rules = cls(**cleaned)
        rules.check()
        return rules

    def check(self) -> None:
        """Raises `BadOptions` for a combination that cannot be played."""

    def as_dict(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.declared()}


def presets_from(
    presets: Mapping[str, Mapping[str, Value]], rules: type[Rules]
) -> dict[str, dict[str, Value]]:
    """The grade presets, less the options that a game does not have."""
    return {
        grade: {name: value for name, value in preset.items() if name in rules.declared()}
        for grade, preset in presets.items()
    }
