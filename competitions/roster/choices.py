"""Form fields that several subjects use."""

from typing import Any

from django import forms

from competitions.roster.models import SchoolClass


def day_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


class ClassesField(forms.ModelMultipleChoiceField[SchoolClass]):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, **options: Any) -> None:
        super().__init__(None, **options)

    def label_from_instance(self, obj: SchoolClass) -> str:
        return obj.name


def offer(form: forms.BaseForm, name: str, choices: Any) -> None:
    """Gives a field the choices that depend on who is asking: a query set, or pairs."""
    field = form.fields[name]
    setattr(field, "queryset" if hasattr(field, "queryset") else "choices", choices)
