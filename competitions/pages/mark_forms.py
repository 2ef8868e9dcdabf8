"""The forms of a mark sheet: one child's marks, and setting the test as work."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.matches.spelling.marking import Marking
from competitions.pages.practice.work_days import WorkDaysForm
from competitions.reports.mark_sheet import Cell, MarkSheet, MarksRow
from competitions.web.fields import day_field
from games.inputs import MOST_LETTERS
from games.words.dictionary import MARKS, plain

FURTHEST = timedelta(days=366)
"""How long ago a test on paper may have been."""


class MarkEntry(NamedTuple):
    written: str
    cell: Cell | None
    mark: forms.BoundField
    wrote: forms.BoundField | None
    """The box for what the child wrote on paper, or None if they answered on a tablet."""


class MarksForm(forms.Form):
    """One child's marks. Fields are named by word, so a stale page cannot mark the wrong word."""

    def __init__(self, data: Any, sheet: MarkSheet, row: MarksRow, day: date) -> None:
        super().__init__(data)
        self._cells = dict(zip(sheet.entries, row.cells, strict=True))
        self._today = sheet.listed.school_class.school.today()
        marks = row.current.marks
        if None in row.cells:
            self.fields["day"] = day_field(_("Day of the test on paper"))
            self.initial["day"] = day
        for entry, cell in self._cells.items():
            choices = [("right", _("Right")), ("wrong", _("Wrong"))]
            # A whole test on paper starts as all right, so that only mistakes need be typed.
            usual = "none" if marks else "right"
            self.fields[f"mark-{entry.word}"] = forms.ChoiceField(
                label=entry.written,
                choices=[*choices, ("none", _("No mark"))] if marks and not cell else choices,
                initial=("right" if cell.right else "wrong") if cell else usual,
                widget=forms.RadioSelect,
            )
            if not cell or marks[entry.word].on_paper:
                label = gettext("What they wrote for “%(word)s”") % {"word": entry.written}
                typing = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
                self.fields[f"wrote-{entry.word}"] = forms.CharField(
                    label=label,
                    required=False,
                    max_length=MOST_LETTERS,
                    initial=cell.wrote if cell else "",
                    widget=forms.TextInput({"aria-label": label, "autocomplete": "off", **typing}),
                )

    def lines(self) -> list[MarkEntry]:
        return [
            MarkEntry(
                entry.written,
                cell,
                self[f"mark-{entry.word}"],
                self[name] if (name := f"wrote-{entry.word}") in self.fields else None,
            )
            for entry, cell in self._cells.items()
        ]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not self._today - FURTHEST <= day <= self._today:
            raise forms.ValidationError(_("Choose today, or a day in the past year."))
        return day

    def clean(self) -> dict[str, Any]:
        for name in [each for each in self.cleaned_data if each.startswith("wrote-")]:
            if not all(c.isalpha() or c in f"{MARKS} " for c in plain(self.cleaned_data[name])):
                self.add_error(name, _("Type only letters, apostrophes, hyphens and spaces."))
        return self.cleaned_data

    def markings(self) -> dict[str, Marking]:
        given, words = self.cleaned_data, (each.word for each in self._cells)
        return {
            word: Marking(given[f"mark-{word}"] == "right", given.get(f"wrote-{word}", ""))
            for word in words
            if given[f"mark-{word}"] != "none"
        }


class SetTestForm(WorkDaysForm):
    def __init__(self, data: Any, today: date, starts_on: date) -> None:
        """It suggests the list's first Friday, or today if that has passed."""
        friday = starts_on + timedelta(days=(3 - starts_on.weekday()) % 7 + 1)
        day = max(today, friday)
        super().__init__(data, today, {"first_day": day, "last_day": day})

    def clean_first_day(self) -> date:
        return max(super().clean_first_day(), self.today)
