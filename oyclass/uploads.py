"""Makes Daphne refuse a request that is too large, before it is stored or parsed.

Twisted, under Daphne, stores a whole body and parses any form in it on the event loop, before the
application hears of the request. So no middleware can do this.
"""

# ruff: noqa: N802 (the methods have Twisted's names)
# mypy: allow-untyped-calls

from typing import Any, cast

from daphne import http_protocol
from django.conf import settings

from oyclass.middleware import too_large


class LimitedRequest(http_protocol.WebRequest):
    """Answers as soon as the body is known to be too large, and throws the rest of it away.

    It does not hang up until the sender has finished or left: a browser that is cut off while
    sending shows its own "connection was reset", and not our page.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses the form. Twisted's copy is never used, and takes 14 times the body's size.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)
        self._received = 0
        self._refused = False

    def gotLength(self, length: int | None) -> None:
        """The length is None when the body comes in chunks."""
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            # Otherwise Twisted would go on to invite the body, with "100 Continue".
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        self._received += len(data)
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused = True
        if self.content is not None:
            self.content.close()
        # A request is not told its own path until the whole body has come.
        path = cast("bytes", self.channel._path).decode("latin-1")
        page = too_large(self.getHeader(b"Accept-Language") or b"", path)
        page.headers["Connection"] = "close"
        self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n" + page.serialize())


def limit_uploads() -> None:
    """Daphne has no option for the class of its requests, but looks this name up each time."""
    http_protocol.WebRequest = LimitedRequest  # type: ignore[misc]
