"""Cards and the class's link, on a tablet that goes from child to child."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from competitions.lessons.address import qr_code
from competitions.lessons.joining import open_lesson, set_removed, tablet_groups
from competitions.lessons.models import Lesson
from competitions.matches.starting import end_lesson
from competitions.office.next_year import draft_for
from competitions.office.rollover import roll_over
from competitions.practice.learner import Learner
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.moving import join_class, take_out
from oyclass.logs import redacted
from tests.support.own import browser_of, give_link, whose_page
from tests.support.school import make_class, put_on_tablets
from tests.support.tabs import Tab

OFFER = "Your lesson has started"


def test_a_card_opens_its_childs_page_in_place_of_the_last_childs(school_class, child, classmate):
    tablet = Client()
    for each in (child, classmate):
        assert tablet.get(f"/card/{each.card}/").url == "/me/"
        assert whose_page(tablet) == Learner(each, school_class, at_home=False)


def test_a_child_in_a_club_too_practises_with_their_class(school_class, child, teacher):
    join_class(child, make_class(teacher, 0, "A Club"), teacher)
    page = Client().get(f"/card/{child.card}/", follow=True)
    assert page.context["learner"].school_class == school_class


def test_the_card_of_a_child_in_no_class_says_that_it_does_not_work(child):
    take_out(child.enrolments.get())
    page = Client().get(f"/card/{child.card}/")
    assert (page.status_code, "does not work any more" in page.text) == (404, True)


def test_in_a_lesson_a_card_joins_at_once_and_signs_the_last_child_out(
    school_class, child, classmate, teacher
):
    tablet, lesson = browser_of(classmate, school_class), open_lesson(school_class, teacher)
    assert tablet.get(f"/card/{child.card}/").url == "/play/"
    assert list(tablet_groups(lesson).values()) == [[child.pk]]
    assert whose_page(tablet) is None
    end_lesson(lesson)
    assert tablet.get(f"/card/{child.card}/").url == "/me/"


def test_a_page_offers_a_lesson_only_while_it_is_open(school_class, child, teacher):
    tablet = browser_of(child, school_class)
    end_lesson(open_lesson(school_class, teacher))
    open_lesson(make_class(teacher, 1, "Ash"), teacher)
    rehearsal = open_lesson(school_class, teacher, rehearsal=True)
    assert not any(OFFER in tablet.get(path).text for path in ("/me/", "/me/lesson/"))
    end_lesson(rehearsal)
    lesson = open_lesson(school_class, teacher)
    assert all(OFFER in tablet.get(path).text for path in ("/me/", "/me/lesson/"))
    end_lesson(lesson)
    assert tablet.post("/me/lesson/", {"pupil": child.pk}).url == "/me/"
    assert whose_page(tablet).pupil == child


@pytest.mark.parametrize("obstacle", ["locked", "removed", "on another tablet"])
def test_a_child_who_is_kept_out_of_the_lesson_keeps_their_page(
    school_class, child, classmate, teacher, obstacle
):
    tablet, lesson = browser_of(child, school_class), open_lesson(school_class, teacher)
    if obstacle == "on another tablet":
        put_on_tablets(lesson, [[child.pk]])
        tablet.get(f"/join/{lesson.link}/")
    if obstacle == "removed":
        set_removed(lesson, child.pk, True)
    else:
        Lesson.objects.update(locked=True)
    before = tablet_groups(lesson)
    page = tablet.post("/me/lesson/", {"pupil": child.pk})
    assert (page.status_code, page.context["again"]) == (403, "/me/")
    assert (tablet_groups(lesson), whose_page(tablet).pupil) == (before, child)


def test_the_last_childs_tab_neither_signs_out_nor_enrols_the_next(
    school_class, child, classmate, teacher
):
    tablet, lesson = browser_of(classmate, school_class), open_lesson(school_class, teacher)
    for path in ("/me/leave/", "/me/lesson/"):
        assert tablet.post(path, {"pupil": child.pk}).url == "/me/"
    assert (whose_page(tablet).pupil, tablet_groups(lesson)) == (classmate, {})


def test_a_teacher_makes_replaces_and_ends_the_link(signed_in, school_class):
    path = f"/classes/{school_class.pk}/link/"
    colleagues = Tab(signed_in, path)
    made = Tab(signed_in, path).press("Make the link")
    first = f"/class/{SchoolClass.objects.get().link}/"
    assert made.page.select_one(".class-poster img")["src"] == qr_code(f"http://testserver{first}")
    assert "Nothing was done" in colleagues.press("Make the link").page.text
    assert Client().get(first).status_code == 200

    replaced = made.press("Replace the link")
    second = f"/class/{SchoolClass.objects.get().link}/"
    assert [Client().get(each).status_code for each in (first, second)] == [404, 200]
    replaced.press("Turn the link off")
    assert "Ask your teacher for the new one" in Client().get(second).text
    assert redacted(f"GET {second}") == "GET /class/…"


def test_child_after_child_taps_a_picture(school_class, child, classmate):
    tablet, link = Client(), give_link(school_class)
    for each in (child, classmate, child):
        assert tablet.post(link, {"pupil": each.pk}).url == "/me/"
        assert whose_page(tablet) == Learner(each, school_class)
        left = tablet.post("/me/leave/", {"pupil": each.pk}, follow=True)
        assert (left.redirect_chain[-1][0], whose_page(tablet)) == (link, None)
    tablet.post(link, {"pupil": child.pk})
    tablet.get(link)
    assert whose_page(tablet) is None


def test_the_pictures_show_no_family_name_and_no_hidden_name(school_class, child):
    Pupil.objects.filter(pk=child.pk).update(never_display=True)
    tablet, link = Client(), give_link(school_class)
    page = tablet.get(link).text
    names = [each.text for each in BeautifulSoup(page, "html.parser")("bdi")]
    # Every child is listed by picture, so that the one whose name is hidden does not stand out.
    assert names == ["Oak", *sorted(each.alias for each in Pupil.objects.all())]
    page += tablet.post(link, {"pupil": child.pk}, follow=True).text
    SchoolClass.objects.update(picture_passwords=True)
    page += tablet.get(link, {"pupil": child.pk}).text
    assert not any(secret in page for secret in (child.given, "Family", child.card))


def test_a_link_opens_only_the_pages_of_its_own_class(school_class, child, teacher):
    stranger = make_class(teacher, 1, "Ash").enrolments.get().pupil
    take_out(child.enrolments.get())
    tablet, link = Client(), give_link(school_class)
    for pupil in (stranger.pk, child.pk, "", "x", 10**30):
        assert tablet.post(link, {"pupil": pupil}).url == link
        assert whose_page(tablet) is None


def test_a_tablet_forgets_a_link_that_is_dead_or_another_classs(school_class, teacher):
    tablet, link = Client(), give_link(school_class)
    stranger = make_class(teacher, 1, "Ash").enrolments.get().pupil
    tablet.get(link)
    tablet.get(f"/card/{stranger.card}/")
    assert "Who is playing?" in tablet.post("/me/leave/", {"pupil": stranger.pk}, follow=True).text
    tablet.get(link)
    give_link(school_class)
    assert "does not work any more" in tablet.get("/me/", follow=True).text
    assert "Who is playing?" in tablet.get("/me/", follow=True).text


def test_picture_passwords_are_checked_and_slowed(school_class, child, classmate, clock):
    SchoolClass.objects.update(picture_passwords=True)
    Pupil.objects.update(picture_password="876")
    link, tablets = give_link(school_class), [Client() for _ in range(4)]

    def give(tablet, password, pupil=child):
        tablet.get(link)
        return tablet.post(link, {"pupil": pupil.pk, "password": password}).status_code

    assert (give(tablets[0], ""), whose_page(tablets[0])) == (200, None)
    assert '"876"' not in tablets[0].get(link, {"pupil": child.pk}).text
    assert [give(tablets[0], "012") for _ in range(9)] == [200] * 8 + [429]
    assert (give(tablets[0], "876"), give(tablets[1], "876")) == (429, 302)
    assert {give(each, "012") for each in tablets[1:3] for _ in range(8)} == {200}
    assert (give(tablets[3], "876"), give(tablets[3], "876", classmate)) == (429, 302)
    clock.go(minutes=6)
    assert give(tablets[0], "876") == 302


def test_in_the_new_year_the_link_ends_and_the_card_opens_the_new_class(
    school, school_class, child, administrator
):
    link, draft = give_link(school_class), draft_for(school)
    draft.save()
    roll_over(draft.pk, administrator)
    assert Client().get(link).status_code == 404
    now_in = Client().get(f"/card/{child.card}/", follow=True).context["learner"].school_class
    assert (now_in.grade, now_in.link) == ("3", "")
