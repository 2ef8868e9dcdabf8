"""The sockets' routes, behind a check that the page which opened one is ours."""

from typing import Any, cast
from urllib.parse import urlsplit

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.urls import re_path

from competitions.live.consumer import LessonConsumer
from competitions.live.echo import echo
from competitions.live.practice.consumer import PracticeConsumer

_ROUTE = r"^ws/lessons/(?P<lesson_id>[0-9]{1,15})/(?P<role>projector|tablet|teacher)/$"
_PRACTICE = r"^ws/practice/(?P<pupil_id>[0-9]{1,15})/(?P<do>[a-z0-9-]{1,40})/$"

deny = cast("Any", WebsocketDenier.as_asgi())
ROUTES: list[Any] = [
    re_path(_ROUTE, cast("Any", LessonConsumer.as_asgi())),
    re_path(_PRACTICE, cast("Any", PracticeConsumer.as_asgi())),
    re_path("^ws/check/$", cast("Any", echo)),
    re_path("", deny),
]
_router: Any = CookieMiddleware(URLRouter(ROUTES))


async def sockets(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Checks that Origin matches Host. Channels' validator passes any if ALLOWED_HOSTS is `*`."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get(b"host", "").lower()
    try:
        same_origin = bool(host) and urlsplit(headers.get(b"origin", "")).netloc.lower() == host
    except ValueError:
        same_origin = False
    ours = same_origin and validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    await (_router if ours else deny)(scope, receive, send)
