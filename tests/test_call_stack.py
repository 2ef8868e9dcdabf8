"""`oyclass.call_stack` keeps deep calls from causing page faults."""

import resource
from concurrent.futures import ThreadPoolExecutor

from oyclass.call_stack import with_room


def test_no_depth_of_call_keeps_asking_the_system_for_memory():
    """Without `with_room`, every call at the end of a stack chunk would be a page fault."""

    def leaf():
        """Its frame is larger than `descend`'s, so it is the first not to fit."""

    leaf.__code__ = leaf.__code__.replace(co_stacksize=50)

    def descend(depth):
        for _ in range(1000):
            leaf()
        return descend(depth - 1) + 1 if depth else 0

    def page_faults():
        assert with_room(descend)(depth=500) == 500
        return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt

    # Use a new thread, since every test already runs inside `with_room`.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(page_faults).result() < 500
