"""Handing results from a thread back to the event loop."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

Results = Sequence[tuple[asyncio.Future[Any], object]]


def settle_soon(results: Results) -> None:
    """Resolves futures of one event loop, waking it once.

    A result that is an exception is raised.
    """
    # A loop that has closed has nobody waiting.
    with suppress(RuntimeError):
        results[0][0].get_loop().call_soon_threadsafe(_settle, results)


def _settle(results: Results) -> None:
    for done, result in results:
        if done.cancelled():
            continue
        if isinstance(result, Exception):
            done.set_exception(result)
        else:
            done.set_result(result)
