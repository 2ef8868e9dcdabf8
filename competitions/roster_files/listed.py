"""The result of reading a roster, before any of it is stored."""

from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.roster.source_terms import SourceTerm
from competitions.roster_files.text import Unreadable

FIELDS: dict[str, StrOrPromise] = {
    "given": _("Given name"),
    "family": _("Family name"),
    "whole": _("Whole name"),
    "class": _("Class"),
    "grade": _("Grade or year"),
    "id": _("Pupil's id"),
    "login": _("Username"),
}
"""The kinds of column that a person may choose."""


@dataclass(frozen=True)
class Listed:
    row: int
    given: str
    family: str = ""
    classes: tuple[str, ...] = ()
    source_id: str = ""
    grade: str = ""
    """As in the US: "K", "1" to "6", or nothing."""
    login: str = ""
    canvas_id: str = ""
    national_id: str = ""
    """The UK's UPN."""
    year: str = field(default="", compare=False)
    """The grade as the file spells it."""


@dataclass(frozen=True)
class Skipped:
    row: int
    reason: str


@dataclass(frozen=True)
class ListedClass:
    source_id: str = ""
    school_id: str = ""
    term_id: str = ""
    grade: str = ""
    terms: tuple[SourceTerm, ...] = field(default=(), compare=False)
    """All of the class's terms. `term_id` is the first one's id."""


@dataclass(frozen=True)
class MixedClass:
    """A class name used in several years. It may be one mixed-age class, or one in each year."""

    name: str
    years: tuple[str, ...]
    split: bool


@dataclass(frozen=True)
class Column:
    title: str
    field: str
    """A key of FIELDS, or nothing for a column that is dropped."""
    examples: tuple[str, ...]


@dataclass
class Roster:
    pupils: list[Listed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    classes: dict[str, ListedClass] = field(default_factory=dict)
    """Details by class name, for the classes that have any."""
    notes: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    """Empty unless one choice of columns would serve every table."""
    schools: dict[str, str] = field(default_factory=dict)
    """School names by id, if the pupils belong to several schools."""
    mixed: list[MixedClass] = field(default_factory=list)
    """The class names used in several years that a person should check."""
    split_from: dict[str, str] = field(default_factory=dict)
    """Maps each class made by splitting ("2A") to its name in the file ("A")."""


class Unclear(Unreadable):
    """An error that a person can fix by choosing the columns."""

    def __init__(self, message: str, columns: list[Column]) -> None:
        super().__init__(message)
        self.columns = columns
