"""Room on CPython's call stack, which makes deep calls such as the ORM's quicker.

CPython keeps a thread's frames in blocks of 16 kB. It asks the system for a new block when a call
does not fit, and gives it back when that call returns. So a loop that happens to run at the end of
a block makes two system calls and a page fault each time round.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

SLOTS = 2**15
"""The wrapper's stack slots. CPython doubles a block until the frame fits, so 256 kB stay free."""


def with_room(function: Callable[P, T]) -> Callable[P, T]:
    """The function, called from a frame so large that all deeper calls fit in the same block."""

    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        return function(*args, **kwargs)

    call.__code__ = call.__code__.replace(co_stacksize=SLOTS)
    return call
