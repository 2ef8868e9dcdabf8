"""Telling the files about pupils from those about staff, which can have the same headers."""

import re
from collections.abc import Container

from competitions.roster_files.headers import fold, words
from competitions.roster_files.layout import Layout
from competitions.roster_files.pupils import plain_id

_PUPIL_HEADER = re.compile(r"student|pupil|child|learner|grade|passwordpolicy|graduationyear")
_STAFF_HEADERS = {"teacherid", "teachernumber", "teacheremail", "staffid", "staffcode", "adminid"}
_STAFF_HEADERS |= {"staffemail", "qualification", "employeeid", "jobtitle"}
_SET_HEADERS = {"sisid", "personid"}
_STAFF_NAME = re.compile(
    r"(teachers?|staff|admins?|instructors|parents|guardians|contacts|lehrer|lehrkrafte|"
    r"enseignants|profesores|profesorado)(roster|list)?\d*"
)


def of_pupils(people: list[Layout], in_set: bool) -> list[Layout]:
    """The tables that list pupils, judged by their headers and then by their file names."""
    people = [each for each in people if not _has_staff_header(each)]
    sure = [each for each in people if _has_pupil_header(each)]
    kept = []
    for each in people:
        exported = in_set or bool(words(each.titles) & _SET_HEADERS)
        named_staff = _has_staff_name(each) and (exported or len(people) > 1)
        if _has_pupil_header(each) or not (named_staff or (exported and sure)):
            kept.append(each)
    if in_set and not sure and len(kept) > 1:
        named = [each for each in kept if re.search("student|pupil", fold(each.table.name))]
        return named or [max(kept, key=lambda each: len(each.rows))]
    return kept


def pupils_enrolments(
    enrolments: list[Layout], pupils: Container[str], staff: Container[str]
) -> list[Layout]:
    """SDS's StudentEnrollment and TeacherRoster differ only in whose ids they hold."""
    if len(enrolments) < 2:
        return enrolments
    leads = []
    for each in enrolments:
        ids = [plain_id(cell) for cell in each.sample(each.fields["person"])]
        ours, theirs = (sum(one in group for one in ids) for group in (pupils, staff))
        if "role" in each.fields or ours >= max(theirs, 1):
            leads.append((each, "role" in each.fields or ours > theirs))
    left = [each for each, ahead in leads if ahead] or [each for each, _ahead in leads]
    return [each for each in left if not _has_staff_name(each)] or left


def _has_pupil_header(layout: Layout) -> bool:
    return "role" in layout.fields or any(map(_PUPIL_HEADER.match, words(layout.titles)))


def _has_staff_header(layout: Layout) -> bool:
    # A class list may give each pupil's teacher.
    of_pupils = _has_pupil_header(layout) or "class" in layout.fields
    return bool(words(layout.titles) & _STAFF_HEADERS) and not of_pupils


def _has_staff_name(layout: Layout) -> bool:
    return bool(_STAFF_NAME.fullmatch(fold(layout.table.label)))
