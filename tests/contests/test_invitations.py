"""Schools on one server: inviting, answering, leaving, and what each can see of the others."""

from datetime import UTC, date, datetime

import pytest
from django.utils import timezone

from competitions.backups.access_ledger import facts_since
from competitions.backups.access_tracking import catch_up
from competitions.backups.keeping_access import keep_access
from competitions.contests.between.models import ContestSchool
from competitions.contests.creating import CHANGEABLE, change
from competitions.contests.models import Contest, Side, SideDay
from competitions.privacy.erasure import erase
from competitions.roster.models import Pupil, Staff
from competitions.web.errors import Cannot
from tests.saving.test_every_form import undone_afterwards
from tests.support.between import Party
from tests.support.contest import earn, pass_days
from tests.support.office import client_for, pupils_of
from tests.support.school import make_staff
from tests.support.tabs import Tab


@pytest.fixture
def hill(db, clock):
    clock.now = datetime(2027, 1, 4, 11, tzinfo=UTC)
    host = Party("Hill School")
    host.hosts(repeat="weekly")
    return host


@pytest.fixture
def lake(hill):
    guest = Party("Lake School")
    guest.accepts(hill.link_for("Lake"))
    earn(hill.oak, 100)
    earn(guest.oak, 120)
    return guest


def test_only_an_administrator_answers_and_only_once(hill):
    lake, link = Party("Lake School"), hill.link_for("The lake")
    earn(lake.oak, 120)
    for role in ("teacher", "coordinator"):
        client = client_for(make_staff(lake.school, role))
        for response in (client.get(link), client.post(link, {"answer": "accept"})):
            assert response.status_code == 404
            assert "County Cup" not in response.text
    assert "The link is for another school" in hill.client.get(link).text
    offer = Tab(lake.client, link)
    for words in ("Hill School", "up to 400 stars", "Every week", "They never get the name"):
        assert words in offer.response.text
    assert (lake.windows(), hill.standings()) == ([], [("Hill School", 0, None)])
    offer.press("Join the contest")
    assert hill.standings() == [("Lake School", 120, 1), ("Hill School", 0, None)]
    assert "answered or withdrawn" in Party("Wood School").client.get(link).text


def test_declining_or_withdrawing_shares_nothing_and_frees_the_terms(hill):
    lake, first, second = Party("Lake School"), hill.link_for("One"), hill.link_for("Two")
    contest = hill.contest
    contest.daily_cap = 50
    with pytest.raises(Cannot, match="terms cannot change"):
        change(contest)
    late = Tab(lake.client, second)
    Tab(lake.client, first).press("Decline")
    page = hill.page()
    assert "Declined" in page.response.text
    assert "Lake School" not in page.response.text
    page.press("Yes, do it")
    assert late.press("Join the contest").response.status_code == 404
    change(contest)
    assert (lake.windows(), hill.contest.daily_cap) == ([], 50)


def test_the_host_can_neither_change_it_nor_end_it_early_under_a_guest(hill, lake):
    path, before = f"/contests/{hill.contest.pk}/change/", list(Contest.objects.values(*CHANGEABLE))
    assert "Save" not in [each.get_text() for each in Tab(hill.client, path).buttons()]
    for sent in ({"do": "end"}, {"do": "delete"}, {"name": "Ours", "last_day": "2027-01-04"}):
        hill.client.post(path, sent)
    assert list(Contest.objects.values(*CHANGEABLE)) == before
    assert hill.contest.is_open


def test_a_guest_that_leaves_takes_its_days_and_a_finished_result_stands(hill, lake, clock):
    pass_days(clock, 7)
    assert hill.standings(0) == [("Lake School", 120, 1), ("Hill School", 100, 2)]
    assert lake.windows() == hill.windows()
    lake.page(1).press("Yes, leave")
    earn(lake.oak, 120)
    assert lake.windows() == []
    assert hill.standings(0) == [("Lake School", 120, 1), ("Hill School", 100, 2)]
    assert list(SideDay.objects.values_list("side__name", flat=True)) == ["Hill School"]
    finished = f"/contests/{hill.contest.pk}/"
    assert lake.client.get(finished).status_code == 404
    assert "has left" in hill.client.get(f"{finished}why/{hill.board().lines[0].side.pk}/").text
    assert hill.standings(1) == [("Hill School", 0, None)]
    assert "Has left" in hill.page(1).response.text
    pass_days(clock, 7)
    assert [each.status for each in hill.windows()] == ["closed", "cancelled"]


def test_when_the_host_leaves_the_first_guest_takes_over(hill, lake, clock):
    wood = Party("Wood School")
    wood.accepts(hill.link_for("Wood"))
    unanswered = hill.link_for("Moor")
    hill.page().press("Yes, leave")
    assert hill.windows() == []
    assert Party("Moor School").client.get(unanswered).status_code == 404
    assert (lake.contest.school, lake.contest.organiser) == (lake.school, None)
    pass_days(clock, 7)
    assert wood.standings(0) == [("Lake School", 120, 1), ("Wood School", 0, None)]
    assert [name for name, *_ in wood.standings(1)] == ["Lake School", "Wood School"]


def test_an_unanswered_link_is_to_the_next_window(hill, lake, clock):
    link, wood = hill.link_for("Wood"), Party("Wood School")
    pass_days(clock, 7)
    wood.accepts(link)
    assert wood.windows() == hill.windows()[1:]
    page = f"/contests/{wood.contest.pk}/"
    assert ["The one before" in each.client.get(page).text for each in (lake, wood)] == [
        True,
        False,
    ]


def test_each_school_has_its_own_clock_and_language(hill, clock):
    lima = Party("Colegio Lima", "America/Lima")
    lima.school.language = "es"
    lima.school.save()
    Tab(lima.client, hill.link_for("Lima")).press("Unirse al concurso")
    # It is Saturday at the host, and still Friday in Lima.
    clock.now = datetime(2027, 1, 9, 3, tzinfo=UTC)
    earn(lima.oak, 80, date(2027, 1, 8), hour=21)
    earn(hill.oak, 90, date(2027, 1, 9), hour=1)
    assert hill.board().contest.is_open
    clock.go(hours=2, minutes=1)
    assert [(line.side.name, line.score) for line in hill.board().winners] == [("Colegio Lima", 80)]


def test_forty_schools_and_no_more(hill):
    hill.invites(*(f"School {n}" for n in range(20)), where="link")
    assert "at most 40 schools" in hill.invites(*(f"Far {n}" for n in range(20))).notices
    assert "on the list already" in hill.invites("school 3").notices
    hill.invites(*(f"Far {n}" for n in range(19)))
    assert hill.contest.schools.count() == 40


def test_a_day_on_which_one_or_two_played_is_not_shared(hill, lake, clock):
    for players in (1, 2, 3):
        clock.go(days=1)
        earn(lake.oak, [77] * players)
    lake.board()
    days = SideDay.objects.filter(side__school=lake.school).order_by("day")
    assert [each.players for each in days] == [4, 3]


@pytest.mark.parametrize(
    ("name", "refusal", "may_insist"),
    [
        ("Zoe Quill's cup", "Change the contest’s name first", False),
        ("Ms Rivers cup", "Change the contest’s name first", False),
        ("Zoë’s cup", "also someone’s name here", True),
    ],
)
def test_a_typed_name_does_not_cross_unnoticed(hill, name, refusal, may_insist):
    Pupil.objects.filter(pk=pupils_of(hill.oak)[0].pk).update(given="Zoë", family="Quill")
    Staff.objects.update(name="Ms Rivers")
    Contest.objects.update(name=name)
    refused = hill.invites("Lake School")
    assert refusal in refused.notices
    assert refused.value("names") == ["Lake School"]
    assert not ContestSchool.objects.exists()
    hill.client.post(
        refused.path, {"invite": "", "names": "Lake School", "where": "files", "no_names": "on"}
    )
    assert ContestSchool.objects.exists() == may_insist


def test_erasure_takes_a_name_out_of_the_list_of_schools(hill):
    child = pupils_of(hill.oak)[0]
    refused = hill.invites(f"{child.given} {child.family} School")
    refused.press("Invite", {"no_names": "on"})
    erase(child, hill.head)
    for rows in (ContestSchool.objects, Side.objects):
        assert sorted(rows.values_list("name", flat=True)) == ["Hill School", "… School"]


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_a_school_that_is_deleted_takes_its_totals_with_it(hill, lake, who):
    gone, other = (hill, lake)[who], (lake, hill)[who]
    hill.board()
    Contest.objects.update(organiser=None)
    for rows in (gone.school.audit, gone.school.matches, gone.school.classes, gone.school.pupils):
        rows.all().delete()
    gone.school.delete()
    for path in ("/contests/", *(f"/contests/{each.pk}/schools/" for each in other.windows())):
        page = other.client.get(path)
        assert page.status_code == 200
        assert gone.school.name not in page.text
    assert len(other.windows()) == who


def test_a_restore_brings_back_neither_a_leaver_nor_a_withdrawn_link(hill, lake, clock):
    link, backed_up = hill.link_for("Wood"), timezone.now()
    catch_up()
    clock.go(hours=1)
    # `undone_afterwards` stands in for restoring the backup.
    with undone_afterwards():
        lake.page().press("Yes, leave")
        hill.page().press("Yes, do it")
        catch_up(as_of=clock.now)
    assert len(hill.standings()) == 2
    keep_access(facts_since(backed_up))
    assert (lake.windows(), hill.standings()) == ([], [("Hill School", 100, 1)])
    assert "answered or withdrawn" in lake.client.get(link).text
