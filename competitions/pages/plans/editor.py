"""The page on which a plan is written."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.pages.picker import Picker
from competitions.pages.plans.draft import Draft, fingerprint, new_step
from competitions.pages.plans.forms import PlanForm
from competitions.plans.keeping import new_plan
from competitions.plans.models import LessonPlan
from competitions.plans.run import picture_of, title_of
from competitions.plans.steps import PlanStep
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models import SchoolClass, Staff
from competitions.saving.edits import Edit
from competitions.web.errors import Cannot
from games.registry import CHECKS


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, class_id: int, plan_id: int | None = None) -> HttpResponse:
    """The class supplies only the grade and the groups. The plan belongs to its author."""
    ours, staff = get_current_class(request, class_id), staff_of(request)
    posted = request.POST if "steps" in request.POST else None
    plan = staff.lesson_plans.filter(pk=plan_id).first() if plan_id else None
    if plan_id is not None and plan is None:
        if posted is None:
            raise Http404
        messages.warning(request, _("That plan had been deleted, so this one is a new plan."))
    stored = plan or LessonPlan()
    details = {"name": stored.name, "minutes": stored.minutes, "shared": stored.shared}
    form, button = PlanForm(posted, details), request.POST.get("do", "save")
    # A plan may wait for its name until it is saved.
    form.fields["name"].required = button == "save"
    # A new plan has no stored values to merge with, so its guard gets an unbound form.
    guard = Edit(request, form) if plan else Edit(request, PlanForm(None, details))
    draft, problem = Draft(ours, stored.plan_steps), ""
    began_with = fingerprint(stored.plan_steps)
    if posted:
        draft = Draft.posted(ours, posted)
        clash = plan is not None and _steps_clash(request, draft, plan)
        # Adopt the stored steps as the baseline only after warning that another page changed them.
        began_with = began_with if clash else posted.get("began-with", began_with)
        undisturbed = not guard.has_conflicts() and not clash
        try:
            if button != "save":
                draft = draft.after(button)
            elif (steps := draft.steps()) is not None and form.is_valid() and undisturbed:
                if plan and fingerprint(steps) == began_with:
                    steps = plan.plan_steps
                saved = _save(staff, plan, steps, form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("plan", ours.pk, saved.key)
        except Cannot as error:
            problem = str(error)
        if form.errors or draft.steps() is None:
            problem = problem or _("Nothing is saved yet. Put right what is marked below.")
    context = {
        "school_class": ours,
        "plan": plan,
        "form": form,
        "shown": guard.shown,
        "draft": draft,
        "began_with": began_with,
        "problem": problem,
        "unsaved": bool(posted),
        "menu": _menu(ours),
    }
    return render(request, "plans/editor.html", context)


def _steps_clash(request: HttpRequest, draft: Draft, plan: LessonPlan) -> bool:
    """Whether another page has also changed the steps, with a warning if so.

    Steps are never merged.
    """
    stored, mine = fingerprint(plan.plan_steps), fingerprint(draft.steps() or [])
    began_with = request.POST.get("began-with", stored)
    only_saving = request.POST.get("do", "save") == "save" and mine == began_with
    if stored in (began_with, mine) or only_saving:
        return False
    theirs = ", ".join(f"{title_of(each)} ({each.minutes})" for each in plan.plan_steps)
    text = _("The steps have just been changed on another page, to: %(steps)s. Save replaces them.")
    messages.warning(request, text % {"steps": theirs})
    return True


def _save(
    author: Staff, plan: LessonPlan | None, steps: Sequence[PlanStep], details: dict[str, Any]
) -> LessonPlan:
    if not steps:
        raise Cannot(_("Add at least one game, check or practice."))
    if plan is None:
        return new_plan(author, steps=steps, **details)
    changes = details | {"steps": msgspec.to_builtins(steps), "changed_at": timezone.now()}
    author.lesson_plans.filter(pk=plan.pk).update(**changes)
    return plan


def _menu(school_class: SchoolClass) -> dict[str, Any]:
    """The steps that can be added.

    Every check is offered, since the class may get its list later.
    """
    picker = Picker(school_class.grade, {})
    alone = {what: new_step(what, school_class.grade) for what in ("practice", *CHECKS)}
    return {
        "tiles": picker.tiles(),
        "other_tiles": picker.other_tiles(),
        "alone": [(what, picture_of(step), title_of(step)) for what, step in alone.items()],
    }
