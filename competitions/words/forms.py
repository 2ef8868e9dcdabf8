"""Forms for pasting or uploading words, and for a deck's letters."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster.importing.text import Unreadable
from competitions.words.languages import LARGEST_ALPHABET, MOST_WORDS
from competitions.words.reading import LARGEST_LIST_BYTES, Read, read_words, text_of
from games.words.dictionary import MARKS, plain
from games.words.letters import Letter, Letters

MOST_SPELLINGS = 200
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "dir": "auto"}


class WordsForm(forms.Form):
    """Words that are pasted, or in a file, or both."""

    most = MOST_SPELLINGS
    read: Read

    words = forms.CharField(
        label=_("Type or paste the words"),
        help_text=_("Numbered, with commas or in columns: any of those will do."),
        widget=forms.Textarea({"rows": 7, **_AS_TYPED}),
        required=False,
    )
    file = forms.FileField(label=_("Or choose a text or CSV file"), required=False)

    def clean(self) -> dict[str, Any]:
        upload = self.cleaned_data.get("file")
        try:
            # A file takes the place of the list that the box was showing.
            text = (
                text_of(upload.read(LARGEST_LIST_BYTES + 1))
                if upload
                else self.cleaned_data.get("words", "")
            )
            self.read = read_words(text, self.most)
            if upload and not (self.read.words or self.read.unusable):
                raise Unreadable(str(_("This file has no words in it.")))
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data


class RuleForm(WordsForm):
    words = forms.CharField(label=_("Words"), widget=forms.TextInput(_AS_TYPED), max_length=4000)
    file = None  # type: ignore[assignment]


class LanguageForm(WordsForm):
    most = MOST_WORDS
    name = forms.CharField(
        label=_("Language"),
        help_text=_("A name that you have used adds to its list."),
        max_length=60,
    )
    known = forms.BooleanField(
        label=_("Children know these words, so bots and hints may use them"), required=False
    )
    field_order = ["name"]


class LetterForm(forms.Form):
    letter = forms.CharField(
        label=_("Letter"), widget=forms.TextInput(_AS_TYPED), required=False, max_length=4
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
