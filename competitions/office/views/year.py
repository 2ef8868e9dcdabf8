"""The new year's pages: the plan, one class's split, and the preview."""

from hashlib import sha256

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.office.next_year import (
    EARLIEST,
    NextYear,
    draft_for,
    is_too_soon,
    latest_rollover,
)
from competitions.office.rollover import objection_to_undoing, roll_over, undo_rollover
from competitions.office.undo_notes import what_undo_leaves
from competitions.office.year_forms import MoveForm, SplitForm, YearForm
from competitions.roster.access import administrator_of
from competitions.roster.models import Staff
from competitions.roster.models.classes import Grade
from competitions.roster.names import alphabetical
from competitions.saving.edits import Edit, fact, is_stale
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of, row_id

CLASSES_A_PAGE = 40


@require_http_methods(["GET", "POST"])
def plan(request: HttpRequest) -> HttpResponse:
    school = administrator_of(request).school
    latest = latest_rollover(school)
    objection = latest and objection_to_undoing(latest)
    context: dict[str, object] = {
        "latest": latest,
        "objection": objection,
        "undo_leaves": what_undo_leaves(latest) if latest and not objection else [],
        "offered_from": latest and latest.last_day - EARLIEST,
    }
    if is_too_soon(school):
        if request.POST:
            text = _("The new year had just been started, so its plan was not changed.")
            messages.warning(request, text)
        return render(request, "office/year.html", context)
    draft = draft_for(school)
    year, data = NextYear(draft), request.POST or None
    staff = list(
        school.staff.filter(is_active=True).exclude(role=Staff.Role.SUPPLY).order_by("name")
    )
    page = page_of(request, year.old, CLASSES_A_PAGE)
    # Save every posted class, even one that a new class has since pushed on to another page.
    shown = [each for each in year.old if each in page.object_list or MoveForm.was_sent(data, each)]
    form, moves = YearForm(data, instance=draft), [MoveForm(data, year, c, staff) for c in shown]
    given = [each for each in moves if each.is_bound]
    edit = Edit(request, form, *(given if data else moves))
    if edit.is_valid():
        draft.classes |= {str(each.school_class.pk): each.cleaned_data for each in given}
        form.save()
        if turn := request.POST.get("page"):
            return redirect(reverse("year", query={"page": row_id(turn)}))
        split = request.POST.get("split", "")
        return redirect("year-split", row_id(split)) if split else redirect("year-preview")
    context |= {"form": form, "moves": moves, "edit": edit, "page": page}
    return render(request, "office/year.html", context)


@require_http_methods(["GET", "POST"])
def split(request: HttpRequest, class_id: int) -> HttpResponse:
    school = administrator_of(request).school
    ours = get_object_or_404(school.classes.current(), pk=class_id)
    if (draft := school.rollovers.filter(done_at=None).first()) is None:
        return redirect("year")
    year = NextYear(draft)
    theirs = [each for each in year.enrolments if each.school_class_id == ours.pk]
    theirs.sort(key=lambda each: alphabetical(each.pupil))
    form = SplitForm(request.POST or None, year, theirs)
    edit = Edit(request, form)
    if edit.is_valid():
        for enrolment, field in zip(theirs, form, strict=True):
            if field.name in form.data:
                draft.exceptions[str(enrolment.pk)] = form.cleaned_data[field.name]
                if form.cleaned_data[field.name] == year.move_of(ours)["name"]:
                    del draft.exceptions[str(enrolment.pk)]
        draft.save(update_fields=["exceptions"])
        return redirect("year-preview")
    context = {"form": form, "edit": edit, "ours": ours, "year": year}
    return render(request, "office/split.html", context)


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    if (draft := staff.school.rollovers.filter(done_at=None).first()) is None:
        return redirect("year")
    planned = repr((draft.first_day, draft.last_day, draft.classes, draft.exceptions))
    shown = {"plan": fact(_("the plan for the new year"), sha256(planned.encode()).hexdigest())}
    if request.POST.get("draft") == str(draft.pk) and not is_stale(request, shown):
        try:
            roll_over(draft.pk, staff)
        except Cannot as error:
            messages.warning(request, str(error))
            return redirect("year-preview")
        return redirect("year")
    year = NextYear(draft)
    classes = [(each, Grade(each.grade).label) for each in year.classes]
    context = {"year": year, "classes": classes, "shown": shown}
    return render(request, "office/year_preview.html", context)


@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    latest = latest_rollover(staff.school)
    left = what_undo_leaves(latest) if latest else []
    try:
        if undo_rollover(row_id(request.POST.get("rollover", "")), staff):
            if left:
                messages.info(request, " ".join([_("Last year’s classes are back."), *left]))
            else:
                messages.success(request, _("Last year’s classes are back as they were."))
    except Cannot as error:
        messages.warning(request, str(error))
    return redirect("year")
