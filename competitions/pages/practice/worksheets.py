"""Practice on paper: a page for each child at their own level, and the answer key."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from competitions.practice.worksheets import sheets_for
from competitions.reports.wording import pretty
from competitions.roster.access import get_current_class
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import classroom_names, pupils_of
from competitions.skills.worksheet import Worksheet
from competitions.web.fields import day_input
from competitions.words.lists import list_words
from competitions.words.models import ListWord

FURTHEST = timedelta(weeks=8)
MOST_DOTS = 10


class SheetsForm(forms.Form):
    def __init__(self, ours: SchoolClass, asked: Mapping[str, Any]) -> None:
        self.today, self.pupils = ours.school.today(), pupils_of(ours)
        self.names = classroom_names(self.pupils)
        self.groups = {f"group-{e.pk}": e for e in ours.pupil_groups.filter(closed_on=None)}
        usual = {"who": "class", "day": self.today.isoformat(), "pages": "both"}
        super().__init__({name: asked.get(name, value) for name, value in usual.items()})
        who: list[tuple[str, Any]] = [
            ("class", _("The whole class")),
            *((key, each.name) for key, each in self.groups.items()),
            (_("Children"), [(f"pupil-{e.pk}", self.names[e.pk]) for e in self.pupils]),
        ]
        gone = _("That child or group is no longer in the class. Choose again.")
        pages = {"both": _("Everything"), "sheets": _("Sheets only"), "key": _("Answers only")}
        self.fields = {
            "who": forms.ChoiceField(
                label=_("For whom"), choices=who, error_messages={"invalid_choice": gone}
            ),
            "day": forms.DateField(label=_("day"), widget=day_input()),
            "pages": forms.ChoiceField(label=_("What to print"), choices=list(pages.items())),
        }
        for name in ("who", "pages"):
            self.fields[name].widget.attrs["data-sends"] = True

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if abs(day - self.today) > FURTHEST:
            raise forms.ValidationError(_("Choose a day within eight weeks of today."))
        return day

    def chosen_pupils(self) -> list[Pupil]:
        who = self.cleaned_data["who"]
        ids = self.groups[who].pupil_ids() if who in self.groups else ()
        return [e for e in self.pupils if who in ("class", f"pupil-{e.pk}") or e.pk in ids]


@require_safe
def practice_sheets(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    form = SheetsForm(ours, request.GET)
    context: dict[str, Any] = {"school_class": ours, "form": form}
    if form.is_valid():
        pupils, day = form.chosen_pupils(), form.cleaned_data["day"]
        sheets = sheets_for(ours, pupils, day)
        written = list_words(ours, {word for each in sheets for word in each.words})
        context |= form.cleaned_data | {
            "is_ahead": day > form.today,
            "sheets": [
                _shown(pupil, form.names[pupil.pk], sheet, written)
                for pupil, sheet in zip(pupils, sheets, strict=True)
            ],
        }
    return render(request, "practice/sheets.html", context)


def _shown(
    pupil: Pupil, name: str, sheet: Worksheet, words: Mapping[str, ListWord]
) -> dict[str, Any]:
    countable = sheet.large_print and all(
        each.sign in "+-" and max(each.left, each.value) <= MOST_DOTS for each in sheet.facts
    )
    return {
        "emoji": pupil.emoji,
        "name": name,
        "code": sheet.code,
        "large_print": sheet.large_print,
        "facts": [
            {
                "question": pretty(str(each)),
                "answer": each.value,
                "dots": _dots(each.left, each.sign, each.right) if countable else (),
            }
            for each in sheet.facts
        ],
        "words": [words[each].written for each in sheet.words],
    }


def _dots(left: int, sign: str, right: int) -> list[str]:
    """Dots for a young child to count, each given as its CSS class."""
    if sign == "+":
        return ["solid"] * left + ["hollow"] * right
    return ["solid"] * (left - right) + ["gone"] * right
