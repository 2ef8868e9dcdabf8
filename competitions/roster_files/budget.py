"""The bytes, files and cells that one upload may still use."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from competitions.roster_files.limits import LARGEST_UNPACKED_BYTES, MOST_CELLS, MOST_TABLES
from competitions.roster_files.text import Unreadable


@dataclass
class Budget:
    size: int = LARGEST_UNPACKED_BYTES
    files: int = MOST_TABLES
    cells: int = MOST_CELLS

    def spend(self, *, size: int = 0, files: int = 0, cells: int = 0) -> None:
        self.size -= size
        self.files -= files
        self.cells -= cells
        if self.size < 0:
            raise too_large_unpacked()
        if self.files < 0:
            raise too_many_tables()
        if self.cells < 0:
            raise too_many_cells()


def too_large_unpacked() -> Unreadable:
    return Unreadable(_("Unpacked, this is larger than 40 MB. Import one school at a time."))


def too_many_tables() -> Unreadable:
    return Unreadable(_("This holds more than 100 files or sheets. Import it in parts."))


def too_many_cells() -> Unreadable:
    return Unreadable(
        _("This has more than 5 million cells. Remove the rows and columns that are not needed.")
    )
