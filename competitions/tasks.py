"""Celery's jobs. Each is safe to run twice, and a lesson runs without any of them."""

import logging

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from competitions.demo.term import play_next_week
from competitions.matches.starting import end_lesson, forgotten_lessons
from competitions.roster.throttle import forget_old_guesses
from competitions.tournaments.drawing import finish_draw
from competitions.tournaments.models import Round
from competitions.tournaments.running import advance, needing_attention

logger = logging.getLogger(__name__)


@shared_task
def tidy() -> None:
    """Ends lessons that nobody ended, and drops expired sign-ins and wrong guesses."""
    for lesson in forgotten_lessons():
        end_lesson(lesson)
    forget_old_guesses()
    SessionStore.clear_expired()


@shared_task
def run_tournaments() -> None:
    """Makes the draws that are waiting, opens lobbies on time, and starts rounds."""
    drawing = Round.objects.filter(status=Round.Status.DRAWING)
    for tournament in needing_attention():
        try:
            for pk in drawing.filter(tournament=tournament).values_list("pk", flat=True):
                finish_draw(pk)
            advance(tournament)
        except Exception:
            logger.exception("Tournament %s could not go on; it will be tried again", tournament.pk)


@shared_task
def fill_demo() -> None:
    """A week at a time, so that the other jobs get their turns between."""
    if play_next_week():
        fill_demo.delay()
