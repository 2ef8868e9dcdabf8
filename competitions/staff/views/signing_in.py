"""The ways in: the set-up link, an invitation, a supply teacher's pass, and a password."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.models import Act, School, Staff, Teaching, audit
from competitions.roster.school_forms import SchoolForm
from competitions.roster.set_up import add_school_year, follow_language, opens_set_up
from competitions.staff.forms import NewStaffForm
from competitions.staff.links import invitation_for, pass_holder
from competitions.staff.providers.models import provider_of
from competitions.staff.providers.offering import offered, remember_school
from competitions.throttle import Limit, TooManyGuesses, address_of, count_guess, forgive

KNOWN_BROWSER = "oyclass_browser"
YEAR_SECONDS = 365 * 24 * 3600


@login_not_required
@require_http_methods(["GET", "POST"])
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_set_up(token):
        return link_used(request)
    # A roster imported from the command line has already made the school.
    school = School.objects.filter(is_demo=False).first()
    school_form = SchoolForm(request.POST or None, instance=school, prefix="school")
    staff_form = NewStaffForm(request.POST or None)
    if school_form.is_valid() and staff_form.is_valid():
        with transaction.atomic():
            if not opens_set_up(token):
                return link_used(request)
            follow_language(school_form.instance)
            school = school_form.save()
            if not school.terms.exists():
                with school.locale():
                    add_school_year(school)
            staff = staff_form.create(school, Staff.Role.ADMINISTRATOR)
        return welcome(request, staff, "home" if school.classes.exists() else "new-class")
    school_form.fields["name"].widget.attrs["autofocus"] = True
    return render(request, "staff/set_up.html", {"forms": [school_form, staff_form]})


@login_not_required
@require_http_methods(["GET", "POST"])
def accept(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := invitation_for(token)) is None:
        return link_used(request)
    initial = {"name": invitation.name, "username": invitation.email}
    form = NewStaffForm(request.POST or None, initial=initial)
    if form.is_valid():
        with transaction.atomic():
            classes = list(invitation.classes.filter(closed_on=None))
            if not invitation.delete()[0]:
                return link_used(request)
            staff = form.create(invitation.school, invitation.role, invitation.email)
            Teaching.objects.bulk_create(Teaching(staff=staff, school_class=c) for c in classes)
            audit(staff, Act.JOINED, staff.role)
        return welcome(request, staff, "home")
    provider = provider_of(invitation.school) if invitation.email else None
    context = {"form": form, "invitation": invitation, "provider": provider}
    with invitation.school.locale():
        return render(request, "staff/accept.html", context)


@login_not_required
@require_http_methods(["GET", "POST"])
def use_pass(request: HttpRequest, token: str) -> HttpResponse:
    """Signing in needs a POST, so that a mail program's link preview signs nobody in."""
    if (holder := pass_holder(token)) is None:
        return link_used(request)
    ours = holder.teachings.get().school_class
    if request.method == "POST":
        return welcome(request, holder, reverse("class", args=[ours.pk]))
    with holder.school.locale():
        return render(request, "staff/use_pass.html", {"holder": holder, "class_name": ours.name})


def link_used(request: HttpRequest) -> HttpResponse:
    return render(request, "staff/link_used.html", status=404)


@login_not_required
@require_http_methods(["GET", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    context = {"form": AuthenticationForm(request), "provider": offered(request)}
    if request.method == "GET":
        return render(request, "staff/sign_in.html", context)
    try:
        guess = count_guess(*_limits(request))
    except TooManyGuesses as error:
        text = _("Too many wrong passwords: %(most)s in five minutes. Wait five minutes.")
        problem = text % {"most": error.most}
        return render(request, "staff/sign_in.html", {**context, "problem": problem}, status=429)
    form = AuthenticationForm(request, request.POST)
    if not form.is_valid():
        problem = _("That username and password do not match.")
        return render(request, "staff/sign_in.html", {**context, "form": form, "problem": problem})
    forgive(guess)
    return welcome(request, form.get_user(), onward_of(request))


def onward_of(request: HttpRequest) -> str:
    onward = request.GET.get("next", "")
    safe = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
    return onward if safe else "home"


def _limits(request: HttpRequest) -> list[Limit]:
    """A browser that has signed in before has its own count, so pupils cannot lock it out."""
    username = Staff.normalize_username(request.POST.get("username", "")[:200])
    if browser := request.get_signed_cookie(KNOWN_BROWSER, None, salt=f"browser:{username}"):
        return [Limit(f"browser:{browser}", 10)]
    return [Limit(f"account:{username}", 10), Limit(f"sign-in:{address_of(request)}", 200)]


def welcome(request: HttpRequest, staff: Staff, onward: str) -> HttpResponse:
    login(request, staff)
    audit(staff, Act.SIGNED_IN)
    response = redirect(onward)
    response.set_signed_cookie(
        KNOWN_BROWSER,
        secrets.token_hex(8),
        salt=f"browser:{staff.username}",
        max_age=YEAR_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    remember_school(response, staff.school)
    return response
