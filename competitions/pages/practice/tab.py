"""A class's Practice tab: the next step, who is stuck, the week, and the work that is set."""

from django import forms
from django.contrib import messages
from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from competitions.matches.results import week_of
from competitions.pages.practice.listed_work import ORDER, ListedWork
from competitions.pages.practice.needs import needs_of
from competitions.pages.practice.week import PracticeWeek
from competitions.practice.models import PracticeSession
from competitions.practice.setting_work import pieces_of
from competitions.reports.period import span_for
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.roster.names import pupils_of
from competitions.saving.edits import Edit, save_changed

LEAST_MINUTES, MOST_MINUTES = 5, 60
FIRST_WEEK = 3
"""The earliest week number allowed. Looking two weeks back from before it would pass `date.min`."""


class CapForm(forms.ModelForm[SchoolClass]):
    daily_minutes = forms.IntegerField(
        label=gettext_lazy("most minutes a day"), min_value=LEAST_MINUTES, max_value=MOST_MINUTES
    )

    class Meta:
        model = SchoolClass
        fields = ["daily_minutes"]


@require_http_methods(["GET", "POST"])
def practice(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    form = CapForm(request.POST or None, instance=ours)
    edit = Edit(request, form)
    if edit.is_valid():
        save_changed(form)
        messages.success(request, _("Saved."))
        return redirect("practice", ours.pk)
    today, pupils = ours.school.today(), pupils_of(ours)
    number = _week_asked(request, ours, week_of(today))
    week, is_now = PracticeWeek(ours, pupils, number), number == week_of(today)
    pieces = pieces_of(ours, pupils, week.first, None if is_now else week.last)
    listed = [ListedWork(each, ours, today) for each in pieces]
    open_work = [each.piece for each in listed if each.state == "open"]
    needs = needs_of(ours, pupils, min(today, week.last), open_work)
    began = PracticeSession.objects.filter(pupil__in=pupils).aggregate(day=Min("day"))["day"]
    first_set = ours.assignments.aggregate(day=Min("first_day"))["day"]
    context = {
        "school_class": ours,
        "today": today,
        "week": week,
        "number": number,
        "is_now": is_now,
        "has_begun": began is not None,
        "has_earlier": any(day and day < week.first for day in (began, first_set)),
        "needs": needs,
        "stuck": {pupil for need in needs for pupil, _score in need.children},
        "first_need": next((each for each in needs if each.setting and not each.is_set), None),
        "listed": sorted(listed, key=lambda each: ORDER.index(each.state)),
        "form": form,
        "edit": edit,
    }
    return render(request, "practice/tab.html", context)


def _week_asked(request: HttpRequest, ours: SchoolClass, this_week: int) -> int:
    """The week in `?week=`, numbered as in the reports. A future week becomes this week."""
    week = span_for(f"week-{request.GET.get('week', this_week)}", ours.school).week
    if week is None or week < FIRST_WEEK:
        raise Http404
    return min(week, this_week)
