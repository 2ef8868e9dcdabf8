"""Starts and resumes a child's practice sessions, within the class's daily time limit.

The `do` parameter says what to play: `daily`, a game's slug, `learn-words`, `work-<id>` for a check
that was set, or `session-<id>` for a session that has begun. The screen switches its address to the
last form, so a reload never starts a second session.

Each match is drafted outside any transaction, and saved under the pupil's row lock. So two tabs,
devices or servers make one session and one step.
"""

import logging
import re
from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from competitions.matches.drafts import Draft
from competitions.matches.models import Match
from competitions.matches.practice import save_solo
from competitions.practice import choosing
from competitions.practice.activities import Activity, draft_activity
from competitions.practice.learner import Learner
from competitions.practice.models import PracticeSession, PracticeStep
from competitions.practice.work import checks_set_for, work_for
from competitions.roster.models import Pupil
from games.game import Refused
from games.registry import CHECKS

logger = logging.getLogger(__name__)

DAILY = "daily"
LEARN_WORDS = "learn-words"
PAST_MIDNIGHT = timedelta(hours=1)
"""Yesterday's session can still be finished if it began this recently."""


class CannotPractise(Exception):
    """Its argument is the reason code that is sent to the child's screen."""


def seconds_left(learner: Learner) -> int:
    """What is left of today's limit, at school and home together. A set check uses none of it."""
    today = Q(session__pupil=learner.pupil, session__day=learner.today(), session__assignment=None)
    used = PracticeStep.objects.filter(today).aggregate(all=Sum("seconds", default=0))["all"]
    return max(0, learner.school_class.daily_minutes * 60 - int(used))


def unfinished(learner: Learner) -> PracticeSession | None:
    """The latest of today's sessions that the child can resume from where they are now."""
    for session in _under_way(learner).order_by("-pk"):
        if session.assignment_id:
            if any(each.pk == session.assignment_id for each in checks_set_for(learner)):
                return session
        elif _needs_no_assignment(session) and seconds_left(learner):
            return session
    return None


def _needs_no_assignment(session: PracticeSession) -> bool:
    """Whether a child may play this without its being set. False for any check but Learn."""
    return session.choice not in CHECKS or session.choice == LEARN_WORDS


def _sessions_here(learner: Learner) -> QuerySet[PracticeSession]:
    """The child's sessions in this place. Each answer records home or school, so they never mix."""
    return PracticeSession.objects.filter(
        pupil=learner.pupil, school_class=learner.school_class, at_home=learner.at_home
    )


def _under_way(learner: Learner) -> QuerySet[PracticeSession]:
    return _sessions_here(learner).filter(day=learner.today(), finished_at=None)


def open_session(learner: Learner, do: str) -> PracticeSession:
    """The unfinished session for `do`, or else a new one. It opens its own transaction."""
    numbered = re.fullmatch("(session|work)-([0-9]{1,15})", do)
    if numbered and numbered[1] == "session":
        recent = Q(day=learner.today()) | Q(started_at__gt=timezone.now() - PAST_MIDNIGHT)
        if session := _sessions_here(learner).filter(recent, pk=numbered[2]).first():
            return session
        raise CannotPractise("not-offered")
    work = work_for(learner, int(numbered[2])) if numbered else None
    choice = work.check_slug if work else "" if do == DAILY else do
    same = _under_way(learner).filter(choice=choice, assignment=work)
    if (session := same.first()) and (work or _needs_no_assignment(session)):
        return session
    if work:
        activities = [Activity(work.check_slug, spelling_list=work.spelling_list_id)]
    elif seconds_left(learner):
        activities = _activities_for(learner, do)
    else:
        raise CannotPractise("enough")
    if (first := _next_draft(learner, activities, 0)) is None:
        raise CannotPractise("not-offered")
    with transaction.atomic():
        _lock_pupil(learner.pupil.pk)
        if session := same.first():
            return session
        session = same.create(
            pupil=learner.pupil,
            school_class=learner.school_class,
            day=learner.today(),
            at_home=learner.at_home,
            choice=choice,
            assignment=work,
            activities=msgspec.to_builtins(activities),
            started_at=timezone.now(),
        )
        index, draft = first
        session.steps.create(index=index, match=save_solo(draft))
    return session


def _activities_for(learner: Learner, do: str) -> list[Activity]:
    if do == DAILY:
        return choosing.daily(learner)
    if do == LEARN_WORDS and do in CHECKS:
        return [Activity(do)]
    activity = choosing.free_activity(learner, do)
    return [activity] if activity else []


def present_step(learner: Learner, session: PracticeSession) -> PracticeStep:
    """The step being played, which is created here if the one before has ended.

    When no step is left, it sets the session's `finished_at` and returns the last step.
    """
    steps = session.steps.select_related("match__school").order_by("index")
    if (last := steps.last()) is None:
        raise CannotPractise("not-offered")
    if session.finished_at or last.match.status == Match.Status.PLAYING:
        return last
    activities = msgspec.convert(session.activities, list[Activity])
    more = last.index + 1 < len(activities) and (session.assignment_id or seconds_left(learner))
    following = _next_draft(learner, activities, last.index + 1) if more else None
    with transaction.atomic():
        _lock_pupil(learner.pupil.pk)
        still_theirs = _sessions_here(learner).filter(pk=session.pk)
        if not still_theirs.exists():
            raise CannotPractise("not-offered")
        if following is None:
            session.finished_at = last.match.ended_at
            still_theirs.update(finished_at=session.finished_at)
        elif not steps.filter(index__gt=last.index).exists():
            index, draft = following
            session.steps.create(index=index, match=save_solo(draft))
    return steps.last() or last


def _next_draft(
    learner: Learner, activities: list[Activity], start: int
) -> tuple[int, Draft] | None:
    """The next playable activity's index and draft. It skips any such as a list with no words."""
    for index, activity in enumerate(activities[start:], start):
        try:
            return index, draft_activity(learner, activity)
        except Refused as refusal:
            logger.info("A practice passed over %s: %s", activity.game, refusal.message.key)
    return None


def _lock_pupil(pupil_id: int) -> None:
    """Locks the pupil's row against another start, an erasure or a merge."""
    present = Pupil.objects.filter(pk=pupil_id, erased=False).select_for_update(no_key=True)
    if not list(present.values("pk")):
        raise CannotPractise("signed-out")
