"""Creates the season for a tournament's age bands, and limits how many a school can have."""

from django.utils.translation import gettext as _

from competitions.contests.seasons.forms import has_houses
from competitions.contests.seasons.models import Season
from competitions.roster.models import Enrolment, School, Staff
from competitions.tournaments.models import Tournament
from competitions.web.errors import Cannot

MOST_SEASONS = 500


def check_room(school: School) -> None:
    if school.seasons.count() >= MOST_SEASONS:
        text = _("A school can keep at most %(most)s seasons. Delete an old one first.")
        raise Cannot(text % {"most": MOST_SEASONS})


def season_of_bands(tournament: Tournament, organiser: Staff) -> Season:
    """The season that adds up this tournament's age bands. It is created on first use."""
    school = tournament.school
    if made := school.seasons.filter(series=tournament.series).first():
        return made
    check_room(school)
    return school.seasons.create(
        organiser=organiser,
        name=tournament.name,
        series=tournament.series,
        sides=_sides_across(tournament),
    )


def _sides_across(tournament: Tournament) -> str:
    """Prefers houses to classes, since only houses have children in every band."""
    if tournament.has_crowds:
        return tournament.kind
    bands = tournament.school.tournaments.filter(series=tournament.series)
    housed = Enrolment.objects.filter(
        school_class__tournaments__in=bands, pupil__house__isnull=False
    )
    if has_houses(tournament.school) and housed.exists():
        return Season.Sides.HOUSES
    if bands.values("classes").count() == bands.count():
        raise Cannot(
            _(
                "Each band is one class, so an overall winner needs houses. "
                "Add them under Compete, Leaderboards."
            )
        )
    return Season.Sides.CLASSES
