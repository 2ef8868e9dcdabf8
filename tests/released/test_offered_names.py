"""Releases after version 1 promise only the offered names, and those are enough."""

import ast
import re

from competitions.formats.draws import draw, format_of
from competitions.formats.event import Event, Mark, Meeting
from tests.games.test_adding_a_game import PAGE
from tests.released import recording
from tests.released.offered_names import OFFERED, is_offered


def test_a_later_release_records_every_offered_name_and_no_other(tmp_path):
    (folder := tmp_path / "version-2").mkdir()
    recording.test_python(folder)
    found = {each.partition("(")[0] for each in (folder / "python.txt").read_text().splitlines()}
    listed = {f"{module}.{name}" for module, names in OFFERED.items() for name in names.split()}
    assert {each for each in listed if not each.endswith("*")} <= found
    assert {"games.dice.Dice.pick", "games.views.Card.id"} <= found
    assert not {"games.game.rank", "games.tots", "competitions.formats.swiss"} & found
    assert all(each.startswith(("games.", "competitions.formats.")) for each in found)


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


def test_the_manual_lists_just_the_offered_names():
    section = (PAGE.parent / "interfaces.md").read_text("utf-8").split("\n## ")[1]
    listed = {
        module: " ".join(re.findall(r"`(\w+)`", names)) or "*"
        for modules, names in re.findall(r"^\| (`.*`) \| (.*) \|$", section, re.MULTILINE)
        for module in re.findall(r"`([\w.]+)`", modules)
    }
    assert listed == OFFERED
