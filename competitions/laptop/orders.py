"""Having the door stop the server or restore a backup, which no page can do while it is served."""

import logging
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from competitions.backups.restoring import restore
from competitions.laptop import uploaded
from competitions.laptop.checking import problem_of
from competitions.laptop.message_files import ORDER, OUTCOME, Order, Outcome
from competitions.lessons.models import Lesson

logger = logging.getLogger(__name__)


class LastPage(HttpResponse):
    """A page that writes its order only after it is sent, since the order ends this process."""

    def __init__(self, request: HttpRequest, template: str, backup: Path | None = None) -> None:
        super().__init__(render_to_string(template, {"run": settings.LAPTOP_RUN}, request))
        self._order = Order(settings.LAPTOP_RUN, str(backup) if backup else None)

    def close(self) -> None:
        # If two orders come at once, the first wins.
        if ORDER.read() is None:
            ORDER.write(self._order)
        super().close()


def interruptions() -> dict[str, Any]:
    """For a form that stops the server: the lessons that are on, and what it must send back."""
    lessons = list(Lesson.objects.filter(ended_at=None).select_related("school_class", "teacher"))
    seen = " ".join([settings.LAPTOP_RUN, *(str(each.pk) for each in lessons)])
    return {"lessons": lessons, "seen": seen}


def has_seen_them(request: HttpRequest) -> bool:
    """False if a lesson has begun, or the server has restarted, since the form was shown."""
    return set(interruptions()["seen"].split()) <= set(request.POST.get("seen", "").split())


def carry_out(order: Order) -> None:
    """Restores the backup while the door's children are stopped, and records how it went.

    It catches any failure of the restore, so that the server always comes back.
    """
    assert order.backup is not None
    path = Path(order.backup)
    try:
        outcome = Outcome(order.run, made_at=restore(path)[0].made_at)
    except Exception as error:
        logger.exception("The backup was not restored")
        outcome = Outcome(order.run, problem=problem_of(error))
    uploaded.discard(path)
    try:
        OUTCOME.write(outcome)
    except OSError as error:
        logger.error("How the restore went could not be noted: %s", error.strerror)
