"""The forms for typing in a table's result, and the reason for a change."""

from itertools import combinations
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.tournaments.models import Fixture
from competitions.tournaments.names import Named
from competitions.tournaments.results import Places
from competitions.web.fields import QuickSelect
from games.game import AnyGame

AWAY = "away"
MOST_SCORE = 9999


class ResultForm(forms.Form):
    def __init__(self, fixture: Fixture, names: dict[int, Named], data: Any = None) -> None:
        super().__init__(data, prefix=f"table-{fixture.pk}", label_suffix="")
        self.fixture, self._names = fixture, names
        placings = list(fixture.placings.all())
        self._entrants = [each.entrant_id for each in placings]
        places = [("", "—"), *((n, n) for n in range(1, len(placings) + 1)), (AWAY, _("Away"))]
        for each in placings:
            name = {"name": names[each.entrant_id].label}
            self.fields[f"place_{each.entrant_id}"] = forms.ChoiceField(
                choices=places,
                initial=each.place or (AWAY if each.away else ""),
                required=False,
                widget=QuickSelect({"aria-label": _("Place of %(name)s") % name}),
            )
            self.fields[f"score_{each.entrant_id}"] = forms.IntegerField(
                min_value=-MOST_SCORE,
                max_value=MOST_SCORE,
                initial=each.score,
                required=False,
                widget=forms.NumberInput({"aria-label": _("Score of %(name)s") % name}),
            )

    @property
    def is_filled(self) -> bool:
        """Whether the request changes this table. A table that was not on the page sends
        nothing."""
        return self.is_bound and any(each.data for each in self) and self.has_changed()

    def lines(self) -> list[tuple[Named, forms.BoundField, forms.BoundField]]:
        return [(self._names[e], self[f"place_{e}"], self[f"score_{e}"]) for e in self._entrants]

    def in_words(self) -> str:
        """What was sent, for someone whose result could not be saved."""
        sides = []
        for who, place, score in self.lines():
            said = _("Away") if place.data == AWAY else place.data or "—"
            sides.append(f"{who.label} {said}" + (f" ({score.data})" if score.data else ""))
        return ", ".join(sides)

    def clean(self) -> dict[str, Any]:
        blank = [each for each in self._entrants if not self.cleaned_data.get(f"place_{each}")]
        if blank and not self.errors:
            raise forms.ValidationError(_("Give every side a place, or mark it as away."))
        return self.cleaned_data

    def places(self) -> Places:
        chosen = self.cleaned_data
        return {
            each: (int(chosen[f"place_{each}"]), chosen[f"score_{each}"])
            for each in self._entrants
            if chosen[f"place_{each}"] != AWAY
        }

    def doubt(self, game: AnyGame) -> str:
        """For a valid form, a warning if its places are not those that its scores would give."""
        lowest_wins = getattr(game, "lowest_wins", False)
        scored = [(p, score, e) for e, (p, score) in self.places().items() if score is not None]
        for (place, score, a), (lower, other, b) in combinations(sorted(scored), 2):
            if place == lower:
                wrong = score != other
                text = _("%(first)s and %(second)s share a place, but scored %(a)s and %(b)s.")
            elif score == other:
                wrong = not getattr(game, "parts_equal_scores", False)
                text = _("%(first)s and %(second)s both scored %(a)s, but have different places.")
            elif lowest_wins:
                wrong = score > other
                text = _(
                    "%(first)s is placed above %(second)s, with %(a)s against %(b)s, "
                    "but the lowest score wins."
                )
            else:
                wrong = score < other
                text = _(
                    "%(first)s is placed above %(second)s, with %(a)s against %(b)s, "
                    "but the highest score wins."
                )
            if wrong:
                first, second = self._names[a].name, self._names[b].name
                return text % {"first": first, "second": second, "a": score, "b": other}
        return ""

    @property
    def stamp(self) -> str:
        """Sent back to save despite a warning. Different values give a new warning."""
        return f"{self.fixture.pk}:{sorted(self.places().items())}"


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason, for the log"),
        help_text=_("Other teachers can read it, so leave children’s names out."),
        max_length=200,
        required=False,
    )
