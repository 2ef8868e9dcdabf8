"""Forms for classes and pupils."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.models.classes import MOST_DESKS, MOST_ROWS


class ClassForm(forms.ModelForm[SchoolClass]):
    class Meta:
        model = SchoolClass
        fields = ["name", "grade"]


class NewClassForm(ClassForm):
    class Meta(ClassForm.Meta):
        widgets = {"name": forms.TextInput({"autofocus": True}), "grade": forms.RadioSelect}


class PupilForm(forms.ModelForm[Pupil]):
    fixed_row = forms.IntegerField(label=_("Row"), min_value=1, max_value=MOST_ROWS, required=False)
    fixed_desk = forms.IntegerField(
        label=_("Desk"), min_value=1, max_value=MOST_DESKS, required=False
    )

    class Meta:
        model = Pupil
        fields = [
            "given",
            "family",
            "never_display",
            "thinking_time",
            "extra_cards",
            "longer_answers",
            *Pupil.SUPPORTS,
            "source_id",
            "login",
        ]
        help_texts = {
            "never_display": _(
                "So that nobody stands out, their whole class goes by its pictures' names on "
                "tablets and the projector. This child is also left off public leaderboards."
            )
        }

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if not self.errors and (cleaned["fixed_row"] is None) != (cleaned["fixed_desk"] is None):
            raise forms.ValidationError(_("Give both the row and the desk, or neither."))
        return cleaned
