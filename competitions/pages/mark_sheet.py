"""A spelling test, for its teacher: giving it, its mark sheet, and one child's marks."""

from contextlib import suppress
from datetime import date

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.access import get_lesson
from competitions.matches.spelling import marking
from competitions.matches.spelling.marks import TEST
from competitions.matches.spelling.takers import lists_to_take
from competitions.pages.mark_forms import MarksForm, SetTestForm
from competitions.pages.opening_checks import open_check
from competitions.practice.work import set_check
from competitions.reports.figures import download
from competitions.reports.mark_sheet import MarkSheet, MarksRow
from competitions.roster.access import classes_of, staff_of
from competitions.saving.edits import Edit, fact, is_stale
from competitions.web.errors import Cannot
from competitions.words.lists import ClassLists
from competitions.words.models import SpellingList


def _get_list(request: HttpRequest, list_id: int, to_change: bool) -> SpellingList:
    """A past year's marks can only be read."""
    classes = classes_of(staff_of(request))
    lists = SpellingList.objects.filter(
        school_class__in=classes.current() if to_change else classes
    )
    return get_object_or_404(lists.select_related("school_class__school", "group"), pk=list_id)


@require_http_methods(["GET", "POST"])
def mark_sheet(request: HttpRequest, list_id: int) -> HttpResponse:
    listed = _get_list(request, list_id, to_change=request.method == "POST")
    ours, sheet, asked = listed.school_class, MarkSheet(listed), request.POST.get("do")
    if "file" in request.GET:
        return download(request, [sheet.figure()], ours)
    today = ours.school.today()
    form = SetTestForm(request.POST if asked == "set" else None, today, listed.starts_on)
    if request.method == "POST" and not sheet.entries:
        messages.warning(request, _("This list has no words."))
    elif asked == "give":
        opened = _("The test is open to each child who has not taken it.")
        return open_check(request, ours, TEST, opened, listed.pk)
    elif asked == "capitals":
        marking.accept_missing_capitals(listed)
        messages.success(request, _("Words that lacked only a capital are now marked right."))
        return redirect("mark-sheet", listed.pk)
    elif form.is_valid():
        days = form.cleaned_data["first_day"], form.cleaned_data["last_day"]
        set_check(ours, TEST, *days, listed.group, listed)
        messages.success(request, _("The test is set. Children find it on their own page."))
        return redirect("mark-sheet", listed.pk)
    elif request.method == "POST" and asked != "set":
        raise BadRequest
    others = [each for each in sheet.lists.all if each.words]
    context = {
        "school_class": ours,
        "listed": listed,
        "sheet": sheet,
        "form": form,
        "set_as": listed.assignments.filter(check_slug=TEST, last_day__gte=today, ended=False),
        "before": next((e for e in reversed(others) if _order(e) < _order(listed)), None),
        "after": next((e for e in others if _order(e) > _order(listed)), None),
    }
    return render(request, "pages/mark_sheet.html", context)


def _order(listed: SpellingList) -> tuple[date, int]:
    return listed.starts_on, listed.pk


@require_http_methods(["GET", "POST"])
def pupil_marks(request: HttpRequest, list_id: int, pupil_id: int) -> HttpResponse:
    listed = _get_list(request, list_id, to_change=True)
    sheet, ours = MarkSheet(listed), listed.school_class
    row = next((each for each in sheet.rows if each.pupil.pk == pupil_id), None)
    if row is None:
        raise Http404
    day = ours.school.today()
    with suppress(ValueError):
        # `?day=` carries the date over from the previous child, when typing in a pile of papers.
        day = date.fromisoformat(request.GET.get("day", ""))
    form = MarksForm(request.POST or None, sheet, row, day)
    edit = Edit(request, form)
    # If the marks shown have since been removed, saving would re-enter them as a paper test.
    marked = {
        "marked": fact(row.pupil.name, *(each.attempt for each in row.current.marks.values()))
    }
    edit.shown |= marked
    if (asked := request.POST.get("do")) in ("retake", "remove"):
        if not is_stale(request, edit.shown):
            _start_afresh(request, listed, row, keep=asked == "retake")
        return redirect("mark-sheet", listed.pk)
    later = sheet.rows[sheet.rows.index(row) + 1 :]
    following = next((each.pupil for each in later if not each.current.marks), None)
    if edit.is_valid() and not is_stale(request, marked):
        day = form.cleaned_data.get("day", day)
        marking.save_marks(listed, row.pupil, form.markings(), day)
        messages.success(request, _("Saved the marks of %(name)s.") % {"name": row.pupil.name})
        if asked == "next" and following:
            where = reverse("pupil-marks", args=[listed.pk, following.pk], query={"day": str(day)})
            return redirect(where)
        return redirect("mark-sheet", listed.pk)
    context = {"school_class": ours, "listed": listed, "row": row, "following": following}
    return render(
        request, "pages/pupil_marks.html", context | {"form": form, "edit": edit, "day": day}
    )


def _start_afresh(request: HttpRequest, listed: SpellingList, row: MarksRow, keep: bool) -> None:
    try:
        (marking.allow_retake if keep else marking.remove_marks)(listed, row.pupil)
    except Cannot as error:
        messages.warning(request, str(error))
    else:
        text = _("%(name)s can take the test again, when you next give it or set it.")
        messages.success(request, text % {"name": row.pupil.name})


@require_GET
def read_aloud(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """The words to read out when tablets have no voice.

    It has no marks, so a supply teacher may see it.
    """
    lesson = get_lesson(request, lesson_id)
    if (ours := lesson.school_class) is None:
        raise Http404
    pupils = list(ours.enrolled().values_list("pupil", flat=True))
    theirs = lists_to_take(
        ClassLists(ours), pupils, ours.school.today(), lesson.check_spelling_list
    )
    lists = sorted(set(theirs.values()), key=lambda each: each.group_id or 0)
    return render(request, "pages/read_aloud.html", {"lesson": lesson, "lists": lists})
