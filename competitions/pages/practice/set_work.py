"""Setting a piece of work, and ending or deleting one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from competitions.pages.practice.work_form import SetWorkForm
from competitions.practice.setting_work import end_work, rows_of
from competitions.roster.access import get_current_class
from competitions.web.errors import Cannot
from competitions.web.parameters import row_id


@require_http_methods(["GET", "POST"])
def set_work(request: HttpRequest, class_id: int) -> HttpResponse:
    """The query string can prefill `who`, `pupil`, `what` and `skills`."""
    ours, asked = get_current_class(request, class_id), request.GET
    suggested: dict[str, Any] = {n: asked[n] for n in ("who", "what", "skills") if n in asked}
    form = SetWorkForm(ours, request.POST or None, suggested | {"pupil": asked.getlist("pupil")})
    if form.is_valid():
        try:
            form.save()
        except Cannot as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The work is set."))
            return redirect("practice", ours.pk)
    return render(request, "practice/set_work.html", {"school_class": ours, "form": form})


@require_POST
def stop_work(request: HttpRequest, class_id: int) -> HttpResponse:
    """The POST has `end` or `delete`, whose value is the id of any `Assignment` of the piece."""
    ours, deleting = get_current_class(request, class_id), "delete" in request.POST
    asked = row_id(request.POST.get("delete" if deleting else "end", ""))
    if (work := ours.assignments.filter(pk=asked).first()) is None:
        messages.warning(request, _("That work is no longer there. Look again."))
    elif deleting:
        rows_of(work).delete()
        messages.success(request, _("The work is deleted. The children’s answers are kept."))
    else:
        end_work(work)
        messages.success(request, _("The work has ended."))
    return redirect("practice", ours.pk)
