"""The API's errors, which all have one JSON shape and are always in English."""

from collections.abc import Mapping

import msgspec
from django.http import HttpResponse

PREFIX = "/api/"


class Problem(Exception):
    def __init__(
        self,
        status: int,
        error: str,
        detail: str,
        option: str | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        """`error` is for a program to compare, and `option` is the parameter to give or correct."""
        super().__init__(detail)
        self.status, self.error, self.option, self.headers = status, error, option, headers

    def response(self) -> HttpResponse:
        # The message may quote the request, whose JSON can hold a lone surrogate.
        detail = str(self).encode(errors="replace").decode()
        body = {"error": self.error, "detail": detail, "option": self.option}
        return json_response(body, self.status, self.headers)


def json_response(
    body: object, status: int = 200, headers: Mapping[str, str] | None = None
) -> HttpResponse:
    content = msgspec.json.encode(body)
    every = {"Content-Length": str(len(content)), **(headers or {})}
    return HttpResponse(content, "application/json", status, headers=every)


def is_for_api(path: str) -> bool:
    return f"{path}/".startswith(PREFIX)


def request_too_large() -> Problem:
    return Problem(413, "too_large", "The request is larger than 12 MB. Send the roster as a zip.")
