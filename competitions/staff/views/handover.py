"""The page that shows a new link, to be copied, scanned or printed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from competitions.lessons.address import qr_code, tablet_origin


def hand_over(request: HttpRequest, path: str, **context: Any) -> HttpResponse:
    link = tablet_origin(request) + path
    return render(request, "staff/link.html", {"link": link, "qr": qr_code(link), **context})
