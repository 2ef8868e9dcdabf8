"""Hides team names that would tell visitors a child's name, such as "Ada's Aces"."""

import re

from django.utils.translation import gettext as _

from competitions.matches.models import Seat
from competitions.roster.mascots import MASCOTS
from competitions.roster.names import plain_words
from competitions.tournaments.models import Tournament


def take_names_out_of_teams(tournament: Tournament) -> None:
    """In this tournament, a team that is named after any pupil goes by its mascot."""
    if tournament.kind != Tournament.Kind.TEAMS or not tournament.visits.exists():
        return
    pupils = tournament.school.pupils.filter(erased=False).values_list("given", "family")
    names = {word for both in pupils for word in _words(" ".join(both)) if len(word) > 1}
    for entrant in tournament.entrants.select_related("team"):
        if entrant.team and not names.isdisjoint(_words(entrant.name)):
            entrant.name = _(MASCOTS[entrant.team.mascot].team_name)
            entrant.save()
            Seat.objects.filter(placings__entrant=entrant).update(name=entrant.name)


def _words(text: str) -> set[str]:
    """Both with an apostrophe closed up, for O'Neil, and split at it, for Ada's."""
    return {*plain_words(text), *plain_words(re.sub(r"[^\w\s]", " ", text))}
