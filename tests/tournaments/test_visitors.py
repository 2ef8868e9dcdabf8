"""Another school in a tournament: its link, its entries, and keeping the two schools apart."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from competitions.backups.access_tracking import _access_to, _present_models
from competitions.backups.keeping_access import keep_access
from competitions.contests.seasons.of_tournaments import awards_of
from competitions.exports.making import exportable
from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit, planned_partners
from competitions.live import snapshot
from competitions.management.base import find_school
from competitions.matches.models import Attempt, Credit
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Enrolment, Pupil, School, Staff, Team
from competitions.tournaments.check_in import register_of
from competitions.tournaments.models import Round, Visit
from competitions.tournaments.visitors.clearing import clear_old_visits
from oyclass.logs import redacted
from tests.support.cup import Cup, finish_games
from tests.support.office import client_for, pupils_of
from tests.support.record import attempt, record
from tests.support.school import make_class, make_staff, pair_ids
from tests.support.sockets import Socket
from tests.support.visitors import Visitor, link_in

HOSTS = re.compile(r"(?:Given|Family)\d+")
"""Every name that `make_class` gives."""


@pytest.fixture
def cup(teacher):
    return Cup(teacher, [make_class(teacher, 4)], aliases="")


@pytest.fixture
def visitor(cup):
    return Visitor(cup)


@pytest.mark.parametrize("how", ["round-robin", "knockout", "swiss", "groups", "mixer"])
def test_one_class_plays_one_visiting_class(teacher, school_class, how):
    cup = Cup(teacher, [school_class], kind="classes", format=how, visitors="on")
    assert "Invite a school" in cup.page()
    for path in ("entrants/", "standings/", "rules/"):
        cup.page(path)
    Visitor(cup).enter(1, 2, 3)
    play_out(cup)
    assert cup.places == {1: 1, 2: 2}


def play_out(cup):
    while cup.row.is_open:
        cup.on_paper()


def test_a_link_is_stored_hashed_and_can_be_replaced_stopped_and_outlived(cup, visitor, teacher):
    def opens(path):
        return Client().get(path).status_code == 200

    def renew():
        return link_in(cup.post("visitors/", visit=visitor.visit.pk, renew=""))

    token = visitor.path.split("/")[2]
    assert opens(visitor.path)
    assert token not in str(list(Visit.objects.values())) + redacted(f"GET {visitor.path}")
    second = renew()
    assert (opens(visitor.path), opens(second)) == (False, True)
    cup.post("visitors/", visit=visitor.visit.pk, stop="")
    assert not opens(second)
    third = renew()
    Visit.objects.update(expires_at=F("expires_at") - timedelta(days=89))
    assert opens(third)
    Visit.objects.update(expires_at=F("expires_at") - timedelta(days=1))
    assert not opens(third)
    fourth = renew()
    Staff.objects.filter(pk=teacher.pk).update(is_active=False)
    assert not opens(fourth)


def test_a_restore_does_not_bring_back_a_stopped_link(cup, visitor, school):
    backed_up = Visit.objects.get().token_hash
    keep_access(_access_to(school, _present_models()))
    assert visitor.page()
    cup.post("visitors/", visit=visitor.visit.pk, stop="")
    since = _access_to(school, _present_models())
    Visit.objects.update(token_hash=backed_up)
    keep_access(since)
    assert Client().get(visitor.path).status_code == 404


def test_the_guest_enters_changes_and_withdraws_until_the_draw_and_then_enters_late(cup, visitor):
    assert not re.search(r'<textarea|<input(?! type="(hidden|checkbox)")', visitor.page())
    for _twice in range(2):
        visitor.enter(0, 1)
    visitor.enter(2, 3, 4)
    assert "Another of your sides has these: Strawberry." in visitor.enter(1, 5)
    for wrong in ((5,), (5, 6, 7, 8), (5, 48), ("Ada", "Ben"), ()):
        assert "errorlist" in visitor.enter(*wrong)
    assert visitor.pictures == [[0, 1], [2, 3, 4]]
    first, second = visitor.entrants
    visitor.enter(0, 9, side=first.pk)
    for _twice in range(2):
        visitor.post(side=second.pk, withdraw="")
    assert visitor.pictures == [[0, 9]]
    assert Enrolment.objects.filter(school_class=visitor.visit.school_class).count() == 2

    other = Visitor(cup, "Lakeside")
    for theirs in (first.pk, cup.seeds[1]):
        other.post(side=theirs, withdraw="")
        other.enter(20, 21, side=theirs)
    assert (len(cup.seeds), visitor.pictures) == (3, [[0, 9]])

    cup.on_paper()
    visitor.post(side=first.pk, withdraw="")
    visitor.enter(0, 1, side=first.pk)
    assert "They play from the next draw" in visitor.enter(2, 3)
    assert visitor.pictures == [[0, 9], [2, 3]]
    assert "Late entry" in cup.page("log/")
    play_out(cup)
    assert "entries have closed" in visitor.enter(30, 31)


def test_the_limits(cup, visitor):
    assert "at most 40 characters" in cup.post("visitors/", name="x" * 41).text
    assert "in this tournament already" in cup.post("visitors/", name="riverside").text
    for first in range(0, 48, 3):
        visitor.enter(first, first + 1, first + 2)
    assert len(visitor.entrants) == 16
    assert "at most 48 children" in visitor.page()
    for number in range(19):
        Visitor(cup, f"{number:040}")
    assert "at most 20 visiting schools" in cup.post("visitors/", name="One more").text
    assert Visit.objects.count() == 20


@pytest.mark.parametrize(
    ("kind", "shape", "entries"),
    [
        ("pupils", "swiss", [[0], [1]]),
        ("pairs", "heats", [[0, 1], [2, 3]]),
        ("teams", "knockout", [[0, 1, 2], [3, 4]]),
        ("classes", "round-robin", [[0, 1, 2, 3, 4]]),
    ],
)
def test_each_kind_plays_to_certificates_with_no_name_of_the_hosts(teacher, kind, shape, entries):
    classes = [make_class(teacher, 4, name) for name in ("Ash", "Elm")]
    Team.objects.update(name="Given001’s Aces")
    game = "educator-bonus" if shape == "heats" else "slap-match"
    cup = Cup(teacher, classes, kind=kind, format=shape, aliases="", game_0=game)
    visitor = Visitor(cup)
    for pictures, mascot in zip(entries, ("owl", "cat"), strict=False):
        visitor.enter(*pictures, mascot=mascot)
    assert visitor.pictures == entries
    play_out(cup)
    printed = visitor.page("certificates/")
    lines = 0 if kind == "classes" else sum(map(len, entries))
    assert printed.count('class="certificate"') == (lines or 1)
    assert printed.count('class="blank"') == lines
    assert "Final places" in visitor.page()
    assert set(awards_of(cup.row, "classes", kind)) == {each.pk for each in classes}
    assert HOSTS.findall(visitor.everything() + cup.page("display/")) == []
    assert HOSTS.search(cup.page("entrants/")) or kind == "classes"


def test_houses_take_no_visitors_and_say_so(teacher, school):
    ours = make_class(teacher, 4)
    for pupil, name in zip(pupils_of(ours), "ABAB", strict=True):
        pupil.house = school.houses.get_or_create(name=name, mascot="fox", colour="red")[0]
        pupil.save()
    cup = Cup(teacher, [ours], kind="houses")
    assert "none of your houses" in cup.post("visitors/", name="Riverside").text
    assert not Visit.objects.exists()


def test_standings_that_are_hidden_are_hidden_from_the_guest(cup, visitor):
    visitor.enter(0, 1)
    play_out(cup)
    assert 'class="rank"' in visitor.page()
    cup.row.school.tournaments.update(show_standings=False)
    assert 'class="rank"' not in visitor.everything()


def test_visitors_are_in_nothing_that_is_the_hosts_own(cup, visitor, school):
    visitor.enter(40, 41)
    play_out(cup)
    head = make_staff(school, "administrator")
    assert Credit.objects.filter(pupil__given="Violin").exists()
    assert (list(School.objects.all()), find_school(None)) == ([school], school)
    assert (school.pupils.count(), school.classes.count()) == (4, 1)
    assert not Credit.objects.filter(school=school, pupil__given="Violin").exists()
    assert [each.name for each in exportable(head, "results", cup.row)] == ["Oak"]
    client = client_for(head)
    for path in ("", "boards/", "school/pupils/", "school/reports/", "school/year/", "exports/"):
        response = client.get(f"/{path}")
        assert response.status_code == 200
        assert not re.search("Riverside|Violin", response.text), path
    theirs = visitor.visit.school_class
    assert client.get(f"/classes/{theirs.pk}/").status_code == 404
    assert client.get(f"/school/pupils/{pupils_of(theirs)[0].pk}/").status_code == 404


def test_nobody_is_substituted_into_another_schools_side(cup, visitor):
    visitor.enter(40, 41)
    host, guest = Pupil.objects.get(given="Given000"), Pupil.objects.get(given="Violin")
    for entrant, coming in ((visitor.entrants[0].pk, host), (cup.seeds[1], guest)):
        answer = cup.post(f"entrants/{entrant}/", do="substitute", coming=coming.pk)
        assert "Choose the child who comes in" in answer.text


def test_an_open_lobby_follows_the_guests_changes_and_their_absences(cup):
    cup.do("open")
    lesson = cup.round.lobby.lesson
    visitor = Visitor(cup)
    visitor.enter(40, 41)
    visitor.enter(40, 42, side=visitor.entrants[0].pk)
    children = snapshot.read(lesson.pk).children.values()
    theirs = {each.name: each for each in children if each.group == "Riverside"}
    assert sorted(theirs) == ["Tent", "Violin"]
    assert theirs["Tent"].partners == (theirs["Violin"].id,)
    assert not HOSTS.search(" ".join(each.name + each.picked_as for each in children))
    for each in theirs.values():
        mark_absent(each.pupil, True)
    assert len(register_of(cup.round).expected) == 2


def test_visitors_are_cleared_after_two_weeks_and_the_results_stand(cup, visitor, teacher):
    visitor.enter(40, 41)
    visitor.enter(42, 43)
    theirs = visitor.visit.school_class
    # `record` is the quick way to some answers, and it needs a teacher.
    theirs.teachings.create(staff=teacher)
    theirs.enrolments.update(pair=F("pk"))
    record(theirs, pair_ids(theirs), (1, 2), [attempt(0)])
    play_out(cup)
    before = cup.places

    def wait(days):
        Round.objects.update(ended_at=F("ended_at") - timedelta(days=days))
        cup.row.changes.update(at=F("at") - timedelta(days=days))
        clear_old_visits()

    wait(13)
    assert visitor.page("certificates/")
    assert Attempt.objects.filter(school_class=theirs).exists()
    wait(2)
    assert Client().get(visitor.path).status_code == 404
    assert not Attempt.objects.filter(school_class=theirs).exists()
    assert not theirs.enrolments.exists()
    assert cup.places == before
    assert "Violin &amp; Cookie" in cup.page("standings/")
    assert "/guest/" not in cup.post("visitors/", visit=visitor.visit.pk, renew="").text


def test_a_tournament_that_never_ends_keeps_them_until_their_link_has_run_out(cup, visitor):
    visitor.enter(40, 41)
    for days, cleared in ((13, False), (15, True)):
        Visit.objects.update(expires_at=timezone.now() - timedelta(days=days))
        clear_old_visits()
        assert Visit.objects.get().cleared == cleared
    assert "Nobody is left to play" in cup.page("entrants/")


@pytest.mark.parametrize("how", ["removed", "deleted"])
def test_a_school_that_never_played_leaves_nothing(teacher, how):
    cup = Cup(teacher, [make_class(teacher, 4)], format="heats", game_0="educator-bonus")
    visitor = Visitor(cup)
    visitor.enter(40, 41)
    if how == "removed":
        cup.post("visitors/", visit=visitor.visit.pk, remove="")
        assert len(cup.seeds) == 2
    else:
        cup.post("rules/", delete="")
    assert Client().get(visitor.path).status_code == 404
    clear_old_visits()
    assert (School._base_manager.count(), Pupil.objects.count()) == (1, 4)


def test_no_tablet_or_projector_gets_a_hosts_name_even_by_tapping_their_picture(
    database_url, teacher, request
):
    ours = make_class(teacher, 4)
    record(ours, pair_ids(ours), (1, 2), [attempt(0)])
    cup = Cup(teacher, [ours], aliases="", format="mixer", round_count=2)
    visitor = Visitor(cup)
    visitor.enter(*[each.picture for each in pupils_of(ours)[:2]])
    cup.do("open")
    lesson = cup.round.lobby.lesson
    server = request.getfixturevalue("server")
    staff = "; ".join(f"{name}={each.value}" for name, each in cup.client.cookies.items())
    screens = [Socket(server, lesson.pk, "projector", staff, version=each) for each in (1, 2)]
    tokens = [admit(lesson)[1] for _each in range(3)]
    pairs = planned_partners(lesson)
    for token, version in zip(tokens, (2, 1, 2), strict=True):
        cookie = f"{TABLET_COOKIE}={token}"
        screens.append(Socket(server, lesson.pk, "tablet", cookie, version=version))
    tablets = screens[2:]
    tablets[2].must({"type": "browse", "group": ours.pk})
    listed = tablets[2].wait("lesson", lambda frame: frame["pupils"])["pupils"]
    assert {each["name"] for each in listed} == {each.alias for each in pupils_of(ours)}
    for tablet, pair in zip(tablets, pairs, strict=True):
        tablet.must({"type": "names", "pupils": pair})
    match = tablets[2].wait("view")["match"]
    finish_games(lesson)
    play_out(cup)
    screens[1].wait("lesson", lambda frame: frame["champions"])

    got = [visitor.everything(), *(str(each.history) for each in screens)]
    got += [cup.client.get(f"/lessons/{lesson.pk}/{p}/").text for p in ("projector", "board")]
    browser = Client()
    browser.cookies[TABLET_COOKIE] = tokens[0]
    got += [browser.get("/play/").text, card := browser.get(f"/play/result/?match={match}").text]
    assert Pupil.objects.get(pk=pairs[0][0], school=teacher.school).alias in card
    for path in ("progress", "map", "outfit"):
        assert browser.get(f"/play/{path}/?pupil={pairs[0][0]}").status_code == 404
    for each in screens:
        each.close()
    assert HOSTS.findall("".join(got)) == []
