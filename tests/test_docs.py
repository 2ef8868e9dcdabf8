"""The manual's links lead somewhere, and each page is written for its reader."""

import re

import pytest

from tests.support.server import ROOT

PAGES = sorted(each.relative_to(ROOT).as_posix() for each in ROOT.glob("docs/**/*.md"))
TEACHERS = [page for page in PAGES if page.startswith("docs/teachers/")]
NOT_FOR_TEACHERS = re.compile(
    r"`|\w\.py\b|\boyclass serve\b|\bmedian\b|percentile|standard (error|deviation)|\d ms\b"
)


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", text_of(path), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", ["README.md", *PAGES])
def test_every_link_leads_to_a_file_and_a_heading(page):
    path = ROOT / page
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = path.parent / name if name else path
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
    assert page == "README.md" or f"({page})" in text_of("README.md")


def test_a_teachers_page_has_a_picture_and_no_statistics_paths_or_commands():
    assert TEACHERS
    for page in TEACHERS:
        assert "](../pictures/" in text_of(page), page
        assert not NOT_FOR_TEACHERS.search(text_of(page)), page


def test_every_picture_is_shown_somewhere():
    shown = re.findall(r"pictures/([^)]+)\)", "".join(map(text_of, ["README.md", *PAGES])))
    assert set(shown) == {each.name for each in ROOT.glob("docs/pictures/*")}


def test_the_code_points_only_to_pages_that_exist():
    folders = ("competitions", "deploy", "games", "oyclass", "static", "templates", "tests")
    files = (each for folder in folders for each in (ROOT / folder).rglob("*"))
    texts = (each.read_bytes() for each in files if each.is_file() and each.suffix != ".pyc")
    named = {page.decode() for text in texts for page in re.findall(rb"docs/[\w/-]+\.md", text)}
    assert named
    assert named <= set(PAGES)
