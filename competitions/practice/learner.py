"""`Learner`: the signed-in child, their class, and whether they are at home."""

from dataclasses import dataclass
from datetime import date

from competitions.roster.models import Pupil, SchoolClass


@dataclass(frozen=True)
class Learner:
    """A child who has opened their own page, and one of their present classes."""

    pupil: Pupil
    school_class: SchoolClass
    at_home: bool = False

    @property
    def name(self) -> str:
        """The name to show. It respects "never display", since a classmate can open the page."""
        return self.pupil.alias if self.pupil.never_display else self.pupil.given

    def today(self) -> date:
        return self.school_class.school.today()
