"""The administrator's page for the computer that the server runs on."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.laptop import autostart
from competitions.laptop.access import is_at_it, only_on_a_laptop, owner_of
from competitions.laptop.orders import LastPage, has_seen_them, interruptions


@only_on_a_laptop
@require_http_methods(["GET", "POST"])
def computer(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    if not is_at_it(request):
        return from_elsewhere(request)
    if request.method == "GET":
        context = {
            "autostart": autostart.state(),
            "folder": settings.DATA_DIR,
            "usual_port": settings.MISSED_PORT,
            **interruptions(),
        }
        return render(request, "laptop/computer.html", context)
    match request.POST.get("do"):
        case "stop" if has_seen_them(request):
            return LastPage(request, "laptop/stopped.html")
        case "stop":
            messages.warning(request, _("Things have changed since you opened this. Look again."))
        case "on" | "off" as wanted:
            _set_autostart(request, wanted == "on")
        case _:
            raise Http404
    return redirect("computer")


def from_elsewhere(request: HttpRequest) -> HttpResponse:
    status = 200 if request.method == "GET" else 403
    context = {"address": settings.LAPTOP_ADDRESS + request.path}
    return render(request, "laptop/elsewhere.html", context, status=status)


def _set_autostart(request: HttpRequest, on: bool) -> None:
    try:
        (autostart.turn_on if on else autostart.turn_off)()
    except OSError as error:
        text = _("This computer would not allow that: %(reason)s.")
        messages.warning(request, text % {"reason": error.strerror})
    else:
        messages.success(request, _("Saved."))
