"""Short write transactions on a tournament, called turns.

On SQLite, every move in the school waits for any write transaction. So callers find what is due and
work out the change with no lock. A turn then locks the tournament's row, checks that what was read
still holds, and stores. Each thing happens once, and with nothing due nothing is locked.

Large jobs, such as seating and collecting tables, take several turns and notify the screens only in
the last. A teacher's correction or withdrawal is one transaction, however much it redraws.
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
"""Bounds, in seconds, on the pause after a turn, which otherwise lasts as long as the turn did.

SQLite has no queue for its lock: a waiting writer polls, sleeping about as long as it has waited
already, up to 0.1 s. It could sleep through a shorter pause.
"""


class MovedOn(Cannot):
    """Someone else changed the tournament between our read and our write."""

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
    """A transaction, with the tournament's row locked and reloaded.

    On SQLite it first pauses after this process's previous turn, so that moves can be stored.
    """
    paced = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _pacer.turn() if paced else nullcontext(), transaction.atomic():
        lock(tournament)
        yield


def when_due(
    tournament: Tournament, find: Callable[[], Iterable[T]], do: Callable[[T], object]
) -> None:
    """Calls `do` on each item from `find`, one transaction each. `do` must stop `find` returning
    it.

    `find` runs again under the lock, so if two callers find the same item, only one handles it.
    """
    while any(True for _each in find()):
        with writing(tournament):
            for each in find():
                do(each)
                break


def last_change(tournament: Tournament) -> int | None:
    """The latest log entry's id. Every manual change to a table or an entrant raises it."""
    last: int | None = tournament.changes.aggregate(last=Max("pk"))["last"]
    return last


def stamp_of(tournament: Tournament) -> object:
    """A value that changes whenever the rules, the entrants or a closed round's results do."""
    # Not the status, which changes when another class begins its heats.
    rules = [f.attname for f in Tournament._meta.concrete_fields if f.name != "status"]
    entrants = list(tournament.entrants.values_list("pk", "withdrawn", "school_class"))
    return [getattr(tournament, name) for name in rules], entrants, last_change(tournament)
