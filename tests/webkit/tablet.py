"""A tablet in WebKit: what is on its screen, and clicks that the browser itself delivers."""

import json
import time

from selenium.common.exceptions import StaleElementReferenceException

from tests.webkit.browser import HANG_SECONDS

SIDEWAYS, UPRIGHT = (1024, 700), (768, 960)
_FIND = """const [selector, text] = arguments;
  const found = [...document.querySelectorAll(selector)].find(
    (each) => each.getClientRects().length && each.textContent.includes(text));"""
# Like a child, wait until the element has stopped moving and nothing covers it.
_REACHABLE = f"""{_FIND}
  if (!found || found.closest(":disabled")) return null;
  const moves = ({{ effect, playState }}) => playState === "running"
    && effect.target.contains(found) && effect.getComputedTiming().endTime < Infinity;
  if (document.getAnimations().some(moves)) return null;
  found.scrollIntoView({{ block: "nearest" }});
  const {{ x, y, width, height }} = found.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  return found.contains(top) ? found : null;"""
_TABLE = """const [live] = document.querySelector("oy-tablet")?.tables ?? [];
  return live && JSON.stringify({ match: live.match.id, hold: live.hold, view: live.view });"""


class Tablet:
    def __init__(self, driver, size):
        self.driver, self.run = driver, driver.execute_script
        self.resize(*size)

    def resize(self, width, height):
        """Sets the size of the viewport, which leaves out the browser's toolbar."""

        def fits():
            inner, outer = self.run("return [[innerWidth, innerHeight], [outerWidth, outerHeight]]")
            if inner == [width, height]:
                return True
            self.driver.set_window_size(width + outer[0] - inner[0], height + outer[1] - inner[1])
            return False

        self.until(fits, f"a page of {width} by {height}")

    def until(self, check, what):
        """Polls `check`, and returns its first true value."""
        deadline = time.monotonic() + HANG_SECONDS
        while not (value := check()):
            assert time.monotonic() < deadline, f"Waited for {what}. The screen says: {self.text()}"
            time.sleep(0.1)
        return value

    def text(self, selector="body"):
        return self.run("return document.querySelector(arguments[0])?.innerText", selector)

    def shows(self, selector, text=""):
        return self.run(f"{_FIND} return Boolean(found)", selector, text)

    def wait_for(self, selector, text=""):
        self.until(lambda: self.shows(selector, text), f"{selector} {text}")

    def try_tap(self, selector, text=""):
        found = self.run(_REACHABLE, selector, text)
        try:
            if found:
                found.click()
        except StaleElementReferenceException:
            return False
        return bool(found)

    def tap(self, selector, text=""):
        self.until(lambda: self.try_tap(selector, text), f"a tap on {selector} {text}")

    def table(self):
        """The tablet's `match`, `hold` and `view`, as the server last sent them, or None."""
        text = self.run(_TABLE)
        return text and json.loads(text)
