"""The tournaments' models, gathered for importing from one place."""

from competitions.tournaments.models.calendar import Feed, Holiday, Slot
from competitions.tournaments.models.play import Change, Fixture, Lobby, Placing, Round
from competitions.tournaments.models.tournaments import Entrant, Member, Tournament
from competitions.tournaments.models.visits import Visit

__all__ = [
    "Change",
    "Entrant",
    "Feed",
    "Fixture",
    "Holiday",
    "Lobby",
    "Member",
    "Placing",
    "Round",
    "Slot",
    "Tournament",
    "Visit",
]
