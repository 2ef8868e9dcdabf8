"""Joining the files of a set: OneRoster, Microsoft SDS, Clever or Apple School Manager.

These files hold the pupils, the classes, and who is in which:

- OneRoster 1.1: users; classes; enrollments.
- OneRoster 1.2 and SDS 2.1: users and roles; classes; enrollments.
- SDS 1: Student; Section; StudentEnrollment.
- Clever: students; sections; enrollments.
- Apple School Manager: students; classes and courses; rosters.

They may be the sheets of one workbook, and the file of pupils also works alone. In a set that gives
roles, a user with none is skipped. Usernames are not read from a set.
"""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from competitions.roster_files import classes, staff
from competitions.roster_files.enrolments import Enrolments, Ids, read_enrolments
from competitions.roster_files.gathering import Gathering
from competitions.roster_files.grades import grade
from competitions.roster_files.headers import fold
from competitions.roster_files.layout import Layout
from competitions.roster_files.listed import Roster
from competitions.roster_files.parts import Parts, as_kind
from competitions.roster_files.placing import places
from competitions.roster_files.pupils import PupilRow, ids_in, rows_of
from competitions.roster_files.row_status import not_a_pupil, not_in_force
from competitions.roster_files.text import Unreadable
from competitions.roster_files.wrong_files import names_people

Roles = dict[str, list[dict[str, str]]]


def is_set(parts: Parts) -> bool:
    linked = parts.files["enrolments"] or parts.files["roles"]
    return bool(linked) and any("id" in each.fields for each in parts.people)


def read_set(parts: Parts, school: str) -> Roster:
    if len({each.table.folder for each in parts.files["enrolments"]}) > 1:
        raise Unreadable(_("This holds several sets, in different folders. Import one at a time."))
    people = [each for each in parts.people if "id" in each.fields]
    # SDS's School.csv can be as bare as "SIS ID, Name".
    named = [each for each in people if names_people(each)] or people
    bare = [as_kind(each, "schools") for each in people if not any(each is n for n in named)]
    schools = classes.titles(parts.files["schools"] + bare)
    orgs = classes.by_id(parts.files["schools"]).items()
    districts = {key for key, row in orgs if row.get("type", "school").casefold() != "school"}
    tables = staff.of_pupils(named, in_set=True)
    if not tables:
        raise no_pupils_file()
    ids = Ids(classes.by_id(tables))
    adults = classes.by_id([each for each in named if not any(each is t for t in tables)])
    links = staff.pupils_enrolments(parts.files["enrolments"], ids, adults)
    enrolments = read_enrolments(links, ids)
    roles = _roles(parts.files["roles"], ids)

    gathering = Gathering(school)
    placed = places(parts, enrolments, schools, gathering)
    for layout in tables:
        where = layout.table.name if len(tables) > 1 else ""
        for row in rows_of(layout):
            key = row.pupil.source_id
            own = [each for each in roles.get(key, ()) if not not_a_pupil(each.get("role", ""))]
            theirs = placed.get(key, ()) if links else row.pupil.classes
            year = row.pupil.grade or (grade(own[0].get("grade", "")[:40]) if own else "")
            pupil = replace(row.pupil, classes=theirs, grade=year, login="")
            reason = row.objection
            if not reason and not row.values.get("role"):
                reason = _by_role(key, roles, enrolments, holds_everybody(layout))
            belongs = [one for each in own for one in ids_in(each.get("school", ""))]
            belongs = belongs or ids_in(row.values.get("school", ""))
            # Some systems list the district beside a pupil's school.
            belongs = [each for each in belongs if each not in districts] or belongs
            gathering.add(PupilRow(pupil, reason, row.values), belongs, where)
    return gathering.finish(schools)


def holds_everybody(layout: Layout) -> bool:
    """Whether this is a OneRoster 1.2 or SDS 2.1 users file, which mixes in staff and parents."""
    return fold(layout.title("id")) == "sourcedid" and "role" not in layout.fields


def no_pupils_file() -> Unreadable:
    return Unreadable(
        _(
            "This is part of a set of files, without the one that names the pupils. Choose all "
            "the files together, or their zip, including users.csv or students.csv."
        )
    )


def _roles(layouts: list[Layout], people: Ids) -> Roles:
    found: Roles = defaultdict(list)
    for layout in layouts:
        for _line, values in layout.records():
            held = found[people.find(values.get("person", ""))]
            held.append({"role": "none"} if not_in_force(values) else values)
    found.pop("", None)
    return found


def _by_role(key: str, roles: Roles, enrolments: Enrolments, everybody: bool) -> str:
    """Why somebody whose own row gives no role is not a pupil, if they are not."""
    held = [each.get("role", "") for each in roles.get(key, ())] or enrolments.roles.get(key)
    if held:
        reasons = [not_a_pupil(role) for role in held]
        return reasons[0] if all(reasons) else ""
    return _("no role, so not a pupil") if roles or (everybody and enrolments.roles) else ""
