"""The files of a set, told apart by their headers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import (
    BARE_NAMES,
    HEADER_WITHIN,
    columns,
    fold,
    match,
    vocabulary,
    words,
)
from competitions.roster_files.layout import Layout, under_header

_SCHOOL = "schoolsourcedid schoolsisid schoolid orgsourcedid locationid school org"
_VOCABULARIES = {
    "enrolments": vocabulary(
        {
            "class": "classsourcedid sectionsisid sectionid classid class section",
            "person": "usersourcedid studentid studentsisid pupilid sisid userid personid user",
            "role": "role",
            "status": "status",
            "end": "enddate",
        }
    ),
    "roles": vocabulary(
        {
            "person": "usersourcedid user",
            "role": "role",
            "status": "status",
            "school": _SCHOOL,
            "grade": "grade",
        }
    ),
    "classes": vocabulary(
        {
            "id": "sectionid classid sourcedid sisid",
            "title": "title sectionname classname name classnumber",
            "code": "classcode code sectionnumber classnumber",
            "period": "periods period",
            "course name": "coursename",
            "course": "coursesourcedid courseid course",
            "school": _SCHOOL,
            "term": "termsourcedids termsourcedid sessionsourcedids termsisid termid terms",
            "grade": "grades grade",
            "status": "status",
        }
    ),
    "sessions": vocabulary({"id": "sourcedid", "first": "startdate", "last": "enddate"}),
    "courses": vocabulary({"id": "courseid sourcedid", "title": "coursename title longname"}),
    "schools": vocabulary(
        {
            "id": "schoolid locationid sourcedid sisid",
            "title": "schoolname locationname name",
            "type": "type",
        }
    ),
}
_OF_CLASSES = {"classtype", "classcode", "coursesourcedid", "termsourcedids", "sessionsourcedids"}
_OF_COURSES = {"coursecode", "schoolyearsourcedid"}
_OF_SCHOOLS = {"schoolnumber", "schoolncesid", "principalname", "gradelow", "parentsourcedid"}
_OF_OTHERS = {"startdate", "assigndate", "weight", "vendorresourceid"}
_OF_SETS = {"sourcedid", "usersourcedid", "propertyname"}


@dataclass
class Parts:
    people: list[Layout] = field(default_factory=list)
    """Tables with a header and a column of names."""
    others: list[Grid] = field(default_factory=list)
    """Tables with no such header, and any other files."""
    files: dict[str, list[Layout]] = field(default_factory=lambda: defaultdict(list))
    """A set's other files, by kind: enrolments, roles, classes and so on."""


def sort_out(tables: Sequence[Grid]) -> Parts:
    parts = Parts()
    for table in tables:
        layout = under_header(table)
        named = layout and layout.fields.keys() & {"given", "family", "whole"}
        # Look no lower than the header that was found: "student" further down is a role.
        depth = len(layout.above) + 1 if layout and named else HEADER_WITHIN
        if part := _part(table, depth):
            kind, file = part
            parts.files[kind].append(file)
        elif layout and named:
            parts.people.append(layout)
        else:
            parts.others.append(table)
    return parts


def as_kind(layout: Layout, kind: str) -> Layout:
    def filled(at: int) -> bool:
        return bool(layout.sample(at))

    fields = match(layout.titles, _VOCABULARIES.get(kind, {}), filled)
    return Layout(layout.table, layout.rows, fields, layout.titles)


def _part(table: Grid, depth: int) -> tuple[str, Layout] | None:
    for place, (_line, cells) in enumerate(table.rows[:depth]):
        layout = Layout(table, table.rows[place + 1 :], {}, cells)
        if sum(map(bool, cells)) > 1 and (kind := _kind(layout)):
            return kind, as_kind(layout, kind)
    return None


def _kind(layout: Layout) -> str:
    titles, exact = words(layout.titles), {fold(title[:100]) for title in layout.titles}
    pupil = columns(layout.titles)
    bare = "whole" in pupil and fold(layout.titles[pupil["whole"]]) in BARE_NAMES
    if pupil.keys() & {"given", "family"} or ("whole" in pupil and not bare):
        return ""
    link = match(layout.titles, _VOCABULARIES["enrolments"])
    if not bare and {"class", "person"} <= link.keys():
        return "enrolments"
    if not bare and "role" in link and exact & {"usersourcedid", "user"}:
        return "roles"
    if exact & {"studentid", "studentnumber", "pupilid"} or (bare and "role" in link):
        return ""
    if "sectionname" in exact and exact & {"sisid", "sectionid"}:
        return "classes"
    if exact & {"sectionid", "classid"} and (not bare or _has_a_row_each(layout)):
        return "classes"
    if {"sourcedid", "title"} <= exact and (titles & _OF_CLASSES or not titles & _OF_OTHERS):
        return "courses" if titles & _OF_COURSES and not titles & _OF_CLASSES else "classes"
    if {"sourcedid", "startdate", "enddate"} <= exact and exact & {"title", "schoolyear"}:
        return "sessions"
    if not bare and "courseid" in exact and exact & {"coursename", "longname"}:
        return "courses"
    if bare:
        return "schools" if titles & _OF_SCHOOLS or {"sourcedid", "type"} <= exact else ""
    if {"schoolid", "schoolname"} <= exact or {"locationid", "locationname"} <= exact:
        return "schools"
    return "rest" if exact & _OF_SETS and "username" not in exact else ""


def _has_a_row_each(layout: Layout) -> bool:
    """Whether each row is a class. In a pupil list, class ids repeat or follow the name."""
    fields = match(layout.titles, _VOCABULARIES["classes"])
    ids = layout.sample(fields["id"])
    return len(ids) == len(set(ids)) and fields["id"] <= fields.get("title", fields["id"])
