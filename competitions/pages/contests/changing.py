"""Changing a contest, ending it early, calling it off and deleting it."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.contests.access import get_contest_to_change
from competitions.contests.between.other_schools import is_agreed, is_by_files
from competitions.contests.creating import call_off, change
from competitions.contests.models import Contest
from competitions.contests.running import close
from competitions.pages.contests.forms import ContestForm, has_been_played
from competitions.roster.access import staff_of
from competitions.saving.edits import Edit
from competitions.web.errors import Cannot


@require_http_methods(["GET", "POST"])
def change_contest(request: HttpRequest, contest_id: int) -> HttpResponse:
    contest = get_contest_to_change(request, contest_id)
    if action := ACTIONS.get(request.POST.get("do", "")):
        try:
            messages.success(request, action(contest))
        except Cannot as refusal:
            messages.warning(request, str(refusal))
        return redirect("contest", contest.pk) if contest.pk else redirect("contests")
    # A copy, because a form writes even invalid values into its instance.
    form = ContestForm(staff_of(request), Contest.objects.get(pk=contest.pk), request.POST or None)
    edit = Edit(request, form)
    if edit.is_valid():
        try:
            _save(form)
        except Cannot as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Saved."))
            return redirect("contest", contest.pk)
    context = {
        "contest": contest,
        "form": form,
        "edit": edit,
        "is_agreed": is_agreed(contest),
        "can_delete": _is_deletable(contest),
    }
    return render(request, "contests/change.html", context)


def _save(form: ContestForm) -> None:
    contest = form.contest()
    if not form.has_new_classes():
        change(contest)
        return
    contest.whole_school = form.classes() is None
    change(contest, form.classes())


def _is_deletable(contest: Contest) -> bool:
    has_guests = contest.sides.exclude(school=contest.school_id).exists() or is_agreed(contest)
    return not (has_guests or has_been_played(contest))


def _end_now(contest: Contest) -> str:
    # Another school has agreed to its last day, and may not have played yet.
    if is_agreed(contest) or contest.status == Contest.Status.PLANNED:
        raise Cannot(_("This contest cannot end early. You can call it off."))
    if not contest.is_open:
        raise Cannot(_("This contest is over, so it cannot be changed."))
    close(contest)
    # Shorten it only after closing, so that the next window keeps the full length.
    today = max(contest.first_day, contest.school.today())
    Contest.objects.filter(pk=contest.pk, last_day__gt=today).update(
        last_day=today, revision=F("revision") + 1
    )
    return _("The contest has ended.")


def _stop_repeating(contest: Contest) -> str:
    """Acts on the latest window, since the page may show an earlier one."""
    while following := Contest.objects.filter(previous=contest).first():
        contest = following
    Contest.objects.filter(pk=contest.pk).update(repeat=Contest.Repeat.NEVER)
    if is_by_files(contest):
        return _("It will not repeat again. Your next file of totals tells the other schools.")
    return _("It will not repeat again.")


def _call_off(contest: Contest) -> str:
    call_off(contest)
    return _("The contest is called off.")


def _delete(contest: Contest) -> str:
    if not _is_deletable(contest):
        raise Cannot(_("A contest that has been played, or that another school is in, is kept."))
    contest.delete()
    return _("%(name)s has been deleted.") % {"name": contest.name}


ACTIONS: dict[str, Callable[[Contest], str]] = {
    "end": _end_now,
    "stop-repeating": _stop_repeating,
    "call-off": _call_off,
    "delete": _delete,
}
