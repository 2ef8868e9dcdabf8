"""A person's own choice of what each column holds."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from competitions.roster_files.headers import is_secret
from competitions.roster_files.layout import Layout
from competitions.roster_files.listed import FIELDS, Unclear


def chosen(layout: Layout, choice: Sequence[str]) -> Layout:
    """The layout with a person's choice of columns. Role and status columns still filter rows."""
    fields = {name: at for at, name in enumerate(choice) if name}
    if fault := _fault(layout, choice, fields):
        shown = layout.columns()
        if len(choice) == len(shown) and fields.keys() <= FIELDS.keys():
            shown = [replace(each, field=name) for each, name in zip(shown, choice, strict=True)]
        raise Unclear(fault, shown)
    kept = {n: at for n, at in layout.fields.items() if n not in FIELDS}
    if fields.get("family") != layout.fields.get("family") or kept.get("second family") in (
        fields.values()
    ):
        kept.pop("second family", None)
    return replace(layout, fields=kept | fields, doubt="")


def _fault(layout: Layout, choice: Sequence[str], fields: dict[str, int]) -> str:
    if len(choice) != layout.width or not fields.keys() <= FIELDS.keys():
        return _("That choice does not fit these columns. Choose again.")
    if twice := next((name for name in fields if choice.count(name) > 1), None):
        return _("Only one column can be “%(kind)s”.") % {"kind": FIELDS[twice]}
    if not fields.keys() & {"given", "whole"}:
        return _("Choose the column that holds the given name, or the whole name.")
    if any(is_secret(title) for title, name in zip(layout.titles, choice, strict=False) if name):
        return _("Passwords are never imported. Leave that column out.")
    if {layout.fields.get("national"), layout.fields.get("canvas")} & set(fields.values()):
        return _("The UPN and Canvas's own ID are read by themselves. Leave that column out.")
    return ""
