"""Pages are in their school's language and time zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from competitions.roster.models import School, Staff


def school_locale(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """With no school to go by, the browser's language stands. A view may know better."""

    def middleware(request: HttpRequest) -> HttpResponse:
        school = request.user.school if isinstance(request.user, Staff) else _only_school()
        if school is None:
            return get_response(request)
        with school.locale():
            response = get_response(request)
        response.headers.setdefault("Content-Language", school.language)
        return response

    return middleware


def _only_school() -> School | None:
    schools = list(School.objects.order_by("is_demo")[:2])
    real = [each for each in schools if not each.is_demo] or schools
    return real[0] if len(real) == 1 else None
