"""The form that takes a roster, and carries it through its previews."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from competitions.enrolling.matching import Trust
from competitions.enrolling.packed_upload import Upload, pack, unpacked
from competitions.enrolling.plan import Choices
from competitions.roster.models import SchoolClass, Staff
from competitions.roster_files.files import LARGEST_UPLOAD_BYTES, pasted, unpack
from competitions.roster_files.grid import Grid
from competitions.roster_files.reader import FIELDS, Column, Roster, Unclear, read
from competitions.roster_files.text import ENCODINGS, Unreadable, WrongEncoding
from competitions.roster_files.year_groups import by_year

_ENDINGS = ".csv,.tsv,.txt,.xlsx,.xls,.ods,.zip,.xml"
_TRUSTS = [(each.value, each.value) for each in Trust]


class _Files(forms.FileInput):
    allow_multiple_selected = True


class RosterForm(forms.Form):
    """It also reads `trust-KEY` for each doubt, and `split-NAME` for a class of several years."""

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
    """The reader's own guess at the columns. The posted choice is used only if it differs."""
    org = forms.CharField(required=False, max_length=255)
    only = forms.CharField(required=False, max_length=200)
    swap = forms.BooleanField(label=_("Swap given and family names"), required=False)
    rename = forms.BooleanField(label=_("Use the list’s spelling of their names"), required=False)
    remove_missing = forms.BooleanField(
        label=_("Take them out of the class. Their results are kept"), required=False
    )
    move = forms.NullBooleanField(required=False)
    leave_others = forms.BooleanField(
        label=_("They have moved: take them out of the old class"), required=False
    )
    trust = forms.ChoiceField(choices=_TRUSTS, required=False)
    encoding = forms.ChoiceField(choices=list(ENCODINGS.items()), required=False)

    kinds = FIELDS

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, request.FILES or None)
        self.roster: Roster | None = None
        self.columns: list[Column] = []
        self.to_carry = self.first_guess = ""
        self.asks_encoding = self.has_chosen_columns = False
        self.encoding_note = ""
        self._school = request.user.school_id if isinstance(request.user, Staff) else None
        self._picked = request.POST.getlist("column")

    @property
    def has_preview(self) -> bool:
        """Whether the roster was read, or a choice on the preview may make it readable."""
        return self.is_valid() or bool(self.columns) or self.asks_encoding

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if self.errors:
            return cleaned
        guessed = cleaned["guessed"]
        picked = self._picked if self._picked and ",".join(self._picked) != guessed else None
        if picked and not set(picked) <= {"", *FIELDS}:
            raise forms.ValidationError(_("Choose each column from its list."))
        self.has_chosen_columns = bool(picked)
        try:
            tables = self._tables()
            roster = read(tables, picked, cleaned["org"])
            if any(each.assumed for each in tables):
                # The reader puts its encoding note first. The page shows it beside that choice.
                self.encoding_note = roster.notes.pop(0)
            splits = self._answers("split-", ("yes", "no"))
            classes = SchoolClass.objects.current().filter(school=self._school)
            self.roster = by_year(
                roster,
                {name: answer == "yes" for name, answer in splits.items()},
                list(classes.values_list("name", flat=True)),
            )
            self.columns = self.roster.columns
        except Unreadable as error:
            self.columns = error.columns if isinstance(error, Unclear) else []
            raise forms.ValidationError(str(error)) from error
        finally:
            self.first_guess = guessed if picked else ",".join(each.field for each in self.columns)
        return cleaned

    def _tables(self) -> list[Grid]:
        uploads: list[Any] = self.cleaned_data["file"] or []
        if uploads:
            return self._first_read([(each.name or "", each.read()) for each in uploads])
        if not self.cleaned_data["carried"]:
            return pasted(self.cleaned_data["names"])
        self.to_carry = self.cleaned_data["carried"]
        upload = unpacked(self.to_carry)
        self.asks_encoding = bool(upload.files)
        return upload.tables or unpack(upload.files, self.cleaned_data["encoding"])

    def _first_read(self, files: list[tuple[str, bytes]]) -> list[Grid]:
        try:
            tables = unpack(files)
        except WrongEncoding:
            self.to_carry, self.asks_encoding = pack(Upload(files=files)), True
            raise
        guessed = any(each.assumed for each in tables)
        self.to_carry = pack(Upload(files=files) if guessed else Upload(tables))
        self.asks_encoding = guessed
        return tables

    def accented_names(self) -> list[str]:
        """A few non-ASCII names, by which a person can check the encoding."""
        names = (f"{each.given} {each.family}" for each in (self.roster or Roster()).pupils)
        return [each for each in names if not each.isascii()][:6]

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
        names = ("rename", "remove_missing", "move", "leave_others", "trust")
        answers = self._answers("trust-", list(Trust))
        return Choices(**{name: self.cleaned_data[name] for name in names}, answers=answers)

    def _answers(self, prefix: str, allowed: Collection[str]) -> dict[str, str]:
        keys = (key for key in self.data if key.startswith(prefix) and self.data[key] in allowed)
        return {key.removeprefix(prefix): self.data[key] for key in keys}
