"""Checking, at every message, that the child behind a practice socket is still signed in."""

import time
from functools import cache

from competitions.live import database
from competitions.matches.statements import Row, select
from competitions.practice.learner import Learner
from competitions.practice.signing_in import learner_for
from competitions.roster.models import Enrolment
from competitions.throttle import Limit, TooManyGuesses, count_guess

RECHECK_SECONDS = 30
"""The cookie is rechecked this often anyway, since its expiry changes no row."""
MOST_SOCKETS_AT_HOME = 60
"""For one child in five minutes. It allows a connection that drops every five seconds."""


async def comes_too_often(learner: Learner) -> bool:
    """Throttles new sockets from home, since each one reads the child's practice afresh."""

    def count() -> bool:
        try:
            count_guess(Limit(f"home-sockets:{learner.pupil.uid}", MOST_SOCKETS_AT_HOME))
        except TooManyGuesses:
            return True
        return False

    return learner.at_home and await database.write(count)


class Admission:
    """A cached check of one socket's cookie, which takes as long as several moves.

    Each message runs one cheap query, and the cookie is checked again only if its rows have
    changed.
    """

    def __init__(self, cookie: str, pupil_id: int) -> None:
        self._cookie, self._pupil_id = cookie, pupil_id
        self._learner: Learner | None = None
        self._rows: list[Row] | None = None
        self._good_until = 0.0

    async def learner(self) -> Learner | None:
        return await database.read_quickly(self._look_up)

    def _look_up(self) -> Learner | None:
        rows, now = select(_statement(), [self._pupil_id]), time.monotonic()
        if rows != self._rows or now > self._good_until:
            learner = learner_for(self._cookie)
            # A tab that was left open must not play on as the next child to sign in.
            self._learner = learner if learner and learner.pupil.pk == self._pupil_id else None
            self._rows, self._good_until = rows, now + RECHECK_SECONDS
        return self._learner


@cache
def _statement() -> str:
    """SQL for every column of a child, their enrolments, their classes and their school."""
    present = Enrolment.objects.filter(pupil=0, left_on=None).order_by("pk")
    return present.select_related("pupil", "school_class__school").query.sql_with_params()[0]
