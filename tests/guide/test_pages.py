"""The guide's pages, as a browser gets them."""

import subprocess
import sys
from io import BytesIO

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from PIL import Image

from competitions.guide import files
from competitions.guide.rendering import render
from tests.support.office import client_for
from tests.support.server import ROOT

pytestmark = pytest.mark.django_db


def read(path, **query):
    response = Client().get(path, query)
    assert response.status_code == 200, path
    return BeautifulSoup(response.text, "html.parser")


def html_of(markdown):
    made = render("teachers/start", f"# Title\n\n{markdown}", "en-gb")
    return BeautifulSoup(made.html, "html.parser")


def test_the_index_lists_every_file_under_its_reader():
    index = read("/help/")
    for reader, heading in (("teachers", "For teachers"), ("office", "For the office and IT")):
        links = index.find("h2", string=heading).find_next_sibling().select("h3 a")
        on_disk = (ROOT / "docs" / reader).glob("*.md")
        assert {a["href"] for a in links} == {f"/help/{reader}/{each.stem}/" for each in on_disk}


def test_every_link_leads_to_a_heading_that_is_served():
    pages = {path: read(path) for path in ("/help/", *map(files.address_of, files.PAGES))}
    for path, page in pages.items():
        assert not page.select("[style]"), path
        for link in page.select("main a:not([href^='https://'])"):
            target, _, heading = link["href"].partition("#")
            assert (target or path) in pages, (path, link)
            assert not heading or pages[target or path].find(id=heading), (path, link)


def test_every_picture_is_served_described_and_small():
    """If one is missing, add it to `tests.tools.guide_pictures`."""
    for page in files.PAGES:
        for picture in read(files.address_of(page)).select("main img"):
            assert picture["src"].startswith("/help/pictures/"), picture
            png = Client().get(picture["src"]).content
            size = Image.open(BytesIO(png)).size
            assert (int(picture["width"]), int(picture["height"])) == size
            assert picture["alt"]
            assert len(png) < 120_000, picture


def test_headings_get_the_ids_that_github_gives():
    headings = ("A pupil's **work**", "OneRoster 1.1 and 1.2", "The `--demo` flag?", "Año", "Año")
    page = html_of("\n".join(f"## {each}" for each in headings))
    ids = ["a-pupils-work", "oneroster-11-and-12", "the---demo-flag", "año", "año-1"]
    assert [each["id"] for each in page("h2")] == ids


def test_links_and_pictures_lead_into_the_app():
    page = html_of(
        "[a](games.md) [b](../office/school.md#staff) [c](#here) [d](https://example.org/games.md) "
        "![A tablet](../pictures/tablet.png)"
    )
    assert [each["href"] for each in page("a")] == [
        "/help/teachers/games/",
        "/help/office/school/#staff",
        "#here",
        "https://example.org/games.md",
    ]
    picture = Client().get(page.img["src"])
    assert picture.content == (ROOT / "docs/pictures/tablet.png").read_bytes()
    assert (picture["Content-Type"], page.img["alt"]) == ("image/png", "A tablet")
    again = Client().get(page.img["src"], headers={"If-None-Match": picture["ETag"]})
    assert again.status_code == 304


def test_html_in_the_markdown_stays_text_and_no_style_is_inline():
    page = html_of("<script>x</script>\n\n[a](javascript:x) <b>b</b>\n\n| n |\n|--:|\n| 1 |")
    assert not page.select("script, a, b, [style]")
    assert "<script>x</script>" in page.text
    assert page.td["class"] == ["number"]


@pytest.mark.parametrize(
    "path",
    [
        "teachers/nothing/",
        "office/start/",
        "teachers/Start/",
        "teachers/start.md",
        "teachers/../architecture/",
        "%2e%2e/README/",
        "teachers/start%00/",
        "pictures/tablet/",
        "pictures/nothing.png",
        "pictures/..%2fpictures%2ftablet.png",
        pytest.param(f"pictures/{'a' * 5000}.png", id="a long name"),
    ],
)
def test_anything_else_is_not_found(path):
    assert Client().get(f"/help/{path}").status_code == 404


def test_a_search_puts_a_heading_first_whatever_the_capitals_and_accents():
    first = read("/help/", q="RÉAL cards").select_one(".guide-hits a")
    assert first["href"] == "/help/teachers/lessons/#play-with-real-cards"
    assert "Buchholz" in read("/help/", q="buchh").select_one(".guide-hits p").text


@pytest.mark.parametrize(
    "query", ["cards xylophone", '"><script>zq', "(*\\\0", pytest.param("zq " * 2000, id="long")]
)
def test_a_search_that_finds_nothing_says_so_and_offers_the_pages(query):
    page = read("/help/", q=query)
    assert "No part of the guide" in page.text
    assert len(page.select("h3 a")) == len(files.PAGES)
    assert page.select_one("[name=q]")["value"].startswith(query[:100])
    assert not page.script


def test_the_guide_leaves_a_waiting_message_for_the_page_that_it_is_about(school_class, teacher):
    client = client_for(teacher)
    saved = client.post(f"/classes/{school_class.pk}/words/rule/", {"words": "zap", "block": "on"})
    assert "zap" not in client.get("/help/teachers/spelling/").text
    assert list(client.get(saved.url).context["messages"])


def test_the_markdown_library_is_not_loaded_until_the_guide_is_opened():
    script = """
import sys, django
django.setup()
from django.template.loader import render_to_string
assert "/help/" in render_to_string("500.html")
assert "markdown_it" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
