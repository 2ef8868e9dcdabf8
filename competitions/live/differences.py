"""Protocol 2's ways to keep frames small: only what has changed, and a long frame in parts."""

from collections.abc import Iterator, Mapping
from typing import Any

from competitions.live.protocol import LARGEST_TABLET_FRAME_BYTES

_LISTS_OF_ROWS = ("pupils", "matches")
_PART_BYTES = LARGEST_TABLET_FRAME_BYTES // 2 - 50
"""Quoting JSON as a string at most doubles it, and the part's own keys take under 100 bytes."""


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, object] | None:
    """The frame that turns one lesson frame into the next, or None if they are the same.

    `set` replaces top-level keys, and `rows` replaces pupils and matches by id. A list whose ids or
    order have changed goes whole, in `set`.
    """
    if before == after:
        return None
    replaced, rows = {}, {}
    for key, new in after.items():
        old = before[key]
        if old is new or old == new:
            continue
        if key in _LISTS_OF_ROWS and [row["id"] for row in old] == [row["id"] for row in new]:
            rows[key] = [row for was, row in zip(old, new, strict=True) if was != row]
        else:
            replaced[key] = new
    return {"type": "changes", "set": replaced, "rows": rows}


def parts(encoded: bytes) -> Iterator[dict[str, object]]:
    """Frames whose texts, joined, are this frame's JSON."""
    start = 0
    while start < len(encoded):
        # A multi-byte character that the cut would split is left for the next part.
        text = encoded[start : start + _PART_BYTES].decode(errors="ignore")
        start += len(text.encode())
        yield {"type": "part", "text": text, "last": start == len(encoded)}
