"""Django looks here for the app's models. Each lives with its subject."""

from competitions.api import models as api
from competitions.contests import models as contests
from competitions.contests.between import models as between
from competitions.contests.seasons import models as seasons
from competitions.jobs import models as jobs
from competitions.lessons import models as lessons
from competitions.matches import models as matches
from competitions.matches.levels import models as levels
from competitions.network import models as network
from competitions.plans import models as plans
from competitions.practice import models as practice
from competitions.privacy import models as privacy
from competitions.reports import models as reports
from competitions.rewards import bank_models, outfit_models
from competitions.rewards.exploring import models as exploring
from competitions.rewards.goals import models as goals
from competitions.roster import models as roster
from competitions.saving import models as saving
from competitions.staff.providers import models as providers
from competitions.tournaments import models as tournaments
from competitions.words import models as words

__all__ = [
    "api",
    "bank_models",
    "between",
    "contests",
    "exploring",
    "goals",
    "jobs",
    "lessons",
    "levels",
    "matches",
    "network",
    "outfit_models",
    "plans",
    "practice",
    "privacy",
    "providers",
    "reports",
    "roster",
    "saving",
    "seasons",
    "tournaments",
    "words",
]
