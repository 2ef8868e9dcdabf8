"""An ASGI handler that moves to a thread only once for a page, and never for a static file."""

from io import BytesIO
from typing import Any, BinaryIO, cast

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from oyclass.call_stack import with_room


class Pages(ASGIHandler):
    """Runs the whole middleware chain and the view, which are all synchronous, in one thread.

    Django's handler switches between the event loop and a thread for each middleware and hook. That
    is a dozen times, and half of what a small page costs.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._file_or_page = ServeStaticMiddleware(sync_to_async(with_room(self.get_response)))

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """A new tablet asks for a hundred small files, and each would otherwise start two threads.

        With OYCLASS_DEBUG no files are listed here, and the middleware looks for each one.
        """
        file = self._file_or_page.files.get(scope["path"])
        if file is None or scope["method"] != "GET":
            await super().handle(scope, receive, send)
            return
        found, body = file.get_response("GET", ASGIRequest(scope, BytesIO()).META), b""
        if found.file:
            with cast("BinaryIO", found.file) as opened:
                body = opened.read()
        named = [*found.headers, ("X-Content-Type-Options", "nosniff")]
        headers = [(name.encode(), value.encode()) for name, value in named if value is not None]
        await send({"type": "http.response.start", "status": int(found.status), "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response = await self._file_or_page(request)
        # A static file has passed through no middleware.
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        return response
