"""The status of the name, in a file that the announcing process writes and the others read."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec
from django.conf import settings

from competitions.jobs.files import whole_file

Status = Literal["starting", "announced", "off", "no-network", "clash", "failed"]


class State(msgspec.Struct, frozen=True):
    label: str
    port: int
    only_address: str = ""
    """The address that the server listens on, or empty if it listens on all."""
    status: Status = "starting"
    addresses: tuple[str, ...] = ()
    rival: str = ""
    """The address of another computer that answers to the name."""

    @property
    def name(self) -> str:
        return f"{self.label}.local"

    @property
    def is_announced(self) -> bool:
        return self.status == "announced"


def read_state() -> State | None:
    """None on a server that has no name to announce."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=State)
    # Windows refuses to open a file while it is being replaced.
    except (FileNotFoundError, PermissionError, msgspec.DecodeError):
        return None


def write_state(state: State | None) -> None:
    if state is None:
        _path().unlink(missing_ok=True)
        return
    with whole_file(_path()) as out:
        out.write(msgspec.json.encode(state))


def _path() -> Path:
    return Path(settings.DATA_DIR) / "network-name.json"


class WithOwnName(list[str]):
    """For ALLOWED_HOSTS: those listed, then the name and its addresses, which change as we run."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        if (state := read_state()) and state.status != "off":
            yield from (state.name, *state.addresses)
