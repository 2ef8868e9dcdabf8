"""Middleware that enters the school's language and time zone, and takes its lock for a POST."""

from collections.abc import Callable

from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from competitions.roster.models import School, Staff
from competitions.saving.edits import typed_into
from competitions.saving.locks import SchoolBusy, school_lock
from competitions.saving.receipts import FORM_KEY, once


def school_locale(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """With no school to go by, the browser's language stands. A view may know better."""

    def middleware(request: HttpRequest) -> HttpResponse:
        school = school_of(request)
        if school is None:
            return get_response(request)
        with school.locale():
            response = get_response(request)
        response.headers.setdefault("Content-Language", school.language)
        return response

    return middleware


def school_of(request: HttpRequest) -> School | None:
    """The school of whoever is signed in, or else the server's only school."""
    if isinstance(request.user, Staff):
        return request.user.school
    schools = list(School.objects.order_by("is_demo")[:2])
    real = [each for each in schools if not each.is_demo] or schools
    return real[0] if len(real) == 1 else None


def one_change_at_a_time(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A school's POSTs run in turn, so each view reads what the one before it wrote."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST" or not isinstance(request.user, Staff):
            return get_response(request)
        from_a_page = FORM_KEY in request.POST
        try:
            with school_lock(request.user.school_id):
                # The change before this one may have closed the account, or changed its role.
                request.user = get_user(request)
                response = once(request, get_response)
        except SchoolBusy:
            return render(request, "saving/busy.html", status=503)
        if response.status_code == 404 and from_a_page:
            return render(request, "saving/gone.html", {"typed": typed_into(request)}, status=404)
        return response

    return middleware
