"""Stores finished matches with known answers and places, through the same log as live play."""

from competitions.lessons.joining import open_lesson
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Match
from competitions.matches.starting import end_lesson
from games.events import Attempt
from games.game import Outcome
from games.inputs import Tick
from tests.support.school import put_on_tablets, start


def attempt(seat, correct=True, ms=5000, operations="+", **details):
    """An `Attempt` event for this seat: 3 + 4 in five seconds, unless told otherwise."""
    usual = {"cue": 2, "round": 1, "answer": "3 + 4", "target": "7", "value": "7", "cards": 2}
    reason = "right" if correct else "wrong-total"
    return Attempt(
        seat=seat,
        correct=correct,
        ms=ms,
        operations=operations,
        **{"reason": reason} | usual | details,
    )


def spelled(seat, word, correct=True):
    reason = "word" if correct else "unknown-word"
    details = {"answer": word, "target": "", "value": "", "subject": "spelling"}
    return attempt(seat, correct, operations="", reason=reason, **details)


def record(school_class, groups, places, attempts=(), at=None, rehearsal=False, stars=0):
    """Stores a finished lesson of one match, and returns the match.

    `groups` has the pupil ids for each seat, in the class's order, and `places` has each seat's
    place. Each of the `attempts` is worth `stars`.
    """
    lesson = open_lesson(school_class, school_class.teachings.get().staff, rehearsal)
    put_on_tablets(lesson, groups)
    (match,) = start(lesson, "educator-bonus")
    logged = [
        Logged(seq, Tick(0), (event,), pupils=tuple(groups[event.seat]), stars=stars)
        for seq, event in enumerate(attempts, 1)
    ]
    append(LogContext.of(match), logged, Outcome(places, (3,) * len(places), "rounds"), at)
    if at:
        Match.objects.filter(pk=match.pk).update(started_at=at)
    end_lesson(lesson)
    return match
