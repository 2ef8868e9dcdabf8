"""The skills that children have just now in a lesson, where a plan's step may give its own."""

from collections import defaultdict

from competitions.lessons.scope import LessonScope, members_of
from competitions.matches.levels.choices import Chosen
from games.levels.difficulty import Subject
from games.levels.pools import chosen_in


def skills_given(scope: LessonScope) -> Chosen:
    """The skills that the scope itself gives, in both subjects, without the usual chosen ones."""
    keys = defaultdict(list)
    for group, skills in scope.group_skills.items():
        for pupil in members_of(group):
            keys[pupil].append(skills)
    own = {pupil: ",".join(each) for pupil, each in keys.items()}
    if scope.group is None or not scope.skills:
        return Chosen(scope.skills, own)
    return Chosen("", dict.fromkeys(members_of(scope.group), scope.skills) | own)


def with_given(usual: Chosen, given: Chosen, subject: Subject) -> Chosen:
    """Lays a step's skills over the usual ones.

    A step's for the class also replace a child's own.
    """
    own = {
        pupil: keys
        for pupil, skills in given.own.items()
        if (keys := ",".join(chosen_in(subject, skills)))
    }
    if for_class := ",".join(chosen_in(subject, given.for_class)):
        return Chosen(for_class, own)
    return Chosen(usual.for_class, usual.own | own)
