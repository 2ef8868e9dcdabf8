"""A short term from an empty install: import, lesson, tournament, reports, export, rollover."""

from playwright.sync_api import expect

from tests.support.browser import (
    LAPTOP,
    answer,
    button,
    downloaded,
    link,
    pick_names,
    press,
    said,
    tab,
)
from tests.support.office import rows
from tests.support.server import Server

ROSTER = (
    "First name,Last name,Class,Grade\n"
    "Ada,Quill,Oak,2\nBen,Wren,Oak,2\nChloé,Marsh,Oak,2\nDev,Heron,Oak,2\n"
    "Eli,Brook,Elm,2\nFarah,Reed,Elm,2\nGus,Thorn,Elm,2\nHana,Vale,Elm,2\n"
)


def set_up_and_import(page, server):
    page.goto(server.printed(r"http://\S+/set-up/\S+"))
    account = {"Your name": "Ms Rivers", "Username": "rivers", "Password": "a long walk home"}
    for label, text in {"School name": "Hill School", **account}.items():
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


def teach_a_lesson(page, server, screens):
    """Ada is right first, and Ben is wrong."""
    class_card(page, "Oak").get_by_role("link", name="Open the class").tap()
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
    tab(page, "Compete")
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


def export(page):
    link(page, "Exports")
    page.locator("[name=format][value=results]").check()
    press(page, "Make the file")
    return rows(downloaded(page, "Download"))


def test_a_short_term(tmp_path, screens):
    page = screens.open(LAPTOP)
    with Server(tmp_path) as server:
        set_up_and_import(page, server)
        teach_a_lesson(page, server, screens)
        champions = play_a_tournament(page)
        class_card(page, "Oak").get_by_role("link", name="Progress").tap()
        read_the_report(page)
        expect(page.get_by_role("row", name="Dev Heron").first).to_contain_text("Not seen")

        results = export(page)
        lesson = {r["given"]: r["place"] for r in results if r["game"] == "educator-bonus"}
        assert lesson == {"Ada": "1", "Ben": "2"}
        cup = [r for r in results if r["game"] == "slap-match"]
        assert len(cup) == 8 * 2
        assert {r["place"] for r in cup if r["given"] in champions} == {"1"}

        tab(page, "School", "People", "New year")
        page.get_by_label("Oak: Becomes").fill("Ash")
        press(page, "Preview")
        press(page, "Start the new year")
        expect(class_card(page, "Ash")).to_contain_text("(age 8) · 4 pupils")
        page.get_by_text("Earlier years").tap()
        link(page, "Oak")
        read_the_report(page)
    assert "Traceback" not in server.output
