"""Going to a school's provider, and coming back from it.

A link starts the sign-in, not a form. The content security policy's `form-action` covers every
redirect after a form, and a provider may redirect to hosts that we cannot list.
"""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from competitions.roster.models import School, Staff
from competitions.saving.locks import SchoolBusy, school_lock
from competitions.staff.providers.admitting import NotAdmitted, admit, unverified
from competitions.staff.providers.asking import ask
from competitions.staff.providers.claims import Person, person_from
from competitions.staff.providers.faults import FAULTS
from competitions.staff.providers.messages import Fault, ProviderReply
from competitions.staff.providers.models import Provider, provider_of
from competitions.staff.providers.offering import LAST_SCHOOL
from competitions.staff.views.signing_in import onward_of, welcome
from competitions.throttle import Limit, TooManyGuesses, address_of, count_guess

MOST_STEPS = 200
"""The most steps from one address in five minutes. A sign-in takes two."""


@login_not_required
@require_GET
def start(request: HttpRequest, school_uid: UUID) -> HttpResponse:
    school = get_object_or_404(School, uid=school_uid)
    me = request.user
    administers = isinstance(me, Staff) and me.is_administrator and me.school == school
    begun = request.session.get(_key(school), {"session": {}})
    begun |= {"next": onward_of(request), "trial": administers and "trial" in request.GET}
    with school.locale():
        try:
            answer = _step(request, _provider(school), begun, None)
        except NotAdmitted as refusal:
            return _turned_away(request, begun, refusal)
    return HttpResponseRedirect(answer.location)


@login_not_required
@require_GET
def come_back(request: HttpRequest, school_uid: UUID) -> HttpResponse:
    school = get_object_or_404(School, uid=school_uid)
    begun = request.session.get(_key(school), {})
    with school.locale():
        try:
            provider = _provider(school)
            if not begun:
                raise _fault("stale", provider)
            returned = {name: str(request.GET[name]) for name in request.GET}
            person = person_from(provider, _step(request, provider, begun, returned).claims)
            if begun["trial"]:
                return _tried(request, provider, person)
            return _let_in(request, provider, person, begun["next"])
        except NotAdmitted as refusal:
            return _turned_away(request, begun, refusal)
        except SchoolBusy:
            return _turned_away(request, begun, _fault("busy", provider))


def _key(school: School) -> str:
    return f"provider {school.uid}"


def _provider(school: School) -> Provider:
    if (provider := provider_of(school)) is None:
        raise NotAdmitted(_("This school’s staff sign in with a password."))
    return provider


def _fault(fault: Fault, provider: Provider) -> NotAdmitted:
    return NotAdmitted(FAULTS[fault] % {"provider": provider.name})


def _step(
    request: HttpRequest, provider: Provider, begun: dict[str, Any], returned: dict[str, str] | None
) -> ProviderReply:
    # As with passwords, a browser that has signed in before cannot be locked out by pupils.
    known = request.get_signed_cookie(LAST_SCHOOL, None)
    try:
        count_guess(Limit(f"provider:{known}:{address_of(request)}", MOST_STEPS))
    except TooManyGuesses:
        text = _("That has been asked too often: %(most)s times. Wait five minutes.")
        raise NotAdmitted(text % {"most": MOST_STEPS}) from None
    answer = ask(provider, begun["session"], returned)
    request.session[_key(provider.school)] = begun | {"session": answer.session}
    if answer.fault:
        raise _fault(answer.fault, provider)
    return answer


def _let_in(request: HttpRequest, asked: Provider, person: Person, onward: str) -> HttpResponse:
    with school_lock(asked.school_id):
        # The provider's settings may have changed during the request to it.
        provider = _provider(asked.school)
        if provider.issuer != asked.issuer:
            raise _fault("stale", asked)
        admitted = admit(provider, person)
    if isinstance(admitted, Staff):
        return welcome(request, admitted, onward)
    return render(request, "staff/waiting.html", {"newcomer": admitted})


def _tried(request: HttpRequest, provider: Provider, person: Person) -> HttpResponse:
    """An administrator's test, which links nobody and signs nobody in."""
    if person.email:
        text = _("It works. %(provider)s vouches for %(email)s.")
        messages.success(request, text % {"provider": provider.name, "email": person.email})
    else:
        messages.warning(request, unverified(provider))
        if provider.kind == Provider.Kind.MICROSOFT:
            messages.warning(
                request, _("Check that the ID token has the claims email and xms_edov.")
            )
    return redirect("provider")


def _turned_away(request: HttpRequest, begun: dict[str, Any], why: NotAdmitted) -> HttpResponse:
    messages.warning(request, str(why))
    return redirect("provider" if begun.get("trial") else "sign-in")
