"""A knockout's bracket, seeded so that the best meet as late as they can."""

from competitions.formats.rounds import Round


def bracket(entrants: int) -> list[int]:
    """The seeds from top to bottom, padded to a power of two. Neighbours meet first."""
    slots = [1]
    while len(slots) < entrants:
        slots = [seed for each in slots for seed in (each, 2 * len(slots) + 1 - each)]
    return slots


def first_round(entrants: int) -> Round:
    """The byes fall to the top seeds."""
    slots = bracket(entrants)
    return Round.of_pairs(zip(slots[::2], slots[1::2], strict=True), entrants)
