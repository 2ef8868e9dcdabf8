"""The page for a family, on paper, and the row of tabs that leads to it."""

from dataclasses import replace

from playwright.sync_api import expect

from competitions.reports import charts
from competitions.reports.families import MOST_LISTED, Claim, letter_for
from competitions.reports.family_week import MOST_SCORES, OwnWork
from competitions.reports.family_wording import family_name
from competitions.reports.growth import GrowthChart
from competitions.reports.views import readers
from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import Score
from tests.support.office import client_for


def fullest_letter(pupil, ours, evidence):
    """The longest possible letter: every list is full, with the longest skill names."""
    named = [(family_name(key, ours.school), skill.example) for key, skill in SKILLS.items()]
    named.sort(key=lambda each: -len(each[0] + each[1]))
    claims = [Claim(*each, Score(190, 200), True, Score(100, 200)) for each in named]
    svg = charts.columns("", [("28 de diciembre", week, week) for week in range(1, 13)])
    words = ["pronunciation"] * MOST_LISTED
    return replace(
        letter_for(pupil, ours, evidence),
        answers=2000,
        shared=1000,
        not_known=100,
        can=claims[: 2 * MOST_LISTED],
        improved=claims[:MOST_LISTED],
        next_steps=claims[:2],
        gains=["Palabras que costaban y ahora salen bien: " + ", ".join(words)] * 2,
        words=words,
        pictures=[GrowthChart("Palabras distintas bien escritas", svg, True)] * 2,
    )


def fullest_work(period, pupils):
    tests, checks = [(None, 10, 20)] * MOST_SCORES, [Score(20, 25)] * MOST_SCORES
    return dict.fromkeys(pupils, OwnWork(50, 20, 250, tests, checks))


def test_the_fullest_page_is_one_sheet_in_the_longer_language(
    classroom, staff_page, teacher, school, monkeypatch
):
    school.language = "es"
    school.save()
    monkeypatch.setattr(readers, "letter_for", fullest_letter)
    monkeypatch.setattr(readers, "own_work", fullest_work)
    ours, pupil = classroom.school_class, classroom.pairs[0][0]
    line = "Ha trabajado mucho este trimestre, y estamos todos orgullosos de su empeño"
    ours.comments.create(pupil_id=pupil, text="\n".join([line] * readers.COMMENT_LINES))
    path = f"/classes/{ours.pk}/families/?pupil={pupil}"
    page, fullest = staff_page(path), client_for(teacher).get(path).text
    # The server is another process, which would send this child's real, empty page.
    page.route(page.url, lambda route: route.fulfill(body=fullest, content_type="text/html"))
    page.reload()
    expect(page.locator(".letter li")).to_have_count(19)
    expect(page.locator(".letter li", has_text="200*")).to_have_count(8)
    expect(page.get_by_text("* Incluye el trabajo en pareja.")).to_be_visible()
    page.evaluate("document.fonts.ready")
    for paper in ("Letter", "A4"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1, paper
    tops = page.locator(".tabs a").evaluate_all("all => all.map((each) => each.offsetTop)")
    assert len(set(tops)) == 1, "a laptop has the class's tabs on one line"
