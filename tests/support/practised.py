"""Stores practice sessions with known answers, through the same log as live play."""

from datetime import datetime, time

import msgspec

from competitions.matches.log import LogContext, Logged, append
from competitions.matches.practice import save_solo
from competitions.practice.activities import Activity, draft_activity
from competitions.practice.learner import Learner
from games.game import Outcome
from games.inputs import Tick
from games.numbers.facts import Fact
from tests.support.record import attempt

CHECK = Activity("fact-check", ("3 + 4",))


def answers(fact, right=0, wrong=0, **details):
    """Right and wrong attempts at a fact such as "7 * 8", as a check records them."""
    value, sign = Fact.read(fact).value, fact.split()[1]
    same = {"answer": fact, "value": str(value), "cards": 0, "operations": sign, **details}
    marks = [True] * right + [False] * wrong
    return [attempt(0, ok, target=str(value + (0 if ok else 3)), **same) for ok in marks]


def practised(ours, pupil, day, given=(), seconds=300, ended_by="questions", **details):
    """Stores a practice session of one fact check, at noon. `details` are the session's fields."""
    at = datetime.combine(day, time(12), ours.school.zone)
    details = {"finished_at": at if ended_by == "questions" else None, **details}
    session = pupil.practice_sessions.create(
        school_class=ours, day=day, activities=msgspec.to_builtins([CHECK]), **details
    )
    match = save_solo(draft_activity(Learner(pupil, ours, session.at_home), CHECK))
    session.steps.create(index=0, match=match, seconds=seconds)
    logged = [
        Logged(seq, Tick(0), (event,), pupils=(pupil.pk,)) for seq, event in enumerate(given, 1)
    ]
    append(
        LogContext.of(match),
        logged or [Logged(1, Tick(0), ())],
        Outcome((None,), (0,), ended_by),
        at,
    )
    return session
