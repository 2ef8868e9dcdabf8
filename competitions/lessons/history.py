"""Noting what a lesson has done, so that it can be repeated."""

from typing import Any

from django.db import transaction

from competitions.lessons.models import Lesson


@transaction.atomic
def note_done(lesson: Lesson, entry: dict[str, Any]) -> None:
    """Appends to `Lesson.choices` under a row lock, since a page and a socket may both do so."""
    lesson.choices = [*lesson.lock().choices, entry]
    lesson.save(update_fields=["choices"])
