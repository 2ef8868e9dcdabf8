"""A form that is sent twice is carried out once, and gets the same reply both times."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from typing import Any

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from competitions.encryption import Cipher
from competitions.saving.models import Receipt

FORM_KEY = "form-key"
"""The hidden field that tells one showing of a form from the next. A script need not send it."""
KEPT_FOR = timedelta(hours=24)


class ShownOnce(HttpResponse):
    """A page that reports a change and cannot be asked for again, such as one with a new link."""


class _Reply(msgspec.Struct):
    location: str
    page: bytes
    notices: list[tuple[int, str, str | None]]


def once(request: HttpRequest, respond: Callable[[HttpRequest], HttpResponse]) -> HttpResponse:
    """Call with the school's lock held, so that a repeat waits for the first to finish."""
    if FORM_KEY not in request.POST:
        return respond(request)
    cipher = _cipher(request)
    key = cipher.fingerprint
    if receipt := Receipt.objects.filter(key=key).first():
        return _repeat(request, msgspec.json.decode(cipher.decrypt(receipt.reply), type=_Reply))
    response = respond(request)
    # Any other page is a preview or a refusal, which is worked out afresh.
    if isinstance(response, HttpResponseRedirect | ShownOnce):
        notices = [(each.level, str(each), each.extra_tags) for each in _waiting(request)]
        reply = _Reply(response.get("Location", ""), response.content, notices)
        Receipt.objects.create(key=key, reply=cipher.encrypt(msgspec.json.encode(reply)))
    return response


def drop_old_receipts() -> None:
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


def _cipher(request: HttpRequest) -> Cipher:
    """Its key is the same only for the same person, pressing the same button on the same values."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, [sha256(each).digest() for each in upload.chunks()]))
            upload.seek(0)
    sent = (request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files)
    return Cipher("receipt", msgspec.json.encode(sent))


def _repeat(request: HttpRequest, reply: _Reply) -> HttpResponse:
    # The browser may already have the first reply's messages, so do not add them twice.
    waiting = {str(each) for each in _waiting(request)}
    for level, text, tags in reply.notices:
        if text not in waiting:
            messages.add_message(request, level, text, tags or "")
    return HttpResponseRedirect(reply.location) if reply.location else HttpResponse(reply.page)


def _waiting(request: HttpRequest) -> list[Any]:
    """The messages for the next page. Reading them would otherwise use them up."""
    storage: Any = messages.get_messages(request)
    used, found = storage.used, list(storage)
    storage.used = used
    # Django turns lazy translations into text only for messages that nobody has read.
    for each in found:
        each.message = str(each.message)
    return [] if used else found
