"""Sending a large file without holding it in memory."""

from asyncio import to_thread
from collections.abc import AsyncIterator
from mimetypes import guess_type
from pathlib import Path

from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header

_PIECE = 256 * 1024


def send_file(path: Path, name: str) -> StreamingHttpResponse:
    """Under ASGI, Django's own `FileResponse` reads the whole file before it sends any."""
    try:
        size = path.stat().st_size
    except FileNotFoundError:
        raise Http404 from None
    headers = {
        "Content-Disposition": content_disposition_header(True, name) or "",
        "Content-Length": str(size),
    }
    kind = guess_type(name)[0] or "application/octet-stream"
    return StreamingHttpResponse(_pieces(path), content_type=kind, headers=headers)


async def _pieces(path: Path) -> AsyncIterator[bytes]:
    with await to_thread(lambda: path.open("rb")) as file:
        while piece := await to_thread(file.read, _PIECE):
            yield piece
