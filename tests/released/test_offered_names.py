"""Releases after version 1 promise only the offered names, and those are enough."""

import ast
import inspect
import re
from importlib import import_module

from competitions.formats.draws import draw, format_of
from competitions.formats.event import Event, Mark, Meeting
from tests.games.test_adding_a_game import PAGE
from tests.released import recording
from tests.released.offered_names import OFFERED, is_offered

KEPT = [
    "games.dice",
    "games.dice.Dice(*seed)",
    "games.dice.Dice.pick(self, choices)",
    "games.views.Card.id",
]
OTHERS = ["competitions.disk", "games.dice.DiceCup", "games.game.rank(keys)", "games.tots.Tots"]


def test_the_recorder_writes_every_name_for_version_1_and_then_only_those_offered(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(recording.Source, "__init__", lambda self, root: None)
    monkeypatch.setattr(recording.Source, "names", lambda self: [*KEPT, *OTHERS])
    for release, expected in {"version-1": sorted(KEPT + OTHERS), "version-2": KEPT}.items():
        (folder := tmp_path / release).mkdir()
        recording.test_python(folder)
        assert (folder / "python.txt").read_text().splitlines() == expected


def test_each_is_defined_in_the_module_that_offers_it():
    """The recorder leaves out a name that a module only imports."""
    for module, names in OFFERED.items():
        source = inspect.getsource(import_module(module))
        for name in set(names.split()) - {"*"}:
            assert re.search(rf"^(class |def )?{name}\b", source, re.MULTILINE), name


def test_the_example_game_imports_only_offered_names():
    (code,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    imports = [each for each in ast.parse(code).body if isinstance(each, ast.ImportFrom)]
    ours = [f"{e.module}.{n.name}" for e in imports if "games" in e.module for n in e.names]
    assert ours
    assert [each for each in ours if not is_offered(each)] == []


def test_a_round_robin_can_be_run_with_only_offered_names():
    used = (draw, format_of, Event, Mark, Meeting)
    assert all(is_offered(f"{each.__module__}.{each.__name__}") for each in used)
    entrants, meetings = (1, 2, 3, 4), ()
    for number in (1, 2, 3):
        event = Event("round-robin", entrants, meetings=meetings)
        for table in draw(event, number, frozenset(entrants)):
            marks = {max(table.entrants): Mark(1), min(table.entrants): Mark(2)}
            meetings += (Meeting(number, table, "played", marks),)
    event = Event("round-robin", entrants, meetings=meetings)
    assert [each.entrant for each in format_of(event).standings(event)] == [4, 3, 2, 1]
