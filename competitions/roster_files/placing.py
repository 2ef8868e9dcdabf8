"""The classes of each pupil in a set, by name.

An enrolment that has ended is left out if its class still has other pupils. If all of a class's
enrolments have ended, they are imported.
"""

from django.utils.translation import gettext as _

from competitions.roster_files import classes
from competitions.roster_files.enrolments import Enrolments, Ids
from competitions.roster_files.gathering import Gathering
from competitions.roster_files.parts import Parts
from competitions.roster_files.row_status import not_in_force


def no_enrolments_note() -> str:
    return _("No file of enrolments was found, so the pupils are in none of the set's classes.")


def places(
    parts: Parts, enrolments: Enrolments, schools: dict[str, str], gathering: Gathering
) -> dict[str, tuple[str, ...]]:
    """Class names by pupil id. Adds the classes' details and any notes to `gathering`."""
    wanted = {key for theirs in enrolments.classes.values() for key in theirs}
    files = classes.likeliest_first(parts.files["classes"], wanted)
    rows = classes.by_id(files[:1])
    rows = {key: row for key, row in classes.by_id(files[1:]).items() if key in wanted} | rows
    ids = Ids(rows)
    if wanted and not any(key in ids for key in wanted):
        gathering.note(_("No file names these classes, so each is called by its id."))
        rows = {key: {} for key in wanted}
        ids = Ids(rows)
    live = {key: row for key, row in rows.items() if not not_in_force(row)}
    names = classes.names(live, classes.titles(parts.files["courses"]), schools)
    sessions = classes.by_id(parts.files["sessions"])
    gathering.roster.classes = {
        names[key]: classes.details(key, row, sessions) for key, row in live.items()
    }

    running = {key for theirs in enrolments.classes.values() for key, on in theirs.items() if on}
    placed, left, lost = {}, 0, enrolments.strangers
    for person, theirs in enrolments.classes.items():
        # Whoever left a class that goes on is out of it. A class that has ended keeps its pupils.
        kept = [ids.find(key) for key, on in theirs.items() if on or key not in running]
        left += len(theirs) - len(kept)
        lost += kept.count("")
        placed[person] = tuple(dict.fromkeys(names[key] for key in kept if key in names))

    if not parts.files["enrolments"]:
        gathering.note(no_enrolments_note())
    elif wanted and not running:
        gathering.note(_("All the enrolments have ended. They are imported all the same."))
    elif not wanted:
        gathering.note(_("None of the enrolments is for one of these pupils."))
    if left:
        gathering.note(
            _("Enrolments left out as the pupil has left the class: %(n)s.") % {"n": left}
        )
    if lost:
        gathering.note(
            _("Enrolments left out as their pupil or class is in no file: %(n)s.") % {"n": lost}
        )
    return placed
