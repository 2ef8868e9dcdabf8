"""Chromium imitating an iPad: the home-screen icon, the voices, and keeping the screen awake."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from competitions.roster.models import School, SchoolClass
from tests.support.browser import button, follow, inspect, pick_names

MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.6 Safari/605.1.15"
)
# Safari marks every voice as local and as the default, and lists its novelty voices first.
IPAD = """
Object.defineProperty(navigator, "maxTouchPoints", { value: 5, configurable: true });
window.voices = [
  ["Albert", "en-US"], ["Bad News", "en-US"], ["Bubbles", "en-US"], ["Eddy", "en-GB"],
  ["Karen", "en-AU"], ["Daniel", "en-GB"], ["Samantha", "en-US"], ["Zarvox", "en-US"],
  ["Paulina", "es-MX"], ["Mónica", "es-ES"],
].map(([name, lang]) => ({ name, lang, localService: true, default: true }));
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ text, lang, voice }) => text.trim() && said.push([lang, voice?.name]);
let tapped = false;
addEventListener("click", () => { tapped = true; }, true);
if (isSecureContext) navigator.wakeLock.request = async () => {
  if (!tapped || window.savingPower) throw new DOMException("", "NotAllowedError");
  return { release() {} };
};
"""
FROM_ICON = "navigator.standalone = true;"


def ipad(screens, more="", cookies=()):
    page = screens.open(cookies=cookies, user_agent=MAC)
    page.context.add_init_script(IPAD + more)
    return page


def link(page, name):
    return page.get_by_role("link", name=name)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_an_icon_joins_with_one_tap_and_is_never_a_dead_end(classroom, screens, staff_page):
    server, ours = classroom.server, classroom.school_class
    name = ours.enrolled().first().pupil.given
    desk = staff_page(f"/lessons/{classroom.lesson.pk}/")
    follow(link(desk, "Set up the tablets"))
    follow(button(desk, "Make the link"))
    follow(button(desk, "Offer practice"))
    inspect(desk, "set-up-tablets")
    assert SchoolClass.objects.get().on_icon

    safari = ipad(screens, cookies=desk.context.cookies())
    safari.goto(desk.get_by_label("Link", exact=True).input_value())
    expect(safari.get_by_text("Tap Add to Home Screen")).to_be_visible()
    inspect(safari, "icon-in-safari")
    found = safari.context.new_cdp_session(safari).send("Page.getAppManifest")
    manifest = safari.request.get(found["url"]).json()
    start = urljoin(found["url"], manifest["start_url"])
    assert (found["errors"], start) == ([], safari.url)
    follow(link(safari, classroom.lesson.teacher.name))
    pick_names(safari, [ours.enrolled().last().pupil.given])
    expect(heading(safari, "You’re in!")).to_be_visible()
    expect(button(safari, "Full screen")).to_have_count(0)
    safari.goto(f"{server.url}/lessons/{classroom.lesson.pk}/projector/")
    expect(safari.get_by_text(classroom.lesson.code[:3]).first).to_be_visible()
    expect(button(safari, "Full screen")).to_have_count(0)
    safari.close()
    desk.close()

    # An app opened from the home-screen icon shares no cookies with Safari.
    app = ipad(screens, FROM_ICON)
    app.goto(start)
    lesson = link(app, classroom.lesson.teacher.name)
    expect(lesson).to_be_visible()
    expect(app.get_by_text("Tap Add to Home Screen")).to_be_hidden()
    inspect(app, "icon-lessons")
    follow(lesson)
    expect(button(app, name).first).to_be_visible()
    inspect(app, "icon-names")
    follow(link(app, "Back to the start"))
    follow(lesson)
    pick_names(app, [name])
    expect(heading(app, "You’re in!")).to_be_visible()
    classroom.http("POST", f"/lessons/{classroom.lesson.pk}/end/")
    follow(link(app, "Join a new lesson"))
    expect(heading(app, "Your lesson has not started yet")).to_be_visible()
    follow(link(app, ours.name))
    inspect(app, "icon-pictures")
    follow(button(app, name))
    follow(button(app, "Not me"))
    follow(link(app, ours.name))

    server.kill()
    button(app, name).first.tap()
    expect(app.get_by_text("No connection.")).to_be_visible()
    follow(link(app, "Back to the start"))
    app.close()
    app = app.context.new_page()
    app.goto(start)
    expect(heading(app, "Waiting for oyclass")).to_be_visible()
    inspect(app, "icon-server-off")
    server.start()
    expect(link(app, ours.name)).to_be_visible()
    School.objects.update(icon_link="another")
    app.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(heading(app, "This icon does not work any more")).to_be_visible()
    follow(link(app, "Type a code"))

    check_page_tells_the_truth(ipad(screens), f"{server.url}/check/")


def check_page_tells_the_truth(page, address):
    School.objects.update(spelling="uk")
    page.goto(address)
    button(page, "See whether it stays awake").tap()
    expect(page.get_by_text("✓ It stays awake during a lesson.")).to_be_visible()
    hear = button(page, "Hear the voice")
    hear.tap()
    expect(page.get_by_text("Spoken Content")).to_be_visible()
    inspect(page, "check-ipad")
    # Chrome on a Mac has the same voices, and one default.
    page.evaluate("for (const each of voices) each.default = each.name === 'Karen'")
    hear.tap()
    assert page.evaluate("said") == [["en-GB", None], ["en-GB", "Daniel"]]
    page.evaluate("voices.length = 0; speechSynthesis.onvoiceschanged()")
    expect(page.get_by_text("It has no English voice")).to_be_visible()

    # The changes are cumulative.
    for change, needs_tap, verdict in (
        ("delete window.Iterator", True, "From an icon, that needs iPadOS 18.4"),
        ("window.savingPower = true", True, "It refused to stay awake"),
        (FROM_ICON, False, "from an icon, staying awake needs iPadOS 18.4"),
        ("delete Navigator.prototype.wakeLock", False, "its browser cannot keep it awake"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", False, "not HTTPS"),
    ):
        page.add_init_script(change)
        page.reload()
        if needs_tap:
            button(page, "See whether it stays awake").tap()
        expect(page.get_by_text(verdict)).to_contain_text("set Auto-Lock")
