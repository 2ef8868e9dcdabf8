"""Replacing the data with a backup's. The old data goes only once the new is whole.

Every byte of the backup is checked, and the present data is backed up. An SQLite file that cannot
be read is moved into `backups/` instead. The backup is then loaded and migrated in a new file, or
on PostgreSQL in one transaction, so a restore that is killed changes nothing.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import msgspec
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, IntegrityError, connection, connections, models, transaction

from competitions.backups.access_ledger import access_ledger_path, facts_since
from competitions.backups.access_tracking import catch_up
from competitions.backups.archive import LEDGER, LONGEST_LINE, Manifest, checked, damaged, rows_of
from competitions.backups.in_use import replacing_the_data
from competitions.backups.keeping_access import keep_access
from competitions.backups.stored import keep_backup, new_path
from competitions.backups.versions import APP, TooNew, applied, create_tables, models_at
from competitions.disk import flush_folder
from competitions.jobs.models import files_folder
from competitions.privacy.erasure import honour_ledger
from competitions.privacy.ledger import ids_in, write_down
from competitions.privacy.partial_files import delete_leftovers
from competitions.roster.models import Act, School, audit

_AT_ONCE = 1000
_SQLITE_FILES = ("", "-wal", "-shm")


def restore(path: Path) -> tuple[Manifest, Path | None, int]:
    """Returns the manifest, where any old data was put, and how many pupils were erased again."""
    with checked(path) as (package, manifest), replacing_the_data():
        delete_leftovers()
        sqlite = connection.vendor == "sqlite"
        try:
            old, unreadable = (
                keep_backup("before-restore", prune=False) if applied() else None,
                False,
            )
        except (DatabaseError, TooNew):
            if not sqlite:
                raise CommandError(
                    "the present database cannot be backed up first; restore into an empty one"
                ) from None
            old, unreadable = new_path("before-restore", ".sqlite3"), True
        since = _access_since(manifest, readable=bool(old) and not unreadable)
        with _in_a_new_file(old if unreadable else None) if sqlite else _in_one_transaction():
            try:
                _load(package, manifest)
            except (
                *(IntegrityError, ValidationError, msgspec.DecodeError),
                *(LookupError, TypeError, ValueError),
            ):
                raise damaged(path) from None
            call_command("migrate", interactive=False, verbosity=0, backup=False)
            with package.open(LEDGER) as ledger:
                write_down(ids_in(ledger.read(LONGEST_LINE)))
            erased = honour_ledger()
            catch_up(as_of=manifest.made_at)
            keep_access(since)
            for school in School.objects.all():
                audit(school, Act.RESTORED, manifest.made_at.isoformat(timespec="seconds"))
            # Delete exports first. The restored data has no jobs for them, so no erasure would.
            for export in files_folder().iterdir():
                export.unlink()
    return manifest, old, erased


def _access_since(manifest: Manifest, readable: bool) -> dict[str, Any]:
    """What has changed since the backup, by the ledger and by the present database."""
    try:
        if readable:
            catch_up(models_at(applied()))
        return facts_since(manifest.made_at)
    except sqlite3.DatabaseError as error:
        raise CommandError(
            f"{access_ledger_path()} cannot be read ({error}); move it away and restore again"
        ) from None


@contextmanager
def _in_a_new_file(keep_old_at: Path | None) -> Iterator[None]:
    """Points the connection at a new file, and swaps that in on success. The old may be corrupt."""
    name = connection.settings_dict["NAME"]
    draft = f"{name}.{secrets.token_hex(4)}.part"
    connection.close()
    connection.settings_dict["NAME"] = draft
    try:
        yield
        # Closing folds the write-ahead file into the database.
        connection.close()
        for ending in _SQLITE_FILES:
            old = Path(f"{name}{ending}")
            if keep_old_at and old.exists():
                old.replace(f"{keep_old_at}{ending}")
            elif ending:
                old.unlink(missing_ok=True)
        Path(draft).replace(name)
        flush_folder(Path(name).parent)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = name
        for ending in _SQLITE_FILES:
            Path(f"{draft}{ending}").unlink(missing_ok=True)


@contextmanager
def _in_one_transaction() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith((f"{APP}_", "auth_", "django_")):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        yield


def _load(package: ZipFile, manifest: Manifest) -> None:
    """Loads the rows into tables of the backup's own schema. The caller then migrates them."""
    create_tables(manifest.migrations)
    then = models_at(manifest.migrations)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Adding a foreign key has made it immediate for the rest of this transaction.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for name, model in then.items():
            table, quote = manifest.tables[name], connection.ops.quote_name
            by_name = {each.attname: each for each in model._meta.concrete_fields}
            fields = [by_name[column] for column in table.columns]
            columns = ", ".join(quote(str(each.column)) for each in fields)
            marks = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
            converters = [(at, c) for at, each in enumerate(fields) if (c := _converter(each))]
            rows = rows_of(package, name)
            while some := list(islice(rows, _AT_ONCE)):
                for at, convert in converters:
                    for row in some:
                        row[at] = None if row[at] is None else convert(row[at])
                cursor.executemany(insert, some)
            if model._base_manager.count() != table.rows:
                raise ValueError(name)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(then.values())):
            cursor.execute(statement)


def _converter(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    """A function from a JSON value to the field's database value, or None if none is needed."""
    kind = field.target_field if isinstance(field, models.ForeignKey) else field
    if not isinstance(
        kind,
        models.DateField
        | models.TimeField
        | models.UUIDField
        | models.JSONField
        | models.BinaryField,
    ):
        return None
    database = connections["default"]
    return lambda value: kind.get_db_prep_save(kind.to_python(value), database)
