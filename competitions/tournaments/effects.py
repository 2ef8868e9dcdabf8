"""Previews a change's effects by making it in a transaction and rolling that back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256

from django.db import transaction

from competitions.formats.draws import format_of
from competitions.formats.event import Event
from competitions.formats.format import Prospect
from competitions.tournaments.credits import counted_tables
from competitions.tournaments.models import Tournament
from competitions.tournaments.record import event_of, lock


@dataclass(frozen=True)
class Effects:
    moves: list[tuple[int, Prospect, Prospect]]
    """Each entrant whose place changes, with the old place and the new."""
    dropped: list[tuple[int, tuple[int, ...]]]
    """By round and entrants, the tables that no longer stand."""
    added: list[tuple[int, tuple[int, ...]]]
    undrawn: list[int]
    """Rounds that will be drawn again later. Tables that come out the same keep their results."""
    uncounted: int = 0
    """How many tables come off the leaderboards."""

    @property
    def stamp(self) -> str:
        """A hash that the confirmation sends back, so nobody agrees to effects they did not see."""
        return sha256(repr(self).encode()).hexdigest()


def try_out(tournament: Tournament, change: Callable[[], None], agreed: str) -> Effects | None:
    """Commits the change and returns None if `agreed` is the stamp of its effects. Otherwise rolls
    it back and returns the effects."""
    with transaction.atomic():
        lock(tournament)
        before, counted = event_of(tournament), counted_tables(tournament)
        change()
        effects = _compare(before, event_of(tournament))
        effects = replace(effects, uncounted=len(counted - counted_tables(tournament)))
        if effects.stamp == agreed:
            return None
        transaction.set_rollback(True)
    tournament.refresh_from_db()
    return effects


def _compare(before: Event, after: Event) -> Effects:
    was, now = (format_of(event).prospects(event) for event in (before, after))
    old, new = (
        {
            (m.round, m.table.contest): (m.round, m.table.rivals)
            for m in event.meetings
            if m.table.rivals and m.round in after.fields
        }
        for event in (before, after)
    )
    return Effects(
        moves=[(e, was[e], place) for e, place in now.items() if was.get(e, place) != place],
        dropped=sorted(old[each] for each in old.keys() - new.keys()),
        added=sorted(new[each] for each in new.keys() - old.keys()),
        undrawn=sorted(before.fields.keys() - after.fields.keys()),
    )
