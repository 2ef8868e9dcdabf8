"""Forms for pasting or uploading words, and for a deck's letters."""

from base64 import b64decode, b64encode
from collections.abc import Collection
from itertools import islice
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster_files.text import ENCODINGS, Unreadable, WrongEncoding, encoding_note
from competitions.words.languages import LARGEST_ALPHABET, MOST_WORDS
from competitions.words.reading import (
    LARGEST_LIST_BYTES,
    Read,
    decoded,
    read_plain_words,
    read_words,
)
from games.words.dictionary import MARKS, Dictionary, plain
from games.words.letters import Letter, Letters

MOST_SPELLINGS = 200
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "dir": "auto"}


class WordsForm(forms.Form):
    """Words that are pasted, or in a file."""

    most = MOST_SPELLINGS
    read: Read
    dictionary: Dictionary | None = None
    trusted: Collection[str] = ()
    """This and `dictionary` are passed to `read_words`."""
    text = ""
    """What was read, whether it was pasted or in a file."""
    file_to_keep = ""
    """A file that is not Unicode, in base 64. The page posts it back to try another encoding."""
    encoding_used = ""
    encoding_note = ""
    encodings = ENCODINGS.items()

    words = forms.CharField(
        label=_("Type or paste the words"),
        help_text=_("Numbered, with commas or in columns: any of those will do."),
        widget=forms.Textarea({"rows": 7, **AS_TYPED}),
        required=False,
    )
    file = forms.FileField(label=_("Or choose a text or CSV file"), required=False)

    def clean(self) -> dict[str, Any]:
        try:
            from_file = self._file_text()
            self.text = self._joined(self.cleaned_data.get("words", ""), from_file)
            self.read = self._read()
            if from_file is not None and not (self.read.words or self.read.unusable):
                raise Unreadable(str(_("This file has no words in it.")))
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data

    def _joined(self, typed: str, from_file: str | None) -> str:
        # A file takes the place of the list that the box was showing.
        return typed if from_file is None else from_file

    def _read(self) -> Read:
        return read_words(self.text, self.most, self.dictionary, self.trusted)

    def _file_text(self) -> str | None:
        """The file's text, if any. A script may post an `encoding` with it, such as cp1250."""
        encoding, kept = self.data.get("encoding", ""), self.data.get("kept_file", "")
        if upload := self.cleaned_data.get("file"):
            # An encoding that was chosen for the kept file says nothing about a new one.
            data, encoding = upload.read(LARGEST_LIST_BYTES + 1), "" if kept else encoding
        elif kept:
            try:
                data = b64decode(kept, validate=True)
            except ValueError:
                raise Unreadable(str(_("The file was lost on the way. Choose it again."))) from None
        else:
            return None
        try:
            text, assumed = decoded(data, encoding)
        except WrongEncoding:
            self.file_to_keep, self.encoding_used = b64encode(data).decode(), encoding
            raise
        if assumed or encoding:
            self.file_to_keep, self.encoding_used = b64encode(data).decode(), assumed or encoding
            self.encoding_note = encoding_note(assumed) if assumed else ""
        return text

    def accented_words(self) -> list[str]:
        """A few non-ASCII words, from which a person can see whether the encoding is right."""
        return list(islice((each for each in self.text.split() if not each.isascii()), 12))


class RuleForm(WordsForm):
    words = forms.CharField(label=_("Words"), widget=forms.TextInput(AS_TYPED), max_length=4000)
    file = None  # type: ignore[assignment]

    def _read(self) -> Read:
        return read_plain_words(self.text, self.most)


class LanguageForm(WordsForm):
    most = MOST_WORDS
    dictionary = Dictionary.of(())
    name = forms.CharField(
        label=_("Language"),
        help_text=_("A name that you have used adds to its list."),
        max_length=60,
    )
    known = forms.BooleanField(
        label=_("Children know these words, so bots and hints may use them"), required=False
    )
    field_order = ["name"]

    def _joined(self, typed: str, from_file: str | None) -> str:
        return "\n".join(filter(None, [from_file, typed]))


class LetterForm(forms.Form):
    letter = forms.CharField(
        label=_("Letter"), widget=forms.TextInput(AS_TYPED), required=False, max_length=4
    )
    cards = forms.IntegerField(label=_("Cards"), min_value=1, max_value=30, required=False)
    points = forms.IntegerField(label=_("Points"), min_value=0, max_value=20, required=False)

    def clean(self) -> dict[str, Any]:
        letter = self.cleaned_data["letter"] = plain(self.cleaned_data.get("letter", ""))
        if letter and (len(letter) > 1 or not (letter.isalpha() or letter in MARKS)):
            raise forms.ValidationError(_("A card has one letter, a hyphen or an apostrophe."))
        if letter and not self.errors and None in self.cleaned_data.values():
            raise forms.ValidationError(_("Give its cards and its points."))
        return self.cleaned_data


def letter_forms(prefix: str, letters: list[Any], data: Any) -> "forms.BaseFormSet[LetterForm]":
    most = LARGEST_ALPHABET + 4
    formset = forms.formset_factory(
        LetterForm, extra=4, max_num=most, absolute_max=most, validate_max=True
    )
    initial = [dict(zip(Letter._fields, each, strict=True)) for each in letters]
    return formset(data, initial=initial, prefix=prefix)


def letters_in(formset: "forms.BaseFormSet[LetterForm]") -> Letters:
    """A row with no letter is left out."""
    return tuple(Letter(**form.cleaned_data) for form in formset if form.cleaned_data.get("letter"))
