"""The Bonus's move and regroup, drawn from a real game's views in a browser with no server."""

import msgspec
import pytest
from django.conf import settings

from tests.games.playing import Playing
from tests.support.browser import PROJECTOR

STATIC = settings.STATICFILES_DIRS[0]
STYLES = (
    "tokens",
    "base",
    "cards",
    "projector",
    "show-round",
    "show-finale",
    "room",
    "whole-class",
)
PAGE = "".join(f'<link rel="stylesheet" href="/css/{name}.css">' for name in STYLES)
DRAW = """async ([view, seat, ms]) => {
  window.gettext = (text) => text;
  window.interpolate = (text, values) => text.replace(/%\\((\\w+)\\)s/g, (_, name) => values[name]);
  const { render } = await import("/js/ui/dom.js");
  const sides = Array.from({ length: 30 }, (_, n) => ({ name: `Mohammed & ${n}`, emoji: "🍉" }));
  const live = { view, match: { id: 1, sides }, now: () => view.timer.starts + ms };
  const drawn = seat === null
    ? (await import("/js/projector/whole-class.js")).wholeClassStage(live)
    : (await import("/js/tablet/scenes.js")).gameScene(live, { seat, looks: [] });
  // Afresh each time, as after a reload.
  render(document.body.firstChild);
  render(document.body.firstChild, drawn);
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const desk = (each) =>
    ["--column", "--depth"].map((name) => Number(getComputedStyle(each).getPropertyValue(name)));
  const isGold = (each) => [null, "::before"].some(
    (part) => getComputedStyle(each, part).backgroundColor === "rgb(255, 207, 77)");
  return {
    gold: all(".desk").filter(isGold).map(desk),
    tokens: all(".token").map(desk),
    trails: all(".trail").length,
    crowned: all(".called").map((each) => each.querySelector("bdi").textContent),
    spilt: all(".plate").filter((each) => each.scrollWidth > each.clientWidth).length,
    text: document.body.textContent,
  };
}"""


@pytest.fixture
def draw(screens):
    def serve(route):
        path = route.request.url.removeprefix("http://localhost/")
        if path:
            route.fulfill(path=STATIC / path)
        else:
            route.fulfill(body=f"{PAGE}<oy-projector></oy-projector>", content_type="text/html")

    page = screens.open(PROJECTOR)
    page.route("**/*", serve)
    page.goto("http://localhost/")

    def drawn(match, seat=None, ms=0):
        view = match.view() if seat is None else match.view(seat)
        return page.evaluate(DRAW, [msgspec.to_builtins(view), seat, ms])

    return drawn


def after_a_round(fixed=None, **options):
    """Two rows of three, in which the pairs at the front, seats 0 and 3, have just won."""
    match = Playing("educator-bonus", 6, (3, 3), fixed or {}, rounds=1, **options).next_target()
    match.answer(0)
    match.answer(3)
    match.tick()
    return match


def test_only_the_champions_desks_are_gold_on_any_screen(draw):
    match = after_a_round()
    assert [draw(match, seat, 9000)["gold"] for seat in (1, 0, None)] == [[], [], []]
    match.tick()
    for seat in (1, 0, None):
        assert draw(match, seat, 9000)["gold"] == [[1, 1], [1, 2]]
    assert "A fresh start" in draw(match, 1)["text"]
    timed = after_a_round(advance="best-times").tick()
    assert all("Every round still counts" in draw(timed, e, 9000)["text"] for e in (1, None))

    # Seat 5 would be put out of the champions' row, but stays at the back of it.
    match = after_a_round({5: (1, 2)})
    match.tick()
    assert draw(match, 5)["tokens"] == [[1, 2]]
    for seat in (5, None):
        gold = draw(match, seat, 9000)["gold"]
        assert len(gold) == 2
        assert [1, 2] not in gold


def test_a_screen_that_loads_in_the_middle_of_a_move_or_the_regroup_carries_on(draw):
    match = after_a_round()
    old = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]
    new = [[0, 2], [0, 0], [0, 1], [1, 2], [1, 0], [1, 1]]
    early, late = draw(match, ms=1500), draw(match, ms=9000)
    assert (early["tokens"], early["trails"]) == (old, 0)
    assert (late["tokens"], late["trails"], late["spilt"]) == (new, 6, 0)
    assert "0 of 6" in late["text"]
    ours = draw(match, 0)
    assert (ours["tokens"], ours["trails"]) == ([[0, 0], [0, 2]], 1)

    match.press(0, "ready")
    late = draw(match, ms=9000)
    assert (late["trails"], "1 of 6" in late["text"]) == (5, True)
    assert draw(match, 0)["tokens"] == [[0, 2]]

    match.tick()
    first, both, gathered = (draw(match, ms=ms) for ms in (1300, 4000, 12_000))
    assert (first["crowned"], first["tokens"], first["gold"]) == (["Mohammed & 0"], new, [])
    assert both["crowned"] == ["Mohammed & 0", "Mohammed & 3"]
    assert (gathered["crowned"], gathered["trails"]) == ([], 2)
    assert (gathered["tokens"][0], gathered["tokens"][5]) == ([1, 1], [0, 2])
    assert "A fresh start" in gathered["text"]
