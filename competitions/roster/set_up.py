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
    """Every token dies the moment that a real school has its first member of staff."""
    try:
        signing.loads(token, salt="set-up", max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return needs_set_up()


def add_school_year(school: School) -> None:
    """One term to start from, August to July, which the school can change or divide."""
    today = school.today()
    year = today.year if today.month >= 8 else today.year - 1
    Term.objects.create(
        school=school,
        name=_("School year %(first)s–%(last)s") % {"first": year, "last": year + 1},
        first_day=date(year, 8, 1),
        last_day=date(year + 1, 7, 31),
    )
