"""Plays a child's own practice, over a real socket or in a browser."""

import json
from unittest.mock import patch

import msgspec
from playwright.sync_api import expect

from competitions.matches.log import replay
from competitions.matches.models import Match
from competitions.practice.sessions import open_session
from competitions.practice.signing_in import COOKIE, cookie_for
from games.dice import Dice
from games.inputs import Name, Press
from games.views import View
from tests.support.sockets import Socket

STEP_SECONDS = 5
"""The largest clock step. After a much larger one, the server would think that it had slept."""
NO_CUE = 9999
"""A cue that never comes. A move for it is refused, but makes the table read its clock."""


def begun(learner, *activities):
    """Opens today's daily practice, with these activities in place of the chosen ones."""
    with patch("competitions.practice.choosing.daily", return_value=list(activities)):
        return open_session(learner, "daily")


def right_move(match_id, view, made=()):
    """A right move for this view (as a screen's JSON) that is not in `made`, or None."""
    played = replay(Match.objects.get(pk=match_id))
    moves = played.game.suggest(msgspec.convert(view, View), played.state.rules, Dice(1))
    return next((each for each in moves if each not in made), None)


class PracticeSocket(Socket):
    def __init__(self, server, learner, do="daily", cookie=None, origin=None):
        self.server = server
        path, cookie = f"/ws/practice/{learner.pupil.pk}/{do}/", cookie or cookie_for(learner)
        self._begin(server, path, f"{COOKIE}={cookie}", origin, 2)

    @property
    def practice(self):
        return self.wait("lesson")["practice"]

    def let_pass(self, seconds):
        """Steps the server's clock, and waits until the table has seen that."""
        for gone in range(0, seconds, STEP_SECONDS):
            self.server.step("monotonic", min(STEP_SECONDS, seconds - gone))
            late = self.press("ready")
            self.ask(late | {"move": late["move"] | {"cue": NO_CUE}})

    def until(self, check):
        """Steps the clock a second at a time until `check` is true."""
        for _second in range(600):
            if check():
                return
            self.let_pass(1)
        raise AssertionError(self.frames[-3:])

    def begin(self):
        """Taps Ready, and waits for the first question."""
        self.until(lambda: not self.wait("view")["hold"])
        self.must(self.press("ready"))
        self.next_question()

    def next_question(self):
        self.until(lambda: self.view["phase"] == "play" and not self.wait("view")["hold"])

    def right(self):
        frame = self.wait("view")
        move = msgspec.to_builtins(right_move(frame["match"], frame["view"]))
        return {"type": "move", "match": frame["match"], "move": move}


def open_practice(screens, server, learner, do="daily", **options):
    """Opens the practice screen in a browser that is signed in as the child."""
    cookie = {"name": COOKIE, "value": cookie_for(learner), "url": server.url}
    page = screens.open(cookies=[cookie], **options)
    page.goto(f"{server.url}/me/practise/?do={do}")
    return page


_SCREEN = """(before) => {
  const screen = document.querySelector("oy-tablet");
  const [live] = screen?.tables ?? [];
  const { dismissed = null, online } = screen?.connection ?? {};
  const ended = Boolean(screen?.lesson?.practice.end);
  if (!dismissed && !(online && (live || ended))) return null;
  const { match, hold = null, view } = live ?? {};
  const now = JSON.stringify({ dismissed, ended, match: match?.id, hold, view });
  return now !== before && now;
}"""
_ASK = """(request) => Promise.race([
  document.querySelector("oy-tablet").connection.ask(request),
  new Promise((settle) => setTimeout(settle, 10_000)),
])"""


def play_to_the_end(page, server, spell=lambda answer: answer, moves_a_game=3):
    """Plays the practice that a page shows, stepping the server's clock over every wait.

    A check's answers are typed on the page, after passing through `spell`. A game gets a few right
    moves through the page's socket, and then runs out of time. Returns the number of answers typed.
    """
    made, typed, answered = {}, 0, None
    for _turn in range(2000):
        text = page.wait_for_function(_SCREEN, arg=answered, polling=10).json_value()
        seen, answered = json.loads(text), None
        assert not seen["dismissed"], seen
        if seen["ended"]:
            break
        match, view = seen["match"], seen["view"]
        theirs, check = made.setdefault(match, []), view["status"]["key"].startswith("check.")
        wanted = not seen["hold"] and view.get("actions") and len(theirs) <= moves_a_game
        move = right_move(match, view, theirs) if wanted else None
        theirs += [move] if move and not check else []
        if move and view["phase"] == "ready":
            _skip_result(page)
            page.locator("oy-tablet button.primary").tap()
            answered = text
        elif check and isinstance(move, Name):
            page.keyboard.type(spell(move.word))
            page.keyboard.press("Enter")
            typed, answered = typed + 1, text
        elif move:
            page.evaluate(_ASK, _request(match, move))
        else:
            # In a check, step only as far as the next question, so that it loses no time.
            server.step("monotonic", 3 if seen["hold"] or check else STEP_SECONDS)
            page.evaluate(_ASK, _request(match, Press(NO_CUE, "ready")))
    _skip_result(page)
    expect(page.locator("oy-tablet a.primary")).to_be_visible()
    return typed


def wake(page):
    """Makes the page's table read its clock, after a test has stepped it."""
    match = page.evaluate("document.querySelector('oy-tablet').tables[0].match.id")
    page.evaluate(_ASK, _request(match, Press(NO_CUE, "ready")))


def _skip_result(page):
    page.evaluate("document.querySelector('oy-tablet .next-step')?.click()")


def _request(match, move):
    return {"type": "move", "match": match, "move": msgspec.to_builtins(move)}
