"""Every adult's page has a place in the navigation, and links lead to each."""

from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.urls import resolve

from competitions.lessons.joining import open_lesson
from competitions.pages.navigation.places import TRAILS
from competitions.staff.links import make_pass
from tests.support.cup import Cup
from tests.support.office import client_for
from tests.support.routes import addresses
from tests.support.school import make_staff

# These have a masthead, but belong under none of its sections.
WITHOUT_A_PLACE = {"account", "tablet-check", "sign-in", "forgotten"}
# The pages that each role must be able to reach by links.
CLASS_PAGES = """class plans words levels practice practice-sheets tables-check class-link
home-links teach-next arithmetic spelling standards families leaderboard class-rewards pupils
teams groups adults"""
STAFF_PAGES = f"home tournaments contests seasons boards calendar exports account {CLASS_PAGES}"
SCHOOL_PAGES = """school-reports school staff directory school-import year languages home-settings
tablets-address change-logo houses privacy backups api-tokens audit-log"""


def page_at(client, address):
    answer = client.get(address)
    assert answer.status_code == 200, address
    return BeautifulSoup(answer.text, "html.parser")


def route_of(address):
    return resolve(urlsplit(address).path).url_name


def labels(page, where):
    return [link.get_text(strip=True) for link in page.select(where)]


def walk(client, start):
    """The routes that the masthead and tabs lead to. Each must open and be marked current."""
    reached = {route_of(start)}
    waiting = [start]
    for address in waiting:
        page = page_at(client, address)
        if page.select(".navigation"):
            (marked,) = page.select(".navigation [aria-current=page]")
            assert route_of(marked["href"]) == route_of(address)
        for link in page.select(".sections a, .personal a[href='/account/'], .navigation a"):
            if (route := route_of(link["href"])) not in reached:
                reached.add(route)
                waiting.append(link["href"])
    return reached


def test_every_page_has_a_place_and_a_way_back(school_class, teacher):
    administrator = make_staff(teacher.school, "administrator")
    cup = Cup(administrator, [school_class])
    cup.do("open")
    cup.do("draw")
    paths = addresses(open_lesson(school_class, teacher), cup, administrator).values()
    client, placed, stranded = client_for(administrator), set(), set()
    for path in paths:
        answer = client.get(path)
        if answer.status_code != 200 or answer.streaming or b"masthead" not in answer.content:
            continue
        route, page = route_of(path), BeautifulSoup(answer.text, "html.parser")
        assert len(page.select("main h1")) >= 1, route
        if route in WITHOUT_A_PLACE:
            continue
        assert route in TRAILS, f"Give {route} a place in navigation/places.py"
        assert len(page.select(".sections [aria-current]")) == 1, route
        placed.add(route)
        if not page.select(".tabs [aria-current], .back-link"):
            stranded.add(route)
    assert len(placed) > 80
    # These pages have no tab or back link, so the masthead is the way back.
    assert stranded <= {"home", "exports", "lesson", "set-up-tablets"}
    assert set(TRAILS) <= {route_of(path) for path in paths if path.endswith("/") or "?" in path}


@pytest.mark.parametrize(
    ("role", "pages"),
    [("teacher", STAFF_PAGES), ("administrator", f"{STAFF_PAGES} {SCHOOL_PAGES}")],
    ids=["teacher", "administrator"],
)
def test_links_lead_to_every_page_of_ones_role(school_class, teacher, role, pages):
    teacher.role = role
    teacher.save()
    assert walk(client_for(teacher), f"/classes/{school_class.pk}/") == set(pages.split())


def test_a_supply_teacher_has_only_today_and_the_lessons(school_class, teacher):
    cover = make_pass(school_class, "Cover", teacher.school.today(), teacher)[0]
    cover.expires_at = "2999-01-01T00:00Z"
    cover.save()
    assert walk(client_for(cover), f"/classes/{school_class.pk}/") == {"home", "class", "plans"}


def test_an_earlier_years_class_has_only_its_reports_and_adults(school_class, teacher):
    school_class.closed_on = teacher.school.today()
    school_class.save()
    address = f"/classes/{school_class.pk}/arithmetic/"
    reached = walk(client_for(teacher), address) & set(CLASS_PAGES.split())
    assert reached == {"arithmetic", "spelling", "standards", "families", "leaderboard", "adults"}
    assert labels(page_at(client_for(teacher), address), ".tabs a") == ["Progress", "People"]


def test_a_page_whose_tab_has_gone_with_the_year_has_no_second_row(school_class, teacher):
    school_class.closed_on = teacher.school.today()
    school_class.save()
    page = page_at(client_for(teacher), f"/classes/{school_class.pk}/tables/")
    assert labels(page, ".navigation a") == ["Progress", "People"]


def test_a_class_has_five_tabs_and_the_youngest_have_no_tables_check(school_class, teacher):
    school_class.grade = "K"
    school_class.save()
    page = page_at(client_for(teacher), f"/classes/{school_class.pk}/practice/set/")
    assert labels(page, ".tabs a") == ["Today", "Plan", "Practice", "Progress", "People"]
    assert labels(page, ".navigation [aria-current]") == ["Practice", "Daily practice"]
    assert "Tables check" not in labels(page, ".second-row a")


def test_a_reports_pupil_and_filters_go_on_to_the_other_reports(school_class, teacher):
    pupil = school_class.enrolments.first().pupil_id
    client = client_for(teacher)
    page = page_at(client, f"/classes/{school_class.pk}/arithmetic/?pupil={pupil}&work=solo")
    for name in ("Spelling", "Standards", "Families"):
        address = page.select_one(".second-row").find("a", string=name)["href"]
        assert f"pupil={pupil}" in address
        assert "work=solo" in address
    assert "pupil" not in page.select_one(".second-row").find("a", string="Leaderboard")["href"]
