"""What counts in a contest, as a teacher would say it."""

from django.utils.translation import gettext as _

from competitions.contests.creating import TIMES_TABLES
from competitions.contests.models import Contest
from competitions.matches.levels.wording import skill_name
from competitions.roster.models import School
from games.registry import GAMES


def what_counts(contest: Contest, school: School) -> str:
    if set(contest.skills) == set(TIMES_TABLES):
        return _("Only times tables count.")
    if contest.skills:
        names = ", ".join(skill_name(key, school) for key in contest.skills)
        return _("Only these count: %(skills)s.") % {"skills": names}
    if contest.subject == Contest.Subject.SPELLING:
        return _("Only spelling counts.")
    if contest.subject:
        return _("Only arithmetic counts.")
    return _("Every game, check and practice on a tablet counts.")


def games_that_count(contest: Contest) -> list[str]:
    """Their names, or none if every game does."""
    if contest.skills:
        wanted = set(contest.skills)
        return [game.name for game in GAMES.values() if wanted.intersection(game.rules.dealable())]
    if contest.subject == Contest.Subject.SPELLING:
        return [game.name for game in GAMES.values() if game.skill == "spelling"]
    letters = ("spelling", "alphabet")
    return [game.name for game in GAMES.values() if contest.subject and game.skill not in letters]
