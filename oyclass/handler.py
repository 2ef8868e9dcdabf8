"""An ASGI handler that moves to a thread only once for each request."""

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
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

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response = await self._file_or_page(request)
        # A static file has passed through no middleware.
        response.headers.setdefault("X-Content-Type-Options", "nosniff")
        return response
