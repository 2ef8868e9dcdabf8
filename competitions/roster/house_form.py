"""The form that puts each of a class's pupils in a house."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from competitions.roster.models import Pupil, School
from competitions.web.fields import QuickSelect


class HousesForm(forms.Form):
    def __init__(self, school: School, pupils: list[Pupil], data: Any = None) -> None:
        super().__init__(data, auto_id="%s")
        self.pupils = {f"house-{each.pk}": each for each in pupils}
        self.choices = [
            (each.pk, f"{each.emoji} {each.name}") for each in school.houses.filter(closed_on=None)
        ]
        for name, pupil in self.pupils.items():
            self.fields[name] = forms.TypedChoiceField(
                label=pupil.name,
                choices=[("", "—"), *self.choices],
                widget=QuickSelect,
                initial=pupil.house_id,
                coerce=int,
                empty_value=None,
                required=False,
                error_messages={"invalid_choice": _("That house has closed. Choose another.")},
            )

    def save(self) -> None:
        sent = {name: pupil for name, pupil in self.pupils.items() if name in self.data}
        for name, pupil in sent.items():
            pupil.house_id = self.cleaned_data[name]
        Pupil.objects.bulk_update(sent.values(), ["house"])
