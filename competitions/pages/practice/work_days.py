"""The base form for the first and last day of set work."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from competitions.web.fields import day_field

FURTHEST = timedelta(days=366)


class WorkDaysForm(forms.Form):
    first_day = day_field(_("first day"))
    last_day = day_field(_("last day"))

    def __init__(
        self, data: Mapping[str, Any] | None, today: date, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, initial=initial)
        self.today = today

    def clean_first_day(self) -> date:
        return self._near(self.cleaned_data["first_day"])

    def clean_last_day(self) -> date:
        day = self._near(self.cleaned_data["last_day"])
        if day < self.today:
            raise forms.ValidationError(_("That day has passed. Choose today or later."))
        if day < self.cleaned_data.get("first_day", day):
            raise forms.ValidationError(_("The last day is before the first."))
        return day

    def _near(self, day: date) -> date:
        if abs(day - self.today) > FURTHEST:
            text = _("%(day)s is more than a year from today. Check the year.")
            raise forms.ValidationError(text % {"day": date_format(day, "DATE_FORMAT")})
        return day
