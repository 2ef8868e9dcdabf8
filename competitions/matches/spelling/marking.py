"""A teacher's part in a test's marks: typing them in, overruling one, and allowing a retake."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import structs

from competitions.matches.models import Attempt, Match, Seat
from competitions.matches.results import week_of
from competitions.matches.sides import Side
from competitions.matches.signals import correct_attempts
from competitions.matches.spelling.marks import (
    OVERRULED,
    TEST,
    SpellingMark,
    answers_in_tests,
    tries_at,
)
from competitions.matches.typed_results import seat_typed, typed_match
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.signals import class_changed
from competitions.skills.items import diagnose
from competitions.web.errors import Cannot
from competitions.words.models import SpellingList
from games.dictation.marking import CAPITAL, NO_CAPITAL, SOUNDS_ALIKE, mark
from games.dictation.script import SpokenWord
from games.registry import CHECKS
from games.words.dictionary import plain


class Marking(NamedTuple):
    right: bool
    wrote: str = ""
    """What the child wrote. For a test on paper, the teacher may leave it empty."""


def _judged(listed: SpellingList, word: str, given: Marking, on_paper: bool) -> dict[str, object]:
    """The columns of an attempt that follow from what was written and the teacher's mark."""
    line = SpokenWord(*listed.entry(word))
    wrote = given.wrote or (line.written if given.right and on_paper else "")
    # On paper the teacher read the word out, and said which was meant.
    verdict = mark(line, wrote, listed.in_english and not on_paper)
    reason = "misspelled" if on_paper and not wrote else verdict.reason
    event = verdict.attempt(cue=0, round_number=1, seat=0, ms=0, hinted=False)
    as_meant = structs.replace(
        event, correct=given.right, answer=word if given.right else event.answer
    )
    item, slip = diagnose(as_meant)
    return {
        "correct": given.right,
        "reason": reason if verdict.correct == given.right else OVERRULED,
        "answer": event.answer,
        "value": CAPITAL if event.answer and wrote[:1].isupper() else "",
        "hinted": reason == SOUNDS_ALIKE,
        "item": item,
        "slip": slip,
    }


@transaction.atomic
def save_marks(
    listed: SpellingList, pupil: Pupil, markings: Mapping[str, Marking], day: date
) -> None:
    """Saves a teacher's marks, by word. A word with no mark yet is stored as done on paper.

    What a child typed on a tablet is never changed.
    """
    marks, new = tries_at([listed], [pupil.pk])[listed.pk, pupil.pk].current.marks, {}
    for word, given in markings.items():
        if (was := marks.get(word)) is None:
            new[word] = given
        else:
            _change(listed, was, given if was.on_paper else Marking(given.right, was.wrote))
    if new:
        whole = marks.keys() | new.keys() >= set(listed.unblocked_words)
        seat = _paper(listed, pupil, day, "questions" if whole else "typed")
        Attempt.objects.bulk_create(
            Attempt(
                seat=seat,
                seq=number,
                cue=number,
                round=1,
                pupil=pupil,
                at=seat.match.started_at,
                day=day,
                week=week_of(day),
                game=TEST,
                school_class=listed.school_class,
                subject="spelling",
                target=word,
                shared=False,
                ms=0,
                cards=0,
                **_judged(listed, word, given, on_paper=True),
            )
            for number, (word, given) in enumerate(new.items(), 1)
        )
    _tell_lessons(listed)


def _change(listed: SpellingList, was: SpellingMark, given: Marking) -> None:
    unsaid = was.on_paper and not given.wrote and was.right and plain(was.wrote) == was.word
    if given.right != was.right or not (unsaid or given.wrote == was.wrote):
        judged = _judged(listed, was.word, given, was.on_paper)
        marked = Attempt.objects.filter(pk=was.attempt)
        correct_attempts(marked, **judged)


def _paper(listed: SpellingList, pupil: Pupil, day: date, ended_by: str) -> Seat:
    ours = listed.school_class
    noon = datetime.combine(day, time(12), ours.school.zone)
    at = timezone.now() if day == ours.school.today() else noon
    match = typed_match(CHECKS[TEST], {}, at=at, school_class=ours)
    Match.objects.filter(pk=match.pk).update(spelling_list=listed, ended_by=ended_by)
    return seat_typed(match, 0, Side(), [pupil.enrolments.filter(school_class=ours).latest("pk")])


@transaction.atomic
def accept_missing_capitals(listed: SpellingList) -> int:
    """Marks right every word whose only fault was a missing capital.

    Returns how many there were.
    """
    ours = answers_in_tests().filter(seat__match__spelling_list=listed, reason=NO_CAPITAL)
    return correct_attempts(ours, correct=True, reason=OVERRULED, slip="")


@transaction.atomic
def allow_retake(listed: SpellingList, pupil: Pupil) -> None:
    """The first try stays in the reports, and on the sheet beside the next."""
    _set_aside(_current(listed, pupil))
    _tell_lessons(listed)


@transaction.atomic
def remove_marks(listed: SpellingList, pupil: Pupil) -> None:
    """For marks that were never the child's own. They count nowhere."""
    theirs = _current(listed, pupil)
    marks = Attempt.objects.filter(seat__match__in=theirs)
    correct_attempts(marks, voided=True)
    _set_aside(theirs)
    _tell_lessons(listed)


def _current(listed: SpellingList, pupil: Pupil) -> QuerySet[Match]:
    theirs = listed.matches.filter(game=TEST, pk__in=pupil.sittings.values("seat__match"))
    if theirs.filter(status=Match.Status.PLAYING).exists():
        raise Cannot(_("%(name)s is still taking this test.") % {"name": pupil.name})
    return theirs.exclude(status=Match.Status.SET_ASIDE)


def _set_aside(matches: QuerySet[Match]) -> None:
    matches.update(status=Match.Status.SET_ASIDE, device=None)


def _tell_lessons(listed: SpellingList) -> None:
    """A lesson that has the test open offers it to whoever now has no marks."""
    class_changed.send(SchoolClass, school_class=listed.school_class)
