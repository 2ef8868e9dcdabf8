"""The form that turns pasted words, or a ready-made list, into several weeks' lists."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.roster_files.text import Unreadable
from competitions.words.forms import AS_TYPED, MOST_SPELLINGS
from competitions.words.models import ListWord
from competitions.words.reading import Unusable, read_words
from competitions.words.ready import ReadyList
from competitions.words.spellings import entries_of, keep_playable
from competitions.words.weeks import MOST_WEEKS, Part, by_gaps, by_headings, shared_out
from games.words.lexicon import Lexicon

USUAL_WEEK = 10
MOST_TO_SHARE = 1000
"""Words that are pasted with nothing to part their weeks."""
LONGEST_TEXT = 200_000


@dataclass(frozen=True)
class ListWeek:
    heading: str
    entries: list[ListWord]


class WeeksForm(forms.Form):
    weeks: list[ListWeek]
    words = forms.CharField(
        label=_("Type or paste the words"),
        help_text=_("Put a heading such as “Week 2”, a date or an empty line above each week’s."),
        widget=forms.Textarea({"rows": 9, **AS_TYPED}),
        strip=False,
    )
    a_week = forms.IntegerField(
        label=_("Words a week"), min_value=1, max_value=MOST_SPELLINGS, initial=USUAL_WEEK
    )

    def __init__(self, lexicon: Lexicon, ready: ReadyList | None, data: Any) -> None:
        super().__init__(data and {**data, "words": data.get("words", "").replace("\r\n", "\n")})
        self._lexicon, self._ready = lexicon, ready
        self.unusable: list[Unusable] = []
        if ready:
            del self.fields["words"]
        else:
            self.fields["a_week"].help_text = _("Used where the weeks are not marked.")

    def clean(self) -> dict[str, Any]:
        try:
            found = [] if self.errors else self._found()
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from error
        self.weeks = [each for each in found if each.entries]
        if not (self.weeks or self.errors):
            raise forms.ValidationError(_("There are no words here that can be used."))
        if len(self.weeks) > MOST_WEEKS:
            raise forms.ValidationError(_too_many_weeks())
        return self.cleaned_data

    def _found(self) -> list[ListWeek]:
        if self._ready:
            blocks = self._lexicon.blocks
            families = [[e for e in each if not blocks(e.word)] for each in self._ready.families]
            return self._shared_out([each for each in families if each])
        text = self.cleaned_data["words"]
        if len(text) > LONGEST_TEXT:
            raise Unreadable(str(_("This is more than 200,000 characters. Add it in parts.")))
        if parts := by_headings(text) or by_gaps(text):
            if len(parts) > MOST_WEEKS:
                raise Unreadable(_too_many_weeks())
            return [self._week(each) for each in parts]
        lines = list(enumerate(text.splitlines(), 1))
        return self._shared_out([[each] for each in self._read(Part("", lines), MOST_TO_SHARE)])

    def _shared_out(self, families: list[list[ListWord]]) -> list[ListWeek]:
        return [ListWeek("", each) for each in shared_out(families, self.cleaned_data["a_week"])]

    def _week(self, part: Part) -> ListWeek:
        try:
            entries = self._read(part, MOST_SPELLINGS)
        except Unreadable as error:
            raise Unreadable(f"{part.heading or part.lines[0][0]}: {error}") from error
        return ListWeek(part.heading, entries)

    def _read(self, part: Part, most: int) -> list[ListWord]:
        text = "\n".join(line for _number, line in part.lines)
        read = read_words(text, most, self._lexicon.vocabulary.language)
        keep_playable(read, self._lexicon)
        self.unusable += (replace(e, line=part.lines[e.line - 1][0]) for e in read.unusable)
        return entries_of(read, self._lexicon)


def has_weeks(text: str) -> bool:
    try:
        return len(text) <= LONGEST_TEXT and bool(by_headings(text))
    except Unreadable:
        # Reading it as one list gives the same reason.
        return False


def _too_many_weeks() -> str:
    return _("This makes more than %(most)s weeks. Add it in parts.") % {"most": MOST_WEEKS}
