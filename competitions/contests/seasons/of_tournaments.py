"""What a finished tournament gives each house or class."""

from django.core.cache import cache
from django.db.models import Q

from competitions.contests.seasons.models import Season
from competitions.contests.seasons.points import Award, awards, awards_through
from competitions.matches.models import Sitting
from competitions.tournaments.models import Fixture, Placing, Tournament
from competitions.tournaments.showing import Showing

KEPT_SECONDS = 300


def awards_of(tournament: Tournament, sides: str, version: object) -> dict[int, Award]:
    """Cached, since standings are slow and the hall display polls. Corrections change `version`."""
    key = f"season:{tournament.series}:{tournament.pk}:{sides}:{version}"
    found: dict[int, Award] | None = cache.get(key)
    if found is None:
        found = _awards(tournament, sides)
        cache.set(key, found, KEPT_SECONDS)
    return found


def _awards(tournament: Tournament, sides: str) -> dict[int, Award]:
    showing = Showing(tournament)
    field = "house" if sides == Season.Sides.HOUSES else "school_class"
    # Byes, forfeits and friendlies alone earn no place.
    contenders = showing.event.first_games
    places = {each.entrant: each.place for each in showing.standings if each.entrant in contenders}
    if tournament.has_crowds:
        ours = tournament.entrants.filter(school_class__school__host=None)
        entered = ours.values_list("pk", field)
        return awards({side: places[pk] for pk, side in entered if pk in places})
    placings = Placing.objects.filter(
        fixture__round__tournament=tournament,
        fixture__status=Fixture.Status.PLAYED,
        place__isnull=False,
    ).exclude(fixture__part="friendly")
    # A sitting has the class and house of the day. Unlike a credit it outlasts an erasure, which
    # must not change who was champion.
    sat = Sitting.objects.filter(
        Q(counts=True) | Q(pupil__erased=True),
        seat__placings__in=placings,
        seat__results__current=True,
        school_class__school=tournament.school_id,
    )
    members = sat.values_list(field, "pupil", "seat__placings__entrant").distinct()
    return awards_through(
        places, ((side, pupil, entrant) for side, pupil, entrant in members if side)
    )
