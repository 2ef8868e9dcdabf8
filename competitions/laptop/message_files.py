"""JSON files in the data folder, by which pages, the door and a second `serve` communicate."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from django.conf import settings

from competitions.jobs.files import whole_file

T = TypeVar("T")


class Running(msgspec.Struct):
    address: str
    """Where a browser on this computer finds the server."""
    program: str
    """The Python environment that it runs from."""
    demo: bool = False


class Order(msgspec.Struct):
    """For the door: end the children, and then stop, or restore a backup and start them again."""

    run: str
    backup: str | None = None


class Outcome(msgspec.Struct):
    """How a restore went. `run` is the `LAPTOP_RUN` in which it was ordered."""

    run: str
    made_at: datetime | None = None
    problem: str = ""
    """A key of `checking.PROBLEMS`."""


@dataclass(frozen=True)
class Note(Generic[T]):
    name: str
    shape: type[T]

    @property
    def path(self) -> Path:
        return Path(settings.DATA_DIR) / f"{self.name}.json"

    def read(self) -> T | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=self.shape)
        # Windows refuses to open a file while it is being replaced or deleted.
        except (FileNotFoundError, PermissionError, msgspec.DecodeError):
            return None

    def write(self, value: T) -> None:
        with whole_file(self.path) as out:
            out.write(msgspec.json.encode(value))

    def clear(self) -> None:
        self.path.unlink(missing_ok=True)


RUNNING = Note("running", Running)
USUAL_PORT = Note("usual-port", int)
ORDER = Note("order", Order)
OUTCOME = Note("last-restore", Outcome)
LOCKED_OUT = Note("locked-out", str)
"""A signed token, written when somebody asks to let the administrator back in."""
