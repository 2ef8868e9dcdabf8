"""The page that adds, renames and closes houses, and shares pupils among them."""

import random
from collections import Counter

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.access import coordinator_of
from competitions.roster.badge_form import BadgeForm
from competitions.roster.mascots import HOUSE_NAMES, MASCOTS
from competitions.roster.models import House, Pupil, School
from competitions.saving.edits import Edit

MOST_HOUSES = 12


@require_http_methods(["GET", "POST"])
def houses(request: HttpRequest) -> HttpResponse:
    school = coordinator_of(request).school
    ours = list(school.houses.filter(closed_on=None))
    forms = [BadgeForm(each, request.POST or None) for each in ours]
    edit = Edit(request, *forms)
    if edit.is_valid():
        with transaction.atomic():
            for form in forms:
                form.save()
            _change(request, school, ours)
        return redirect("houses")
    pupils = Pupil.objects.filter(school=school, enrolments__isnull=False, enrolments__left_on=None)
    sizes = dict(pupils.values_list("house").annotate(Count("pk", distinct=True)))
    context = {
        "houses": [(form, sizes.get(form.badged.pk, 0)) for form in forms],
        "homeless": sizes.get(None, 0),
        "edit": edit,
        "room": len(ours) < MOST_HOUSES,
        "limit": _limit(),
    }
    return render(request, "roster/houses.html", context)


def _limit() -> str:
    return _("A school has at most %(most)s houses.") % {"most": MOST_HOUSES}


def _change(request: HttpRequest, school: School, ours: list[House]) -> None:
    if "add" in request.POST and len(ours) >= MOST_HOUSES:
        messages.warning(request, _limit())
    elif "add" in request.POST:
        names, mascots = {each.name for each in ours}, {each.mascot for each in ours}
        key = min(HOUSE_NAMES, key=lambda each: (_(HOUSE_NAMES[each]) in names, each in mascots))
        school.houses.create(name=_(HOUSE_NAMES[key]), mascot=key, colour=MASCOTS[key].colour)
    for house in (each for each in ours if str(each.pk) == request.POST.get("close")):
        house.pupils.update(house=None)
        house.closed_on = school.today()
        house.save()
    if "share" in request.POST and ours:
        _share_out(school, ours)
    if "add" not in request.POST:
        messages.success(request, _("Saved."))


def _share_out(school: School, ours: list[House]) -> None:
    """Puts each pupil with no house in the smallest one: by their class, then by the school."""
    in_school = Counter(school.pupils.filter(archived_on=None).values_list("house", flat=True))
    for school_class in school.classes.current():
        pupils = [each.pupil for each in school_class.enrolled()]
        in_class = Counter(each.house_id for each in pupils)
        for pupil in (each for each in random.sample(pupils, len(pupils)) if not each.house_id):
            pupil.house_id = min((in_class[e.pk], in_school[e.pk], e.pk) for e in ours)[-1]
            in_class[pupil.house_id] += 1
            in_school[pupil.house_id] += 1
        Pupil.objects.bulk_update(pupils, ["house"])
