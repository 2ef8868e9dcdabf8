"""Where a match is played: in a lesson, or by children of a class at any other time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.matches.levels.choices import Chosen, chosen_skills
from competitions.matches.levels.lesson_skills import skills_given, with_given
from competitions.roster.models import Enrolment, School, SchoolClass
from competitions.words.vocabulary import ClassWords, neutral_record
from games.levels.difficulty import Subject


@dataclass(frozen=True)
class Venue:
    """All that making a match needs to know of its surroundings.

    It remembers what it reads, so many tables cost no more queries than one. Make a new one for
    each start.
    """

    school: School
    school_class: SchoolClass | None
    """None in a tournament's lobby, whose guests may come from several."""
    grade: str
    rehearsal: bool = False
    focus_facts: Sequence[str] = ()
    focus_words: Sequence[str] = ()
    """The facts and words that its deals lean towards."""
    lesson: Lesson | None = None
    pupils: Collection[int] | None = None
    """If given, only these may be seated, and nobody else is read."""

    @classmethod
    def of(cls, where: "Where") -> "Venue":
        if isinstance(where, Venue):
            return where
        if isinstance(where, SchoolClass):
            return cls(where.school, where, where.grade)
        focus = where.focus_facts, where.focus_words
        return cls(where.school, where.school_class, where.grade, where.rehearsal, *focus, where)

    def only_for(self, pupils: Collection[int]) -> "Venue":
        return self if self.pupils is not None else replace(self, pupils=pupils)

    @cached_property
    def classes(self) -> list[SchoolClass]:
        if self.school_class:
            return [self.school_class]
        assert self.lesson is not None, "only a lobby has no class"
        return self.lesson.classes()

    @cached_property
    def enrolments(self) -> dict[int, Enrolment]:
        """By pupil, those who may be seated."""
        enrolled = (self.lesson or self.classes[0]).enrolled()
        if self.pupils is not None:
            enrolled = enrolled.filter(pupil__in=self.pupils)
        return {each.pupil_id: each for each in enrolled}

    @cached_property
    def tablets(self) -> dict[int, int | None]:
        """By pupil, the id of their `Device`. Only a lesson has those."""
        if self.lesson is None:
            return {}
        here = self.lesson.attendances.all()
        if self.pupils is not None:
            here = here.filter(pupil__in=self.pupils)
        return dict(here.values_list("pupil", "device"))

    def skills(self, school_class: SchoolClass, subject: Subject) -> Chosen:
        """The skills chosen for the class and its children, with any that a plan's step gives.

        A lesson's own facts or words replace the class's skills, which would keep them out.
        """
        usual = chosen_skills(school_class, subject)
        if self.lesson is None:
            return usual
        if self.lesson.focus_facts if subject == "arithmetic" else self.lesson.focus_words:
            usual = replace(usual, for_class="")
        return with_given(usual, skills_given(LessonScope.of(self.lesson)), subject)

    @cached_property
    def words(self) -> dict[str, Any]:
        """The word record for any letter game here, with every list that some child has."""
        ours = self.class_words
        if ours:
            return self._leaning(ours.record_of_all())
        # Visitors play with their hosts' deck, even in heats of their own.
        hosts = [each for each in self.classes if each.school_id == self.school.pk]
        entered = self.school.classes.filter(tournaments__lobbies__lesson=self.lesson)
        return self._leaning(neutral_record(hosts or list(entered)))

    def words_for(self, seats: Sequence[Sequence[int]]) -> dict[str, Any]:
        """What a letter game stores of its words, given each seat's pupils."""
        return self._leaning(self.class_words.record(seats)) if self.class_words else self.words

    @cached_property
    def class_words(self) -> ClassWords | None:
        return ClassWords(self.school_class) if self.school_class else None

    def _leaning(self, words: dict[str, Any]) -> dict[str, Any]:
        def led(listed: Sequence[str]) -> list[str]:
            return list(dict.fromkeys([*self.focus_words, *listed]))

        changes: dict[str, Any] = {k: led(words[k]) for k in ("listed", "class_list") if k in words}
        if "own_lists" in words:
            changes["own_lists"] = [led(each) for each in words["own_lists"]]
        return words | changes


Where = Venue | Lesson | SchoolClass
"""A venue, or something that gives one."""
