"""Several weeks' lists in one go, from pasted words or from a ready-made list."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_http_methods

from competitions.pages.spelling_lists.saving import save_over
from competitions.pages.spelling_lists.timeline import Notes, Timeline, lexicon_of
from competitions.roster.access import get_current_class
from competitions.roster.models import SchoolClass
from competitions.saving.edits import fact
from competitions.web.errors import Cannot
from competitions.words.list_forms import PlaceForm
from competitions.words.lists import ClassLists
from competitions.words.models import SpellingList
from competitions.words.ready import READY, ReadyList
from competitions.words.spellings import ListSlot
from competitions.words.weeks import day_in, school_weeks
from competitions.words.weeks_form import USUAL_WEEK, ListWeek, WeeksForm


@dataclass(frozen=True)
class Dated:
    week: ListWeek
    place: ListSlot
    replaces: SpellingList | None


def _ready_list(key: str | None) -> ReadyList | None:
    if key and key not in READY:
        raise Http404
    return READY[key] if key else None


@require_http_methods(["GET", "POST"])
def weeks(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, data = get_current_class(request, class_id), None
    if request.method == "POST":
        data = request.POST.dict()
    elif "ready" in request.GET:
        # Its weeks are shown at once, so that the next tap saves them.
        day = Timeline(ours).next_free_day().isoformat()
        data = {"ready": request.GET["ready"], "starts_on": day, "a_week": str(USUAL_WEEK)}
    return weeks_page(request, ours, data)


def weeks_page(
    request: HttpRequest, ours: SchoolClass, data: Mapping[str, Any] | None
) -> HttpResponse:
    """Previews the weeks, and saves them only if they still match the preview that was shown."""
    lexicon, chosen = lexicon_of(ours), _ready_list(data.get("ready") if data else None)
    form = WeeksForm(lexicon, chosen, data)
    where = PlaceForm(ours, data, initial={"starts_on": Timeline(ours).next_free_day()})
    dated: list[Dated] = []
    try:
        if all([form.is_valid(), where.is_valid()]):
            dated = _with_days(form.weeks, where)
            if "save" in request.POST and request.POST.get("seen") == _digest(dated):
                return _save(request, dated)
            if "save" in request.POST:
                changed = _("Nothing is saved yet, because the weeks have changed. Check them.")
                messages.warning(request, changed)
    except Cannot as error:
        form.add_error(None, str(error))
    context = {
        "school_class": ours,
        "ready": chosen,
        "form": form,
        "where": where,
        "dated": dated,
        "seen": _digest(dated),
        "shown": {"ready": fact(_("Ready-made lists"), chosen and chosen.key)},
        "notes": Notes.on((entry for each in dated for entry in each.week.entries), lexicon),
    }
    return render(request, "words/weeks.html", context)


def _with_days(found: Sequence[ListWeek], where: PlaceForm) -> list[Dated]:
    """A week whose heading has a date starts then. Any other follows the one before it."""
    first = where.place()
    ours, holidays = first.school_class, first.school_class.school.holidays
    closed = list(holidays.values_list("first_day", "last_day"))
    taken = {e.starts_on: e for e in ClassLists(ours).all if e.group == first.group}
    days, dated = school_weeks(first.day, closed), dict[date, Dated]()
    for week in found:
        if given := day_in(week.heading, first.day):
            days = school_weeks(given, closed)
        if problem := where.fault_of(day := next(days)):
            raise Cannot(f"{week.heading or day}: {problem}")
        if day in dated:
            raise Cannot(_("Two of these weeks would start on %(day)s.") % {"day": day})
        dated[day] = Dated(week, ListSlot(ours, day, first.group), taken.get(day))
    return list(dated.values())


def _digest(dated: Sequence[Dated]) -> str:
    parts = [
        (
            e.place.day,
            e.place.group and e.place.group.pk,
            e.week.entries,
            e.replaces and e.replaces.words,
        )
        for e in dated
    ]
    return sha256(repr(parts).encode()).hexdigest()


def _save(request: HttpRequest, dated: Sequence[Dated]) -> HttpResponse:
    with transaction.atomic():
        for each in dated:
            save_over(each.replaces, each.place, each.week.entries)
    done = ngettext("Saved %(count)s list.", "Saved %(count)s lists.", len(dated))
    messages.success(request, done % {"count": len(dated)})
    return redirect("words", dated[0].place.school_class.pk)


@require_GET
def ready(request: HttpRequest, class_id: int) -> HttpResponse:
    """Every ready-made list, or one with its words to tick."""
    ours, chosen = get_current_class(request, class_id), _ready_list(request.GET.get("list"))
    context = {
        "school_class": ours,
        "lists": READY.values(),
        "ready": chosen,
        "had": {word for each in ClassLists(ours).all for word in each.words},
        "where": PlaceForm(ours, initial={"starts_on": Timeline(ours).next_free_day()}),
        "shown": {"ready": fact(_("Ready-made lists"), chosen and chosen.key)},
    }
    return render(request, "words/ready.html", context)
