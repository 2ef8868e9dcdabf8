"""A term from an empty install, all through the screens.

It has an import, a lesson, levels, practice, a contest, a tournament, exports and the new year.
"""

import io
import re
from datetime import UTC, datetime, time, timedelta

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from tests.support.browser import (
    LAPTOP,
    answer,
    button,
    downloaded,
    follow,
    link,
    pick_names,
    press,
    said,
    tab,
)
from tests.support.office import rows
from tests.support.practising import play_to_the_end

ACCOUNT = {"Your name": "Ms Rivers", "Username": "rivers", "Password": "a long walk home"}
ROSTER = (
    "First name,Last name,Class,Grade\n"
    "Ada,Quill,Oak,2\nBen,Wren,Oak,2\nChloé,Marsh,Oak,2\nDev,Heron,Oak,2\n"
    "Eli,Brook,Elm,2\nFarah,Reed,Elm,2\nGus,Thorn,Elm,2\nHana,Vale,Elm,2\n"
)


def set_up_and_import(page, server):
    page.goto(server.printed(r"http://\S+/set-up/\S+"))
    for label, text in {"School name": "Hill School", **ACCOUNT}.items():
        page.get_by_label(label).fill(text)
    press(page, "Create the school")
    link(page, "Import every class")
    upload = {"name": "pupils.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("The file").set_input_files(upload)
    press(page, "Preview")
    press(page, "Add 8 pupils")
    expect(page.get_by_role("heading", name="Added 8 pupils")).to_be_visible()


def class_card(page, name):
    page.get_by_role("link", name="Classes", exact=True).tap()
    return page.locator(".class-list li").filter(has=page.get_by_role("heading", name=name))


def open_class(page, name):
    follow(class_card(page, name).get_by_role("link", name="Open the class"))


def teach_a_lesson(page, server, screens):
    """Ada is right first, and Ben is wrong."""
    open_class(page, "Oak")
    expect(page.locator(".pair")).to_have_count(2)
    if page.locator(".pair", has_text="Ada").filter(has_text="Ben").count():
        for name in ("Ben Wren", "Dev Heron"):
            page.get_by_role("checkbox", name=name).tap()
        expect(page.locator(".pair", has_text="Ada")).to_contain_text("Dev")
    press(page, "Start a lesson")
    ada, ben = screens.open(), screens.open()
    for tablet, name in ((ada, "Ada"), (ben, "Ben")):
        tablet.goto(f"{server.url}/join/")
        tablet.get_by_label("code").fill(page.locator(".join-details strong").inner_text())
        button(tablet, "Join").tap()
        pick_names(tablet, [name])
    expect(page.get_by_text("On a tablet (2)")).to_be_visible()
    link(page, "Options for Educator Bonus")
    page.get_by_role("radio", name="Open:").check()
    page.get_by_text("More options").tap()
    page.get_by_label("practice round").uncheck()
    page.get_by_label("Seconds for a round").fill("300")
    press(page, "Start Educator Bonus")
    for tablet in (ada, ben):
        button(tablet, "We’re here!").tap()
    assert answer(ben, right=False)
    expect(said(ben, "Not yet")).to_be_visible()
    assert answer(ada)
    expect(said(ada, "Yes!")).to_be_visible()
    button(page, "End round").tap()
    expect(said(ada, "You won the round")).to_be_visible()
    page.get_by_text("End the lesson", exact=True).tap()
    press(page, "Yes, end the lesson")


def play_a_tournament(page):
    """With real cards. Returns the champions' names."""
    tab(page, "Compete", "Tournaments")
    link(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Autumn Cup")
    for choice in ("Oak", "Elm", "Knockout"):
        page.locator(".choices b", has_text=choice).tap()
    press(page, "Create the tournament")
    for _round in range(2):
        press(page, "real cards")
        link(page, "Type in results")
        for at, field in enumerate(page.get_by_label("Place of").all()):
            field.select_option(str(at % 2 + 1))
        press(page, "Save the results")
    expect(page.locator(".champions")).to_contain_text("&")
    return page.locator(".champions bdi").first.inner_text().split(" & ")


def read_the_report(page):
    link(page, "Arithmetic")
    expect(page.get_by_role("row", name="Ada Quill").first).to_contain_text("1 of 1")
    expect(page.get_by_role("row", name="Ben Wren").first).to_contain_text("0 of 1")


def set_levels_and_work(page):
    """Eli is pinned at grade 3 to work on the sevens, and Oak are set a check to place them."""
    open_class(page, "Elm")
    tab(page, "Plan", "Levels")
    page.get_by_role("checkbox", name="Eli Brook").tap()
    press(page, "Change the ticked children")
    page.get_by_role("checkbox", name="The 7 times table").tap()
    page.get_by_label("Level").first.select_option("3")
    press(page, "Save")
    open_class(page, "Oak")
    tab(page, "Practice")
    link(page, "Set work")
    page.get_by_text("Fact check", exact=True).tap()
    press(page, "Set the work")


def practise(page, tablet, server, class_name, child, choice):
    """A child goes in by the class's link, and gets everything right. Returns how many."""
    open_class(page, class_name)
    tab(page, "Practice", "Class link")
    press(page, "Make the link")
    tablet.goto(page.get_by_label("Link", exact=True).input_value())
    press(tablet, child)
    link(tablet, choice)
    typed = play_to_the_end(tablet, server, moves_a_game=1)
    follow(tablet.locator("oy-tablet a.primary"))
    press(tablet, re.compile("Next child|Not me"))
    return typed


def export(page, kind):
    tab(page, "Exports")
    page.locator(f"[name=format][value={kind}]").check()
    press(page, "Make the file")
    return downloaded(page, "Download")


def sheets_of(workbook):
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    grids = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    return {
        name: [dict(zip(header, row, strict=True)) for row in body]
        for name, (header, *body) in grids.items()
    }


def test_a_term(server, screens):
    def go_to(day):
        nonlocal ahead
        step = datetime.combine(day, time(9), UTC) - datetime.now(UTC) - ahead
        server.step("wall", step.total_seconds())
        ahead += step

    ahead, today = timedelta(), datetime.now(UTC).date()
    monday = today + timedelta(7 - today.weekday())
    page, tablet = screens.open(LAPTOP, timezone_id="UTC"), screens.open()

    go_to(monday)
    set_up_and_import(page, server)
    tab(page, "Compete")
    link(page, "Class against class")
    press(page, "Start the contest")
    contest = page.url
    teach_a_lesson(page, server, screens)

    go_to(monday + timedelta(1))
    set_levels_and_work(page)
    checked = practise(page, tablet, server, "Oak", "Chloé", "Fact check")
    practise(page, tablet, server, "Elm", "Eli", "Five minutes, chosen for you")

    go_to(monday + timedelta(8))
    page.goto(contest)
    winners = page.locator(".champions p").first.inner_text()
    champions = play_a_tournament(page)

    go_to(monday + timedelta(weeks=12))
    page.goto(server.url)
    link(page, "Sign in")
    for label in ("Username", "Password"):
        page.get_by_label(label).fill(ACCOUNT[label])
    press(page, "Sign in")
    class_card(page, "Oak").get_by_role("link", name="Progress").tap()
    read_the_report(page)
    expect(page.get_by_role("row", name="Dev Heron").first).to_contain_text("Not seen")

    book = sheets_of(export(page, "xlsx"))
    lesson = {r["given"]: r["place"] for r in book["Results"] if r["game"] == "educator-bonus"}
    assert lesson == {"Ada": 1, "Ben": 2}
    cup = [r for r in book["Results"] if r["ended_by"] == "typed"]
    assert len(cup) == 8 * 2
    assert {r["place"] for r in cup if r["given"] in champions} == {1}

    practice = {r["given"]: (r["day"], r["finished"], r["percent"]) for r in book["Practice"]}
    assert practice == dict.fromkeys(("Chloé", "Eli"), (monday + timedelta(1), 1, 100))
    assert sum(r["given"] == "Chloé" for r in book["Attempts"]) == checked > 0
    sums = [r for r in book["Attempts"] if r["subject"] == "arithmetic"]
    asked_of_eli = [r["answer"] for r in sums if r["given"] == "Eli"]
    assert sum(bool(re.search(r"\b7\b", each)) for each in asked_of_eli) > len(asked_of_eli) / 2

    levels = {r["given"]: r for r in rows(export(page, "levels")) if r["subject"] == "arithmetic"}
    assert (levels["Eli"]["level"], levels["Eli"]["sureness"]) == ("3", "pinned")
    assert int(levels["Chloé"]["level"]) > 2, "every answer was right, so she is above her class"
    assert (levels["Dev"]["level"], levels["Dev"]["sureness"]) == ("", "unplaced")

    # One child earned in each class on each day, so their stars are divided by 2: half the class.
    stars = {r["given"]: int(r["stars"]) for r in rows(export(page, "stars"))}
    best = {"Oak": max(stars["Ada"], stars["Chloé"]), "Elm": stars["Eli"]}
    scores = {name: int(each / 2 + 0.5) for name, each in best.items()}
    assert all(scores.values())
    assert {r["side"]: r["score"] for r in book["Contests"]} == scores
    first = {name for name, score in scores.items() if score == max(scores.values())}
    assert {r["side"] for r in book["Contests"] if r["winner"]} == first
    assert {name for name in scores if name in winners} == first

    tab(page, "School", "People", "New year")
    page.get_by_label("Oak: Becomes").fill("Ash")
    press(page, "Preview")
    press(page, "Start the new year")
    expect(class_card(page, "Ash")).to_contain_text("(age 8) · 4 pupils")
    page.get_by_text("Earlier years").tap()
    link(page, "Oak")
    read_the_report(page)
