"""Which provider the sign-in page offers. This makes no request to any provider."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from competitions.roster.models import School
from competitions.staff.providers.models import Provider, has_https_name, provider_of

LAST_SCHOOL = "oyclass_school"


def offered(request: HttpRequest) -> Provider | None:
    """With several schools, the one last used in this browser: the page must not list them."""
    if not has_https_name():
        return None
    schools = School.objects.filter(is_demo=False)
    if len(found := list(schools[:2])) > 1:
        uid = request.get_signed_cookie(LAST_SCHOOL, None)
        found = list(schools.filter(uid=uid)) if uid else []
    return provider_of(found[0]) if found else None


def remember_school(response: HttpResponse, school: School) -> None:
    if provider_of(school):
        response.set_signed_cookie(
            LAST_SCHOOL,
            str(school.uid),
            max_age=365 * 24 * 3600,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
