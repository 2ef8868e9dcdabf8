"""What an iPad needs of the page, and the supports that change it."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from competitions.roster.models import Pupil
from tests.support.browser import answer, button, inspect
from tests.support.tables import fits, look_for

SPY = """
window.locks = [];
window.sockets = 0;
navigator.wakeLock.request = async () => {
  const lock = { released: false, release() { this.released = true; } };
  locks.push(lock);
  return lock;
};
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets += 1; } };
// The date moves on while `performance.now` stands still, and the lock is dropped.
window.sleep = (ms) => {
  const now = Date.now.bind(Date);
  for (const hidden of [true, false]) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    if (hidden) Date.now = () => now() + ms;
    if (hidden) locks.at(-1).release();
  }
};
"""


def test_a_tablet_installs_fills_the_screen_stays_awake_and_catches_up(classroom, join):
    page = join(classroom.pairs[0], prepare=lambda page: page.add_init_script(SPY))
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = page.request.get(found["url"]).json()
    assert (manifest["display"], urljoin(found["url"], manifest["start_url"])) == (
        "standalone",
        page.url,
    )
    apple = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    for icon in (apple, *(each["src"] for each in manifest["icons"])):
        assert page.request.get(urljoin(found["url"], icon)).body().startswith(b"\x89PNG")

    button(page, "Full screen").tap()
    page.wait_for_function("() => document.fullscreenElement")
    expect(button(page, "Full screen")).to_be_hidden()

    held = "locks.map((each) => !each.released)"
    assert (page.evaluate(held), page.evaluate("sockets")) == ([True], 1)
    page.evaluate("sleep(3000)")
    assert (page.evaluate(held), page.evaluate("sockets")) == ([False, True], 2)
    classroom.http("POST", f"/lessons/{classroom.lesson.pk}/end/")
    expect(page.get_by_role("heading", name="The lesson is over")).to_be_visible()
    assert page.evaluate(held) == [False, False]


def test_large_text_high_contrast_and_no_timer_together(classroom, table):
    supports = {"large_text": True, "high_contrast": True, "thinking_time": "untimed"}
    Pupil.objects.filter(pk=classroom.pairs[0][0]).update(**supports)
    page = table("slap-match")
    classroom.next()
    answer(page, right=False)
    expect(page.get_by_text("Not yet")).to_be_visible()
    fits(page, "supports")
    inspect(page, "high-contrast", ["wcag2aaa"])
    classroom.teacher.must(classroom.teacher.control("end"))
    classroom.teacher.wait("lesson", lambda frame: not frame["playing"])

    (match,) = classroom.play("number-quad", turn_seconds=10, time_limit=0)
    expect(page.locator(".pool")).to_be_visible()
    look_for(classroom, page, page.locator("output").is_visible)
    expect(page.get_by_role("timer")).to_have_count(0)
    cue = classroom.teacher.view["cue"]
    for _ in range(12):
        # A browser answers pings in real time, so send a request to keep its socket alive.
        classroom.let_pass(2)
        page.evaluate("document.querySelector('oy-tablet').connection.ask({type: 'practise'})")
    assert classroom.teacher.wait("view", match=match)["view"]["cue"] == cue
    expect(page.locator("output")).to_be_visible()
