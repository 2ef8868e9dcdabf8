"""At each limit the last one is taken, and the next is refused with the limit's number."""

from datetime import timedelta

import pytest
from django.test import Client

from competitions.lessons.joining import open_lesson
from competitions.matches import practice
from competitions.matches.models import Match
from competitions.roster.mascots import MASCOTS
from competitions.roster.models import Invitation, Separation, Term
from competitions.roster_files.text import Unreadable
from competitions.staff.links import invite, make_pass
from competitions.tournaments.models import Holiday, Slot
from competitions.web.errors import Cannot
from competitions.words.languages import load
from competitions.words.models import WordRule
from competitions.words.reading import read_words
from games.game import Refused
from games.views import Message
from tests.support.cup import Cup, finish_games, slot
from tests.support.office import pupils_of
from tests.support.school import make_class, pair_ids, put_on_tablets, start


def assert_second_refused(post, rows, most, words):
    """With room for one more row, the first post is accepted and the second is refused."""
    assert rows.count() == most - 1
    post("last")
    assert rows.count() == most
    assert words in post("one too many").text
    assert rows.count() == most


@pytest.mark.parametrize("rows", [["10"] * 11, ["10", "11"]])
def test_rows_and_desks(signed_in, school_class, rows):
    url = f"/classes/{school_class.pk}/room/"
    assert signed_in.post(url, {"rows": ",".join(["10"] * 10)}).status_code == 302
    assert "at most 10 rows of 10 desks" in signed_in.post(url, {"rows": ",".join(rows)}).text
    school_class.refresh_from_db()
    assert school_class.rows == [10] * 10


def test_houses(office, school):
    def add(_name=""):
        form = {"add": ""}
        for each, _size in office.get("/school/houses/").context["houses"]:
            form |= {field.html_name: field.value() for field in each}
        return office.post("/school/houses/", form, follow=True)

    for mascot in list(MASCOTS)[:11]:
        school.houses.create(name=mascot, mascot=mascot, colour="green")
    assert_second_refused(add, school.houses, 12, "at most 12 houses")
    assert [str(each) for each in add().context["messages"]] == ["A school has at most 12 houses."]


def test_terms(office, school):
    school.terms.all().delete()

    def save(count):
        page = office.get("/school/").context
        form = {each.html_name: each.value() or "" for each in page["form"]} | {"language": "en-gb"}
        start = page["terms"].prefix
        form |= {f"{start}-TOTAL_FORMS": count, f"{start}-INITIAL_FORMS": 0}
        for n in range(count):
            day = school.today() + timedelta(days=n)
            term = {"name": f"T{n}", "first_day": day, "last_day": day}
            form |= {f"{start}-{n}-{name}": value for name, value in term.items()}
        return office.post("/school/", form)

    assert "at most 200 terms" in save(201).text
    assert (save(200).status_code, Term.objects.count()) == (302, 200)


def test_holidays(office, school):
    days = dict.fromkeys(("first_day", "last_day"), school.today())
    Holiday.objects.bulk_create(Holiday(school=school, name=n, **days) for n in range(499))

    def add(name):
        return office.post("/calendar/", {"add": "", "name": name} | days)

    assert_second_refused(add, school.holidays, 500, "at most 500 holidays")


def test_invitations(office, administrator, school):
    for n in range(499):
        invite(Invitation(school=school, name=f"Teacher {n}"), administrator)

    def add(name):
        return office.post("/school/staff/", {"name": name, "role": "teacher"})

    assert_second_refused(add, school.invitations, 500, "500 invitations")


def test_passes(signed_in, school_class, teacher):
    today = teacher.school.today()
    for n in range(19):
        make_pass(school_class, f"Cover {n}", today, teacher)

    def add(name):
        form = {"pass": "", "name": name, "last_day": today}
        return signed_in.post(f"/classes/{school_class.pk}/adults/", form)

    assert_second_refused(add, school_class.teachings.exclude(staff=teacher), 20, "20 passes")


def test_pairs_kept_apart(signed_in, teacher):
    ours = make_class(teacher, 21)
    pupils = sorted(each.pk for each in pupils_of(ours))
    pairs = [(a, b) for a in pupils for b in pupils if a < b]
    Separation.objects.bulk_create(
        Separation(first_id=a, second_id=b) for a, b in (pairs.pop() for _ in range(199))
    )

    def add(_name):
        return signed_in.post(f"/classes/{ours.pk}/teams/", {"pupil": pairs.pop()}, follow=True)

    assert_second_refused(add, Separation.objects, 200, "200 pairs")


def test_slots(teacher, school_class):
    cup, day = Cup(teacher, [school_class]), teacher.school.today() + timedelta(days=3)
    Slot.objects.bulk_create(
        Slot(tournament=cup.row, day=day + timedelta(days=n), time="09:00", minutes=40)
        for n in range(199)
    )
    assert "480" in cup.post("schedule/", add="", **slot(day, minutes=481)).text
    assert "two years" in cup.post("schedule/", add="", **slot(day + timedelta(days=740))).text

    def add(name):
        return cup.post("schedule/", add="", **slot(day, minutes=480, room=name))

    assert_second_refused(add, Slot.objects, 200, "at most 200 slots")


def test_games_in_a_lesson(school_class, teacher):
    put_on_tablets(lesson := open_lesson(school_class, teacher), pair_ids(school_class))
    start(lesson, "tots")
    finish_games(lesson)
    Match.objects.update(game_number=199)
    start(lesson, "tots")
    finish_games(lesson)
    with pytest.raises(Cannot, match="at most 200 games"):
        start(lesson, "tots")


def test_practices_in_a_lesson(school_class, teacher, monkeypatch):
    monkeypatch.setattr(practice, "MOST_PRACTICES", 2)
    lesson = open_lesson(school_class, teacher)
    lesson.practice_open = True
    lesson.save()
    ((device, _token),) = put_on_tablets(lesson, pair_ids(school_class)[:1])
    for bot in ("easy", "hard"):
        practice.start_practice(lesson, device.pk, "tots", bot)
    with pytest.raises(Refused) as refusal:
        practice.start_practice(lesson, device.pk, "tots", "easy")
    assert refusal.value.message == Message("refused.no-more-practice", {"count": 2})


def test_languages(school):
    def add(name):
        load(school, name, read_words("niño casa perro gato luz hoja quince viaje", 100), False)

    for n in range(20):
        add(f"Language {n}")
    with pytest.raises(Unreadable, match="20 languages"):
        add("One too many")


def test_allowed_and_blocked_words(signed_in, school_class):
    rules = (WordRule(school_class=school_class, word=f"w{n}", allowed=False) for n in range(1999))
    WordRule.objects.bulk_create(rules)

    def add(name):
        form = {"words": name.split()[-1], "block": ""}
        return signed_in.post(f"/classes/{school_class.pk}/words/rule/", form, follow=True)

    assert_second_refused(add, school_class.word_rules, 2000, "2000 words")


def test_wrong_lesson_codes(db):
    tablet = Client()
    tablet.get("/join/")
    pages = [tablet.post("/join/", {"code": "1"}).text for _ in range(16)]
    assert ["15 in five minutes" in each for each in pages] == [False] * 15 + [True]


def test_wrong_passwords(client, teacher, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    form = {"username": teacher.username, "password": "not it"}
    pages = [client.post("/sign-in/", form).text for _ in range(11)]
    assert ["10 in five minutes" in each for each in pages] == [False] * 10 + [True]
