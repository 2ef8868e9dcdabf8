"""The form that starts a game in a lesson: its options, and who plays together."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext, gettext_lazy

from competitions.lessons.history import note_done
from competitions.lessons.models import Lesson
from competitions.lessons.scope import WHOLE_CLASS, LessonScope
from competitions.matches.dealing import check_dealable, with_words
from competitions.matches.models import Match
from competitions.matches.options_form import OptionsForm
from competitions.matches.starting import start_game, usual_options
from competitions.roster.models import School
from competitions.web.errors import Cannot
from games.flow.state import FIELD
from games.game import AnyGame
from games.options import BadOptions, Value
from games.simulation import usual_seats

IN_PLAIN_SIGHT = ("sides", "team_format", "movement")
SHOWCASE_MINUTES = 10
LEVEL_FIELD: dict[str, Value] = {"field": "level", "judge": "fastest", "keep_hands": False}
"""The option values that a level field requires, in games that have those options."""
SIDES = {
    "pairs": gettext_lazy("Pairs"),
    "teams": gettext_lazy("Teams"),
    "showcase": gettext_lazy("Showcase: five play, the class helps"),
    "solitaire": gettext_lazy("Solitaire"),
}


def _level_options(options: Mapping[str, Value]) -> dict[str, Value]:
    return {name: value for name, value in LEVEL_FIELD.items() if name in options}


class GameForm(OptionsForm):
    def __init__(
        self, game: AnyGame, grade: str, school: School, data: Mapping[str, Any] | None = None
    ) -> None:
        usual = usual_options(game, grade, school)
        super().__init__(game, usual | _level_options(usual), data, school)
        self.grade = grade
        self.fields["sides"] = forms.ChoiceField(
            label=gettext_lazy("Play in"),
            choices=[
                (key, label)
                for key, label in SIDES.items()
                if key != "solitaire" or game.min_seats == 1
            ],
            # A team shares one hand, which cannot be at the level of each of its children.
            initial="pairs",
        )
        self.fields["team_format"] = forms.ChoiceField(
            label=gettext_lazy("With several tablets on a side"),
            choices=[
                (each.value, each.label) for each in Match.Format if each != Match.Format.SHOWCASE
            ],
            initial=Match.Format.ANYONE.value,
        )
        if not game.whole_class:
            self.fields["table_size"] = forms.IntegerField(
                label=gettext_lazy("Sides at a table"),
                min_value=2,
                max_value=game.max_seats,
                initial=usual_seats(game),
            )
        self.order_fields(["sides", "team_format", "table_size"])

    @classmethod
    def filled(cls, game: AnyGame, lesson: Lesson, values: Mapping[str, Any]) -> "GameForm":
        """The form bound to these stored values, as if a browser had posted them."""
        usual = cls(game, lesson.grade, lesson.school)
        return cls(game, lesson.grade, lesson.school, usual.as_posted(usual.repeating(values)))

    def chosen(self) -> dict[str, Any]:
        chosen = super().chosen()
        if self.cleaned_data["sides"] == "showcase":
            # The rest of the class is watching, so nobody walks and it does not run long.
            chosen["time_limit"] = min(chosen["time_limit"] or SHOWCASE_MINUTES, SHOWCASE_MINUTES)
            chosen |= {"movement": "stay"} if "movement" in chosen else {}
        return chosen

    def deal(self, lesson: Lesson, scope: LessonScope = WHOLE_CLASS) -> None:
        try:
            check_dealable(with_words(self.rules, lesson))
        except BadOptions as error:
            raise Cannot(self.reason_for(error)) from error
        chosen = self.cleaned_data
        sides, size = chosen["sides"], chosen.get("table_size", self.game.max_seats)
        team_format = Match.Format.SHOWCASE if sides == "showcase" else chosen["team_format"]
        size = 1 if sides == "solitaire" else size
        start_game(lesson, self.game, self.rules, sides == "teams", size, team_format, scope)

    def start(self, lesson: Lesson) -> None:
        """Starts the game for the whole class, and records the choice for repeating later."""
        self.deal(lesson)
        chosen = self.cleaned_data
        # Store only what was changed, so that the rest follows the class if its grade changes.
        usual = GameForm(self.game, lesson.grade, lesson.school)
        changed = {name: value for name, value in chosen.items() if value != usual[name].initial}
        changed["sides"] = chosen["sides"]
        note_done(lesson, {"game": self.game.slug, "values": changed})

    def as_posted(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """What a browser would send for these values, with the usual ones for the rest."""
        whole = {
            name: values.get(name, self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
        }
        return {self.add_prefix(name): v for name, v in whole.items() if v is not False}

    def repeating(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Upgrades a stored choice. Version 1 left out `sides` and `field`, so this infers them."""
        in_pairs = self.game.whole_class or self.game.pace == "calm"
        values = {"sides": "pairs" if in_pairs else "teams", **values}

        def is_valid(values: Mapping[str, Any]) -> bool:
            return GameForm(self.game, self.grade, self.school, self.as_posted(values)).is_valid()

        opened = {"field": "open", **values}
        return opened if not is_valid(values) and is_valid(opened) else {**values}

    def variations(self) -> Iterator[tuple[str, str, str]]:
        """For each variation: its label, the form values that it sets, and its how-to-play
        pictures.

        Choosing one resets the options of the others. It leaves `field` and `skills` alone unless
        it needs to set them.
        """
        varied = {name for variation in self.game.variations for name in variation.options}
        for number, variation in enumerate(self.game.variations):
            rules = self.game.usual_rules(self.grade, number)
            names = varied - {"field", "skills"} | variation.options.keys()
            values = {name: getattr(rules, name) for name in sorted(names)}
            if values.get("judge") == "most-cards":
                values["field"] = "open"
            pictures = {f: self.game.how_to_play(replace(rules, field=f)) for f in FIELD.choices}
            yield (
                gettext(variation.label),
                self._sets(values),
                msgspec.json.encode(pictures).decode(),
            )

    def level_sets(self) -> str:
        """The form values, as JSON, that choosing the level field sets.

        It also undoes "As printed".
        """
        usual = usual_options(self.game, self.grade, self.school)
        tables = {"tables": usual["tables"]} if "tables" in usual else {}
        return self._sets(_level_options(usual) | tables)

    def _sets(self, values: Mapping[str, Value]) -> str:
        return json.dumps({self.add_prefix(name): value for name, value in values.items()})

    def summary(self) -> str:
        return gettext(self.game.summary)

    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in IN_PLAIN_SIGHT]

    def folded_fields(self) -> list[forms.BoundField]:
        return [field for field in super().folded_fields() if field.name not in IN_PLAIN_SIGHT]
