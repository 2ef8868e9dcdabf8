"""Which parts of `static/art/islands.svg` an island is drawn from."""

from typing import NamedTuple
from zlib import crc32

from competitions.rewards.exploring.islands import SIGNS, Island

_GRASS = ("green", "teal", "gold", "green", "pink")
_SKILLS = {key: place for place, key in enumerate(SIGNS)}


class IslandArt(NamedTuple):
    grass: str
    parts: list[str]
    """From the back to the front."""
    coming: str
    """The part that the island gains at its next stage, or empty if it is full."""


def picture_of(island: Island) -> IslandArt:
    """A skill's island looks the same on every child's map."""
    n = _SKILLS.get(island.key, crc32(island.key.encode()))
    sight = "sight-list" if island.starts_on else f"sight-{n % 6}"
    tree, home, pet = f"tree-{n % 3}", f"home-{n % 2}", f"pet-{n // 2 % 3}"
    growth = ("grass", tree, sight, "flowers", home, pet, "whale", "rainbow")
    grown = (f"sand-{n % 2}", *growth[: island.stage])
    return IslandArt(
        _GRASS[n % len(_GRASS)],
        sorted(grown, key=lambda part: part != "rainbow"),
        "" if island.is_full else growth[island.stage],
    )
