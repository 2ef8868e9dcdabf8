"""A class's Levels page: seeing levels, placing children, and choosing their work.

Only the class's teachers and administrators see levels, never supply teachers or children.
"""

from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_stubs_ext import StrOrPromise

from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.summary import SUBJECT_NAMES, Summary, only_listed, summaries
from competitions.matches.levels.wording import skill_name
from competitions.pages.level_forms import WorkForm
from competitions.pages.opening_checks import open_check
from competitions.roster.access import get_current_class
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import pupils_of
from competitions.saving.edits import Edit, is_stale
from games.levels.difficulty import Subject
from games.options import skill_keys

CHECK_FOR: dict[str, str] = {
    "arithmetic": "fact-check",
    "spelling": "word-check",
}


class SubjectColumn(NamedTuple):
    subject: Subject
    title: StrOrPromise
    for_class: list[str]
    """The names of the skills that are chosen for the whole class."""
    by_pupil: dict[int, Summary]
    unplaced: list[Pupil]


def _column(ours: SchoolClass, subject: Subject, pupils: list[Pupil]) -> SubjectColumn:
    found = summaries(ours, subject, [each.pk for each in pupils])
    keys = skill_keys(chosen_skills(ours, subject).for_class)
    # The word check is in English.
    unplaced = (
        [] if only_listed(ours, subject) else [e for e in pupils if not found[e.pk].is_placed]
    )
    names = [skill_name(key, ours.school) for key in keys]
    return SubjectColumn(subject, SUBJECT_NAMES[subject], names, found, unplaced)


@require_GET
def levels(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    pupils = pupils_of(ours)
    columns = [_column(ours, subject, pupils) for subject in SUBJECTS]
    order = next((each for each in columns if each.subject == request.GET.get("order")), None)
    if order:
        found = order.by_pupil
        pupils.sort(key=lambda each: (not found[each.pk].is_placed, found[each.pk].level.value))
    rows = [(pupil, [each.by_pupil[pupil.pk] for each in columns]) for pupil in pupils]
    context = {"school_class": ours, "columns": columns, "rows": rows, "order": order}
    notes = [each for each in columns if each.for_class or each.unplaced]
    return render(request, "pages/levels.html", context | {"notes": notes})


@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest, class_id: int) -> HttpResponse:
    """Chooses work for the children named by `?pupil=`, or with none for the whole class."""
    ours, asked = get_current_class(request, class_id), set(request.GET.getlist("pupil"))
    pupils = [each for each in pupils_of(ours) if str(each.pk) in asked]
    if len(pupils) < len(asked):
        messages.warning(request, _("One of those children has left the class. Choose again."))
        return redirect("levels", ours.pk)
    if "ticked" in request.GET and not pupils:
        messages.warning(request, _("First tick the children."))
        return redirect("levels", ours.pk)
    ids = [each.pk for each in pupils]
    forms = [WorkForm(ours, subject, ids, request.POST or None) for subject in SUBJECTS]
    edit = Edit(request, *forms)
    if "clear" in request.POST:
        if not is_stale(request, edit.shown):
            with transaction.atomic():
                for form in forms:
                    form.clear_skills()
            messages.success(request, _("Saved, for games that start from now on."))
        return redirect("levels", ours.pk)
    if edit.is_valid():
        with transaction.atomic():
            for form in forms:
                form.save()
        messages.success(request, _("Saved, for games that start from now on."))
        return redirect("levels", ours.pk)
    alone = ids[0] if len(ids) == 1 else None
    parts = [(form, alone and summaries(ours, form.subject, ids)[alone]) for form in forms]
    context = {
        "school_class": ours,
        "pupils": pupils,
        "parts": parts,
        "edit": edit,
        "has_skills": any(form.has_skills for form in forms),
    }
    return render(request, "pages/choose_work.html", context)


@require_POST
def place(request: HttpRequest, class_id: int) -> HttpResponse:
    """Opens the subject's check, in the class's lesson or in a new one."""
    ours, subject = get_current_class(request, class_id), request.POST.get("subject", "")
    if subject not in CHECK_FOR:
        raise BadRequest
    if subject == "spelling" and only_listed(ours, "spelling"):
        messages.warning(request, _("The word check is only for a class that plays in English."))
        return redirect("levels", ours.pk)
    text = _("The check is open. Each child takes it alone, and it finds their level.")
    return open_check(request, ours, CHECK_FOR[subject], text)
