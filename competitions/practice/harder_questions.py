"""Which questions of a practice's short check are asked only because the child is ahead."""

from collections.abc import Sequence

from competitions.matches.levels.choices import chosen_skills
from competitions.practice.learner import Learner
from competitions.practice.work import skills_set_for
from competitions.skills.questions import facts_by_skill
from competitions.words.lists import ClassLists
from games.levels.asking import is_ahead
from games.levels.difficulty import Subject
from games.levels.pools import LIST, chosen_in, items_of, pool


def stretch_among(learner: Learner, subject: Subject, asked: Sequence[str]) -> tuple[str, ...]:
    """The stretch questions among `asked`, which move the level but count in no report.

    Chosen or set skills, the class's lists and the facts of its grade are never stretch questions.
    """
    ours = learner.school_class
    ahead = [each.name for each in items_of(subject, asked) if is_ahead(each, ours.grade)]
    if not ahead:
        return ()
    skills = f"{skills_set_for(learner)},{chosen_skills(ours, subject).of(learner.pupil.pk)}"
    keys = (key for key in chosen_in(subject, skills) if key != LIST)
    expected = {each.name for key in keys for each in pool(subject, key)}
    if subject == "spelling":
        expected.update(*(each.words for each in ClassLists(ours).all))
    else:
        expected.update(*facts_by_skill(ours.grade, ours.school.curriculum).values())
    return tuple(each for each in ahead if each not in expected)
