"""What Canvas, Moodle and a OneRoster receiver do with a file. None of it uses oyclass's code.

Canvas's rules are from `lib/gradebook_importer.rb`, and Moodle's from
`grade/import/csv/classes/load_data.php`.
"""

from typing import NamedTuple

from tests.support.office import rows, unzipped


class User(NamedTuple):
    name: str
    sis: str = ""
    login: str = ""


class Refused(Exception):
    pass


def _marks(row):
    return [cell for title, cell in row.items() if title.startswith("oyclass")]


def into_canvas(data, course):
    """Canvas matches by each id, then by the first user with the name. A user's last row wins."""
    book = {}
    for row in rows(data)[1:]:
        tries = (("sis", "SIS User ID"), ("login", "SIS Login ID"), ("name", "Student"))
        found = (u for field, c in tries for u in course if row[c] and getattr(u, field) == row[c])
        book[next(found, None)] = _marks(row)
    return book


def into_moodle(data, course, column="ID number"):
    """Imports as Moodle does: an unknown id stops it. In some versions a row with no id goes to the
    user above.
    """
    known = {each.sis if column == "ID number" else each.login: each for each in course}
    book, user = {}, None
    for row in rows(data):
        user = known.get(row[column]) if row[column] else user
        if user is None:
            raise Refused(row[column])
        book[user] = _marks(row)
    return book


_EVERY = "sourcedId status dateLastModified"
_ITEM = f"{_EVERY} title assignDate dueDate classSourcedId categorySourcedId"
_RESULT = f"{_EVERY} lineItemSourcedId studentSourcedId scoreStatus scoreDate"
REQUIRED = {
    "1.1": {
        "categories": f"{_EVERY} title",
        "lineItems": f"{_ITEM} gradingPeriodSourcedId resultValueMin resultValueMax",
        "results": f"{_RESULT} score",
    },
    "1.2": {
        "categories": f"{_EVERY} title",
        "lineItems": f"{_ITEM} academicSessionSourcedId schoolSourcedId",
        "results": _RESULT,
    },
}


def into_oneroster(data):
    """Returns each file's rows. Fails if a required cell is empty or a mark is given twice."""
    files = {name[:-4]: rows(content) for name, content in unzipped(data).items()}
    manifest = {row["propertyName"]: row["value"] for row in files.pop("manifest")}
    for name, lines in files.items():
        for column in REQUIRED[manifest["oneroster.version"]][name].split():
            if not all(line[column] for line in lines):
                raise Refused(f"{name}.{column}")
    marked = [(each["lineItemSourcedId"], each["studentSourcedId"]) for each in files["results"]]
    if len(set(marked)) < len(marked):
        raise Refused("two results")
    return files
