"""Everything that can happen to a match. The log stores these, so their JSON is a format."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_SUM_TOKENS = 39

Cue = Annotated[int, Meta(ge=0, le=1_000_000)]
Token = Annotated[int, Meta(ge=0, le=1_000_000_000)] | Annotated[str, Meta(max_length=1)]


class _Move(Struct, frozen=True, tag_field="kind", forbid_unknown_fields=True):
    cue: Cue
    """The reveal that this move answers. A move for an earlier one is too late."""


class Sum(_Move, frozen=True, tag="sum"):
    """Card ids and operators in postfix order: `[4, 7, "+"]` adds cards 4 and 7."""

    tokens: Annotated[tuple[Token, ...], Meta(max_length=MOST_SUM_TOKENS)]


class Press(_Move, frozen=True, tag="press"):
    button: Annotated[str, Meta(max_length=20)]


Move = Sum | Press

ControlName = Literal["next", "void", "extend-round", "extend-match", "end"]


class _Input(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    at: int
    """Match milliseconds. They stand still during a pause."""


class Play(_Input, frozen=True, tag="play"):
    seat: int
    move: Move
    thought: int | None = None
    """The tablet's own measure, from painting the cue to the tap."""
    allowance: int = 0
    """How much of the server's measure the network may account for."""


class Tick(_Input, frozen=True, tag="tick"):
    """Time has passed: a deadline is due, or a pause is fixing the clock in the log."""


class Control(_Input, frozen=True, tag="control"):
    """A teacher's action. `next` and `void` name a cue, so two presses act once."""

    name: ControlName
    cue: int = 0


class Join(_Input, frozen=True, tag="join"):
    """A late seat, which takes the next free index."""

    fixed_desk: tuple[int, int] | None = None


class Away(_Input, frozen=True, tag="away"):
    """The seats that have nobody at them now. No round waits for these."""

    seats: tuple[int, ...]


Input = Play | Tick | Control | Join | Away
