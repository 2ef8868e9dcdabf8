"""A teacher can tell where they are in a class's pages, and get back to where they were."""

import html
import re

import pytest
from bs4 import BeautifulSoup

from competitions.words.models import ListWord
from competitions.words.spellings import ListSlot, save_list
from tests.support.office import client_for
from tests.support.school import make_class, make_staff


@pytest.fixture
def client(teacher):
    return client_for(teacher)


def follow(client, page, name):
    """Follows the page's last link with this text."""
    address = re.findall(rf'href="([^"]*)"[^>]*>{name}<', page.text)[-1]
    path = page.request["PATH_INFO"] if address.startswith("?") else ""
    return client.get(path + html.unescape(address))


def tab_of(page):
    marked = BeautifulSoup(page.text, "html.parser").select(".navigation [aria-current]")
    return [link.text for link in marked]


@pytest.mark.parametrize("name", ["Class link", "Home links", "Practice sheets"])
def test_what_practice_opens_leads_back_to_it(client, school_class, name):
    page = follow(client, client.get(f"/classes/{school_class.pk}/practice/"), name)
    assert tab_of(page) == ["Practice", name]
    assert tab_of(follow(client, page, "Practice")) == ["Practice", "Daily practice"]


def test_the_tables_check_is_under_practice(client, school_class):
    assert tab_of(client.get(f"/classes/{school_class.pk}/tables/")) == ["Practice", "Tables check"]


def test_with_no_practice_at_home_its_page_leads_to_the_sheets(client, school_class):
    page = client.get(f"/classes/{school_class.pk}/home-links/")
    assert follow(client, page, "Practice sheets").context["sheets"]


def test_this_weeks_list_leads_to_learning_it_and_to_its_test(client, school_class):
    group = school_class.pupil_groups.create(name="Greens")
    save_list(ListSlot(school_class, school_class.school.today(), group), [ListWord("was", "was")])
    words = client.get(f"/classes/{school_class.pk}/words/")
    form = follow(client, words, "Set it to be learned").context["form"]
    assert (form.groups[form["who"].value()], form["what"].value()) == (group, "learn-words")
    assert tab_of(follow(client, words, "Test and mark sheet")) == ["Plan", "Spelling lists"]


def test_the_calendar_leads_back_to_the_plans_of_ones_own_class(client, school, school_class):
    calendar = follow(client, client.get(f"/classes/{school_class.pk}/plans/"), "Calendar")
    later = follow(client, calendar, r"\w+ →")
    assert later.context["month"] > calendar.context["month"]
    back = BeautifulSoup(later.text, "html.parser").select_one(".back-link a")
    assert back["href"] == f"/classes/{school_class.pk}/plans/"
    theirs = make_class(make_staff(school, "other"), 2)
    assert "back-link" not in client.get(f"/calendar/?class={theirs.pk}").text


def test_today_marks_teams_of_four_when_six_children_make_a_four_and_a_two(client, teacher):
    page = BeautifulSoup(client.get(f"/classes/{make_class(teacher, 6).pk}/").text, "html.parser")
    assert sorted(len(team("label")) for team in page.select(".team")) == [2, 4]
    assert page.select_one("[name=team_size][aria-pressed=true]")["value"] == "4"


@pytest.mark.parametrize("path", ["/school/reports/", "/school/pupils/"])
def test_an_empty_school_is_told_how_to_get_its_pupils(school, path):
    client = client_for(make_staff(school, "administrator"))
    assert follow(client, client.get(path), "Import the roster").status_code == 200
