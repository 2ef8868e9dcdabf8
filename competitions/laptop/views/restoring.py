"""Choosing a backup, seeing what it would change, and waiting while it is restored."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.management import CommandError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.backups.keeping_access import locked_out
from competitions.backups.views import listed
from competitions.laptop import uploaded
from competitions.laptop.access import is_at_it, only_on_a_laptop, owner_of
from competitions.laptop.checking import PROBLEMS, preview, problem_of
from competitions.laptop.message_files import ORDER, OUTCOME
from competitions.laptop.orders import LastPage, has_seen_them, interruptions
from competitions.laptop.views.computer import from_elsewhere
from competitions.roster.models import Staff
from competitions.roster.set_up import opens_set_up
from competitions.staff.views.signing_in import link_used
from competitions.web.errors import Cannot


@only_on_a_laptop
@require_http_methods(["GET", "POST"])
def for_the_administrator(request: HttpRequest) -> HttpResponse:
    staff = owner_of(request)
    return _restore(request, staff) if is_at_it(request) else from_elsewhere(request)


@login_not_required
@only_on_a_laptop
@require_http_methods(["GET", "POST"])
def for_an_empty_install(request: HttpRequest, token: str) -> HttpResponse:
    if not (opens_set_up(token) and is_at_it(request)):
        return link_used(request)
    return _restore(request, None)


def _restore(request: HttpRequest, staff: Staff | None) -> HttpResponse:
    try:
        if "backup" in request.GET:
            return _confirm(request, staff)
        if request.method == "POST":
            return _receive(request)
        problem = ""
    except Cannot as error:
        problem = str(error)
    except (CommandError, OSError) as error:
        problem = str(PROBLEMS[problem_of(error)])
    if "offset" in request.POST:
        return JsonResponse({"problem": problem}, status=400)
    context = {"kept": listed(), "problem": problem, "largest": uploaded.LARGEST_BYTES}
    return render(request, "laptop/choose.html", context)


def _receive(request: HttpRequest) -> HttpResponse:
    """The page's script sends pieces, each with its offset. Without it, the form sends one."""
    piece = request.FILES.get("file")
    if piece is None:
        raise Cannot(_("Choose a file."))
    path = uploaded.add_piece(request.POST.get("name", ""), request.POST.get("offset", ""), piece)
    if "offset" in request.POST:
        return JsonResponse({"name": path.stem})
    return redirect(f"{request.path}?backup={path.stem}")


def _confirm(request: HttpRequest, staff: Staff | None) -> HttpResponse:
    path = uploaded.find(request.GET["backup"])
    if path is None:
        raise Cannot(_("That backup is no longer here. Choose again."))
    if request.method == "GET":
        return _show(request, path, staff)
    if "cancel" in request.POST:
        uploaded.discard(path)
        return redirect(request.path)
    if not has_seen_them(request):
        messages.warning(request, _("Things have changed since you opened this. Look again."))
        return redirect(request.get_full_path())
    if uploaded.is_uploaded(path):
        # The restore begins by deleting old uploads, so make this one look new.
        path.touch()
    return LastPage(request, "laptop/waiting.html", path)


def _show(request: HttpRequest, path: Path, staff: Staff | None) -> HttpResponse:
    try:
        found = preview(path)
    except CommandError:
        uploaded.discard(path)
        raise
    context = {
        "backup": found,
        "replaces": any(now for _label, _then, now, _lost in found.counts),
        "loses_me": staff and staff.username not in found.usernames,
    }
    return render(request, "laptop/confirm.html", context | interruptions())


@login_not_required
@only_on_a_laptop
@require_GET
def restored(request: HttpRequest, token: str) -> HttpResponse:
    """Shows how a restore went. It signs everyone out, so its run's random name is the token."""
    if not is_at_it(request):
        raise Http404
    if (order := ORDER.read()) and order.run == token:
        return render(request, "laptop/waiting.html", {"run": token}, status=202)
    outcome = OUTCOME.read()
    if outcome is None or outcome.run != token:
        return render(request, "laptop/restored.html", status=404)
    context = {
        "made_at": outcome.made_at,
        "problem": PROBLEMS.get(outcome.problem),
        "empty": not Staff.objects.exists(),
        "locked_out": locked_out(),
    }
    return render(request, "laptop/restored.html", context)
