"""The form that starts a game, drawn from the options that the game declares."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from games.game import AnyGame
from games.options import BadOptions, Option, Rules, Switch, Whole

IN_PLAIN_SIGHT = ("sides", "movement")


class GameForm(forms.Form):
    rules: Rules

    def __init__(self, game: AnyGame, grade: str, data: Mapping[str, Any] | None = None) -> None:
        declared = game.rules.declared()
        chosen = {**game.presets[grade], **game.variations[0].options}
        initial = game.rules.resolve({k: v for k, v in chosen.items() if k in declared}).as_dict()
        super().__init__(data, initial=dict(initial), prefix=game.slug, label_suffix="")
        self.game = game
        if not game.whole_class:
            self.fields["sides"] = forms.ChoiceField(
                label=gettext_lazy("Play in"),
                choices=[("teams", gettext_lazy("Teams")), ("pairs", gettext_lazy("Pairs"))],
            )
            self.fields["table_size"] = forms.IntegerField(
                label=gettext_lazy("Sides at a table"),
                min_value=max(2, game.min_seats),
                max_value=game.max_seats,
                initial=min(4, game.max_seats),
            )
        for name, option in declared.items():
            self.fields[name] = _field(option)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            chosen = {name: self.cleaned_data[name] for name in self.game.rules.declared()}
            try:
                self.rules = self.game.rules.resolve(chosen)
            except BadOptions as error:
                raise forms.ValidationError(gettext(error.reason) % error.params) from error
        return self.cleaned_data

    def variations(self) -> Iterator[tuple[str, str]]:
        """Each one's label, and the fields that tapping it sets."""
        for variation in self.game.variations:
            values = {self.add_prefix(name): value for name, value in variation.options.items()}
            yield gettext(variation.label), json.dumps(values)

    def summary(self) -> str:
        return gettext(self.game.summary)

    def plain_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in IN_PLAIN_SIGHT]

    def folded_fields(self) -> list[forms.BoundField]:
        folded = [field for field in self if field.name not in IN_PLAIN_SIGHT]
        return sorted(folded, key=lambda field: field.widget_type == "checkbox")


def _field(option: Option) -> forms.Field:
    label = gettext(option.label)
    if isinstance(option, Whole):
        return forms.IntegerField(label=label, min_value=option.low, max_value=option.high)
    if isinstance(option, Switch):
        return forms.BooleanField(label=label, required=False)
    choices = [(value, gettext(text)) for value, text in option.choices.items()]
    return forms.ChoiceField(label=label, choices=choices)
