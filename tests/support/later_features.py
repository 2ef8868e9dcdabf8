"""Adds rows for every feature that is newer than version 1 to the school in `released.py`."""

from datetime import timedelta

from django.utils import timezone

from competitions.api.models import ApiCall, ApiToken
from competitions.contests.creating import create, draft
from competitions.contests.models import Contest, Recount, SideDay
from competitions.demo.api import add_token
from competitions.demo.characters import dress_pupils
from competitions.demo.contests import add_contests
from competitions.demo.goals import add_goals
from competitions.demo.links import add_links
from competitions.demo.plans import add_plans
from competitions.demo.practice import add_practice
from competitions.demo.rival_school import add_rival_school
from competitions.demo.seasons import add_season
from competitions.demo.spelling_lists import set_lists_ahead, set_past_list
from competitions.demo.spelling_tests import give_test
from competitions.matches.levels.choices import pin_level, set_one_skill
from competitions.network.models import NameTrial, NetworkName
from competitions.rewards.bank_models import PupilBank
from competitions.rewards.exploring.models import Logbook
from competitions.roster.models import RecordRequest
from competitions.tasks import run_contests
from competitions.tournaments.models import Round
from games.dice import Dice
from tests.support.office import pupils_of
from tests.support.provider import register
from tests.support.school import add_pupils


def add_rows(head, oak, elm, cast):
    school = head.school
    for ours in (oak, elm):
        ours.enrolments.update(joined_on=school.today() - timedelta(weeks=4))
    eagle = school.houses.create(name="Eagle", mascot="eagle", colour="yellow")
    school.pupils.filter(enrolments__school_class=elm).update(house=eagle)
    _add_learning(oak, {each.pk: cast[each.pk] for each in pupils_of(oak)})
    add_plans(head)
    _add_rewards(oak)
    _add_access(head, oak, elm)
    _add_contests(head, [oak, elm])
    waiting = Round.objects.filter(tournament__name="Friday League").earliest("number")
    waiting.absent.add(waiting.tournament.entrants.latest("pk"))


def _add_learning(ours, cast):
    first, second, *_ = cast
    earlier = timezone.now() - timedelta(weeks=2)
    set_past_list(ours, 0, earlier)
    give_test(ours, cast, earlier, Dice("released"))
    set_lists_ahead(ours)
    set_one_skill(ours, "crossing-ten", [first], on=True)
    pin_level(ours, "spelling", "1", second)
    for weeks_ago in (1, 0):
        add_practice(ours, cast, weeks_ago)
    ours.paper_scores.create(pupil_id=second, day=ours.school.today(), right=19)


def _add_rewards(ours):
    child = pupils_of(ours)[0]
    PupilBank.objects.create(pupil=child, stars=500)
    Logbook.objects.create(pupil=child)
    dress_pupils(ours.school)
    add_goals(ours)


def _add_access(head, oak, elm):
    school = head.school
    add_links(school)
    add_token(head)
    asked = {"address": "192.0.2.1", "asked": "GET /api/v1/pupils", "status": 200}
    ApiCall.objects.create(token=ApiToken.objects.get(), **asked)
    register(school, "https://id.example.org", domains=["example.org"])
    school.newcomers.create(identity="made-up", name="Ms Yew", email="yew@example.org")
    add_pupils(elm, ["Al Finch"])
    known, new = school.pupils.filter(given="Al").order_by("pk")
    RecordRequest.objects.create(record=known, newcomer=new, school_class=elm, author=head)
    NetworkName.objects.update_or_create(defaults={"label": "hill-school"})
    NameTrial.objects.create(tablet="made-up", found=True, at=timezone.now())


def _add_contests(head, classes):
    school, today = head.school, head.school.today()
    add_contests(head)
    add_rival_school(head)
    add_season(head)
    chosen = create(draft(Contest.Kind.CLASS_AGAINST_CLASS, school, head, name="Two"), classes)
    Recount.objects.create(contest=chosen, school=school.pk, day=today)


def count_contests():
    """Brings the contests up to date, so that a server which opens them has nothing to count."""
    # A count looks at each new answer twice.
    run_contests()
    run_contests()


def facts(exported):
    """The newer features' part of `released.facts`."""
    columns = ("side__contest__name", "side__name", "players", "stars")
    days = SideDay.objects.order_by("side", "day", "pk").values_list(*columns)
    return {
        **{name: exported(name) for name in ("practice", "stars")},
        "contest days": [["contest", "side", "players", "stars"], *map(list, days)],
    }
