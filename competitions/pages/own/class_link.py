"""A teacher makes, prints, replaces and turns off the class's link."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.lessons.address import addresses_for, qr_code
from competitions.practice.home_or_school import is_at_school, serves_https
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models import Act, SchoolClass, Staff, audit
from competitions.saving.edits import fact, is_stale
from competitions.throttle import address_of
from competitions.web.tokens import hashed, new_token


@require_http_methods(["GET", "POST"])
def class_link(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    # Guard against a stale page: a colleague may have just put a new link on every tablet.
    shown = {"link": fact(_("Class link"), hashed(ours.link))}
    if request.method == "POST":
        if not is_stale(request, shown):
            messages.success(request, _change(ours, staff_of(request), "end" in request.POST))
        return redirect("class-link", class_id)
    where = addresses_for(request)
    origin = where.lasting
    path = ours.link and reverse("pictures", args=[ours.link])
    link = path and origin + path
    context = {
        "school_class": ours,
        "shown": shown,
        "path": path,
        "where": where,
        "link": link,
        "qr": link and qr_code(link),
        "origin": "" if settings.TABLET_URL else origin,
        "works_anywhere": serves_https() and not ours.school.networks,
        "outside": "" if is_at_school(request, ours.school) else address_of(request),
    }
    return render(request, "own/class_link.html", context)


@transaction.atomic
def _change(ours: SchoolClass, by: Staff, ending: bool) -> str:
    had_one, ours.link = bool(ours.link), "" if ending else new_token()
    ours.save(update_fields=["link"])
    audit(by, Act.CLASS_LINK_ENDED if ending else Act.CLASS_LINK_MADE, school_class=ours)
    if ending:
        return _("The link no longer works.")
    if had_one:
        return _("The old link no longer works. Open this one on each tablet.")
    return _("The link is ready. Open it on each tablet.")
