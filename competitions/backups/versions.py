"""Which version of the data a database or a backup holds."""

from collections.abc import Collection

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

APP = "competitions"
_PASSING = ("job", "guess", "presence")
"""Their rows mean nothing after a restore. Sign-ins, which are Django's, are left out too."""


class TooNew(CommandError):
    pass


def applied() -> list[str]:
    loader = MigrationLoader(connection)
    return sorted(name for app, name in loader.applied_migrations if app == APP)


def refuse_if_newer(names: Collection[str], what: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(key for each in on_disk.values() for key in each.replaces)}
    if unknown := [name for name in names if (APP, name) not in known]:
        raise TooNew(
            f"{what} was written by a newer oyclass ({unknown[-1]}), and has been left as it is; "
            "upgrade oyclass, or restore a backup from before the upgrade"
        )


def needs_migrating() -> bool:
    refuse_if_newer(applied(), "the database")
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def nodes_for(loader: MigrationLoader, names: Collection[str]) -> list[tuple[str, str]]:
    return [(APP, name) for name in names if (APP, name) in loader.graph.nodes]


def models_at(names: Collection[str]) -> dict[str, type[Model]]:
    """As they were after these migrations, which is not as the code has them before an upgrade."""
    loader = MigrationLoader(connection)
    app = loader.project_state(nodes_for(loader, names)).apps.get_app_config(APP)
    return {
        str(model._meta.model_name): model
        for model in app.get_models(include_auto_created=True)
        if model._meta.model_name not in _PASSING
    }
