"""A list of staff: pasted, uploaded, or carried over from its preview."""

from base64 import b64decode, b64encode
from typing import Annotated, Any

import msgspec
from django import forms
from django.core.exceptions import BadRequest
from django.utils.translation import gettext_lazy as _

from competitions.roster_files.files import pasted, unpack
from competitions.roster_files.text import ENCODINGS, Unreadable, encoding_note
from competitions.staff.links import MOST_INVITATIONS
from competitions.staff.lists.reading import StaffRow, lines_of

_Lines = Annotated[list[StaffRow], msgspec.Meta(max_length=MOST_INVITATIONS)]


class StaffListForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the list"),
        required=False,
        strip=False,
        max_length=500_000,
        widget=forms.Textarea({"rows": 6, "autocapitalize": "none", "spellcheck": "false"}),
        help_text=_(
            "One person to a line: name, email address, role, classes. Only the address is needed."
        ),
    )
    file = forms.FileField(label=_("Or choose a spreadsheet"), required=False)
    encoding = forms.ChoiceField(
        label=_("The file’s encoding"), required=False, choices=[("", "—"), *ENCODINGS.items()]
    )

    note = ""
    lines: list[StaffRow]

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        try:
            encoding = self.cleaned_data["encoding"]
            tables = unpack([(file.name, file.read())], encoding) if file else pasted(text)
            self.lines = lines_of(tables)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        self.note = next((encoding_note(each.assumed) for each in tables if each.assumed), "")


def packed(lines: list[StaffRow]) -> str:
    """Encodes the rows for the preview's hidden field, since a browser will not resend a file."""
    return b64encode(msgspec.json.encode(lines)).decode()


def unpacked(text: Any) -> list[StaffRow]:
    try:
        lines: list[StaffRow] = msgspec.json.decode(b64decode(text), type=_Lines)
    except (ValueError, msgspec.DecodeError):
        raise BadRequest from None
    if any("\0" in each.name for each in lines):
        raise BadRequest
    return lines
