"""The example in docs/adding-a-game.md, run as it stands there."""

import re
import sys
from types import ModuleType

import pytest

from games.bots import STRENGTHS
from games.events import Attempt
from games.game import Seating
from games.simulation import play_out
from games.views import Viewer
from tests.support.server import ROOT

PAGE = ROOT / "docs/adding-a-game.md"


@pytest.fixture
def game(monkeypatch):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    module = ModuleType("make_ten")
    # Dataclasses look their module up by name.
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(compile(code, PAGE, "exec"), vars(module))
    return module.MakeTen()


def test_bots_play_the_example_to_its_end_by_the_rules_on_the_page(game):
    state = game.start(game.usual_rules("1"), Seating(3), "example")
    won, keys = [0, 0, 0], {each.caption.key for each in game.how_to_play(state.rules)}
    for _, step in play_out(game, state, [STRENGTHS["hard"]] * 3, "bots"):
        view = game.view(step.state, Viewer("seat", 0))
        keys.add(view.status.key)
        assert view.phase != "play" or len(view.cards("pool")) == 5
        for event in step.events:
            if isinstance(event, Attempt) and event.correct and event.round:
                assert event.value == "10"
                won[event.seat] += event.cards
    outcome = game.outcome(step.state)
    assert all(won)
    assert (outcome.ended_by, list(outcome.scores)) == ("stock", won)
    assert outcome.places[won.index(max(won))] == 1
    worded = (ROOT / "static/js/live/messages.js").read_text("utf-8")
    assert [key for key in keys if f'"{key}"' not in worded] == []
