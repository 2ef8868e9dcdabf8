"""Numbers that a page's own buttons send. Anything else is a bad request."""

from django.core.exceptions import BadRequest


def whole_number(text: str, low: int, high: int) -> int:
    if not (text.isdecimal() and len(text) < 19 and low <= int(text) <= high):
        raise BadRequest
    return int(text)


def row_id(text: str) -> int:
    return whole_number(text, 1, 10**18)
