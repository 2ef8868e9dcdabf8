"""Every page's security and caching headers, and the limit on a request's size."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language_from_request, gettext, override

from competitions.api.problems import is_for_api, request_too_large

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]


def page_policy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        host = request.get_host() if response.status_code != 400 else ""
        # Safari 15.0-15.3 does not count a page's own sockets as 'self'.
        sockets = f" ws://{host} wss://{host}" if host and "[" not in host else ""
        if other := getattr(response, "also_connects_to", ""):
            sockets += f" {other}"
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data:; "
            "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
        )
        # Pages name children, and tablets and classroom computers are shared.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def too_large(accept_language: bytes, path: str = "") -> HttpResponse:
    """The 413 reply.

    It is made on the event loop, so it uses the browser's language and no database.
    """
    if is_for_api(path):
        return request_too_large().response()
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language.decode("latin-1")
    with override(get_language_from_request(request)):
        limit = gettext("That is more than 12 MB. Go back and send something smaller.")
        page = render_to_string("over_limit.html", {"limit": limit}).encode()
    headers = {"Content-Length": str(len(page)), "Content-Security-Policy": "default-src 'self'"}
    return HttpResponse(page, status=413, headers=headers)


def limit_body(app: Callable[..., Awaitable[None]]) -> App:
    """Django's own limit leaves out uploaded files, which it would copy to disk whole.

    This is for other ASGI servers. Under `serve`, `oyclass.uploads` refuses sooner.
    """

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        received = 0

        async def counted() -> Mapping[str, Any]:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                return message
            language = dict(scope.get("headers", ())).get(b"accept-language", b"")
            page = too_large(language, scope.get("path", ""))
            headers = [(name.lower().encode(), value.encode()) for name, value in page.items()]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": page.content})
            return {"type": "http.disconnect"}

        await app(scope, counted, send)

    return limited
