"""The app's configuration: connecting signal receivers, and mending data after an upgrade."""

from importlib import import_module
from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class Competitions(AppConfig):
    name = "competitions"

    def ready(self) -> None:
        """Connects the signal receivers in every process, including workers and commands.

        They tell running lessons, contests and the access ledger of that process's changes.
        """
        import_module("competitions.backups.access_tracking")
        import_module("competitions.contests.between.membership")
        import_module("competitions.contests.recounts")
        import_module("competitions.live.rooms")
        post_migrate.connect(_after_upgrade, sender=self)


def _after_upgrade(plan: Any = None, **_: Any) -> None:
    """Mends old data with today's code, which must wait until every table has today's shape."""
    # Models cannot be imported until this module has been.
    from competitions.backups.versions import needs_migrating
    from competitions.tournaments.credits import mend_old_credits

    applied = {migration.name for migration, backwards in plan or () if not backwards}
    if "0004_rounds_from_version_1" in applied and not needs_migrating():
        mend_old_credits()
