"""Working out once what all of a table's views have in common."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def once_a_state(method: Method) -> Method:
    """For a game's method that takes a state, and then only hashable values, by place.

    A table's views are built one after another, so only the latest state's results are kept.
    They are shared, and must not be changed.
    """
    latest: tuple[object, object, dict[tuple[Hashable, ...], Any]] = (None, None, {})

    @wraps(method)
    def shared(game: object, state: object, *rest: Hashable) -> Any:
        nonlocal latest
        # Read once, since another thread may be building another table's views.
        known_game, known_state, results = latest
        if known_state is not state or known_game is not game:
            results = {}
            latest = (game, state, results)
        if rest not in results:
            results[rest] = method(game, state, *rest)
        return results[rest]

    return cast("Method", shared)
