"""What a release offers, as lines of text. Later code may add lines, and never lose one."""

from collections.abc import Collection, Iterator
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(each.name for each in HERE.glob("version-*"))
REQUIRED = " is required"
"""Ends a line that is a demand on the caller. Such a line may be lost, and never added."""


def recorded(release: str, subject: str) -> list[str]:
    lines = (HERE / release / f"{subject}.txt").read_text("utf-8").splitlines()
    assert lines, f"{release} has an empty record of its {subject}"
    return lines


def broken(then: Collection[str], now: Collection[str]) -> list[str]:
    lost = {line for line in set(then) - set(now) if not line.endswith(REQUIRED)}
    demands = {line for line in set(now) - set(then) if line.endswith(REQUIRED)}
    # A new kind of message may demand what it likes.
    demands = {line for line in demands if f"{line.rpartition('.')[0]} is an object" in then}
    return [*(f"gone: {line}" for line in sorted(lost)), *(f"new: {e}" for e in sorted(demands))]


def explained(release: str, breaks: list[str]) -> str:
    advice = (
        f"A program written for {release} would break. Put these back; a new name can stand "
        f"beside an old one. Never edit tests/released/{release}/."
    )
    return "\n  ".join([advice, *breaks])


def keys_of(data: object, path: str) -> Iterator[str]:
    """Each key in some JSON, with its type. A null says only that the key is there."""
    yield f"{path} is there"
    match data:
        case dict():
            for key, value in data.items():
                # A key that is a row's id differs from run to run.
                yield from keys_of(value, f"{path}.{'*' if str(key).isdecimal() else key}")
        case list():
            for each in data:
                yield from keys_of(each, f"{path}[]")
        case bool():
            yield f"{path} is true or false"
        case int() | float():
            yield f"{path} is a number"
        case str():
            yield f"{path} is text"
