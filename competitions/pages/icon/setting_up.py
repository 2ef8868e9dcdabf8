"""The staff page that makes the icon's link, and chooses which classes can practise through it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.lessons.address import addresses_for, qr_code
from competitions.practice.home_or_school import is_surely_at_school
from competitions.roster.access import administrator_of, classes_of, get_current_class, staff_of
from competitions.roster.models import Act, SchoolClass, Staff, audit
from competitions.saving.edits import fact, is_stale
from competitions.throttle import address_of
from competitions.web.parameters import row_id
from competitions.web.tokens import hashed, new_token


@require_http_methods(["GET", "POST"])
def set_up_tablets(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    school = staff.school
    # Guard against a stale page: a colleague may have just put a new link on every tablet.
    shown = {"link": fact(_("The icon’s link"), hashed(school.icon_link))}
    if request.method == "POST":
        if chosen := request.POST.get("offer") or request.POST.get("withdraw"):
            _offer(get_current_class(request, row_id(chosen)), staff, "offer" in request.POST)
        elif request.POST.keys() & {"make", "end"} and not is_stale(request, shown):
            # Any teacher may make the first link. Changing it breaks every class's tablets.
            by = administrator_of(request) if school.icon_link else staff
            messages.success(request, _change(by, "end" in request.POST))
        return redirect("set-up-tablets")
    where = addresses_for(request)
    link = school.icon_link and where.lasting + reverse("icon", args=[school.icon_link])
    context = {
        "shown": shown,
        "where": where,
        "link": link,
        "qr": link and qr_code(link),
        "classes": classes_of(staff).current().order_by("name"),
        "outside": "" if is_surely_at_school(request, school) else address_of(request),
    }
    return render(request, "icon/setting_up.html", context)


@transaction.atomic
def _change(by: Staff, ending: bool) -> str:
    school = by.school
    had_one, school.icon_link = bool(school.icon_link), "" if ending else new_token()
    school.save(update_fields=["icon_link"])
    audit(by, Act.ICON_LINK_ENDED if ending else Act.ICON_LINK_MADE)
    if ending:
        return _("The link no longer works.")
    if had_one:
        return _("The old icons no longer work. Remove each, and add this one.")
    return _("The link is ready. Open it on each tablet.")


@transaction.atomic
def _offer(ours: SchoolClass, by: Staff, offered: bool) -> None:
    if ours.on_icon != offered:
        ours.on_icon = offered
        ours.save(update_fields=["on_icon"])
        audit(by, Act.PUT_ON_ICON if offered else Act.TAKEN_OFF_ICON, school_class=ours)
