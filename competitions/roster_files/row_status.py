"""Whether a row is a pupil's, and still in force."""

from collections.abc import Mapping
from functools import lru_cache

from django.utils.translation import gettext as _

from competitions.roster_files.headers import fold

_PUPIL_ROLES = {"", "student", "students", "pupil", "pupils", "learner", "child", "schuler"}
_PUPIL_ROLES |= {"schulerin", "schueler", "teilnehmerin", "eleve", "etudiant", "alumno", "alumna"}
_PUPIL_ROLES |= {"alumnoa", "estudiante", "studentenrollment", "5"}  # Moodle's number for it
_TEACHERS = ("teacher", "coach", "lehr", "enseignant", "profes", "docente", "instructor")
_PARENTS = ("parent", "guardian", "relative", "eltern")
_LEFT = {"inactive", "withdrawn", "left", "leaver", "offroll", "transferred", "transferredout"}
_LEFT |= {"graduated", "dropped", "inaktiv", "baja", "anulada", "trasladada"}

_folded = lru_cache(maxsize=256)(fold)


def not_a_pupil(role: str) -> str:
    """The reason, if there is one."""
    role = _folded(role)
    if role in _PUPIL_ROLES:
        return ""
    if any(word in role for word in _TEACHERS):
        return _("a teacher")
    return _("a parent") if any(word in role for word in _PARENTS) else _("not a pupil")


def not_in_force(values: Mapping[str, str]) -> str:
    """The reason, if there is one."""
    status = _folded(values.get("status", ""))
    if status in ("tobedeleted", "deleted"):
        return _("marked as deleted")
    # Moodle's "deleted" and PowerSchool's "Enroll_Status" are 0 for those who are here.
    gone = values.get("gone", "")
    if status in _LEFT or (gone.lstrip("-").isdecimal() and gone.strip("0")):
        return _("not at the school now")
    return _("not at the school now") if gone and _folded(gone) in _LEFT | {"true", "yes"} else ""
