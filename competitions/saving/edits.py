"""Saving only what a person changed, and never over a change that they have not seen.

A form carries what its page showed, in a hidden field. Comparing that with what was sent and with
what is stored tells who changed each value.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

SHOWN = "form-shown"
"""The hidden field. A script that leaves it out has every value that it sends saved."""


class ShownValue(msgspec.Struct, array_like=True):
    """One value on a page."""

    label: str
    value: list[str]
    """As a browser would send it."""


def fact(label: object, *value: object) -> ShownValue:
    """A value that a button acts on but that is no form field, such as a round's time."""
    return ShownValue(str(label), [str(each) for each in value])


class Edit:
    """The forms that one Save button sends. Make it before they are validated.

    Each form's `initial` must be what is stored now. A field that this person left alone takes
    that value, whatever their page showed. With `together`, the values only make sense as a whole,
    so any change by someone else is a conflict.
    """

    def __init__(
        self, request: HttpRequest, *edited: forms.BaseForm, together: bool = False
    ) -> None:
        self._request, self._forms = request, edited
        fields = {each.html_name: each for form in edited for each in form if _is_tracked(each)}
        self.shown = {
            name: ShownValue(_label(f), _as_sent(f, f.initial)) for name, f in fields.items()
        }
        """For the page's `{% form_guard %}`."""
        self._conflicts: list[str] = []
        if (was := _sent_with(request)) is not None and all(form.is_bound for form in edited):
            self._merge(fields, was, together)

    def _merge(
        self, fields: Mapping[str, forms.BoundField], was: Mapping[str, ShownValue], together: bool
    ) -> None:
        data = self._request.POST.copy()
        for name, field in fields.items():
            stored, typed = self.shown[name].value, _as_sent(field, field.data)
            before = was[name].value if name in was else None
            if before is None or (typed == before and not together):
                data.setlist(name, stored)
            elif stored not in (before, typed):
                text = _("Someone else has just changed “%(field)s” to: %(value)s")
                value = _in_words(field, stored)
                self._conflicts.append(text % {"field": self.shown[name].label, "value": value})
        for each in typed_into(self._request, but=fields):
            text = _("“%(field)s” can no longer be changed here. You had put: %(value)s")
            self._conflicts.append(text % {"field": each.label, "value": _listed(each.value)})
        for form in self._forms:
            form.data = data

    def is_valid(self) -> bool:
        """When False, show the forms again. They keep what was typed, and a second Save wins."""
        valid = [form.is_valid() for form in self._forms]
        return not self.has_conflicts() and bool(self._request.POST) and all(valid)

    def has_conflicts(self) -> bool:
        """Whether someone else changed the same fields. If so, adds a warning that names each."""
        if self._conflicts:
            text = _("Nothing is saved yet. Check the page below, then save again.")
            for each in (*self._conflicts, text):
                messages.warning(self._request, each)
        return bool(self._conflicts)


def save_changed(form: forms.ModelForm[Any]) -> None:
    """Saves only the changed columns, since a lesson's controls may be changing others."""
    columns = {each.name for each in form.instance._meta.concrete_fields}
    changed = [name for name in form.changed_data if name in columns]
    form.instance.save(update_fields=changed if form.instance.pk else None)


def is_stale(request: HttpRequest, now: Mapping[str, ShownValue]) -> bool:
    """Whether any of these values has changed since the page was shown. If so, adds a warning."""
    was = _sent_with(request) or {}
    changed = [each.label for name, each in now.items() if was.get(name, each).value != each.value]
    if changed:
        text = _("Nothing was done, because this had just been changed: %(what)s. Look again.")
        messages.warning(request, text % {"what": ", ".join(changed)})
    return bool(changed)


def typed_into(request: HttpRequest, but: Mapping[str, object] | None = None) -> list[ShownValue]:
    """The fields that this person changed, with their new values."""
    return [
        ShownValue(each.label, typed)
        for name, each in (_sent_with(request) or {}).items()
        if name not in (but or {})
        and (typed := _tidy(request.POST.getlist(name))) not in (each.value, [])
    ]


def _sent_with(request: HttpRequest) -> dict[str, ShownValue] | None:
    if SHOWN not in request.POST:
        return None
    try:
        return msgspec.json.decode(request.POST[SHOWN], type=dict[str, ShownValue])
    except msgspec.DecodeError:
        raise BadRequest from None


def _is_tracked(field: forms.BoundField) -> bool:
    return not (
        field.is_hidden or field.field.disabled or field.widget_type in ("password", "file")
    )


def _label(field: forms.BoundField) -> str:
    """A form that is one of many on its page has a `title`, such as its team's name."""
    label = field.field.widget.attrs.get("aria-label") or capfirst(field.label)
    title = getattr(field.form, "title", "")
    return f"{title}: {label}" if title else str(label)


def _as_sent(field: forms.BoundField, value: object) -> list[str]:
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    text = field.field.widget.format_value(field.field.prepare_value(value))
    return _tidy(text if isinstance(text, list) else [text or ""])


def _tidy(values: list[str]) -> list[str]:
    """Normalises values for comparing: browsers send CRLF, and ticked boxes in the page's order."""
    return sorted(filter(None, (each.replace("\r\n", "\n").strip() for each in values)))


def _in_words(field: forms.BoundField, value: list[str]) -> str:
    if field.widget_type == "checkbox":
        return _("ticked") if value else _("not ticked")
    names = {str(key): str(name) for key, name in getattr(field.field, "choices", ())}
    return _listed([names.get(each, each) for each in value])


def _listed(value: list[str]) -> str:
    return ", ".join(value) or _("nothing")
