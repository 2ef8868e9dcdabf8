"""Celery's jobs. Each is safe to run twice, and a lesson runs without any of them."""

from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from competitions.live.rooms import nudge
from competitions.matches.starting import end_lesson, forgotten_lessons
from competitions.roster.throttle import forget_old_guesses


@shared_task
def tidy() -> None:
    """Ends lessons that nobody ended, and drops expired sign-ins and wrong guesses."""
    for lesson in forgotten_lessons():
        end_lesson(lesson)
        nudge(lesson.pk)
    forget_old_guesses()
    SessionStore.clear_expired()
