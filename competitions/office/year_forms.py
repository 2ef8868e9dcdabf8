"""The forms that fill in next year's draft."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.office.next_year import NextYear, latest_rollover
from competitions.roster.models import Enrolment, Rollover, SchoolClass, Staff
from competitions.roster.models.classes import LONGEST_NAME, Grade
from competitions.roster.set_up import year_name
from competitions.web.fields import QuickSelect, day_input, offer


class YearForm(forms.ModelForm[Rollover]):
    class Meta:
        model = Rollover
        fields = ["first_day", "last_day"]
        widgets = {"first_day": day_input(), "last_day": day_input()}

    def clean(self) -> dict[str, Any]:
        chosen, school = self.cleaned_data, self.instance.school
        if self.errors:
            return chosen
        first, last, latest = chosen["first_day"], chosen["last_day"], latest_rollover(school)
        if abs(first - school.today()) > timedelta(days=400):
            raise forms.ValidationError(_("The new year must start within a year or so of today."))
        if not 180 <= (last - first).days <= 450:
            raise forms.ValidationError(_("A school year lasts from 6 to 15 months."))
        if latest and first <= latest.first_day + timedelta(days=180):
            raise forms.ValidationError(_("That year has been started already."))
        self.instance.name = year_name(first, last)
        return chosen


class MoveForm(forms.Form):
    """Where one of this year's classes goes."""

    name = forms.CharField(label=_("Becomes"), max_length=LONGEST_NAME, required=False)
    grade = forms.ChoiceField(label=_("Grade"), choices=Grade.choices, widget=QuickSelect)
    teacher = forms.TypedChoiceField(
        label=_("Teacher"), coerce=int, empty_value=None, required=False, widget=QuickSelect
    )

    def __init__(self, data: Any, year: NextYear, ours: SchoolClass, staff: list[Staff]) -> None:
        prefix = f"class-{ours.pk}"
        # A class that was made while the page was open takes the usual move.
        data = data if self.was_sent(data, ours) else None
        super().__init__(data, initial=year.move_of(ours), prefix=prefix)
        self.school_class = ours
        offer(self, "teacher", [("", _("As now")), *((each.pk, each.name) for each in staff)])
        self.fields["name"].widget.attrs["placeholder"] = _("Leaves the school")
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{ours.name}: {field.label}"

    @staticmethod
    def was_sent(data: Any, ours: SchoolClass) -> bool:
        return bool(data) and f"class-{ours.pk}-grade" in data


class SplitForm(forms.Form):
    """Where each pupil of one class goes."""

    def __init__(self, data: Any, year: NextYear, enrolments: list[Enrolment]) -> None:
        super().__init__(data)
        for each in enrolments:
            self.fields[f"to-{each.pk}"] = forms.CharField(
                label=each.pupil.name,
                initial=year.destination(each),
                max_length=LONGEST_NAME,
                required=False,
                widget=forms.TextInput({"list": "classes", "placeholder": _("Leaves the school")}),
            )
