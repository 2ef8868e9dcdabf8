"""Parsing numbers in requests. A malformed one is a bad request."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from competitions.web.errors import OverLimit


def whole_number(text: str, low: int, high: int, limit: str = "") -> int:
    """`limit` says in a teacher's words what `high` is."""
    if not (text.isdecimal() and len(text) < 19 and low <= int(text)):
        raise BadRequest
    if int(text) > high:
        raise OverLimit(limit or _("Choose %(most)s at most.") % {"most": high})
    return int(text)


def page_of(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any], size: int) -> Page[Any]:
    """The page in `?page=`, or the nearest one. `parts/pages.html` draws its links.

    Use it for any list that grows with the school. Join foreign keys with `select_related`: on
    SQLite, prefetching one fails at 1,000 different rows.
    """
    return Paginator(rows, size).get_page(request.GET.get("page", "")[:9])


def row_id(text: str) -> int:
    return whole_number(text, 1, 10**18)
