"""The part of a name that comes before `.local`. The settings import this, so it has no models."""

import re
import secrets

LONGEST = 30
OFF = "off"
_SHAPE = re.compile(r"[a-z]([a-z0-9-]*[a-z0-9])?")
_PLAIN = "bcdfghjkmnpqrtvwxz2346789"
"""No vowels, so it spells no word, and nothing that is misread as something else."""


def new_label() -> str:
    """One of 244 million, so laptops that have never met will not have the same."""
    return "oy-" + "".join(secrets.choice(_PLAIN) for _ in range(6))


def tidy_label(typed: str) -> str:
    return typed.strip().lower().removesuffix(".").removesuffix(".local")


def is_label(label: str) -> bool:
    return len(label) <= LONGEST and bool(_SHAPE.fullmatch(label))
