"""Which version of the data a database or a backup holds."""

from collections.abc import Collection

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.operations.base import Operation
from django.db.migrations.operations.fields import FieldOperation
from django.db.migrations.operations.models import IndexOperation, ModelOperation
from django.db.models import Model

APP = "competitions"
_PASSING = ("job", "guess", "presence", "receipt")
"""Short-lived tables that are not backed up. Nor are sessions, which belong to another app."""


class TooNew(CommandError):
    pass


def applied() -> list[str]:
    loader = MigrationLoader(connection)
    return sorted(name for app, name in loader.applied_migrations if app == APP)


def known() -> set[str]:
    on_disk = MigrationLoader(None).disk_migrations
    keys = {*on_disk, *(key for each in on_disk.values() for key in each.replaces)}
    return {name for app, name in keys if app == APP}


def refuse_if_newer(names: Collection[str], what: str) -> None:
    if unknown := sorted(set(names) - known()):
        raise TooNew(
            f"{what} was written by a newer oyclass ({unknown[-1]}), and has been left as it is; "
            "upgrade oyclass, or restore a backup from before the upgrade"
        )


def needs_migrating() -> bool:
    refuse_if_newer(applied(), "the database")
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def create_tables(names: Collection[str]) -> None:
    """Creates, in an empty database, the schema that these migrations would give.

    Migrating builds the models' classes again after every step, which takes seconds. So unless a
    step has SQL or Python of its own, each table is made once, in its final shape.
    """
    executor = MigrationExecutor(connection)
    loader, nodes = executor.loader, nodes_for(executor.loader, names)
    plan = [migration for migration, _backwards in executor.migration_plan(nodes)]
    steps = (step for migration in plan for step in migration.operations)
    if any(each.app_label != APP for each in plan) or not all(map(_only_shapes_models, steps)):
        executor.migrate(nodes)
        return
    executor.recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in loader.project_state(nodes).apps.get_app_config(APP).get_models():
            editor.create_model(model)
        for migration in plan:
            executor.recorder.record_applied(APP, migration.name)


def _only_shapes_models(step: Operation) -> bool:
    """An elidable step only changes rows that are there already, and new tables have none."""
    return step.elidable or isinstance(step, ModelOperation | FieldOperation | IndexOperation)


def nodes_for(loader: MigrationLoader, names: Collection[str]) -> list[tuple[str, str]]:
    """Oldest first: Django takes an earlier target after a later one as an order to go back."""
    return [(APP, name) for name in sorted(names) if (APP, name) in loader.graph.nodes]


def models_at(names: Collection[str]) -> dict[str, type[Model]]:
    """The historical models after these migrations, which may be older than the code's."""
    loader = MigrationLoader(connection)
    app = loader.project_state(nodes_for(loader, names)).apps.get_app_config(APP)
    return {
        str(model._meta.model_name): model
        for model in app.get_models(include_auto_created=True)
        if model._meta.model_name not in _PASSING
    }
