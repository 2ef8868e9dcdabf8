"""Celery's broker when there is no Redis: a folder for each queue, and a file for each message.

Kombu's own `filesystem` transport lets a consumer read a message that is half written, which stops
the worker. It also passes messages through the system's temporary folder, and needs pywin32.
"""

import logging
import secrets
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from queue import Empty
from typing import Any

from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps, loads

logger = logging.getLogger(__name__)

Message = dict[str, Any]

_ABANDONED_SECONDS = 60
_in_memory: dict[str, dict[str, Message]] = {}
"""Messages that a process sends to itself. So the beat needs no disk, and survives a full one."""


class Channel(virtual.Channel):
    do_restore = False
    """Unacknowledged messages are not put back, since the sweep resends jobs from the database."""

    def basic_consume(self, queue: str, *args: Any, **kwargs: Any) -> Any:
        _in_memory.setdefault(queue, {})
        for draft in _folder(queue).glob("*.part"):
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                    draft.unlink()
        return super().basic_consume(queue, *args, **kwargs)

    def _put(self, queue: str, message: Message, **kwargs: Any) -> None:
        # A task replaces a waiting one with the same arguments, so that messages cannot pile up.
        name = sha256(f"{message['headers']['task']} {message['body']}".encode()).hexdigest()[:32]
        if queue in _in_memory:
            _in_memory[queue][name] = message
            return
        folder = _folder(queue)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{secrets.token_hex(8)}.part"
        try:
            draft.write_text(dumps(message))
            draft.replace(folder / f"{name}.json")
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Message:
        try:
            if files := [each for each in _folder(queue).iterdir() if each.suffix == ".json"]:
                return _take(min(files, key=lambda each: each.stat().st_mtime_ns))
        except FileNotFoundError:
            pass  # Nothing has been sent to it yet.
        except (OSError, ValueError) as error:
            # After a power cut, say, a file may be empty.
            logger.warning("A message in the queue %s could not be read: %s", queue, error)
        if waiting := _in_memory.get(queue):
            return waiting.pop(next(iter(waiting.copy())))
        raise Empty


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.5


def _folder(queue: str) -> Path:
    return Path(settings.DATA_DIR, "queues", queue)


def _take(path: Path) -> Message:
    text = path.read_bytes()
    path.unlink()
    message: Message = loads(text)
    return message
