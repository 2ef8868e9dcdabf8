"""How many taps it takes to get a class playing. The page itself counts them."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, MOVING, answer, button, inspect, said
from tests.support.server import Server

NAMES = "Ada Quill\nBen Wren\nChloé Marsh\nDev Heron"


def counted(page):
    """Returns a list that records every tap in this browser, and every key but typed text."""
    seen = []
    page.context.expose_function("count", seen.append)
    page.context.add_init_script(
        """addEventListener("pointerdown", () => count("tap"), true);
        addEventListener("paste", () => count("paste"), true);
        addEventListener("keydown", ({key}) => /^(Tab|Enter)$/.test(key) && count("tap"), true);"""
    )
    return seen


def write(page, label, text):
    """Types into a field, tapping it first unless it has the focus."""
    field = page.get_by_label(label)
    page.wait_for_load_state()
    if not field.evaluate("(field) => field === document.activeElement"):
        field.tap()
    page.keyboard.type(text)


def open_projector(teacher):
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Open the projector").tap()
    return opened.value.locator("oy-projector").get_attribute("data-link")


def test_an_empty_install_is_playing_in_twelve_taps_and_next_week_in_three(tmp_path, screens):
    permissions = ["clipboard-read", "clipboard-write"]
    teacher = screens.open(LAPTOP, permissions=permissions)
    tablets = [screens.open(**MOVING), screens.open()]
    taps, childs_taps = counted(teacher), [counted(each) for each in tablets]

    def everyone_joins():
        link = open_projector(teacher)
        for tablet, name in zip(tablets, strangers, strict=True):
            tablet.goto(link)
            button(tablet, name).tap()
            button(tablet, "That’s me!").tap()
            expect(tablet.get_by_role("heading", name="You’re in!")).to_be_visible()

    with Server(tmp_path) as server:
        teacher.goto(server.printed(r"http://\S+/set-up/\S+"))
        write(teacher, "School name", "Hill School")
        write(teacher, "Your name", "Ms Rivers")
        write(teacher, "Username", "rivers")
        write(teacher, "Password", "a long walk home")
        button(teacher, "Create the school").tap()
        expect(teacher.get_by_label("Class name")).to_be_focused()
        write(teacher, "Class name", "Oak")
        teacher.get_by_label("(age 6)").tap()
        teacher.get_by_label("Paste").tap()
        teacher.evaluate("(names) => navigator.clipboard.writeText(names)", NAMES)
        teacher.keyboard.press("ControlOrMeta+v")
        button(teacher, "Preview").tap()
        button(teacher, "Add 4 ").tap()
        expect(teacher.locator(".pair")).to_have_count(2)
        firsts = teacher.locator(".pair label:first-child bdi").all_inner_texts()
        strangers = [name.split()[0] for name in firsts]
        button(teacher, "Start a lesson").tap()
        everyone_joins()
        # Opening the QR code's link is one more tap, which the page cannot count.
        assert childs_taps == [["tap", "tap"]] * 2
        inspect(teacher, "first-lesson")
        button(teacher, "Start Educator Bonus").tap()
        for tablet in tablets:
            button(tablet, "We’re here!").tap()
        answer(tablets[0])
        expect(said(tablets[0], "Yes!")).to_be_visible()
        assert (taps.count("tap"), taps.count("paste")) == (11, 1)

        button(teacher, "End game").tap()
        button(teacher, "Yes, end it").tap()
        teacher.get_by_role("link", name="Slap Match").tap()
        button(teacher, "Nine cards").tap()
        teacher.get_by_label("Play in").select_option("Pairs")
        button(teacher, "Start Slap Match").tap()
        expect(button(teacher, "Pause")).to_be_visible()
        teacher.get_by_text("End the lesson", exact=True).tap()
        button(teacher, "Yes, end the lesson").tap()
        button(teacher, "Sign out").tap()
        teacher.get_by_label("Username").fill("rivers")
        teacher.get_by_label("Password").fill("a long walk home")
        button(teacher, "Sign in").tap()
        expect(teacher.get_by_text("Last lesson: Educator Bonus, Slap Match OY!")).to_be_visible()
        inspect(teacher, "home")

        taps.clear()
        button(teacher, "Start a lesson").tap()
        everyone_joins()
        inspect(teacher, "next-lesson")
        button(teacher, "Start Slap Match").tap()
        for tablet in tablets:
            button(tablet, "We’re here!").tap()
        expect(tablets[0].locator(".hand button")).to_have_count(9)
        assert taps == ["tap"] * 3
    assert "Traceback" not in server.output
