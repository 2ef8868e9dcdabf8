"""Choosing a game by grade, skill, pace and length."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.matches.dealing import subject_of
from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.picker import ROWS, SkillsField
from competitions.pages.chosen_skills import cannot_deal
from competitions.roster.models import School, SchoolClass
from competitions.roster.models.classes import Grade
from games.game import AnyGame
from games.lengths import minutes
from games.registry import GAMES

SKILLS = {
    "comparing": _("Comparing"),
    "facts": _("Number facts"),
    "targets": _("Making a target"),
    "alphabet": _("Alphabet order"),
    "spelling": _("Spelling"),
}
LETTER_SKILLS = ("alphabet", "spelling")
PACES = {"calm": _("Calm"), "lively": _("Lively"), "fast": _("Fast")}
LENGTHS = {"5": _("Up to 5 minutes"), "10": _("Up to 10 minutes"), "15": _("Up to 15 minutes")}


@dataclass(frozen=True)
class Tile:
    game: AnyGame
    summary: str
    skill: str
    pace: str
    minutes: int
    warning: str = ""
    """Names any of the class's chosen skills that the game cannot deal."""

    @property
    def deck(self) -> str:
        return gettext("Letters") if self.game.skill in LETTER_SKILLS else gettext("Numbers")


def _filter(label: Any, choices: Mapping[str, Any]) -> forms.ChoiceField:
    every = [("", _("Any")), *choices.items()]
    widget = forms.Select({"data-sends": ""})
    return forms.ChoiceField(label=label, choices=every, required=False, widget=widget)


class Picker(forms.Form):
    grade = forms.ChoiceField(
        label=_("Grade"), choices=Grade.choices, widget=forms.Select({"data-sends": ""})
    )
    skill = _filter(_("Skill"), SKILLS)
    pace = _filter(_("Pace"), PACES)
    length = _filter(_("Length"), LENGTHS)

    def __init__(
        self, class_grade: str, query: Mapping[str, Any], school_class: SchoolClass | None = None
    ) -> None:
        """An invalid filter is ignored."""
        self._school = school_class.school if school_class else School()
        self._class_skills = {
            each: chosen_skills(school_class, each).for_class if school_class else ""
            for each in SUBJECTS
        }
        dealt = {key for game in GAMES.values() for key in game.rules.dealable()}
        names = SkillsField(dealt, self._school).names
        offered = {
            "grade": Grade.values,
            "skill": {*SKILLS, *names},
            "pace": PACES,
            "length": LENGTHS,
        }
        chosen = {name: query[name] for name in offered if query.get(name) in offered[name]}
        self.chosen = {"grade": class_grade} | chosen
        super().__init__(self.chosen, label_suffix="")
        self.fields["skill"] = _filter(
            _("Skill"),
            {
                gettext("Kind of game"): SKILLS,
                **{str(title): {k: names[k] for k in row if k in names} for title, row in ROWS},
            },
        )

    def tiles(self) -> list[Tile]:
        """The games that pass the filters and suit the grade."""
        return [tile for tile in self._passing() if self.chosen["grade"] in tile.game.grades]

    def other_tiles(self) -> list[Tile]:
        return [tile for tile in self._passing() if self.chosen["grade"] not in tile.game.grades]

    def _passing(self) -> list[Tile]:
        chosen = self.chosen
        tiles = (
            Tile(
                game,
                gettext(game.summary),
                str(SKILLS[game.skill]),
                str(PACES[game.pace]),
                minutes(game, chosen["grade"]),
                cannot_deal(game, self._class_skills[subject_of(game)], self._school),
            )
            for game in GAMES.values()
            if chosen.get("skill", game.skill) in (game.skill, *game.rules.dealable())
            and chosen.get("pace", game.pace) == game.pace
        )
        return [tile for tile in tiles if tile.minutes <= int(chosen.get("length", tile.minutes))]
