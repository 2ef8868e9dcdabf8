"""From a table's rows to the people on them, as written."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from django.utils.translation import gettext as _

from competitions.roster.models import Staff
from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import HEADER_WITHIN, fold, match, vocabulary
from competitions.roster_files.text import Unreadable
from competitions.staff.links import MOST_INVITATIONS

_HEADERS = vocabulary(
    {
        "email": "email emailaddress workemail schoolemail staffemail teacheremail primaryemail "
        "mail correo correoelectrónico direccióndecorreo userprincipalname address dirección",
        "given": "firstname givenname forename preferredforename first",
        "family": "lastname familyname surname last apellidos apellido",
        "name": "name fullname displayname staffname teachername staffmember staff teacher "
        "nombre nombrecompleto nombreyapellidos docente",
        "role": "role roles access rol función position jobtitle cargo puesto",
        "classes": "classes class classname homeroom form reggroup group groups clases clase "
        "grupos grupo",
    }
)
_ROLES = vocabulary(
    {
        Staff.Role.TEACHER: "teacher classteacher coteacher teachingassistant ta docente "
        "profesor profesora profesorado maestro maestra tutor tutora",
        Staff.Role.COORDINATOR: "coordinator coordinador coordinadora coordinación",
        Staff.Role.ADMINISTRATOR: "administrator admin administrador administradora administración",
    }
)
_NAMED_ADDRESS = re.compile(r"[\s,;]*([^<>]*)<([^<>]*@[^<>]*)>")
_LONGEST_CELL = 1000


class StaffRow(msgspec.Struct, array_like=True):
    where: str
    name: str
    email: str
    role: str = ""
    classes: str = ""


def role_called(text: str) -> str | None:
    if not fold(text):
        return Staff.Role.TEACHER
    return next((role for role, words in _ROLES.items() if fold(text) in words), None)


def lines_of(tables: Sequence[Grid]) -> list[StaffRow]:
    """The people in these tables. A sheet with no email address, such as notes, is skipped."""
    useful = [t for t in tables if any("@" in cell for _n, cells in t.rows for cell in cells)]
    if not useful:
        raise Unreadable(_("There is no email address in this. Each person needs one."))
    lines = []
    for table in useful:
        for line in _people(table, f"{table.name} " if len(useful) > 1 else ""):
            lines.append(line)
            if len(lines) > MOST_INVITATIONS:
                raise Unreadable(_("This has more than 500 lines. Invite them in parts."))
    return lines


def _people(table: Grid, sheet: str) -> Iterator[StaffRow]:
    rows = [(number, [cell[:_LONGEST_CELL] for cell in cells]) for number, cells in table.rows]
    for place, (_number, titles) in enumerate(rows[:HEADER_WITHIN]):
        if "email" in (columns := match(titles, _HEADERS)) and "@" not in "".join(titles):
            for number, cells in rows[place + 1 :]:
                # A printed report repeats its header on each page.
                if cells != titles:
                    yield _under_header(f"{sheet}{number}", cells, columns, len(titles))
            return
    for number, cells in table.rows:
        yield from _without_header(f"{sheet}{number}", cells)


def _under_header(where: str, cells: list[str], columns: dict[str, int], width: int) -> StaffRow:
    found = {field: cells[at] for field, at in columns.items() if at < len(cells)}
    if columns.get("classes") == width - 1:
        # Classes typed with unquoted commas spill into further cells.
        found["classes"] = ", ".join(cells[width - 1 :])
    name, given, family = (found.get(field, "") for field in ("name", "given", "family"))
    if given or (family and family not in name):
        name = name if name and given and not family else f"{given or name} {family}".strip()
    named, email = _address(found.get("email", ""))
    return StaffRow(where, name or named, email, found.get("role", ""), found.get("classes", ""))


def _without_header(where: str, cells: list[str]) -> Iterator[StaffRow]:
    """A name, an address, a role and classes, of which only the address must be there."""
    whole = ", ".join(cells)
    places = [at for at, cell in enumerate(cells) if "@" in cell]
    if len(places) > 1 or whole.count("@") > 1:
        # Several addresses on a line, as when copied from a mail's To field.
        named = list(_NAMED_ADDRESS.finditer(whole[:100_000])) if "<" in whole else []
        if len(named) == whole.count("@"):
            yield from (StaffRow(where, each[1].strip("\"' "), each[2]) for each in named)
            return
        if all("@" in word for word in re.findall(r"[^\s,;]+", whole)):
            yield from (StaffRow(where, "", word) for word in re.findall(r"[^\s,;]+", whole))
            return
    cells = [cell[:_LONGEST_CELL] for cell in cells]
    if not places:
        yield StaffRow(where, " ".join(cells)[:_LONGEST_CELL], "")
        return
    named_here, email = _address(cells[places[0]])
    before, after = cells[: places[0]], list(filter(None, cells[places[0] + 1 :]))
    name = " ".join(filter(None, [*before, named_here]))
    if not name and after and role_called(after[0]) is None:
        name = after.pop(0)
    role = after.pop(0) if after and role_called(after[0]) else ""
    yield StaffRow(where, name, email, role, ", ".join(after))


def _address(cell: str) -> tuple[str, str]:
    """The name and the address in `Jo Ash <jo@school.example>`, with or without its brackets."""
    name, _space, email = cell.replace("<", " <").strip().rpartition(" ")
    if "@" in name or "@" not in email or (name and "<" not in email and " " not in name.strip()):
        # Leave the cell whole. A single word before an address may be a mistyped part of it.
        return "", cell
    return name.strip("\"' "), email.strip("<>,;").removeprefix("mailto:")
