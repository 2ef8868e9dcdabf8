"""Logs hold no names and no secrets, whichever library writes them."""

import logging
import re

_SECRET_PATH = re.compile(r"/(set-up|invitation|pass|reset|card|join|hall|calendar)/[^\s'\">]+")
_QUERY = re.compile(r"(?<=[/\w])\?\w+=[^\s'\">]*")
# PostgreSQL's errors quote the row that they refused.
_ROW = re.compile(r"^DETAIL: .*", re.MULTILINE)


def redacted(text: str) -> str:
    return _ROW.sub("DETAIL: …", _QUERY.sub("?…", _SECRET_PATH.sub(r"/\1/…", text)))


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))
