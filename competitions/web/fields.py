"""Form fields that several subjects use."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


def day_input() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def day_field(label: StrOrPromise) -> forms.DateField:
    unreadable = _("Choose a day from the calendar, or write one like 2027-03-31.")
    messages = {"invalid": unreadable, "required": unreadable}
    return forms.DateField(label=label, widget=day_input(), error_messages=messages)


class QuickSelect(forms.Select):
    """For a page with thousands of options: Django's own renders two templates for each.

    It has no groups of options.
    """

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or [""]
        options = "".join(
            f'<option value="{escape(key)}"{" selected" * (str(key) in chosen)}>'
            f"{escape(label)}</option>"
            for key, label in self.choices
        )
        attributes = flatatt({"name": name, **self.build_attrs(self.attrs, attrs)})
        return format_html("<select{}>{}</select>", attributes, mark_safe(options))


class ClassesField(forms.ModelMultipleChoiceField[Any]):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, **options: Any) -> None:
        super().__init__(None, **options)

    def label_from_instance(self, obj: Any) -> str:
        return str(obj.name)


def offer(form: forms.BaseForm, name: str, choices: Any) -> None:
    """Gives a field the choices that depend on who is asking: a query set, or pairs."""
    field = form.fields[name]
    setattr(field, "queryset" if hasattr(field, "queryset") else "choices", choices)
