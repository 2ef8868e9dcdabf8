"""Chooses a child's daily practice, and the games that they may pick for themselves."""

import msgspec

from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.models import SUBJECTS, StoredLevel
from competitions.matches.levels.reading import LevelSoFar, levels_of, pins_of
from competitions.practice.activities import Activity
from competitions.practice.children import Children, answers_of
from competitions.practice.learner import Learner
from competitions.practice.work import skills_set_for
from competitions.skills.daily import plan_day
from competitions.skills.free_choice import FREE_SECONDS, games_for
from games.dice import Dice
from games.game import AnyGame
from games.levels.difficulty import Subject
from games.levels.pools import chosen_in


def daily(learner: Learner) -> list[Activity]:
    """About five minutes of games, with short checks between. A second go has other items."""
    pupil, ours, today = learner.pupil, learner.school_class, learner.today()
    levels = {subject: levels_of([pupil.pk], subject, ours.grade)[pupil.pk] for subject in SUBJECTS}
    answers = answers_of([pupil.pk], today)[pupil.pk]
    child = Children(ours, today).child(pupil, levels, answers, skills_set_for(learner))
    parts = plan_day(child, today.toordinal(), _turn(learner), Dice(pupil.uid, today))
    return [Activity(*part) for part in parts]


def free_games(learner: Learner) -> list[AnyGame]:
    """Up to four games that suit the child today. It writes nothing."""
    set_skills, ours = skills_set_for(learner), learner.school_class
    return [
        game
        for subject in SUBJECTS
        for game in games_for(
            subject,
            _grade(learner, subject),
            chosen_in(subject, set_skills)
            or chosen_in(subject, chosen_skills(ours, subject).of(learner.pupil.pk)),
            learner.pupil.thinking_time != learner.pupil.Time.USUAL,
            _turn(learner),
            learner.at_home,
        )
    ]


def free_activity(learner: Learner, slug: str) -> Activity | None:
    """The activity for a game that the child picked, or None if it is not offered today."""
    offered = any(game.slug == slug for game in free_games(learner))
    return Activity(slug, seconds=FREE_SECONDS) if offered else None


def _turn(learner: Learner) -> int:
    """The day's rotation number. Adding the pupil's id gives neighbours different games."""
    return learner.today().toordinal() + learner.pupil.pk


def _grade(learner: Learner, subject: Subject) -> str:
    """The child's grade by their last stored level, which is close enough and quick to read."""
    pupil = learner.pupil.pk
    if pinned := pins_of([pupil], subject).get(pupil):
        return pinned
    stored = StoredLevel.objects.filter(pupil=pupil, subject=subject).first()
    level = msgspec.convert(stored.latest or {}, LevelSoFar).level if stored else None
    return level.grade if level and level.sureness != "guess" else learner.school_class.grade
