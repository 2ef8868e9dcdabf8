"""From rows of cells to pupils. Only names, classes and ids are kept."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from competitions.roster.importing.headers import columns, fold
from competitions.roster.importing.text import Rows, Unreadable, split
from competitions.roster.models.classes import LONGEST_NAME

_HEADER_WITHIN = 20
_PUPIL_ROLES = {"", "student", "pupil", "learner", "child", "schuler", "eleve", "alumno"}
_NOT_NAMES = {"pointspossible", "studenttest", "teststudent", "total", "totals"}
_LIST_MARK = re.compile(r"^(\(?\d{1,3}[.):]\s*|\d{1,3}\s+(-\s+)?|[-•·–]\s*|\*\s+)")
# A teacher's note after a name, such as "(EAL)", must never reach the children's screens.
_REMARK = re.compile(r"(?<=\S) ?(\([^()]*\)|\[[^\[\]]*\])")
_TOTAL = re.compile(r"(totals?|count)\W*\d+\b", re.IGNORECASE)
_PARTICLES = {"al", "bin", "da", "de", "del", "della", "der", "di", "dos", "du", "el", "la"}
_PARTICLES |= {"le", "ten", "ter", "van", "von"}


@dataclass(frozen=True)
class Listed:
    row: int
    given: str
    family: str = ""
    classes: tuple[str, ...] = ()
    source_id: str = ""


@dataclass(frozen=True)
class Skipped:
    row: int
    reason: str


@dataclass
class Roster:
    pupils: list[Listed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read(text: str) -> Roster:
    rows = split(text)
    roster = Roster()
    header = _find_header(rows)
    if header is None:
        rows, fields = _without_header(rows, text)
        titles = None
    else:
        titles = rows[header][1]
        fields = columns(titles)
        roster.skipped += [Skipped(line, _("above the header")) for line, _row in rows[:header]]
        rows = rows[header + 1 :]
    for line, cells in rows:
        values = {name: cells[at] if at < len(cells) else "" for name, at in fields.items()}
        pupil = _pupil(line, values)
        if reason := _("the header again") if cells == titles else _objection(pupil, values):
            roster.skipped.append(Skipped(line, reason))
        else:
            roster.pupils.append(pupil)
    if not roster.pupils:
        raise Unreadable(_("No names were found. Put one pupil on each line."))
    return roster


def _find_header(rows: Rows) -> int | None:
    """The row that names the most fields. A title such as "Pupils" may stand above it."""
    scores = {}
    for place, (_line, cells) in enumerate(rows[:_HEADER_WITHIN]):
        fields = columns(cells)
        named = "given" in fields or "whole" in fields
        # One such word lower down, among other cells, is somebody's data: a role of "student".
        if named and (len(fields) > 1 or place == 0 or not _same_shape(rows[place - 1][1], cells)):
            scores[place] = len(fields)
    return max(scores, key=scores.__getitem__, default=None)


def _same_shape(above: list[str], cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and sum(map(bool, above)) > 1


def _without_header(rows: Rows, text: str) -> tuple[Rows, dict[str, int]]:
    # Typed by a person, "Smith, Jo" has a space. Saved by a spreadsheet, "Jo,Smith" has none.
    typed = re.search(r"\w, +\w", text) and not re.search("[\t;|]", text)
    every = [(line, [cell]) for line, cells in rows for cell in cells if cell]
    all_whole = all(" " in cell for _line, (cell,) in every)
    runs_on = any(len(cells) > 2 and not cells[-1] for _line, cells in rows)
    if (len(rows) == 1 and len(every) > 2) or (typed and (all_whole or runs_on)):
        return every, {"whole": 0}
    # Numbering and empty columns are no part of a name.
    rows = [
        (line, [cell for cell in cells if _has_letters(cell)] or cells[:1]) for line, cells in rows
    ]
    widest = max((len(cells) for _line, cells in rows), default=1)
    if widest > 2 or (rows and "family" in columns(rows[0][1])):
        raise Unreadable(
            _(
                "It is not clear which columns hold the names. Add a first line with headers "
                "such as First name, Last name and Class."
            )
        )
    if widest == 2 and typed:
        return [(line, [", ".join(cells)]) for line, cells in rows], {"whole": 0}
    halves = [(line, cells if len(cells) == 2 else ["", "", *cells]) for line, cells in rows]
    return halves, {"given": 0, "family": 1, "whole": 2}


def _pupil(line: int, values: dict[str, str]) -> Listed:
    given, family = values.get("given", ""), values.get("family", "")
    if values.get("whole") and not (given and family):
        first, last = _halves(values["whole"])
        given, family = given or first, family or last
    classes = dict.fromkeys(name.strip() for name in re.split("[,|]", values.get("class", "")))
    given, family = _REMARK.sub("", _LIST_MARK.sub("", given)), _REMARK.sub("", family)
    return Listed(line, given, family, tuple(filter(None, classes)), values.get("id", ""))


def _halves(name: str) -> tuple[str, str]:
    name = _REMARK.sub("", _LIST_MARK.sub("", name)).strip(" ,")
    if "," in name:
        family, given = name.split(",", 1)
        return given.strip(), family.strip()
    words = name.split()
    starts = (at for at in range(1, len(words)) if words[at].casefold() in _PARTICLES)
    cut = next(starts, max(1, len(words) - 1))
    return " ".join(words[:cut]), " ".join(words[cut:])


def _objection(pupil: Listed, values: dict[str, str]) -> str | None:
    role = fold(values.get("role", ""))
    if role not in _PUPIL_ROLES:
        return _("a teacher") if "teacher" in role else _("not a pupil")
    if fold(values.get("status", "")) == "tobedeleted":
        return _("marked as deleted")
    if not _has_letters(pupil.given):
        return _("no given name")
    if fold(pupil.given + pupil.family) in _NOT_NAMES or pupil.given.startswith("#"):
        return _("not a pupil")
    if _TOTAL.match(f"{pupil.given} {pupil.family}"):
        return _("a total")
    if max(map(len, (pupil.given, pupil.family, *pupil.classes))) > LONGEST_NAME:
        return _("a name of more than 80 letters")
    if len(pupil.source_id) > 255:
        return _("an id of more than 255 characters")
    if len(pupil.classes) > 30:
        return _("more than 30 classes")
    return None


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)
