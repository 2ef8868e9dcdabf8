"""The form that takes a roster, and carries it through its previews."""

import zlib
from dataclasses import replace
from typing import Any

import msgspec
from django import forms
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from competitions.roster.enrolling.plan import Choices
from competitions.roster.importing.files import LARGEST_UPLOAD_BYTES, Table, pasted, unpack
from competitions.roster.importing.reader import FIELDS, Column, Roster, Unclear, read
from competitions.roster.importing.text import Unreadable

_SALT = "roster"
_LONGEST_CARRIED = 11 * 1024 * 1024
_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip"


class _Files(forms.FileInput):
    allow_multiple_selected = True


class RosterForm(forms.Form):
    """A file holds more than is kept, so the server stores none of it. The page carries it."""

    names = forms.CharField(
        label=_("Paste the pupils' names, one on each line"),
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "dir": "auto"}),
        max_length=LARGEST_UPLOAD_BYTES,
        required=False,
        strip=False,
    )
    file = forms.Field(
        label=_("Or choose a file"),
        help_text=_("Excel, ODS, CSV or a zip. For a set of files, choose them all together."),
        widget=_Files({"accept": _ENDINGS}),
        required=False,
    )
    carried = forms.CharField(required=False)
    guessed = forms.CharField(required=False, strip=False)
    """The columns as they were first read. Only a change to them overrules the reader."""
    org = forms.CharField(required=False, max_length=255)
    only = forms.CharField(required=False, max_length=200)
    swap = forms.BooleanField(label=_("Swap given and family names"), required=False)
    rename = forms.BooleanField(label=_("Use the list’s spelling of their names"), required=False)
    remove_missing = forms.BooleanField(
        label=_("Take them out of the class. Their results are kept"), required=False
    )

    kinds = FIELDS

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, request.FILES or None)
        self.roster: Roster | None = None
        self.columns: list[Column] = []
        self.to_carry = self.first_guess = ""
        self._picked = request.POST.getlist("column")

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if self.errors:
            return cleaned
        guessed = cleaned["guessed"]
        picked = self._picked if self._picked and ",".join(self._picked) != guessed else None
        if picked and not set(picked) <= {"", *FIELDS}:
            raise forms.ValidationError(_("Choose each column from its list."))
        try:
            self.roster = read(self._tables(), picked, cleaned["org"])
            self.columns = self.roster.columns
        except Unreadable as error:
            self.columns = error.columns if isinstance(error, Unclear) else []
            raise forms.ValidationError(str(error)) from error
        finally:
            self.first_guess = guessed if picked else ",".join(each.field for each in self.columns)
        return cleaned

    def _tables(self) -> list[Table]:
        uploads: list[Any] = self.cleaned_data["file"] or []
        if uploads:
            tables = unpack([(each.name or "", each.read()) for each in uploads])
            packed = signing.b64_encode(zlib.compress(msgspec.json.encode(tables)))
            if len(packed) > _LONGEST_CARRIED:
                raise Unreadable(_("This is too large to preview. Remove some of its columns."))
            self.to_carry = signing.Signer(salt=_SALT).sign(packed.decode())
            return tables
        if not self.cleaned_data["carried"]:
            return pasted(self.cleaned_data["names"])
        self.to_carry = self.cleaned_data["carried"]
        try:
            packed = signing.Signer(salt=_SALT).unsign(self.to_carry).encode()
        except signing.BadSignature:
            raise Unreadable(_("The file was damaged on its way. Choose it again.")) from None
        return msgspec.json.decode(zlib.decompress(signing.b64_decode(packed)), type=list[Table])

    def classes(self) -> list[str]:
        """The classes that the file names. With several, a teacher picks theirs."""
        rows = self.roster.pupils if self.roster else ()
        return sorted({name for pupil in rows for name in pupil.classes})

    def chosen(self) -> Roster:
        assert self.roster is not None
        only, swap = self.cleaned_data["only"], self.cleaned_data["swap"]
        pupils = [
            replace(pupil, given=pupil.family, family=pupil.given)
            if swap and pupil.family
            else pupil
            for pupil in self.roster.pupils
        ]
        if only:
            pupils = [replace(each, classes=(only,)) for each in pupils if only in each.classes]
        return replace(self.roster, pupils=pupils)

    def choices(self) -> Choices:
        return Choices(self.cleaned_data["rename"], self.cleaned_data["remove_missing"])
