"""A teacher makes, prints and replaces the children's home links."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.lessons.address import qr_code
from competitions.practice.home_codes import in_fours, new_code
from competitions.practice.home_or_school import home_is_on, serves_https
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models import Act, Pupil, SchoolClass, audit
from competitions.roster.names import classroom_names, pupils_of
from competitions.web.parameters import row_id


@require_http_methods(["GET", "POST"])
def home_links(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    if request.method == "POST":
        changed = _replace(request, ours) if "replace" in request.POST else _make(request, ours)
        # Only the new slips need printing.
        query = {"pupil": changed} if len(changed) < ours.enrolled().count() else None
        return redirect(reverse("home-links", args=[class_id], query=query))
    pupils, is_on = pupils_of(ours), home_is_on(ours.school)
    linked = [each for each in pupils if each.home_link]
    asked = request.GET.getlist("pupil")
    shown = [each for each in linked if is_on and (not asked or str(each.pk) in asked)]
    if shown:
        audit(staff_of(request), Act.HOME_LINKS_SEEN, len(shown), school_class=ours)
    names, address = classroom_names(pupils), settings.TABLET_URL + reverse("at-home")
    context = {
        "school_class": ours,
        "is_on": is_on,
        "https": serves_https(),
        "linked": linked,
        "missing": len(pupils) - len(linked),
        "address": address,
        "slips": [
            (each, names[each.pk], qr_code(f"{address}#{code}"), code)
            for each, code in ((each, in_fours(each.home_link)) for each in shown)
        ],
    }
    return render(request, "own/home_links.html", context)


@transaction.atomic
def _make(request: HttpRequest, ours: SchoolClass) -> list[int]:
    """Makes links only for the children who have none, so repeating it changes nobody's."""
    if not home_is_on(ours.school):
        messages.warning(request, _("No links were made, because practice at home is off."))
        return []
    without = [each for each in pupils_of(ours) if not each.home_link]
    for pupil in without:
        pupil.home_link = new_code()
    if without:
        Pupil.objects.bulk_update(without, ["home_link"])
        audit(staff_of(request), Act.HOME_LINKS_MADE, len(without), school_class=ours)
    return [each.pk for each in without]


@transaction.atomic
def _replace(request: HttpRequest, ours: SchoolClass) -> list[int]:
    """Also works while home practice is off, so that a lost link does not come back with it."""
    pupil = get_object_or_404(ours.enrolled(), pupil=row_id(request.POST["replace"])).pupil
    pupil.home_link = new_code()
    pupil.save(update_fields=["home_link"])
    audit(staff_of(request), Act.HOME_LINK_REPLACED, pupil=pupil)
    messages.success(request, _("The old link no longer works. Send the new slip home."))
    return [pupil.pk]
