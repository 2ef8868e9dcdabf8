"""Every adult's page has one Help link, to its own part of the guide."""

from bs4 import BeautifulSoup
from django.template.loader import render_to_string
from django.test import Client
from django.urls import get_resolver, resolve

from competitions.guide.files import address_of
from competitions.guide.rendering import article
from competitions.guide.topics import PLACE_OF, TOPICS
from competitions.lessons.joining import open_lesson
from competitions.pages.health import PROBES
from tests.support.cup import Cup
from tests.support.office import client_for
from tests.support.routes import addresses

FOR_CHILDREN = """
    join join-by-link play practise card pictures at-home icon icon-now icon-lesson icon-class
    own-page own-lesson own-result own-map own-wardrobe own-outfit own-progress leave-own-page
    tablet-map tablet-result tablet-outfit
"""
FOR_THE_ROOM = "projector tables-board class-display lesson-board tournament-display hall"
NOT_PAGES = """
    logo demo-progress try-name icon-manifest javascript-catalog download export-file backup-file
    pupil-copy contest-download season-download calendar-download calendar-feed contest-setup-file
    contest-totals-file
"""
THE_GUIDE = "help help-page help-picture"
WITHOUT_HELP = set(f"{FOR_CHILDREN} {FOR_THE_ROOM} {NOT_PAGES} {THE_GUIDE}".split())
WHEN_IT_GOES_WRONG = "/help/teachers/lessons/#when-something-goes-wrong"


def help_links(html):
    links = BeautifulSoup(html, "html.parser").select("a[rel~=help]")
    assert all(each["target"] == "_blank" for each in links)
    return [each["href"] for each in links]


def test_every_adults_route_has_one_topic():
    """If this fails for a new route, add it to `competitions/guide/topics.py`."""
    routes = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    listed = " ".join(each for page in TOPICS.values() for each in page.values()).split()
    assert sorted(listed) == sorted(routes - WITHOUT_HELP | {"error", "game", "lobby"})
    assert routes >= WITHOUT_HELP


def test_every_topic_is_a_heading_of_its_page():
    for page, headings in TOPICS.items():
        assert headings.keys() <= {each.anchor for each in article(page, "en-gb").sections}, page


def test_each_page_shows_its_link_and_the_childrens_show_none(school_class, teacher, administrator):
    cup = Cup(teacher, [school_class])
    cup.do("open")
    cup.do("draw")
    paths = addresses(open_lesson(school_class, teacher), cup, administrator).values()
    client, shown = client_for(administrator), {}
    for path in (each for each in paths if each not in PROBES):
        response = client.get(path)
        if response.status_code == 200 and "text/html" in response["Content-Type"]:
            shown[resolve(path.partition("?")[0]).url_name] = help_links(response.text)
    for route, links in shown.items():
        assert links == ([] if route in WITHOUT_HELP else [address_of(PLACE_OF[route])]), route
    assert {"lesson", "projector", "join", "families", "school"} <= shown.keys()
    assert shown["mark-sheet"] == ["/help/teachers/spelling/#give-the-test"]
    lobby = client.get(f"/lessons/{cup.round.lobby.lesson_id}/").text
    assert help_links(lobby) == ["/help/teachers/competing/#run-a-tournament-on-the-day"]


def test_someone_who_is_signed_out_or_stuck_has_help_too(school):
    account = ["/help/teachers/start/#look-after-your-account"]
    assert help_links(Client().get("/sign-in/").text) == account
    assert help_links(Client().get("/reset/1/used/").text) == account
    assert help_links(Client().get("/nothing/").text) == [WHEN_IT_GOES_WRONG]
    # Django draws these with no request.
    for name in ("400.html", "500.html", "over_limit.html"):
        assert help_links(render_to_string(name)) == [WHEN_IT_GOES_WRONG]
    # The first page is where children start.
    assert help_links(Client().get("/").text) == []
