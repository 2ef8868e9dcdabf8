"""Middleware that answers every request under /api/, from the API's own routes.

Those requests skip sessions, CSRF checks and HTML error pages. Ninja is imported only when the
first arrives.
"""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core import exceptions
from django.db import DatabaseError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.urls import resolve
from django.utils import translation

from competitions.api.calls import finish
from competitions.api.problems import Problem, is_for_api, request_too_large
from competitions.saving.locks import SchoolBusy

logger = logging.getLogger(__name__)

ROUTES = "competitions.api.v1.urls"
_SOON = {"Retry-After": "30"}


def answer_api(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_for_api(request.path_info):
            return get_response(request)
        with translation.override(settings.LANGUAGE_CODE):
            try:
                response, error = _answer(request), ""
            except Exception as raised:
                problem = _as_problem(raised)
                response, error = problem.response(), problem.error
        try:
            finish(request, response.status_code, error)
        except DatabaseError:
            # Still send the response: the client must learn of an import that was committed.
            logger.exception("The answer to an API request could not be logged")
        return response

    return middleware


def _answer(request: HttpRequest) -> HttpResponse:
    request.get_host()
    view, arguments, named = resolve(request.path_info, ROUTES)
    response: HttpResponse = view(request, *arguments, **named)
    if response.status_code == 405:
        allowed = response["Allow"]
        detail = f"This address takes only {allowed}."
        raise Problem(405, "wrong_method", detail, headers={"Allow": allowed})
    return response


def _as_problem(raised: Exception) -> Problem:
    match raised:
        case Problem():
            return raised
        case Http404():
            detail = "There is no such address. /api/v1/openapi.json lists them; none ends in /."
            return Problem(404, "not_found", detail)
        case exceptions.DisallowedHost():
            return Problem(400, "wrong_host", "This host name is not one of OYCLASS_HOSTS.")
        case exceptions.RequestDataTooBig():
            return request_too_large()
        case exceptions.TooManyFilesSent():
            return Problem(413, "too_large", "There are more than 100 files. Send them as a zip.")
        case exceptions.TooManyFieldsSent():
            return Problem(413, "too_large", "There are more than 10,000 parameters.")
        case MultiPartParserError() | exceptions.BadRequest() | exceptions.SuspiciousOperation():
            return Problem(400, "malformed", f"The request cannot be read: {raised}")
        case SchoolBusy():
            detail = "Another change to the school is still going. Nothing was changed."
            return Problem(503, "busy", detail, headers=_SOON)
    logger.error("An API request failed", exc_info=raised)
    if isinstance(raised, OperationalError):
        return Problem(503, "busy", "The database is busy or out of reach.", headers=_SOON)
    detail = f"The server failed with {type(raised).__name__}. Its log has the details."
    return Problem(500, "server_error", detail)
