"""Forms for a spelling list: its day and its children, and its words one by one."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import zip_longest
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from competitions.roster.models import SchoolClass
from competitions.roster_files.text import Unreadable, tidy
from competitions.web.fields import day_input
from competitions.words.forms import AS_TYPED, MOST_SPELLINGS
from competitions.words.layout.lines import plain_line
from competitions.words.models import ListWord, SpellingList
from competitions.words.reading import (
    LONGEST_SENTENCE,
    read_exact_words,
    read_words,
    sentence_too_long,
    too_many,
)
from competitions.words.spellings import ListSlot, entries_of, keep_playable
from games.words.lexicon import Lexicon

EARLIEST, LATEST = timedelta(days=366), timedelta(days=731)
"""How far back, and how far ahead, a list may start."""


class GroupField(forms.ModelChoiceField[Any]):
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.name)


class PlaceForm(forms.Form):
    """A request with no `starts_on` at all means today."""

    starts_on = forms.DateField(
        label=_("First day"),
        widget=day_input(),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": _("Give a real date, as year-month-day.")},
    )
    group = GroupField(
        None,
        label=_("Who it is for"),
        required=False,
        empty_label=_("The whole class"),
        error_messages={"invalid_choice": _("That group has been closed. Choose again.")},
    )

    def __init__(
        self,
        school_class: SchoolClass,
        data: Any = None,
        initial: dict[str, Any] | None = None,
        listed: SpellingList | None = None,
    ) -> None:
        if listed:
            initial = {"starts_on": listed.starts_on, "group": listed.group_id}
        super().__init__(data, initial=initial)
        self.school_class, self._today = school_class, school_class.school.today()
        self._stored = listed.starts_on if listed else None
        self.dated = data is None or "starts_on" in data or bool(listed)
        self.fields["starts_on"].required = self.dated
        offered = Q(closed_on=None) | Q(pk=listed.group_id if listed else None)
        group: Any = self.fields["group"]
        group.queryset = school_class.pupil_groups.filter(offered)

    def fault_of(self, day: date) -> str:
        if day == self._stored or self._today - EARLIEST <= day <= self._today + LATEST:
            return ""
        return str(_("A list can start up to a year ago, or up to two years from now."))

    def clean_starts_on(self) -> date:
        day: date = self.cleaned_data["starts_on"] or self._today
        if fault := self.fault_of(day):
            raise forms.ValidationError(fault)
        return day

    def place(self) -> ListSlot:
        group = self.cleaned_data["group"] if self.dated else None
        return ListSlot(self.school_class, self.cleaned_data["starts_on"], group)


@dataclass
class WordRow:
    written: str
    sentence: str
    problem: str = ""


class EntriesForm(forms.Form):
    """A row for each word, in which capitals are taken just as they are typed."""

    entries: list[ListWord]
    more = forms.CharField(
        label=_("Add more words"),
        widget=forms.Textarea({"rows": 3, **AS_TYPED}),
        required=False,
    )

    def __init__(self, listed: SpellingList, lexicon: Lexicon, data: Any) -> None:
        super().__init__(data)
        self._listed, self._lexicon = listed, lexicon
        self.rows = [WordRow(each.written, each.sentence) for each in listed.entries]
        if data is not None:
            typed = zip_longest(data.getlist("word"), data.getlist("sentence"), fillvalue="")
            self.rows = [WordRow(*each) for each in typed]

    def clean(self) -> dict[str, Any]:
        found: dict[str, ListWord] = {}
        for row in self.rows:
            try:
                if entry := self._entry(row, found):
                    found[entry.word] = entry
            except Unreadable as error:
                row.problem = str(error)
        try:
            found |= {each.word: each for each in self._added(found)}
        except Unreadable as error:
            self.add_error("more", str(error))
        if any(row.problem for row in self.rows):
            raise forms.ValidationError(_("Nothing is saved yet. See the note under each word."))
        if not found:
            raise forms.ValidationError(_("A list needs a word. To be rid of it, delete it."))
        # Blocked words are not shown, and come back if their block is taken off.
        blocked = (word for word in self._listed.words if self._lexicon.blocks(word))
        self.entries = [*found.values(), *map(self._listed.entry, blocked)]
        if len(self.entries) > MOST_SPELLINGS:
            raise forms.ValidationError(str(too_many(MOST_SPELLINGS)))
        return self.cleaned_data

    def _entry(self, row: WordRow, earlier: dict[str, ListWord]) -> ListWord | None:
        """A row whose word has been rubbed out is dropped."""
        if not (typed := plain_line(tidy(row.written)).strip()):
            return None
        read = read_exact_words([typed], 1)
        keep_playable(read, self._lexicon)
        if read.unusable:
            raise Unreadable(read.unusable[0].reason)
        (word,) = read.words
        if word in earlier:
            raise Unreadable(str(_("This is on the list already.")))
        if len(sentence := " ".join(tidy(row.sentence).split())) > LONGEST_SENTENCE:
            raise Unreadable(sentence_too_long())
        written = read.typed.get(word, word)
        if written == word and word not in self._listed.words:
            written = self._listed.usual_form(word)
        return ListWord(word, written, sentence)

    def _added(self, earlier: dict[str, ListWord]) -> list[ListWord]:
        language = self._lexicon.vocabulary.language
        read = read_words(self.cleaned_data.get("more", ""), MOST_SPELLINGS, language)
        keep_playable(read, self._lexicon)
        # This form has no tick boxes, so doubtful words are accepted too.
        words = [*read.words, *(each.words[0] for each in read.doubtful)]
        if read.left_out:
            raise Unreadable(" ".join(f"“{e.text}”: {e.reason}" for e in read.left_out[:10]))
        return [each for each in entries_of(read, self._lexicon, words) if each.word not in earlier]
