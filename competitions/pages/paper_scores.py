"""The form for typing in the scores of a tables check that was taken on paper.

Only totals are stored, so they feed no report on facts.
"""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from competitions.reports.models import PaperScore
from competitions.roster.models import SchoolClass
from competitions.roster.names import class_list
from competitions.web.fields import day_field
from games.tables_form import QUESTIONS

LONGEST_AGO_DAYS = 400


class PaperScoresForm(forms.Form):
    day = day_field(_("The day of the check"))

    def __init__(self, ours: SchoolClass, corrected: str, data: Any) -> None:
        """`corrected` is the ISO date whose scores are being edited, or empty for a new check."""
        try:
            self._was = date.fromisoformat(corrected) if corrected else None
        except ValueError:
            raise BadRequest from None
        self._class, self._today = ours, ours.school.today()
        super().__init__(data, initial={"day": self._was or self._today})
        pupils = class_list(ours)
        self._pupils = {f"score-{each.pk}": each.pk for each in pupils}
        self._stored = PaperScore.objects.filter(pupil__in=self._pupils.values())
        shown = self._scores_on(self._was)
        out_of_range = _("A score is a whole number from 0 to 25.")
        for name, pupil in zip(self._pupils, pupils, strict=True):
            self.fields[name] = forms.IntegerField(
                label=pupil.name,
                min_value=0,
                max_value=QUESTIONS,
                error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), out_of_range),
                required=False,
                initial=shown.get(pupil.pk),
            )

    def _scores_on(self, day: date | None) -> dict[int, int]:
        return dict(self._stored.filter(day=day).values_list("pupil", "right")) if day else {}

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._pupils]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > self._today:
            raise forms.ValidationError(_("That day has not come yet."))
        if day != self._was and (self._today - day).days > LONGEST_AGO_DAYS:
            raise forms.ValidationError(_("That is over a year ago. Check the year."))
        return day

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        if not self._was and all(given[name] is None for name in self._pupils):
            raise forms.ValidationError(_("Type at least one score."))
        there = {} if given["day"] == self._was else self._scores_on(given["day"])
        for name, pupil in self._pupils.items():
            if pupil in there and given[name] not in (None, there[pupil]):
                text = _("They already have %(score)s on that day. To change it, tap its date.")
                self.add_error(name, text % {"score": there[pupil]})
        return given

    @transaction.atomic
    def save(self) -> None:
        """Emptying a box deletes that score, and changing the day moves all the scores to it."""
        day = self.cleaned_data["day"]
        typed = {pupil: self.cleaned_data[name] for name, pupil in self._pupils.items()}
        scores = {pupil: right for pupil, right in typed.items() if right is not None}
        if self._was:
            self._stored.filter(day=self._was).exclude(day=day, pupil__in=scores).delete()
        PaperScore.objects.bulk_create(
            [
                PaperScore(pupil_id=pupil, school_class=self._class, day=day, right=right)
                for pupil, right in scores.items()
            ],
            update_conflicts=True,
            update_fields=["right"],
            unique_fields=["pupil", "day"],
        )
