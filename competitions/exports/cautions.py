"""What to warn of before a gradebook is loaded into another system."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from django.utils.translation import gettext, ngettext

from competitions.exports.learners import Learner, learners_in
from competitions.exports.marks import not_known_in
from competitions.exports.platforms import CANVAS_IDS, MOODLE_IDS, canvas_name, moodle_id
from competitions.exports.scope import ExportScope
from competitions.reports.wording import with_not_known
from competitions.roster.models import SchoolClass
from competitions.roster.source_terms import terms_of
from competitions.sheets.formulas import id_would_run

MOST_NAMED = 20


def for_oneroster(scope: ExportScope) -> Iterator[str]:
    learners = learners_in(scope.classes)
    if count := sum("source_id" not in each.ids for each in learners):
        yield ngettext(
            "%(count)s pupil has no roster id, so the other system will not know them.",
            "%(count)s pupils have no roster id, so the other system will not know them.",
            count,
        ) % {"count": count}
    yield from _for_ids(learners, ["source_id"], scope.classes)
    if not all(each.source_id and each.term_source_id for each in scope.classes):
        yield gettext(
            "Some classes lack the other system’s class or term id. Import its OneRoster files "
            "here first, or it will refuse their marks."
        )
    terms = {each: terms_of(each) for each in scope.classes}
    several = {ours: theirs for ours, theirs in terms.items() if len(theirs) > 1}
    if undated := [c.name for c, theirs in several.items() if not all(t.days for t in theirs)]:
        yield gettext(
            "Marks may go to the wrong term, as some terms of these classes have no dates: "
            "%(names)s. Import the OneRoster files again, with academicSessions.csv."
        ) % {"names": _listed(undated)}


def for_oneroster_1_2(scope: ExportScope) -> Iterator[str]:
    yield from for_oneroster(scope)
    if lacking := [c.name for c in scope.classes if c.source_id and not c.school_source_id]:
        yield gettext(
            "OneRoster 1.2 needs the school’s id, which the roster did not give for these "
            "classes: %(names)s."
        ) % {"names": _listed(lacking)}


def for_canvas(scope: ExportScope) -> Iterator[str]:
    yield from _for_bare_marks(scope)
    learners = learners_in(scope.classes)
    if count := sum(not any(map(each.known_by, CANVAS_IDS)) for each in learners):
        yield ngettext(
            "%(count)s pupil has no id, so Canvas will go by their name, or ask you who they are.",
            "%(count)s pupils have no id, so Canvas will go by their names, or ask you who they "
            "are.",
            count,
        ) % {"count": count}
    yield from _for_ids(learners, CANVAS_IDS)
    uses = Counter(canvas_name(each).casefold() for each in learners)
    if names := [each.pupil.name for each in learners if uses[canvas_name(each).casefold()] > 1]:
        yield gettext(
            "Some pupils share a name: %(names)s. When a row’s id is not in the course, Canvas "
            "gives its marks to the first pupil with that name, without asking. Check their "
            "marks before you save them there."
        ) % {"names": _listed(dict.fromkeys(names))}


def for_moodle(scope: ExportScope) -> Iterator[str]:
    yield from _for_bare_marks(scope)
    learners = learners_in(scope.classes)
    best = moodle_id(learners)
    if count := sum(not each.known_by(best) for each in learners):
        yield ngettext(
            "Moodle will refuse the whole file: it never matches by name, and %(count)s pupil has "
            "no ID number or username. Add it on their page, or delete their row.",
            "Moodle will refuse the whole file: it never matches by name, and %(count)s pupils "
            "have no ID number or username. Import Moodle’s list here first, or delete their rows.",
            count,
        ) % {"count": count}
    if count < len(learners):
        yield gettext(
            "In Moodle, identify users by “%(column)s”. One pupil whom it does not know stops its "
            "whole import."
        ) % {"column": MOODLE_IDS[best]}
    yield from _for_ids(learners, MOODLE_IDS)


def _for_bare_marks(scope: ExportScope) -> Iterator[str]:
    """Canvas and Moodle take a number alone, so the export's page says what lowered it."""
    if note := with_not_known("", not_known_in(scope)):
        yield note


def _for_ids(
    learners: list[Learner], kinds: Collection[str], classes: Iterable[SchoolClass] = ()
) -> Iterator[str]:
    """Warnings about ids that the file leaves out or changes."""
    if sharing := [each.pupil.name for each in learners if each.shared.intersection(kinds)]:
        yield gettext(
            "These pupils share an id, so it is left out: %(names)s. Correct it on their pages, "
            "or merge them if they are one child."
        ) % {"names": _listed(sharing)}
    running = [e.pupil.name for e in learners if any(id_would_run(e.cell(k)) for k in kinds)]
    for ours in classes:
        ids = (ours.source_id, ours.school_source_id, *(each.id for each in terms_of(ours)))
        running += [ours.name] if any(map(id_would_run, ids)) else []
    if running:
        yield gettext(
            "An id that a spreadsheet would run as a formula has an apostrophe in front, so the "
            "other system will not match it. Check these ids: %(names)s."
        ) % {"names": _listed(running)}


def _listed(names: Collection[str]) -> str:
    return ", ".join(list(names)[:MOST_NAMED]) + (", …" if len(names) > MOST_NAMED else "")
