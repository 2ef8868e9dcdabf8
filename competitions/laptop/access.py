"""Who may stop the server or replace its data: its one school's administrator, sitting at it.

From anywhere else they could not start it again.
"""

from collections.abc import Callable
from functools import wraps
from ipaddress import ip_address
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.http.request import split_domain_port

from competitions.roster.access import administrator_of
from competitions.roster.models import School, Staff

View = TypeVar("View", bound=Callable[..., HttpResponse])
_PROXIES_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def is_a_laptop() -> bool:
    return bool(settings.LAPTOP_RUN) and School.objects.filter(is_demo=False).count() <= 1


def runs_it(staff: Staff) -> bool:
    """Whether this is an administrator of the only real school, or of the demo if there is none."""
    others = School.objects.filter(is_demo=False).exclude(pk=staff.school_id)
    return bool(settings.LAPTOP_RUN) and staff.is_administrator and not others.exists()


def is_at_it(request: HttpRequest) -> bool:
    """Whether the request is from this computer's own browser.

    Loopback is not enough, since a proxy here would use it too. So the host and headers are
    checked.
    """
    try:
        sender = ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:"))
    except ValueError:
        return False
    named = split_domain_port(request.get_host())[0] in ("localhost", "127.0.0.1", "[::1]")
    passed_on = any(name.lower().startswith(_PROXIES_HEADERS) for name in request.headers)
    return sender.is_loopback and named and not passed_on


def owner_of(request: HttpRequest) -> Staff:
    staff = administrator_of(request)
    if not runs_it(staff):
        raise Http404
    return staff


def only_on_a_laptop(view: View) -> View:
    """Makes the view a 404 on any other install."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not settings.LAPTOP_RUN:
            raise Http404
        return view(request, **parts)

    return cast("View", guarded)


def for_templates(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """A context processor. Its values are functions, so only a page that uses one pays for it."""
    return {
        "runs_the_laptop": lambda: isinstance(request.user, Staff) and runs_it(request.user),
        "on_a_laptop": is_a_laptop,
        "at_the_laptop": lambda: is_at_it(request) and is_a_laptop(),
    }
