"""Checking that the adult behind a socket may lead its lesson."""

import asyncio
import logging
from functools import lru_cache, partial
from importlib import import_module

from django.conf import settings
from django.contrib.auth import get_user
from django.db import Error as DatabaseError
from django.http import HttpRequest

from competitions.lessons.access import lessons_of
from competitions.live import desk
from competitions.roster.models import Staff

logger = logging.getLogger(__name__)

RECHECK_SECONDS = 4

Claim = tuple[str, int]
"""A session key and a lesson id. A projector shares its claim with its teacher's page."""

_leading: set["Leader"] = set()


class Leader:
    def __init__(self, session_key: str, lesson_id: int) -> None:
        self.claim = session_key, lesson_id
        self.is_supply = False
        self.still_leads = False
        """Rechecked every few seconds, so that signing out also closes a silent projector."""

    async def may_lead(self) -> bool:
        """Reads the database. Called for a new socket, and for every request."""
        look_up = partial(_look_up, *self.claim)
        self.still_leads, self.is_supply = await desk.ask(look_up, quick=True)
        _leading.add(self)
        _start_rechecking(asyncio.get_running_loop())
        return self.still_leads

    def leave(self) -> None:
        _leading.discard(self)


@lru_cache(maxsize=1)
def _start_rechecking(loop: asyncio.AbstractEventLoop) -> asyncio.Task[None]:
    return loop.create_task(_recheck_for_ever())


async def _recheck_for_ever() -> None:
    """Checks every connected adult in one job, which costs far less than a job each."""
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        if not (leaders := list(_leading)):
            continue
        try:
            lapsed = await desk.ask(partial(_lapsed, {each.claim for each in leaders}), quick=True)
        except DatabaseError as error:
            logger.warning("The staff who are connected could not be checked: %s", error)
        except Exception:
            logger.exception("The staff who are connected could not be checked")
        else:
            for each in leaders:
                each.still_leads &= each.claim not in lapsed


def _lapsed(claims: set[Claim]) -> set[Claim]:
    return {each for each in claims if not _look_up(*each)[0]}


def _look_up(session_key: str, lesson_id: int) -> tuple[bool, bool]:
    """Whether the session's user may lead this lesson, and whether they are a supply teacher."""
    request = HttpRequest()
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user = get_user(request)
    if not isinstance(user, Staff):
        return False, False
    return lessons_of(user).filter(pk=lesson_id).exists(), user.is_supply
