"""The backup file: a zip of a manifest, the erasure ledger, and a JSON line for each row.

Each table is a `.jsonl` file, in which a row is a UTF-8 JSON array in the order of the manifest's
`columns`. Dates and times are ISO 8601, and instants are in UTC. The secret key, sign-ins, and jobs
with their exports are left out.

Format 1 makes these promises:

- Every later oyclass restores it, into SQLite or PostgreSQL, with the same staff, pupils, classes,
  teams, words, answers, results and standings. Passwords and sign-in cards still work, unless they
  have been changed since. So a released migration is never edited, squashed or removed.
- The zip's layout and the manifest's keys keep their meaning. Keys may be added. Any other change
  raises `FORMAT`, which an older oyclass refuses.

Tables and columns are not promised, since they follow the manifest's `migrations`. Nor is it
promised that a game in progress resumes after its rules have changed.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from hashlib import file_digest, sha256
from importlib.metadata import version
from io import TextIOWrapper
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipExtFile, ZipFile

import msgspec
from django.core.management import CommandError
from django.db.models import Model
from django.utils import timezone

from competitions.backups.versions import TooNew, applied, models_at, refuse_if_newer
from competitions.jobs.consistent_read import one_instant
from competitions.jobs.files import whole_file
from competitions.jobs.running import Progress
from competitions.privacy.ledger import erased_ids

FORMAT = 1
MANIFEST, LEDGER = "manifest.json", "erased-pupils.txt"
LONGEST_LINE = 64 * 1024 * 1024
_AT_ONCE = 1000


class TableSummary(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    program: str
    made_at: datetime
    migrations: list[str]
    tables: dict[str, TableSummary]
    sha256: dict[str, str]


class _Versioned(msgspec.Struct):
    format: int


class Damaged(CommandError):
    pass


def write_backup(path: Path, progress: Progress = lambda share: None) -> Manifest:
    """Writes a backup from one consistent snapshot, without blocking games."""
    with whole_file(path) as out, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=3) as package:
        # Take the time before the snapshot, so a concurrent change of access counts as later.
        made_at = timezone.now()
        with one_instant():
            names = applied()
            refuse_if_newer(names, "the database")
            manifest = Manifest(FORMAT, version("oyclass"), made_at, names, {}, {})
            models = models_at(names)
            for place, (name, model) in enumerate(models.items()):
                progress(place / len(models))
                with package.open(f"{name}.jsonl", "w", force_zip64=True) as file:
                    manifest.tables[name], manifest.sha256[f"{name}.jsonl"] = _dump(model, file)
        ledger = "".join(f"{each}\n" for each in sorted(erased_ids())).encode()
        manifest.sha256[LEDGER] = sha256(ledger).hexdigest()
        package.writestr(LEDGER, ledger)
        package.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _dump(model: type[Model], file: IO[bytes]) -> tuple[TableSummary, str]:
    table = TableSummary([each.attname for each in model._meta.concrete_fields], 0)
    rows = model._base_manager.order_by("pk").values_list(*table.columns).iterator(_AT_ONCE)
    digest, encoder = sha256(), msgspec.json.Encoder()
    while some := list(islice(rows, _AT_ONCE)):
        lines = encoder.encode_lines(some)
        digest.update(lines)
        file.write(lines)
        table.rows += len(some)
    return table, digest.hexdigest()


@contextmanager
def checked(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Opens a backup, after checking its format and every file's checksum."""
    with path.open("rb") as file:
        try:
            package = ZipFile(file)
            with package.open(MANIFEST) as member:
                text = member.read(LONGEST_LINE)
            if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
                raise TooNew("the backup was written by a newer oyclass; upgrade first")
            manifest = msgspec.json.decode(text, type=Manifest)
            for name in (LEDGER, *(f"{each}.jsonl" for each in manifest.tables)):
                if _digest(package, name) != manifest.sha256[name]:
                    raise BadZipFile
        # A corrupt zip index can look like encryption, an unknown compression method or a bad
        # offset.
        except (
            BadZipFile,
            LookupError,
            ValueError,
            msgspec.DecodeError,
            EOFError,
            OSError,
            RuntimeError,
            zlib.error,
        ):
            raise damaged(path) from None
        refuse_if_newer(manifest.migrations, "the backup")
        yield package, manifest


def _digest(package: ZipFile, name: str) -> str:
    with package.open(name) as member:
        assert isinstance(member, ZipExtFile)
        return file_digest(member, "sha256").hexdigest()


def damaged(path: Path) -> Damaged:
    return Damaged(f"{path} is damaged, or is not an oyclass backup; nothing has been changed")


def rows_of(package: ZipFile, name: str) -> Iterator[list[Any]]:
    with package.open(f"{name}.jsonl") as member, TextIOWrapper(member, "utf-8") as lines:
        decode = msgspec.json.Decoder(list[Any]).decode
        while line := lines.readline(LONGEST_LINE):
            yield decode(line)
