"""What the `worker` and `beat` commands share."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from competitions.backups.in_use import starting_up, using_the_data
from competitions.management.base import Command


class Background(Command):
    run: Callable[[], None]

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("this needs REDIS_URL; without it, `oyclass serve` does this work")
        with using_the_data():
            with starting_up():
                self.prepare_database()
            connection.close()
            self.run()
