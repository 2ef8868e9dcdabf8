"""The demo's groups and set work, and its last weeks of practice, played through the real rules."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from competitions.demo.lessons import play_match
from competitions.demo.pupils import MadeUp
from competitions.matches.practice import save_solo
from competitions.matches.results import monday_of, week_of
from competitions.practice.activities import Activity, draft_activity
from competitions.practice.learner import Learner
from competitions.practice.models import Assignment, PracticeStep
from competitions.practice.setting_work import set_work
from competitions.practice.work import set_check
from competitions.roster.groups import fill
from competitions.roster.models import Absence, Pupil, SchoolClass
from competitions.words.lists import list_for
from games.dice import Dice
from games.levels.pools import pool

WEEKS = 3
"""Only the last few weeks have practice, which keeps the demo quick to build."""
KEEN = (0.5, 0.12, 0.08)
"""By how many weeks ago it was, the chance that a child practises on a school day."""
AT_HOME = 0.25
QUESTIONS, WORDS = 16, 5
GAME_SECONDS = 180
SKILLS = {"2": ("crossing-ten", "doubles"), "4": ("times-7", "times-6")}
"""By grade, what the first child is stuck on, and what the class has been set."""


def add_practice(ours: SchoolClass, cast: Mapping[int, MadeUp], weeks_ago: int) -> None:
    """Plays seven days of practice. After a crash, it carries on where it stopped."""
    if weeks_ago >= WEEKS or ours.grade not in SKILLS or not cast:
        return
    pupils = list(ours.school.pupils.filter(pk__in=cast).order_by("pk"))
    last = ours.school.today() - timedelta(weeks=weeks_ago)
    hard, usual = SKILLS[ours.grade]
    for ago in reversed(range(7)):
        day = last - timedelta(days=ago)
        done = set(ours.practice_sessions.filter(day=day).values_list("pupil", flat=True))
        for place, pupil in enumerate(pupils):
            dice, weekend = Dice("demo practice", place, weeks_ago, ago), day.weekday() > 4
            is_stuck = place == 0 and weeks_ago == 0 and ago < 4
            if place == 4 and ago in (1, 2) and not weekend:
                Absence.objects.get_or_create(pupil=pupil, day=day)
            elif pupil.pk not in done and (
                is_stuck or dice.chance(KEEN[weeks_ago] / (4 if weekend else 1))
            ):
                child = replace(cast[pupil.pk], weak_errors=0.85 if is_stuck else 0.1, level=7)
                learner = Learner(pupil, ours, weekend or dice.chance(AT_HOME))
                _practise(learner, child, hard if is_stuck else usual, day, dice)
    if weeks_ago == 0 and not ours.assignments.exclude(skills="").exists():
        _set_work(ours, pupils, usual)


@transaction.atomic
def _practise(learner: Learner, child: MadeUp, skill: str, day: date, dice: Dice) -> None:
    ours, pupil = learner.school_class, learner.pupil
    at = datetime.combine(day, time(17 if learner.at_home else 9), ours.school.zone)
    at = min(at, timezone.now() - timedelta(minutes=10))
    if ours.school.day_of(at) != day:
        return  # Today has only just begun.
    facts = tuple(each.name for each in dice.shuffled(pool("arithmetic", skill))[:QUESTIONS])
    # Slips in a game are not tied to a fact, so deal the class's skill and not the weak one.
    _hard, usual = SKILLS[ours.grade]
    dealt = tuple(each.name for each in pool("arithmetic", usual)[:QUESTIONS])
    activities = [Activity("fact-check", facts), Activity("slap-match", dealt, GAME_SECONDS)]
    if listed := list_for(ours, pupil.pk, day):
        activities.append(Activity("word-check", tuple(dice.shuffled(listed.words)[:WORDS])))
    session = pupil.practice_sessions.create(
        school_class=ours,
        day=day,
        at_home=learner.at_home,
        activities=msgspec.to_builtins(activities),
        started_at=at,
    )
    for index, activity in enumerate(activities):
        draft = draft_activity(learner, activity)
        draft.match.started_at, draft.match.seed = at, str(dice.fraction())
        match = save_solo(draft)
        play_match(match, {pupil.pk: child}, at, dice)
        match.refresh_from_db(fields=["ended_at"])
        assert match.ended_at is not None
        seconds, at = int((match.ended_at - at).total_seconds()), match.ended_at
        PracticeStep.objects.create(session=session, index=index, match=match, seconds=seconds)
    session.finished_at = at
    session.save(update_fields=["finished_at"])


@transaction.atomic
def _set_work(ours: SchoolClass, pupils: list[Pupil], skill: str) -> None:
    today = ours.school.today()
    monday = monday_of(week_of(today))
    groups = []
    for name, members in (("Blue table", pupils[1:7]), ("Green table", pupils[7:13])):
        groups.append(ours.pupil_groups.get_or_create(name=name, closed_on=None)[0])
        fill(groups[-1], [each.pk for each in members])
    days = {"first_day": monday - timedelta(weeks=2), "last_day": monday + timedelta(days=13)}
    set_work(Assignment(school_class=ours, skills=skill, **days))
    days = {"first_day": monday + timedelta(weeks=1), "last_day": monday + timedelta(days=13)}
    set_work(Assignment(school_class=ours, group=groups[0], skills="bonds-20", **days))
    set_check(ours, "fact-check", today, today + timedelta(weeks=1), groups[1])
