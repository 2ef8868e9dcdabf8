"""Moves a lesson's results to the right child, after a child tapped somebody else's name."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Match, Sitting
from competitions.matches.reassigning import move_results
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models import Pupil
from competitions.roster.names import alphabetical
from competitions.web.errors import Cannot
from competitions.web.fields import offer
from competitions.web.parameters import row_id

LESSONS_OFFERED = 40


class WrongNameForm(forms.Form):
    tapped = forms.TypedChoiceField(label=_("The name that was tapped"), coerce=int)
    real = forms.TypedChoiceField(label=_("The child who really played"), coerce=int)
    both_ways = forms.BooleanField(
        label=_("They had each other’s names, so swap their results"), required=False
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, pupils: list[Pupil], played: Counter[int], seen: str) -> None:
        super().__init__(data, initial={"seen": seen})
        named = [(each.pk, f"{each.emoji} {each.name}") for each in pupils]
        offer(self, "tapped", [("", ""), *((pk, name) for pk, name in named if played[pk])])
        offer(self, "real", [("", ""), *named])

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors and chosen["tapped"] == chosen["real"]:
            raise forms.ValidationError(_("Choose two different children."))
        return chosen


@require_http_methods(["GET", "POST"])
def wrong_name(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    played = Exists(Match.objects.filter(lesson=OuterRef("pk")))
    ended = ours.lessons.filter(played, rehearsal=False, ended_at__isnull=False)
    lessons = list(ended.order_by("-started_at")[:LESSONS_OFFERED])
    context: dict[str, Any] = {
        "school_class": ours,
        "lessons": lessons,
        "running": ours.lessons.filter(ended_at=None).exists(),
    }
    if asked := request.GET.get("lesson"):
        lesson = get_object_or_404(ended, pk=row_id(asked))
    elif lessons:
        lesson = lessons[0]
    else:
        return render(request, "pages/wrong_name.html", context)

    games, answers, seen = _tallies(lesson)
    enrolled = ours.enrolled().values_list("pupil", flat=True)
    pupils = Pupil.objects.filter(erased=False).in_bulk({*enrolled, *games})
    in_order = sorted(pupils.values(), key=alphabetical)
    here = reverse("wrong-name", args=[class_id], query={"lesson": lesson.pk})
    # A second tap on the button would swap them back.
    if request.method == "POST" and request.POST.get("seen") != seen:
        messages.info(request, _("These results have just been changed. This is how they stand."))
        return redirect(here)
    form = WrongNameForm(request.POST or None, in_order, games, seen)
    if form.is_valid():
        tapped, real = (pupils[form.cleaned_data[each]] for each in ("tapped", "real"))
        try:
            move_results(lesson, tapped, real, form.cleaned_data["both_ways"], staff_of(request))
        except Cannot as error:
            form.add_error(None, str(error))
        else:
            swapped = _(
                "%(name)s and %(other)s have swapped results. Doing it again swaps them back."
            )
            text = (
                swapped if form.cleaned_data["both_ways"] else _("They are now %(name)s’s results.")
            )
            messages.success(request, text % {"name": real.name, "other": tapped.name})
            return redirect(here)
    lines = [(each, games[each.pk], answers[each.pk]) for each in in_order]
    context |= {"lesson": lesson, "form": form, "lines": lines, "here": here}
    return render(request, "pages/wrong_name.html", context)


def _tallies(lesson: Lesson) -> tuple[Counter[int], Counter[int], str]:
    """Each pupil's games and answers, and a fingerprint that changes whenever any are moved."""
    sittings = Sitting.objects.filter(seat__match__lesson=lesson).order_by("pk")
    sat = tuple(sittings.values_list("pupil", "seat__match"))
    attempts = Attempt.objects.filter(seat__match__lesson=lesson, voided=False)
    answers = Counter(dict(attempts.values_list("pupil").annotate(Count("pk"))))
    return Counter(pupil for pupil, _match in set(sat)), answers, str(hash(sat))
