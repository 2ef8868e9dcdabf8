"""Reads and writes the two files that pass between servers. See docs/interfaces.md.

Every later oyclass must load format 1. Keys may be added, since unknown ones are ignored. Any other
change, or a change to how days become a score, must raise FORMAT.
"""

import json
import re
from datetime import date, datetime, time
from hashlib import sha256
from typing import Annotated, Any, Literal
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from competitions.contests.between.models import MOST_SCHOOLS
from competitions.web.errors import Cannot

FORMAT = 1
LARGEST_MB = 10
LARGEST_BYTES = LARGEST_MB * 1024 * 1024

Name = Annotated[str, Meta(min_length=1, max_length=120, pattern=r"\A[^\x00]*\Z")]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
ClockTime = Annotated[time, Meta(tz=False)]


class Terms(Struct):
    """Each is the field of `Contest` with the same name."""

    name: Name
    kind: str
    first_day: date
    last_day: date
    repeat: str
    subject: str
    skills: Annotated[list[str], Meta(max_length=500)]
    daily_cap: Count
    min_divisor: Count
    best_days: Count
    from_time: ClockTime | None
    until_time: ClockTime | None
    home_counts: bool


class NamedSchool(Struct):
    id: UUID
    name: Name


class Setup(Struct, tag_field="oyclass", tag="contest"):
    contest: UUID
    terms: Terms
    host: NamedSchool
    guests: Annotated[list[NamedSchool], Meta(max_length=MOST_SCHOOLS)]
    """The other schools on the host's own server."""
    invited: Annotated[list[NamedSchool], Meta(min_length=1, max_length=MOST_SCHOOLS)]
    """Whoever loads the file is one of these."""


class DayTotals(Struct, array_like=True):
    """One class's day. Each is the field of `SideDay` with the same name."""

    day: date
    group: Count
    players: Count
    stars: Count
    members: Count
    short_goes: Count
    at_cap: Count


class SchoolTotals(NamedSchool):
    state: Literal["playing", "final", "left"]
    counted_at: Annotated[datetime, Meta(tz=True)] | None = None
    """None if the file only says that this school is in the contest, or has left."""
    mark: Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,16}\Z")] = ""
    days: list[DayTotals] = []


class Totals(Struct, tag_field="oyclass", tag="totals"):
    contest: UUID
    first_day: date
    """Identifies the window, in a contest that repeats."""
    sender: UUID
    from_host: bool
    state: Literal["open", "closed", "called-off"]
    schools: list[SchoolTotals]
    is_last: bool = False
    """No window follows this one. It is ignored unless the file is the host's."""


def write(file: Setup | Totals) -> bytes:
    """Writes ASCII, so that no editor's choice of encoding can change a name."""
    body = msgspec.to_builtins(file)
    body = {"oyclass": body["oyclass"], "format": FORMAT} | body
    text = json.dumps(body | {"sha256": _checksum(body)}, indent=1)
    one_line_a_day = re.sub(r'\[\n *"\d{4}-[^]]*]', lambda row: "".join(row[0].split()), text)
    return f"{one_line_a_day}\n".encode()


def read(data: bytes) -> Setup | Totals:
    """Accepts UTF-8, UTF-16 or UTF-32, with any spacing and order of keys."""
    if len(data) > LARGEST_BYTES:
        text = _("That file is too large. A contest’s file has at most %(most)s MB.")
        raise Cannot(text % {"most": LARGEST_MB})
    text = data.decode(json.detect_encoding(data), errors="replace")
    damaged = _("That file is damaged, or has been edited. Ask the school to send it again.")
    foreign = _("That is not a contest’s file. Choose the .json file that the other school sent.")
    try:
        body = msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise Cannot(damaged if '"oyclass":' in text[:200] else foreign) from None
    if "oyclass" not in body:
        raise Cannot(foreign)
    if isinstance(body.get("format"), int) and body["format"] > FORMAT:
        raise Cannot(_("That file was made by a newer oyclass. Upgrade this server first."))
    try:
        if body.pop("sha256", None) != _checksum(body):
            raise Cannot(damaged)
        file: Setup | Totals = msgspec.convert(body, Setup | Totals)
    except (msgspec.ValidationError, RecursionError):
        raise Cannot(damaged) from None
    return file


def _checksum(body: dict[str, Any]) -> str:
    """Covers the values, not the spacing or key order. It finds damage, and is not a signature."""
    return sha256(json.dumps(body, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
