"""Forms for classes and pupils."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster.importing.reader import Listed, Roster, read
from competitions.roster.importing.text import LARGEST_FILE_BYTES, Unreadable, decode
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.models.classes import MOST_DESKS, MOST_PUPILS, MOST_ROWS


class ClassForm(forms.ModelForm[SchoolClass]):
    class Meta:
        model = SchoolClass
        fields = ["name", "grade"]


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Paste the pupils' names, one on each line"),
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "dir": "auto"}),
        max_length=LARGEST_FILE_BYTES,
        required=False,
        strip=False,
    )
    file = forms.FileField(
        label=_("Or upload a CSV file"),
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"}),
        required=False,
    )
    swap = forms.BooleanField(label=_("Swap given and family names"), required=False)
    only = forms.CharField(required=False, max_length=200)

    text: str
    roster: Roster

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if self.errors:
            return cleaned
        try:
            upload = cleaned["file"]
            self.text = decode(upload.read(LARGEST_FILE_BYTES + 1)) if upload else cleaned["names"]
            self.roster = read(self.text)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        if len(self.chosen()) > MOST_PUPILS and len(self.classes()) < 2:
            raise forms.ValidationError(
                _("A class holds at most %(most)s pupils."), params={"most": MOST_PUPILS}
            )
        return cleaned

    def classes(self) -> list[str]:
        """The classes that the file names. With several, the teacher picks theirs."""
        return sorted({name for pupil in self.roster.pupils for name in pupil.classes})

    def chosen(self) -> list[Listed]:
        only, swap = self.cleaned_data["only"], self.cleaned_data["swap"]
        return [
            replace(pupil, given=pupil.family, family=pupil.given)
            if swap and pupil.family
            else pupil
            for pupil in self.roster.pupils
            if not only or only in pupil.classes
        ]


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
        ]
        help_texts = {
            "never_display": _(
                "Tablets and the projector show their picture's name instead, "
                "and they are left off public boards."
            )
        }

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if not self.errors and (cleaned["fixed_row"] is None) != (cleaned["fixed_desk"] is None):
            raise forms.ValidationError(_("Give both the row and the desk, or neither."))
        return cleaned
