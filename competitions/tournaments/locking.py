"""Taking short turns at changing a tournament.

On SQLite every move in the school waits for any write transaction. So what is due is found by
reading, the thinking is done with no lock, and a transaction only checks and stores the outcome.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from competitions.tournaments.models import Tournament
from competitions.tournaments.record import lock
from competitions.web.errors import Cannot

T = TypeVar("T")

SHORTEST_GAP = 0.01
LONGEST_GAP = 0.1
"""In seconds. SQLite has no queue for its lock. A waiting writer sleeps for about as long as it
has waited already, and at most this long, so a gap that is shorter than the turn can be missed."""


class MovedOn(Cannot):
    """Somebody else changed the tournament between our reading it and our turn to write."""

    def __init__(self) -> None:
        super().__init__(_("The tournament has moved on since that page was opened."))


class _Pacer:
    """Lets this process's threads write one at a time, with a gap after each."""

    def __init__(self) -> None:
        self._one_at_a_time, self._gap_ends = threading.RLock(), 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._one_at_a_time:
            time.sleep(max(0, self._gap_ends - time.monotonic()))
            began = time.monotonic()
            try:
                yield
            finally:
                ended = time.monotonic()
                self._gap_ends = ended + min(max(ended - began, SHORTEST_GAP), LONGEST_GAP)


_pacer = _Pacer()


@contextmanager
def writing(tournament: Tournament) -> Iterator[None]:
    """A transaction, with the tournament locked and read afresh.

    On SQLite it first leaves a gap after the last one, in which moves can be stored.
    """
    paced = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _pacer.turn() if paced else nullcontext(), transaction.atomic():
        lock(tournament)
        yield


def when_due(
    tournament: Tournament, find: Callable[[], Iterable[T]], do: Callable[[T], object]
) -> None:
    """Does each thing that `find` gives, in a turn of its own. Doing it must take it off the list.

    It looks again under the lock, so of two who find the same thing, only one does it.
    """
    while any(True for _each in find()):
        with writing(tournament):
            for each in find():
                do(each)
                break


def last_change(tournament: Tournament) -> int | None:
    """Whatever is done by hand to a table or an entrant is logged, and so changes this."""
    last: int | None = tournament.changes.aggregate(last=Max("pk"))["last"]
    return last


def stamp_of(tournament: Tournament) -> object:
    """While it stays the same, so do the rules, the entrants and the results of closed rounds."""
    # Not the status, which changes when another class begins its heats.
    rules = [f.attname for f in Tournament._meta.concrete_fields if f.name != "status"]
    entrants = list(tournament.entrants.values_list("pk", "withdrawn", "school_class"))
    return [getattr(tournament, name) for name in rules], entrants, last_change(tournament)
