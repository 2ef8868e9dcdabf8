"""A teacher's choices: the skills for a class or a child, and a pinned level."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from competitions.matches.levels.models import SUBJECTS, ChosenSkills, Pin
from competitions.roster.models import SchoolClass
from games.levels.difficulty import Subject
from games.levels.pools import chosen_in
from games.options import skill_keys


@dataclass(frozen=True)
class Chosen:
    """One class's skills in one subject, each as keys with commas between."""

    for_class: str
    own: dict[int, str]
    """By pupil, for those who have their own."""

    def of(self, *pupils: int) -> str:
        """For one child, or for those who share a seat: their own, or else the class's."""
        own = (key for each in pupils if each in self.own for key in self.own[each].split(","))
        return ",".join(dict.fromkeys(own)) or self.for_class


def chosen_skills(school_class: SchoolClass, subject: Subject) -> Chosen:
    rows = school_class.chosen_skills.filter(subject=subject).values_list("pupil", "skills")
    for_class = next((skills for pupil, skills in rows if pupil is None), "")
    return Chosen(for_class, {pupil: skills for pupil, skills in rows if pupil})


@transaction.atomic
def choose_skills(
    school_class: SchoolClass, subject: Subject, skills: str, pupils: Collection[int] | None = None
) -> None:
    """Replaces these children's skills, or else the class's.

    Another subject's keys are left out.
    """
    whose = Q(pupil=None) if pupils is None else Q(pupil__in=pupils)
    school_class.chosen_skills.filter(whose, subject=subject).delete()
    if keys := ",".join(chosen_in(subject, skills)):
        ChosenSkills.objects.bulk_create(
            ChosenSkills(school_class=school_class, pupil_id=each, subject=subject, skills=keys)
            for each in ([None] if pupils is None else pupils)
        )


@transaction.atomic
def set_one_skill(school_class: SchoolClass, skill: str, pupils: Collection[int], on: bool) -> None:
    """Adds one skill to each child's own, or removes it, and leaves their others."""
    subject = subject_of(skill)
    assert subject is not None
    own = chosen_skills(school_class, subject).own
    for pupil in pupils:
        keys = [key for key in skill_keys(own.get(pupil, "")) if key != skill]
        choose_skills(school_class, subject, ",".join([*keys, skill] if on else keys), [pupil])


def subject_of(skill: str) -> Subject | None:
    """None for a skill that cannot be chosen, such as alphabet order."""
    return next((each for each in SUBJECTS if chosen_in(each, skill) == (skill,)), None)


@transaction.atomic
def pin_level(school_class: SchoolClass, subject: Subject, grade: str, pupil: int) -> None:
    """With no grade, the level follows their answers again."""
    Pin.objects.filter(pupil=pupil, subject=subject).delete()
    if grade:
        Pin.objects.create(pupil_id=pupil, subject=subject, grade=grade, school_class=school_class)
