"""`ui/dom.js`, which makes the page match a description of it. No server is needed."""

import pytest

from tests.browser.test_move import PROJECTOR, STATIC


@pytest.fixture
def run(screens):
    page = screens.open(PROJECTOR)
    page.route("**/", lambda route: route.fulfill(body="<main></main>", content_type="text/html"))
    page.route("**/dom.js", lambda route: route.fulfill(path=STATIC / "js/ui/dom.js"))
    page.goto("http://localhost/")
    return lambda body: page.evaluate(
        """async () => {
          const { h, render } = await import("/dom.js");
          const main = document.querySelector("main");"""
        + body
        + "}"
    )


def test_the_focus_stays_on_an_element_however_its_list_is_reordered(run):
    seen = run("""
      const item = (key) => h("li", { key }, h("button", {}, key));
      const draw = (keys) => render(main, [...keys].map(item));
      return ["abc", "acb", "bac", "bca", "cab", "cba", "xcyba"].flatMap((order) =>
        [0, 1, 2].map((place) => {
          draw("abc");
          main.querySelectorAll("button")[place].focus();
          draw(order);
          return [main.textContent, document.activeElement.textContent];
        }));""")
    orders = ("abc", "acb", "bac", "bca", "cab", "cba", "xcyba")
    assert seen == [[order, focused] for order in orders for focused in "abc"]


def test_nothing_of_an_earlier_drawing_stays_on_an_element(run):
    seen = run("""
      const vars = { kept: 1, emptied: 2, dropped: 3 };
      render(main, h("button", { disabled: true, title: "a", id: "b", vars }));
      const later = { disabled: null, title: undefined, vars: { kept: 0, emptied: undefined } };
      render(main, h("button", { ...later, "aria-pressed": false }, "<b>"));
      const { attributes, innerHTML } = main.firstChild;
      return [Object.fromEntries(Array.from(attributes, (a) => [a.name, a.value])), innerHTML];""")
    assert seen == [{"style": "--kept: 0;", "aria-pressed": "false"}, "&lt;b&gt;"]
