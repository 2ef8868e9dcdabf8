"""The two pages of `password_reset`."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from competitions.laptop import password_reset
from competitions.laptop.access import is_a_laptop, is_at_it, only_on_a_laptop
from competitions.laptop.message_files import LOCKED_OUT
from competitions.roster.models import Act, Invitation, School, Staff, audit
from competitions.staff.links import invite, reset_path
from competitions.staff.views.signing_in import link_used


@login_not_required
@only_on_a_laptop
@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest) -> HttpResponse:
    if not (is_at_it(request) and is_a_laptop()):
        raise Http404
    if request.method == "POST":
        password_reset.ask()
        return redirect("locked-out")
    return render(
        request, "laptop/locked_out.html", {"asked": bool(password_reset.path_asked_for())}
    )


@login_not_required
@only_on_a_laptop
@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest, token: str) -> HttpResponse:
    """Lists the administrators, in case the username is forgotten too. With none, invites one."""
    school = School.objects.order_by("is_demo").first()
    if not (school and password_reset.opens(token) and is_at_it(request) and is_a_laptop()):
        return link_used(request)
    everyone = school.staff.filter(role=Staff.Role.ADMINISTRATOR, is_active=True).order_by("name")
    chosen = next((each for each in everyone if str(each.pk) == request.POST.get("staff")), None)
    if request.method == "GET" or (everyone and not chosen):
        return render(request, "laptop/way_in.html", {"administrators": everyone})
    LOCKED_OUT.clear()
    if chosen is None:
        return redirect(invite(Invitation(school=school, role=Staff.Role.ADMINISTRATOR), school))
    audit(school, Act.RESET_LINK, staff=chosen)
    return redirect(reset_path(chosen))
