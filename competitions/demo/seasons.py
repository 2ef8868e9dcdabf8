"""The demo's season, which adds up its term's contests and tournaments for the houses."""

from competitions.roster.models import Staff


def add_season(organiser: Staff) -> None:
    school = organiser.school
    term = school.terms.earliest("pk")
    details = {"organiser": organiser, "first_day": term.first_day, "last_day": term.last_day}
    school.seasons.get_or_create(name="The House Cup", defaults=details)
