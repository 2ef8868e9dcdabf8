"""The OpenAPI document, and Swagger UI to read it with. Neither holds any school's data."""

from functools import cache
from importlib.resources import files

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from ninja.responses import Response

from competitions.api.calls import MOST_CALLS
from competitions.api.v1.routing import api

api.description = f"""\
One school's records, for its own scripts.
An administrator makes a token under **School**, **Data**, **API**.
Send it as `Authorization: Bearer TOKEN`, up to {MOST_CALLS} times a minute.

A list answers `items`, and in `next` the address of the following page.
Rows can be corrected, merged or erased at any time, so a copy must be read again and replaced.

A roster is refused, with nothing changed, if it is empty or anything in it is in doubt. The error's
`option` then names the parameter that would settle it, if there is one. So that a cut-off file does
no harm, a class that the roster does not name loses nobody, unless you give `leave_others`.
"""


@cache
def _document() -> bytes:
    return Response(api.get_openapi_schema(path_prefix="/api/v1/")).content


@require_safe
def document(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_document(), "application/json")


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("api/reference.html"))


@require_safe
@cache_control(max_age=3600)
def swagger_file(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    """Served from Ninja's package. As static files, its 8 MB would slow down the first start."""
    content = files("ninja").joinpath("static", "ninja", name).read_bytes()
    return HttpResponse(content, f"{kind}; charset=utf-8")
