"""Keeping a process small after its start, or after a big job."""

import ctypes
import gc
import sys


def give_back_memory() -> None:
    """Returns freed memory to the system, which glibc does not do until it is asked."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
