"""What a school is shown before it agrees to a contest."""

from typing import Any

from competitions.contests.between.models import FEWEST_PLAYERS
from competitions.contests.models import Contest
from competitions.matches.levels.wording import skill_name
from competitions.roster.models import School


def terms_of(contest: Contest, reader: School) -> dict[str, Any]:
    """For `contests/between/terms.html`. The contest need not be saved."""
    skills = [skill_name(key, reader) for key in contest.skills]
    return {"offered": contest, "skills": skills, "fewest": FEWEST_PLAYERS}
