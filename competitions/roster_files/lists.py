"""Reading one list of pupils, or several that each stand by themselves.

Among several lists, one with no class column takes the name of its sheet or file as its class,
unless that is a default name such as "Sheet1", "students.csv" or "All pupils".
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from competitions.roster.models.classes import LONGEST_NAME
from competitions.roster_files import classes, staff
from competitions.roster_files.choice import chosen
from competitions.roster_files.gathering import Gathering, no_names
from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import fold
from competitions.roster_files.headless import without_header
from competitions.roster_files.layout import Layout, spread_merged, under_header
from competitions.roster_files.listed import Column, Roster, Unclear
from competitions.roster_files.numbering import numbers_its_rows, without_ids
from competitions.roster_files.parts import Parts
from competitions.roster_files.placing import no_enrolments_note
from competitions.roster_files.pupils import PupilRow, ids_in, rows_of
from competitions.roster_files.repeats import without_repeats
from competitions.roster_files.sets import holds_everybody, no_pupils_file
from competitions.roster_files.text import Unreadable
from competitions.roster_files.wrong_files import refuse_wrong_file

_ABOUT_THE_FILES = re.compile(
    r"readme.*|licen[cs]e|notes?|instructions?|info|help|about|liesmich|lisezmoi|leeme|"
    r"teachers|staff|lookups?|settings|summary"
)


def read_lists(
    tables: Sequence[Grid], parts: Parts, choice: Sequence[str] | None, school: str
) -> Roster:
    layouts = _lists(tables, parts)
    alike = len({_shape(each) for each in layouts}) == 1
    gathering = Gathering(school)
    if choice is not None and alike:
        layouts = [chosen(each, choice) for each in layouts]
    else:
        layouts = _without_numbering(layouts, gathering)
    columns = layouts[0].columns() if alike else []
    several = len(layouts) > 1
    if unsure := next((each for each in layouts if each.doubt), None):
        raise _question(
            f"{unsure.table.name}: {unsure.doubt}" if several else unsure.doubt, columns
        )

    gathering.roster.columns = columns
    listed = [
        _rows(spread_merged(each), _class_name(each.table, layouts) if several else "")
        for each in layouts
    ]
    once = without_repeats(listed) if several else listed
    if sum(map(len, once)) < sum(map(len, listed)):
        gathering.note(_("Some lists repeat another. Their pupils are counted once."))
    for layout, rows in zip(layouts, once, strict=True):
        _gather(layout, rows, gathering, several)
    if gathering.clash:
        message = _(
            "Rows %(one)s and %(other)s have the same id but different names. Correct the id, "
            "or leave that column out."
        )
        raise _question(
            message % dict(zip(("one", "other"), gathering.clash, strict=True)), columns
        )
    used = [each.table for each in layouts] + [f.table for fs in parts.files.values() for f in fs]
    if unused := [each.name for each in tables if not any(each is table for table in used)]:
        gathering.note(_("No pupils were taken from: %(names)s.") % {"names": ", ".join(unused)})
    if parts.files["classes"] and not any(pupil.classes for pupil in gathering.roster.pupils):
        gathering.note(no_enrolments_note())
    return gathering.finish(classes.titles(parts.files["schools"]))


def _question(message: str, columns: list[Column]) -> Unreadable:
    if columns:
        return Unclear(message, columns)
    return Unreadable(message + " " + _("To choose its columns, import that list by itself."))


def _lists(tables: Sequence[Grid], parts: Parts) -> list[Layout]:
    """The tables that list pupils, in their order. With none, the first refusal is raised."""
    layouts = staff.of_pupils(parts.people, in_set=False)
    if not layouts and any(parts.files.values()):
        raise no_pupils_file()
    others = [each for each in parts.others if each.rows]
    if not layouts and not others and parts.people:
        raise Unreadable(_("This lists staff, not pupils. Choose the file of pupils instead."))
    if len(layouts) + len(others) > 1:
        others = [each for each in others if not _ABOUT_THE_FILES.fullmatch(fold(each.label))]
    guessed = [under_header(each) or without_header(each) for each in others]
    # If there are real lists, drop any table whose headers show no names.
    sure = layouts or any(not each.doubt for each in guessed)
    layouts += [each for each in guessed if not (sure and each.doubt and each.titles)]

    kept, refusals = [], []
    for layout in layouts:
        try:
            refuse_wrong_file(layout)
        except Unreadable as refusal:
            refusals.append(f"{layout.table.name}: {refusal}" if len(tables) > 1 else str(refusal))
        else:
            kept.append(layout)
    if not kept:
        nothing = _("None of these files is a table or a list of names. Save the list as CSV.")
        raise Unreadable(refusals[0] if refusals else nothing if len(tables) > 1 else no_names())
    kept.sort(key=lambda each: [id(table) for table in tables].index(id(each.table)))
    return [each for each in kept if each.rows] or kept[:1]


def _shape(layout: Layout) -> tuple[object, ...]:
    return layout.width, *map(fold, layout.titles)


def _without_numbering(layouts: list[Layout], gathering: Gathering) -> list[Layout]:
    """Drops id columns that only number the rows, as when several lists each start from 1."""
    firsts = [each.sample(each.fields["id"])[:1] for each in layouts if "id" in each.fields]
    restarting, kept = firsts.count(["1"]) > 1, []
    for layout in layouts:
        if "id" in layout.fields and (restarting or numbers_its_rows(layout)):
            text = _("The column “%(title)s” only numbers the rows, so pupils are known by name.")
            gathering.note(text % {"title": layout.title("id")})
            layout = without_ids(layout)
        kept.append(layout)
    return kept


def _class_name(table: Grid, layouts: list[Layout]) -> str:
    """The class that a list's name implies. Not its workbook's, if other sheets name classes."""
    if table.workbook and table.label != table.name:
        sheets = (each.table for each in layouts if each.table.workbook == table.workbook)
        if any(each.folder == table.folder and each.label == each.name for each in sheets):
            return ""
    return table.label[:LONGEST_NAME].strip()


def _rows(layout: Layout, class_name: str) -> list[PupilRow]:
    """`class_name` serves a list that has no column of classes."""
    rows = list(rows_of(layout))
    has_classes = "class" in layout.fields and layout.sample(layout.fields["class"])
    if has_classes or not class_name:
        return rows
    return [replace(row, pupil=replace(row.pupil, classes=(class_name,))) for row in rows]


def _gather(layout: Layout, rows: list[PupilRow], gathering: Gathering, several: bool) -> None:
    where = (layout.table.label or layout.table.name) if several else ""
    for line in layout.above:
        gathering.skip(line, _("above the header") if layout.titles else _("a heading"), where)
    for row in rows:
        gathering.add(row, ids_in(row.values.get("school", "")), where)
    if holds_everybody(layout):
        gathering.note(
            _("This does not say who is a pupil. Add roles.csv to leave out staff and parents.")
        )
