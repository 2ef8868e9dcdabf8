"""Each child's level in plain words, for their teachers."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.reading import learned_levels, pins_of
from competitions.matches.levels.wording import skill_name
from competitions.roster.models import SchoolClass
from competitions.words.vocabulary import language_of
from games.levels.difficulty import Subject
from games.levels.model import Level
from games.levels.pools import LIST
from games.levels.work import skills_for
from games.options import skill_keys
from games.words.dictionary import GRADES

SUBJECT_NAMES = {"arithmetic": _("Arithmetic"), "spelling": _("Spelling")}
LEVEL_NAMES = {
    "K": _("Kindergarten"),
    "1": _("Grade 1"),
    "2": _("Grade 2"),
    "3": _("Grade 3"),
    "4": _("Grade 4"),
    "5": _("Grade 5"),
    "6": _("Grade 6"),
}
SURENESS = {
    "pinned": _("Pinned"),
    "sure": _("Fairly sure"),
    "rough": _("A rough idea"),
    "guess": _("Only a guess"),
    "unplaced": _("Not placed yet"),
}
SKILLS_NAMED = 2
A_PLACEMENT = 4
"""After this many answers in checks a child counts as placed, even if the level is only a guess.

More checks might not help, since a child can know everything that is asked.
"""


@dataclass(frozen=True)
class Summary:
    school_class: SchoolClass
    learned: Level
    pin: str
    """The grade at which it is pinned, if it is."""
    chosen: str
    is_own: bool
    """Whether those skills were chosen for this child, and not for the whole class."""

    @property
    def level(self) -> Level:
        return self.learned.pinned(self.pin) if self.pin else self.learned

    @property
    def state(self) -> str:
        if self.pin:
            return "pinned"
        unplaced = self.learned.sureness == "guess" and self.learned.timed < A_PLACEMENT
        return "unplaced" if unplaced else self.learned.sureness

    @property
    def is_placed(self) -> bool:
        return self.state != "unplaced"

    @property
    def name(self) -> str:
        return str(LEVEL_NAMES[self.level.grade])

    @property
    def sureness(self) -> str:
        return str(SURENESS[self.state])

    @property
    def doubt(self) -> str:
        """A note for the teacher when a pinned child's answers clearly disagree with the pin."""
        learned = self.learned
        if learned.sureness == "guess" or learned.grade == self.level.grade:
            return ""
        if abs(learned.value - self.level.value) < learned.margin:
            return ""
        return gettext("Their answers suggest %(level)s") % {"level": LEVEL_NAMES[learned.grade]}

    @property
    def steps(self) -> list[str]:
        """For the bar of grades: each is "here", "maybe" (within the margin) or empty."""
        level = self.level
        return [
            "here"
            if grade == level.grade
            else "maybe"
            if abs(place + 0.5 - level.value) < level.margin
            else ""
            for place, grade in enumerate(GRADES)
        ]

    @cached_property
    def skills(self) -> str:
        """What they are working on: the chosen skills, or else those that the level leads to."""
        return self.chosen or (skills_for([self.level], SKILLS_NAMED) if self.is_placed else "")

    @property
    def skill_names(self) -> list[str]:
        return [skill_name(key, self.school_class.school) for key in skill_keys(self.skills)]


def only_listed(school_class: SchoolClass, subject: Subject) -> bool:
    """The levels know only English words, so a class in another language spells its own list."""
    return subject == "spelling" and language_of(school_class).word_list_id is not None


def summaries(
    school_class: SchoolClass, subject: Subject, pupils: Collection[int]
) -> dict[int, Summary]:
    """Give only the class's present pupils: a level goes on moving after a child has left."""
    pins, chosen = pins_of(pupils, subject), chosen_skills(school_class, subject)
    forced = LIST if only_listed(school_class, subject) else ""
    return {
        pupil: Summary(
            school_class,
            level,
            pins.get(pupil, ""),
            forced or chosen.of(pupil),
            pupil in chosen.own,
        )
        for pupil, level in learned_levels(pupils, subject, school_class.grade).items()
    }
