"""Runs slow draws (Swiss and the mixer) as jobs. The round is `drawing` until one finishes."""

import logging
import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from competitions.formats.draws import draw
from competitions.jobs.models import Job
from competitions.jobs.running import Progress, try_again
from competitions.tournaments.models import Round
from competitions.tournaments.record import lock
from competitions.tournaments.rounds import (
    ask_for_draw,
    close_ended,
    event_for,
    store_draw,
    take_back_draw,
)

logger = logging.getLogger(__name__)

SMALL_FIELD = 40
"""A teacher's button draws up to this many entrants at once, and needs no worker."""
_PROGRESS_SECONDS = 1


def make_draw(job: Job, progress: Progress) -> dict[str, Any]:
    finish_draw(job.asked["round"])
    return {}


def finish_draw(round_id: int) -> None:
    """Safe to run twice, or again after a crash: only the first to finish stores its draw."""
    drawing = _if_drawing(round_id)
    if (planned := drawing.first()) is None:
        return
    event, told_at = event_for(planned), time.monotonic()

    def progress(share: float) -> None:
        nonlocal told_at
        if time.monotonic() > told_at + _PROGRESS_SECONDS:
            told_at = time.monotonic()
            drawing.update(progress=int(100 * share))

    here = planned.here
    tables = draw(event, planned.number, frozenset(here), progress)
    with transaction.atomic():
        lock(planned.tournament)
        # Meanwhile the round may have been drawn, taken back and restarted with other entrants.
        if (planned := drawing.first()) and planned.here == here:
            planned.progress = 100
            store_draw(planned, event.active, tables)
            close_ended(planned.tournament)


def keep_drawing(planned: Round) -> None:
    """Makes sure that a `drawing` round has a live job, or resets it if the job keeps failing."""
    job = Job.objects.filter(kind=Job.Kind.DRAW, asked__round=planned.pk).order_by("pk").last()
    if job is None or job.status == Job.Status.DONE:
        # A backup holds no jobs, and version 1 made none for a draw.
        ask_for_draw(planned)
    elif job.status == Job.Status.FAILED and not try_again(job):
        logger.error("Round %s could not be drawn, and waits to be started again", planned.pk)
        with transaction.atomic():
            lock(planned.tournament)
            if stuck := _if_drawing(planned.pk).first():
                take_back_draw(stuck)


def _if_drawing(round_id: int) -> QuerySet[Round]:
    return Round.objects.filter(pk=round_id, status=Round.Status.DRAWING)
