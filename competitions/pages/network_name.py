"""The page about the server's network name and IP address, and the tablets' test of that name."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from competitions.lessons.address import addresses_for, origin_at, qr_code, tablet_origin
from competitions.network.labels import LONGEST, is_label, new_label, tidy_label
from competitions.network.models import NameTrial, NetworkName
from competitions.network.naming import change_name, stored_name
from competitions.network.state import read_state
from competitions.network.trials import is_this_computer, note_trial
from competitions.roster.access import staff_of
from competitions.roster.models import School, Staff
from competitions.saving.edits import fact, is_stale


class NameForm(forms.Form):
    label = forms.CharField(
        label=gettext_lazy("Name"),
        required=False,
        help_text=gettext_lazy(
            "Cards printed with the old name will stop working. Leave it empty to be given a new "
            "one."
        ),
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    is_on = forms.BooleanField(label=gettext_lazy("Use a name on the network"), required=False)

    def clean_label(self) -> str:
        label = tidy_label(self.cleaned_data["label"])
        if label and not is_label(label):
            text = _(
                "Use up to %(most)s letters from a to z, digits and hyphens. Start with a letter, "
                "and do not end with a hyphen."
            )
            raise ValidationError(text % {"most": LONGEST})
        return label


@require_http_methods(["GET", "POST"])
def tablets_address(request: HttpRequest) -> HttpResponse:
    staff, where = staff_of(request), addresses_for(request)
    row = stored_name() if where.state else None
    may_change = bool(row) and _may_change(staff)
    now = {"label": row.label, "is_on": row.is_on} if row else {}
    shown = {"name": fact(_("Name"), *now.values())}
    form = NameForm(initial=now)
    if request.method == "POST":
        if row and "forget" in request.POST:
            NameTrial.objects.all().delete()
            messages.success(request, _("Now check each kind of tablet again."))
            return redirect("tablets-address")
        if not (row and may_change):
            raise Http404
        form = NameForm(request.POST)
        if form.is_valid() and not is_stale(request, shown):
            change_name(form.cleaned_data["label"] or new_label(), form.cleaned_data["is_on"])
            messages.success(request, _("Saved."))
            return redirect("tablets-address")
    check = where.number + reverse("tablet-check")
    context = {
        "where": where,
        "is_fixed": bool(settings.TABLET_URL),
        "is_changing": _is_changing(row),
        "check": check.removeprefix("http://").rstrip("/"),
        "qr": qr_code(check),
        "form": may_change and form,
        "shown": shown,
    }
    return render(request, "network/address.html", context)


def _may_change(staff: Staff) -> bool:
    """Never on a server with other schools: they share the name, and their cards would break."""
    others = School.objects.filter(is_demo=False).exclude(pk=staff.school_id)
    return staff.is_administrator and not settings.NETWORK_NAME and not others.exists()


def _is_changing(row: NetworkName | None) -> bool:
    """Whether the announcing process has yet to catch up with what was saved."""
    state = read_state()
    if not (row and state):
        return False
    done = (state.label, state.status != "off") == (row.label, row.is_on)
    return not done or state.status == "starting"


def name_to_try(request: HttpRequest) -> dict[str, Any] | None:
    """What the tablet check page needs to test the name, or None if no name is announced."""
    state = read_state()
    if not (state and state.is_announced):
        return None
    return {
        "name": origin_at(request, state.name),
        "number": tablet_origin(request),
        "server": _this_server(),
        "is_here": is_this_computer(request, state),
    }


@login_not_required
@require_http_methods(["GET", "POST"])
def try_name(request: HttpRequest) -> HttpResponse:
    """The check page GETs this by the server's name, then POSTs the outcome by its IP address."""
    if request.method == "GET":
        return JsonResponse(
            {"server": _this_server()}, headers={"Access-Control-Allow-Origin": "*"}
        )
    state = read_state()
    # A page that was opened before the name changed has tried the old one.
    if state and request.POST.get("name") == origin_at(request, state.name):
        note_trial(request, state, request.POST.get("found") == "true")
    return JsonResponse({})


def _this_server() -> str:
    """An id that tells two servers with one name apart.

    Backups leave out the key that it is made from.
    """
    return salted_hmac("this-server", "", algorithm="sha256").hexdigest()[:16]
