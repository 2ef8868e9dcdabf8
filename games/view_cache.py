"""A cache for the work that all of a table's views have in common."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def once_a_state(method: Method) -> Method:
    """Caches a game's method for the latest state. Its other arguments must be hashable.

    A table's views are built one after another, so one state's results are enough. Callers share
    the results, and must not change them. Keyword arguments are not supported.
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
