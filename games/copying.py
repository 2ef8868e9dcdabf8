"""A faster `dataclasses.replace`, because one move copies its state many times."""

import dataclasses
from functools import cache
from typing import TYPE_CHECKING, Any

__all__ = ["replace"]


@cache
def _plain_fields(kind: type) -> int | None:
    """The number of fields, or None if the class cannot be copied through its `__dict__`."""
    fields = dataclasses.fields(kind)
    special = hasattr(kind, "__post_init__") or "__slots__" in vars(kind)
    return None if special or not all(each.init for each in fields) else len(fields)


def _replace(original: Any, /, **changes: Any) -> Any:
    kind: type = type(original)
    if count := _plain_fields(kind):
        values = original.__dict__ | changes
        # An extra key is a misspelt field or a cached property, which need the slow path.
        if len(values) == count:
            copy: Any = object.__new__(kind)
            object.__setattr__(copy, "__dict__", values)
            return copy
    return dataclasses.replace(original, **changes)


if TYPE_CHECKING:
    # mypy checks the keyword arguments only for the standard library's function.
    from dataclasses import replace
else:
    replace = _replace
