"""Loads the `ChildProfile` that practice is chosen from, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from competitions.matches.handicaps import handicap_of
from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.models import Attempt
from competitions.roster.models import Pupil, SchoolClass
from competitions.skills.child import ChildProfile, SubjectProfile
from competitions.skills.memory import Met, Source
from competitions.words.lists import ClassLists
from competitions.words.vocabulary import vocabulary_of
from games.levels.difficulty import Subject
from games.levels.model import Level
from games.levels.pools import chosen_in
from games.registry import CHECKS
from games.words.lexicon import Lexicon

REMEMBERED = timedelta(weeks=20)
MOST_ANSWERS = 3000
"""How many of a child's latest answers are read: about 20 weeks of daily practice."""
SPELLED_UNSEEN: dict[str, Source] = {"word-check": "recall", "spelling-test": "test"}
"""The checks in which a word is spelled from memory, with no letters in sight."""


class Given(NamedTuple):
    """One answer."""

    subject: str
    day: date
    item: str
    right: bool
    game: str
    shared: bool
    at_home: bool

    @property
    def helped(self) -> bool:
        """Whether a partner or a parent may have helped."""
        return self.shared or self.at_home


def answers_of(pupils: Collection[int], last_day: date) -> dict[int, list[Given]]:
    """Each pupil's recent unhinted answers, oldest first."""
    rows = (
        Attempt.objects.filter(pupil__in=pupils, day__range=(last_day - REMEMBERED, last_day))
        .filter(voided=False, hinted=False)
        .exclude(item="")
        .order_by("-day", "-pk")
        .values_list("pupil", "subject", "day", "item", "correct", "game", "shared", "at_home")
    )
    found = defaultdict(list)
    for pupil, *given in rows[:MOST_ANSWERS] if len(pupils) == 1 else rows:
        found[pupil].append(Given._make(given))
    return {pupil: found[pupil][:MOST_ANSWERS][::-1] for pupil in pupils}


class Children:
    """Builds the profiles of one class's children for a day, reading what they share only once."""

    def __init__(self, school_class: SchoolClass, day: date) -> None:
        self._day, self._lists = day, ClassLists(school_class)
        self._chosen = {subject: chosen_skills(school_class, subject) for subject in SUBJECTS}
        self._words = Lexicon(vocabulary_of(school_class), school_class.school.spelling)
        started = (each for each in self._lists.all if each.starts_on <= day)
        self._listed = frozenset(word for each in started for word in each.words)

    def child(
        self,
        pupil: Pupil,
        levels: Mapping[Subject, Level],
        answers: Sequence[Given],
        set_skills: str,
    ) -> ChildProfile:
        """In each subject, `set_skills` overrides the skills chosen on the Levels page."""
        numbers, words = (
            SubjectProfile(
                levels[subject],
                self._met(answers, subject),
                ",".join(chosen_in(subject, set_skills)) or self._chosen[subject].of(pupil.pk),
                sum(each.subject == subject and each.game in CHECKS for each in answers),
            )
            for subject in SUBJECTS
        )
        listed = self._lists.of_pupil(pupil.pk, self._day)
        return ChildProfile(
            numbers,
            words,
            listed=listed.unblocked_words if listed else (),
            listed_before=self._listed,
            allowed=self._allows,
            in_english=self._lists.in_english,
            time=handicap_of([pupil]).time,
        )

    def _allows(self, word: str) -> bool:
        return self._words.accepts(word) or (word in self._listed and not self._words.blocks(word))

    def _met(self, answers: Sequence[Given], subject: Subject) -> list[Met]:
        """Answers for the scheduler.

        A shared miss counts for both children, a shared right answer for neither.
        """
        # Words made in a game count only as copies, except in a language that has no word check.
        in_a_game: Source = "copy" if subject == "spelling" and self._lists.in_english else "recall"
        return [
            Met(day.toordinal(), item, right, SPELLED_UNSEEN.get(game, in_a_game))
            for of, day, item, right, game, shared, _at_home in answers
            if of == subject and not (shared and right)
        ]
