"""What the projector's scripts choose to show, tested in a browser with no server."""

import pytest
from django.conf import settings

SCRIPTS = settings.STATICFILES_DIRS[0] / "js"
FOLLOW = """async (drawings) => {
  const { Follower } = await import("/projector/closest.js");
  const follower = new Follower();
  return drawings.map(([seconds, cue, phase, ...tables]) => {
    const live = (scores, id) => {
      const seats = (scores ?? []).map((score) => ({ score }));
      return { match: { id: id + 1 }, view: { cue, seats, phase: scores ? phase : "over" } };
    };
    return follower.follow(tables.map(live), seconds * 1000).match.id;
  });
}"""
REVEAL = """async (cases) => {
  const { turned } = await import("/projector/round.js");
  return cases.map(([ends, at]) => {
    const view = { phase: "result", timer: { starts: 0, ends }, answers: ["a", "b", "c", "d"] };
    return [0, 1, 2, 3].filter((place) => turned({ view, now: () => at }, place)).length;
  });
}"""


@pytest.fixture
def page(screens):
    def serve(route):
        path = route.request.url.removeprefix("http://localhost/")
        route.fulfill(path=SCRIPTS / path) if path else route.fulfill(body="")

    opened = screens.open()
    opened.route("**/*", serve)
    opened.goto("http://localhost/")
    return opened


def test_it_follows_the_closest_table_without_flitting_and_reveals_within_the_result(page):
    far, near, level = [9, 1], [5, 4], [4, 4]
    drawings = [
        ((0, 1, "play", far, near, [0, 0]), 2),
        # The featured table does not change too soon, during a round, or during its result.
        ((5, 2, "play", level, near, far), 2),
        ((25, 2, "play", level, near, far), 2),
        ((26, 2, "result", level, near, far), 2),
        ((30, 3, "play", level, near, far), 1),
        # A table that is only equally close waits longer to be featured.
        ((55, 4, "play", level, near, level), 1),
        ((75, 5, "play", level, near, level), 3),
        ((76, 5, "play", far, near, None), 2),
    ]
    assert page.evaluate(FOLLOW, [each for each, _ in drawings]) == [n for _, n in drawings]
    # All four answers are up for at least half of even the shortest result.
    cases = [(5000, 500), (5000, 1200), (5000, 2500), (1500, 750), (30_000, 2500)]
    assert page.evaluate(REVEAL, cases) == [0, 1, 4, 4, 4]
