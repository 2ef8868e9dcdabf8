"""From the rows of one table to pupils. Only names, classes, grades and ids are kept.

The ids are the roster's own, Canvas's, the UK's UPN and a username. A username that is an email
address is dropped, unless it is Canvas's "SIS Login ID". A cell may list classes, as in "3A, 3B" or
"Oak|Ash".

Each row that is skipped gets a reason for the preview: staff, parents, pupils who have left,
headings, totals, and the extra rows of gradebooks, such as Canvas's "Points Possible".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from competitions.roster.models.classes import LONGEST_ID, LONGEST_NAME
from competitions.roster_files.grades import grade
from competitions.roster_files.headers import fold, spellings, words
from competitions.roster_files.layout import Layout, is_canvas
from competitions.roster_files.listed import Listed
from competitions.roster_files.names import (
    clean,
    could_be_name,
    halves,
    has_letters,
    is_adults,
    is_heading,
)
from competitions.roster_files.row_status import not_a_pupil, not_in_force
from competitions.roster_files.wrong_files import names_people

_NOT_NAMES = re.compile(
    r"points ?possible|manual posting|student,? test|test student|estudiante de prueba|"
    r"(class )?average|(grand |sub)?totals?|date|points|fecha|puntos|datum|punkte|summe|gesamt|"
    r"end of (report|list|file)|page \d+.*|#.*|\d+ (pupils|students|rows|records).*",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(totals?|count|gesamt|anzahl|number of)( (of )?(pupils|students|rows|records))?\W*\d+\b",
    re.IGNORECASE,
)
_FAMILY_FIRST = re.compile(r"last|surname|sortable|nomp|nometp|apellidos|nachname|namevor|фио")
_LIST_OF_CLASSES = {"classes", "klassen", "enrolledin", "sections", "groups", "clases"}
_CONTROL = re.compile(r"[\x00-\x1f]")
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+")
"""A long id that a spreadsheet has rounded, such as 1.2E+11. Many pupils may share it."""


@dataclass(frozen=True)
class PupilRow:
    pupil: Listed
    objection: str
    """Why it is skipped, if it is."""
    values: dict[str, str]


def rows_of(layout: Layout) -> Iterator[PupilRow]:
    reader = _Reader(layout)
    for line, values in layout.records():
        pupil = reader.pupil(line, values)
        yield PupilRow(pupil, reader.objection(pupil, values), values)


def plain_id(text: str) -> str:
    text = text.translate(_FULL_WIDTH_DIGITS)
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def ids_in(cell: str) -> list[str]:
    return [plain_id(each.strip()) for each in cell.split(",") if each.strip()]


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.titles = {name: layout.title(name) for name in layout.fields}
        self.headless = not layout.titles
        self.any_text = not names_people(layout)
        self.canvas = is_canvas(layout)
        self.kolibri = {"usertype", "enrolledin"} <= words(layout.titles)
        self.family_first = any(map(_FAMILY_FIRST.match, spellings(layout.title("whole"))))
        self.listed_classes = bool(_LIST_OF_CLASSES & set(spellings(layout.title("class"))))
        self.email_logins = fold(layout.title("login")) == "sisloginid"
        self.sections = set(layout.sample(layout.fields["class"])) if self.canvas_classes else set()

    @property
    def canvas_classes(self) -> bool:
        return self.canvas and "class" in self.titles

    def pupil(self, line: int, values: dict[str, str]) -> Listed:
        source_id, login = plain_id(values.get("id", "")), values.get("login", "")
        year, national = values.get("grade", "")[:40], values.get("national", "")
        return Listed(
            line,
            *self._name(values),
            classes=self._classes(values.get("class", "")),
            source_id="" if ROUNDED_ID.fullmatch(source_id) else source_id,
            grade=grade(year, self.titles["grade"]) if year else "",
            login=login if self.email_logins or "@" not in login else "",
            canvas_id=plain_id(values.get("canvas", "")),
            # To Microsoft, a UPN is an email address.
            national_id="" if "@" in national else national,
            year=_CONTROL.sub("", plain_id(year)),
        )

    def _name(self, values: dict[str, str]) -> tuple[str, str]:
        # Truncate for speed. 300 characters is still too long for a name, so the row is refused.
        given, family, second, whole = (
            values.get(name, "")[:300] for name in ("given", "family", "second family", "whole")
        )
        given, family = clean(given), clean(f"{family} {second}".strip())
        if self.headless and not whole and not (given and family):
            return halves(given or family)
        if whole and not (given and family):
            first, last = halves(whole, self.family_first)
            return given or first, family or last
        return given, family

    def _classes(self, cell: str) -> tuple[str, ...]:
        if not cell:
            return ()
        parts = re.split(r",? and |, " if self.canvas else "[,;]", cell)
        # "Smith, J" is one homeroom, and "Art and Design" is one section.
        several = self.listed_classes or (" " not in cell and "," in cell)
        # "3A, 3B" and "Set 1, Set 2" are lists, but "Room 4, Block 2" is not.
        kinds = {part.strip().rpartition(" ")[0] for part in parts}
        numbered = all(re.search(r"\d", part) for part in parts) and (
            self.canvas or len(kinds) == 1
        )
        if not (several or numbered or self.sections.issuperset(parts)):
            parts = [cell]
        names = (plain_id(name.strip()) for part in parts for name in part.split("|"))
        return tuple(dict.fromkeys(filter(None, names)))

    def objection(self, pupil: Listed, values: dict[str, str]) -> str:
        cell = values.get("given") or values.get("whole", "")
        if cell and all(values.get(n) == self.titles.get(n) for n in ("given", "family", "whole")):
            return _("the header again")
        if reason := not_a_pupil(values.get("role", "")) or not_in_force(values):
            return reason
        if self.kolibri and fold(values.get("role", "")) not in ("learner", ""):
            return _("a user type that Kolibri does not have")
        name = f"{pupil.given} {pupil.family}".strip()
        if _TOTAL.match(name):
            return _("a total")
        if _NOT_NAMES.fullmatch(name) or _NOT_NAMES.fullmatch(cell):
            return _("not a pupil")
        if not has_letters(pupil.given):
            return _("no given name")
        if max(map(len, (pupil.given, pupil.family, *pupil.classes))) > LONGEST_NAME:
            return _("a name of more than 80 letters")
        ids = (pupil.source_id, pupil.login, pupil.canvas_id, pupil.national_id)
        if max(map(len, ids)) > LONGEST_ID:
            return _("an id of more than 255 characters")
        # A title or a footer has a row to itself.
        alone = len(values) == 1 and (self.any_text or len(self.titles) > 1)
        if alone and is_heading(cell):
            return _("a heading")
        if alone and is_adults(name):
            return _("a teacher")
        if (alone or self.headless) and not could_be_name(cell or name):
            return _("not a name")
        if "@" in name or _CONTROL.search("".join((name, *pupil.classes, *ids))):
            return _("not a name")
        return ""
