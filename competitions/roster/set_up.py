"""The first run: a one-time link that creates the school and its first teacher."""

from datetime import date

from django.core import signing
from django.utils.translation import gettext as _

from competitions.roster.models import School, Staff, Term

LINK_SECONDS = 7 * 24 * 3600


def needs_set_up() -> bool:
    return not Staff.objects.filter(school__is_demo=False).exists()


def set_up_token() -> str:
    return signing.dumps(None, salt="set-up")


def opens_set_up(token: str) -> bool:
    """Whether the token is valid. None is, once a real school has a member of staff."""
    try:
        signing.loads(token, salt="set-up", max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return needs_set_up()


def follow_language(school: School) -> None:
    """Guesses a new school's paper size and curriculum from its language."""
    american = school.language in (School.Language.US, School.Language.LATIN_AMERICA)
    school.paper = School.Paper.LETTER if american else School.Paper.A4
    if school.language == School.Language.UK:
        school.curriculum = School.Curriculum.ENGLAND


def new_school(name: str, time_zone: str = "UTC") -> School:
    school = School.objects.create(name=name, time_zone=time_zone)
    add_school_year(school)
    return school


def year_name(first_day: date, last_day: date) -> str:
    """Both years, or one: in the southern hemisphere a school year is one calendar year."""
    ending = f"–{last_day.year % 100:02}" if last_day.year != first_day.year else ""
    return f"{first_day.year}{ending}"


def add_school_year(school: School) -> None:
    """One term to start from, August to July, which the school can change or divide."""
    today = school.today()
    year = today.year if today.month >= 8 else today.year - 1
    add_year_term(school, date(year, 8, 1), date(year + 1, 7, 31))


def add_year_term(school: School, first_day: date, last_day: date) -> Term:
    name = _("School year %(years)s") % {"years": year_name(first_day, last_day)}
    return school.terms.create(name=name, first_day=first_day, last_day=last_day)
