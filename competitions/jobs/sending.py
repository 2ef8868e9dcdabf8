"""Sending a Celery task by its name, from any process and from any part of the app."""

import logging
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from celery import Celery

logger = logging.getLogger(__name__)

_IMPATIENT = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 1}


def celery_app() -> "Celery":
    """Imported on first use, since most commands never need Celery."""
    app: Celery = import_string(settings.TASKS_APP)
    return app


def send(task: str, *args: int) -> None:
    """Sends one of `competitions.tasks`. Its arguments are ids, never names.

    A broker that is down is only logged, since the sweep sends whatever has not been done.
    """
    from kombu.exceptions import OperationalError

    app = celery_app()
    try:
        with app.connection_for_write(transport_options=_IMPATIENT) as broker:
            name = f"competitions.tasks.{task}"
            app.send_task(name, args, connection=broker, retry=False, ignore_result=True)
    except (OperationalError, OSError) as error:
        logger.warning("The task %s could not be sent, and will be sent again: %s", task, error)


def send_on_commit(task: str, *args: int) -> None:
    """Sends the task once the transaction commits, so that the worker can read its rows."""

    def send_now() -> None:
        send(task, *args)

    transaction.on_commit(send_now, robust=True)
