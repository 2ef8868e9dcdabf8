"""The demo's visiting school, which has entered three pairs for a tournament to come."""

from competitions.roster.models import Staff
from competitions.tournaments.models import Tournament
from competitions.tournaments.visitors.links import invite_school
from competitions.tournaments.visitors.sides import enter_side, free_pictures


def add_visitors(tournament: Tournament, organiser: Staff) -> None:
    """A link is shown only once, so the demo's teacher makes their own with "New link"."""
    visit = invite_school(tournament, "Riverside", organiser)
    free = free_pictures(visit, [])
    for first in (0, 2, 4):
        enter_side(visit, free[first : first + 2])
