"""Log formatters that cut out secret links, queries and quoted rows, whoever logs them."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRET_PATH = re.compile(
    r"/(set-up|invitation|pass|reset|card|class|icon|join|hall|guest|calendar)/[^\s'\">]+"
)
_QUERY = re.compile(r"(?<=[/\w])\?\w+=[^\s'\">]*")
# PostgreSQL's errors quote the row that they refused.
_ROW = re.compile(r"^DETAIL: .*", re.MULTILINE)


def redacted(text: str) -> str:
    return _ROW.sub("DETAIL: …", _QUERY.sub("?…", _SECRET_PATH.sub(r"/\1/…", text)))


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))


class Json(logging.Formatter):
    """One object a line."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "process": record.process,
            "message": redacted(record.getMessage()),
        }
        line |= {
            name: getattr(record, name) for name in ("lesson", "match") if hasattr(record, name)
        }
        if record.exc_info:
            line["traceback"] = redacted(self.formatException(record.exc_info))
        return json.dumps(line)
