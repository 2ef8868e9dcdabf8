"""Inviting many colleagues at once: the list, its preview, and the links."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from competitions.lessons.address import tablet_origin
from competitions.roster.access import administrator_of
from competitions.roster.models import Staff
from competitions.saving.edits import fact, is_stale
from competitions.saving.receipts import ShownOnce
from competitions.staff.lists.forms import StaffListForm, packed, unpacked
from competitions.staff.lists.inviting import invite_all
from competitions.staff.lists.planning import Invitee, plan


@require_http_methods(["GET", "POST"])
def invite_list(request: HttpRequest) -> HttpResponse:
    me = administrator_of(request)
    if confirmed := "lines" in request.POST:
        form, lines = StaffListForm(), unpacked(request.POST["lines"])
    else:
        form = StaffListForm(request.POST or None, request.FILES or None)
        lines = form.lines if form.is_valid() else []
    everyone = plan(lines, me.school) if lines else []
    invitees = [each for each in everyone if not each.reason]
    shown = {"who": fact(_("Who can be invited"), *(each.where for each in invitees))}
    if confirmed and not is_stale(request, shown) and invitees:
        return _invite(request, invitees, me)
    context = {
        "form": form,
        "invitees": invitees,
        "left_out": [each for each in everyone if each.reason],
        "lines": packed(lines),
        "shown": shown,
        "mails": bool(settings.MAIL_URL),
    }
    return render(request, "staff/invite_list.html", context)


def _invite(request: HttpRequest, invitees: list[Invitee], me: Staff) -> HttpResponse:
    paths = invite_all(invitees, me)
    if settings.MAIL_URL:
        text = ngettext(
            "%(count)s invitation is being mailed.",
            "%(count)s invitations are being mailed.",
            len(paths),
        )
        messages.success(request, text % {"count": len(paths)})
        return redirect("staff")
    origin = tablet_origin(request)
    links = [(each, origin + path) for each, path in zip(invitees, paths, strict=True)]
    return ShownOnce(render_to_string("staff/links.html", {"links": links}, request))
