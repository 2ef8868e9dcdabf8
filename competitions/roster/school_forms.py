"""Forms for the school and its staff."""

from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import School, Staff, Term

MOST_TERMS = 200


def _zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return [(name, name.replace("_", " ")) for name in names]


class SchoolForm(forms.ModelForm[School]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zones, initial="UTC")

    class Meta:
        model = School
        fields = ["name", "time_zone"]


class SchoolSettingsForm(SchoolForm):
    class Meta(SchoolForm.Meta):
        fields = [*SchoolForm.Meta.fields, "spelling", "curriculum", "tablets"]
        help_texts = {"tablets": _("Optional. The calendar warns when tournaments need more.")}


class NewStaffForm(forms.ModelForm[Staff]):
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        max_length=200,
        strip=False,
        validators=[validate_password],
    )

    class Meta:
        model = Staff
        fields = ["name", "username"]
        widgets = {
            "username": forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        }

    def clean_username(self) -> str:
        return Staff.normalize_username(self.cleaned_data["username"])

    def create(self, school: School, role: str) -> Staff:
        staff = self.save(commit=False)
        staff.school, staff.role = school, role
        staff.set_password(self.cleaned_data["password"])
        staff.save()
        return staff


def terms_form(school: School, data: Any) -> "forms.BaseInlineFormSet[Term, School, Any]":
    day = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    formset = forms.inlineformset_factory(
        School,
        Term,
        fields=["name", "first_day", "last_day"],
        widgets={"first_day": day, "last_day": day},
        extra=1,
        max_num=MOST_TERMS,
        validate_max=True,
    )
    return formset(data, instance=school)
