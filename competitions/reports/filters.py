"""Choosing a report's period, game and kind of work."""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from competitions.reports.period import Period, Span, span_for, spans
from competitions.roster.models import Pupil, SchoolClass
from competitions.web.fields import day_input
from games.registry import PLAYABLE


def _games() -> list[tuple[str, str]]:
    return [
        ("", pgettext("games", "All")),
        *((slug, gettext(each.name)) for slug, each in PLAYABLE.items()),
    ]


class Filters(forms.Form):
    period = forms.CharField(required=False, max_length=40)
    first = forms.DateField(
        label=pgettext_lazy("first day", "From"), required=False, widget=day_input()
    )
    last = forms.DateField(
        label=pgettext_lazy("last day", "To"), required=False, widget=day_input()
    )
    game = forms.ChoiceField(label=_("Game"), required=False, choices=_games)
    work = forms.ChoiceField(
        label=pgettext_lazy("solo or shared", "Work"),
        required=False,
        choices=[
            ("", _("Solo and shared")),
            ("solo", _("Solo")),
            ("shared", pgettext_lazy("work", "Shared")),
        ],
    )
    place = forms.ChoiceField(
        label=pgettext_lazy("school or home", "Where"),
        required=False,
        choices=[("", _("School and home")), ("school", _("School only"))],
    )

    def __init__(self, request: HttpRequest, ours: SchoolClass, pupil: Pupil | None = None) -> None:
        """An invalid filter is ignored, and its error is shown on the page."""
        super().__init__(request.GET, label_suffix="")
        self.is_valid()
        chosen, school = self.cleaned_data, ours.school
        first, last = chosen.get("first"), chosen.get("last")
        if first or last:
            first, last = sorted((first or date.min, last or school.today()))
            span = Span(between=(first, last))
        else:
            span = span_for(chosen.get("period", ""), school, ours)
        game, work = chosen.get("game", ""), chosen.get("work", "")
        self.chosen = Period(ours, span, game, work, pupil, bool(chosen.get("place")))

    def is_narrowed(self) -> bool:
        """Whether any filter besides the period is set.

        The page then shows the filters unfolded.
        """
        return any(name != "period" for name in self.changed_data)

    def context(self) -> dict[str, Any]:
        ours, span = self.chosen.school_class, self.chosen.span
        return {
            "school_class": ours,
            "pupil": self.chosen.pupil,
            "filters": self,
            "has_home": self.chosen.all_attempts().filter(at_home=True).exists(),
            "span": span,
            "spans": spans(span, ours.school, ours),
        }
