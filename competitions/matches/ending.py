"""Ending a match as it stands, from outside the table that is playing it."""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.matches.log import LogContext, Logged, append, entries_after, interrupt, replay
from competitions.matches.models import Match
from competitions.roster.models import Pupil
from games.inputs import Control

LONGEST_WITHOUT_A_LESSON = timedelta(hours=2)
"""A match outside a lesson has no teacher to end it, so `tidy` does, this long after its start."""
LONGEST_PRACTICE_STEP = timedelta(hours=25)
"""A child may come back to their own practice until the day is over."""
_TRIES = 20


class Ending:
    """Ends one match.

    The constructor replays it, which is slow, so call that outside a transaction.
    """

    def __init__(self, match: Match) -> None:
        self._match, self._replayed = match, replay(match)

    def write(self) -> None:
        """Logs the end, retrying if a move takes its `seq`.

        Without a replay, interrupts the match.
        """
        for _try in range(_TRIES if self._replayed else 0):
            with suppress(IntegrityError), transaction.atomic():
                return self._write_after_the_last_move()
        return interrupt(self._match.pk)

    def _write_after_the_last_move(self) -> None:
        assert self._replayed is not None
        game, state = self._replayed.game, self._replayed.state
        seq, at = self._replayed.seq, self._replayed.at
        for later, given, _key in entries_after(self._match.pk, seq):
            state, seq, at = game.apply(state, given).state, later, given.at
        if game.outcome(state):
            return
        step = game.apply(state, end := Control(at, "end"))
        # Read the seats only now, since a late one may have been added since the replay.
        ledger = LogContext.of(self._match)
        append(ledger, [Logged(seq + 1, end, step.events)], game.outcome(step.state))


def end_each(matches: QuerySet[Match]) -> None:
    """Ends each match in its own short transaction, so that other games' moves get in between."""
    for match in matches.select_related("school").order_by("pk"):
        Ending(match).write()


def _unfinished_without_a_lesson() -> QuerySet[Match]:
    """Unfinished matches that never had a lesson, or whose lesson has ended."""
    no_lesson = Q(lesson=None) | Q(lesson__ended_at__isnull=False)
    return Match.objects.filter(no_lesson, status=Match.Status.PLAYING)


def forgotten_matches() -> QuerySet[Match]:
    now = timezone.now()
    stray = Q(practice_step=None, started_at__lt=now - LONGEST_WITHOUT_A_LESSON)
    old = Q(started_at__lt=now - LONGEST_PRACTICE_STEP)
    return _unfinished_without_a_lesson().filter(stray | old | ~Q(lesson=None))


def playing_without_a_lesson(pupil: Pupil) -> QuerySet[Match]:
    """Unfinished matches that stop an erasure or a merge, since they may still write answers.

    The child's own practice is left out, because `practice.ending` can end it at any time.
    """
    theirs = pupil.sittings.values("seat__match")
    return _unfinished_without_a_lesson().filter(pk__in=theirs, practice_step=None)
