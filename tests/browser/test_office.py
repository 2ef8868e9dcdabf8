"""A school's office adopts oyclass, in a browser; and children use their cards and passwords."""

import re

from django.conf import settings
from playwright.sync_api import expect

from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.pictures import KEYS
from tests.support.browser import (
    LAPTOP,
    MOVING,
    PHONE,
    UPRIGHT,
    button,
    downloaded,
    inspect,
    link,
    press,
    tab,
)
from tests.support.classroom import session_for
from tests.support.office import pupils_of, rows, unzipped
from tests.support.record import attempt, record
from tests.support.school import pair_ids
from tests.support.spelling import no_hand

ROSTER = (
    "Register, made up\n\nSurname;Forename;Born;Set;Admission No\n"
    "Heath;Zoë;2018-01-02;3A;00101\nFinch;Al;2018-03-04;3A;00102\nBay;Sam;2018-05-06;3A;00103\n"
    "Lark;Amara;2018-07-08;3A;00104\nReed;Farah;2018-09-10;3B;00105\nHeath;Zoe;2018-01-02;3B;00106\n"
)


def test_an_afternoon_in_the_office(server, screens, administrator):
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_for(administrator)}
    page = screens.open(LAPTOP, [cookie | {"url": server.url}])
    page.goto(server.url)

    link(page, "Import every class")
    upload = {"name": "register.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    page.get_by_label("The file").set_input_files(upload)
    inspect(page, "office-import")
    press(page, "Preview")
    page.get_by_text("Columns: which holds what?").tap()
    page.get_by_label("Set", exact=True).select_option("class")
    expect(page.get_by_role("rowheader", name="3B")).to_be_visible()
    inspect(page, "office-preview")
    press(page, "Add 6 pupils")
    expect(page.get_by_role("heading", name="Added 6 pupils")).to_be_visible()
    inspect(page, "office-imported")

    link(page, "Give the classes their teachers")
    page.get_by_label("Their name").fill("Ms Oak")
    page.get_by_label("3A").check()
    inspect(page, "office-staff")
    press(page, "Make the link")
    inspect(page, "office-invitation")
    teacher = screens.open(UPRIGHT)
    teacher.goto(page.get_by_label("Link", exact=True).input_value())
    teacher.get_by_label("Username").fill("oak")
    teacher.get_by_label("Password").fill("three blind mice")
    inspect(teacher, "office-accept")
    press(teacher, "Make my account")
    link(teacher, "Open the class")

    tab(teacher, "People", "Adults")
    teacher.get_by_label("Their name").fill("Mr Cover")
    inspect(teacher, "office-adults")
    press(teacher, "Make a pass")
    cover = screens.open(PHONE)
    cover.goto(teacher.get_by_label("Link", exact=True).input_value())
    inspect(cover, "office-pass")
    press(cover, "Open the class")
    expect(button(cover, "Start a lesson")).to_be_visible()
    inspect(cover, "office-supply")

    ours = SchoolClass.objects.get(name="3A")
    ours.teachings.filter(staff__role="supply").delete()
    record(ours, [pair[:1] for pair in pair_ids(ours)], (1, 2), [attempt(0)])
    teacher.goto(f"{server.url}/classes/{ours.pk}/pupils/")
    link(teacher, "Someone tapped the wrong name")
    for label, pupil in zip(("that was tapped", "really played"), pupils_of(ours), strict=False):
        teacher.get_by_label(label).select_option(str(pupil.pk))
    inspect(teacher, "office-wrong-name")
    press(teacher, "Move the results")
    link(teacher, "Exports")
    teacher.get_by_label("Attempts").check()
    inspect(teacher, "office-exports")
    press(teacher, "Make the file")
    inspect(teacher, "office-export")
    assert [(r["given"], r["source_id"]) for r in rows(downloaded(teacher, "Download"))] == [
        ("Al", "00102")
    ]

    page.goto(f"{server.url}/school/pupils/")
    page.get_by_label("Show").select_option("alike")
    expect(page.get_by_role("row")).to_have_count(3)
    inspect(page, "office-directory")
    link(page, "Zoë Heath")
    inspect(page, "office-record")
    link(page, "Compare and merge")
    inspect(page, "office-merge")
    press(page, "Merge, and keep this one")
    assert b"00106" in unzipped(downloaded(page, "Download a copy"))["pupil.json"]
    link(page, "Erase…")
    page.get_by_label("I understand").check()
    inspect(page, "office-erase")
    press(page, "Erase this child")
    expect(page.get_by_text("That child has been erased")).to_be_visible()

    tab(page, "People", "New year")
    page.get_by_label("3B: Becomes").fill("4A")
    inspect(page, "office-year")
    press(page, "Split: 3A")
    page.get_by_label("Sam Bay").fill("")
    inspect(page, "office-split")
    press(page, "Preview")
    inspect(page, "office-year-preview")
    press(page, "Start the new year")
    expect(button(page, "Undo the new year")).to_be_visible()
    inspect(page, "office-year-done")
    assert [p.given for p in pupils_of(SchoolClass.objects.current().get())] == [
        "Al",
        "Amara",
        "Farah",
    ]

    tab(page, "Data")
    press(page, "Back up now")
    assert "manifest.json" in unzipped(downloaded(page, "Download"))
    inspect(page, "office-backups")
    for way in (["Privacy"], ["Settings"], ["Data", "Log"]):
        tab(page, *way)
        inspect(page, f"office-{way[-1].lower()}")
    expect(
        page.get_by_role("row", name=re.compile("Ms Oak Moved a lesson’s results Al"))
    ).to_be_visible()
    try_the_api(page, server)


def try_the_api(page, server):
    """A token is made, used from the reference page, and revoked."""
    tab(page, "API")
    page.get_by_label("What it is for").fill("Office dashboard")
    press(page, "Make the token")
    secret = page.get_by_label("Token", exact=True).input_value()
    inspect(page, "api-secret")
    link(page, "Done")
    inspect(page, "api-tokens")

    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    link(page, "Reference for programmers")
    page.get_by_role("button", name="Authorize", exact=True).tap()
    page.get_by_role("textbox").fill(secret)
    page.get_by_role("button", name="Apply credentials").tap()
    page.get_by_role("button", name="Close", exact=True).last.tap()
    page.get_by_text("Classes of every year").tap()
    button(page, "Try it out").tap()
    button(page, "Execute").tap()
    expect(page.locator(".live-responses-table")).to_contain_text('"name": "4A"')
    inspect(page, "api-reference")
    assert [each for each in fetched if not each.startswith((server.url, "data:", "blob:"))] == []

    page.goto(f"{server.url}/school/api/")
    link(page, "Office dashboard")
    expect(page.get_by_role("row", name=re.compile(r"GET .*classes.* Read \d"))).to_be_visible()
    inspect(page, "api-token")
    press(page, "Revoke")
    expect(page.get_by_role("row", name=re.compile("Office dashboard.*Revoked"))).to_be_visible()


def test_cards_picture_passwords_and_supports(classroom, screens, staff_page):
    first, second, third = pupils_of(classroom.school_class)[:3]
    Pupil.objects.filter(pk=second.pk).update(large_text=True, read_aloud=True, reduced_motion=True)
    cards = staff_page(f"/classes/{classroom.school_class.pk}/cards/")
    cards.get_by_label("Ask for picture passwords").check()
    printed = cards.locator(".sign-in-cards li", has_text=second.given).locator(".password .emoji")
    expect(printed).to_have_count(3)
    pictures = [each.get_attribute("aria-label") for each in printed.all()]
    inspect(cards, "cards")

    no_hand()
    tablet = screens.open(**MOVING)
    tablet.add_init_script(
        """window.said = [];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.getVoices = () => [{ lang: "en-US", localService: true }];
        speechSynthesis.speak = ({ text }) => said.push(text);"""
    )
    tablet.goto(f"{classroom.server.url}/card/{first.card}/")
    heading = tablet.get_by_role("heading", name="You’re in!")
    usual = heading.bounding_box()["height"]
    assert tablet.evaluate("said") == []

    tablet.get_by_title("Change names").tap()
    tablet.get_by_role("button", name=second.given).tap()
    button(tablet, "That’s us!").tap()
    for name in reversed(pictures):
        button(tablet, name).tap()
    expect(tablet.get_by_role("alert")).to_contain_text("Look at your card")
    expect(tablet.locator(".picture-pad button")).to_have_count(len(KEYS))
    inspect(tablet, "picture-password")
    for name in pictures:
        button(tablet, name).tap()
    expect(heading).to_be_visible()
    assert heading.bounding_box()["height"] > 1.15 * usual
    assert tablet.evaluate("said.at(-1)") == "You’re in!"

    classroom.teacher.must({"type": "set", "asks_passwords": False})
    classroom.tablet([third.pk])
    classroom.play()
    expect(tablet.locator(".hand oy-card").first).to_be_visible()
    assert tablet.evaluate("document.getAnimations().filter((a) => a.animationName).length") == 0
    assert tablet.locator(".target .value").first.inner_text() in tablet.evaluate("said.at(-1)")
    inspect(tablet, "large-text")
