"""The guards tell a break from an addition."""

import importlib
import sys

import pytest
from msgspec import defstruct

from tests.released import api
from tests.released.commands import refusal
from tests.released.messages import shape
from tests.released.promises import broken, keys_of
from tests.released.python_names import Source

MODULE = """
from msgspec import Struct
MOST = 5
def deal(cards, seats=2, *, fair=True): ...
def _helper(): ...
class Seat(Struct):
    index: int
    name: str = ""
class Base:
    def shuffle(self): ...
class Table(Base):
    def __init__(self, size):
        self.size = size
        self.rows, self.desks = 2, 3
"""


@pytest.fixture
def after_changing(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__init__.py").touch()
    (tmp_path / "sample/moved.py").write_text("def deal(cards, seats=2, *, fair=True): ...")

    def forget():
        for name in [each for each in sys.modules if each.partition(".")[0] == "sample"]:
            del sys.modules[name]

    def source(text):
        (tmp_path / "sample/play.py").write_text(text)
        forget()
        importlib.invalidate_caches()
        return Source(tmp_path, ["sample"])

    def breaks(old, new):
        assert old in MODULE
        names = list(source(MODULE).names())
        return "\n".join(source(MODULE.replace(old, new)).broken(names))

    yield breaks
    forget()


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("def deal", "def share", "gone: sample.play.deal"),
        ("def deal", "async def deal", "changed: sample.play.deal"),
        ("MOST = 5", "", "gone: sample.play.MOST"),
        ("self.size", "self.seats", "gone: sample.play.Table.size"),
        ("self.desks", "self.chairs", "gone: sample.play.Table.desks"),
        ("Table(Base)", "Table", "gone: sample.play.Table.shuffle"),
        ("(cards,", "(deck,", "changed: sample.play.deal"),
        ("seats=2", "seats", "changed: sample.play.deal"),
        ("seats=2", "dice=None, seats=2", "changed: sample.play.deal"),
        ("seats=2, *,", "*, seats=2,", "changed: sample.play.deal"),
        ("seats=2,", "seats=2, /,", "changed: sample.play.deal"),
        ("fair=True", "even=True", "changed: sample.play.deal"),
        ("fair=True", "fair=True, dice", "changed: sample.play.deal"),
        ("self, size", "self, size, rows", "changed: sample.play.Table"),
        ("    name:", "    row: int = 0\n    name:", "changed: sample.play.Seat"),
    ],
)
def test_a_python_break_is_named(after_changing, old, new, named):
    assert named in after_changing(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("MOST = 5", "MOST = 6\nLEAST = 1"),
        ("def _helper(): ...", ""),
        ("seats=2", "seats=3, dice=None"),
        ("(cards,", "(cards=(),"),
        ("*, fair=True", "fair=True, *, dice=None"),
        ('name: str = ""', 'name: str = ""\n    row: int = 0'),
        ("def deal(cards, seats=2, *, fair=True): ...", "from sample.moved import deal"),
    ],
)
def test_an_addition_a_new_value_or_a_move_that_leaves_the_name_is_none(after_changing, old, new):
    assert after_changing(old, new) == ""


def test_json_may_gain_a_key_but_not_lose_one_or_change_its_type():
    def breaks(now):
        return broken(list(keys_of({"rows": [{"id": 1}]}, "")), list(keys_of(now, "")))

    assert breaks({"rows": [{"id": 2, "name": "x"}], "more": None}) == []
    assert "gone: .rows[].id is there" in breaks({"rows": [{"key": 1}]})
    assert breaks({"rows": [{"id": "1"}]}) == ["gone: .rows[].id is a number"]


def test_json_that_is_keyed_by_id_may_have_other_ids_but_not_other_values():
    then = list(keys_of({"20": "cat"}, "looks"))
    assert broken(then, list(keys_of({"7": "owl"}, "looks"))) == []
    assert broken(then, list(keys_of({"7": 1}, "looks"))) == ["gone: looks.* is text"]


def test_a_message_may_gain_only_optional_keys_and_a_new_message_any():
    def message(tag, *fields):
        return defstruct(tag, fields, tag=tag)

    def breaks(now):
        then = message("move", ("match", int))
        return broken(list(shape(then, "", is_read=True)), list(shape(now, "", is_read=True)))

    assert breaks(message("move", ("match", int, 0), ("note", str, ""))) == []
    assert breaks(message("move", ("match", int)) | message("wave", ("hand", int))) == []
    assert breaks(message("move", ("match", int), ("note", str))) == [
        "new: <type=move>.note is required"
    ]
    assert breaks(message("play", ("match", int)))


def test_a_command_line_is_refused_for_an_unknown_command_flag_or_choice():
    assert refusal("draw mixer --entrants 4") == ""
    for line in ("deal", "draw mixer --entrants 4 --x", "draw ladder --entrants 4", "draw mixer"):
        assert refusal(line)


def _properties(openapi, schema):
    return openapi["components"]["schemas"][schema]["properties"]


def _roster(openapi):
    return openapi["paths"]["/api/v1/roster"]["post"]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda doc: doc["paths"].pop("/api/v1/erasures"), "gone: GET /api/v1/erasures: "),
        (lambda doc: _properties(doc, "Pupil").pop("uid"), "reply.items[].uid is text"),
        (
            lambda doc: _properties(doc, "Pupil").update(given=_properties(doc, "Pupil")["house"]),
            "reply.items[].given is never null",
        ),
        (lambda doc: _properties(doc, "RosterRow").pop("login"), "body.pupils[].login is text"),
        (lambda doc: _roster(doc)["parameters"].pop(0), "parameters.dry_run is true or false"),
        (
            lambda doc: _roster(doc)["parameters"][0].update(required=True),
            "new: POST /api/v1/roster: parameters.dry_run is required",
        ),
        (
            lambda doc: _roster(doc)["responses"]["409"].update(description=""),
            "409 may say too_many_leavers",
        ),
    ],
)
def test_an_api_break_is_named(change, named):
    then, changed = list(api.described_in(api.document())), api.document()
    change(changed)
    assert named in "\n".join(broken(then, list(api.described_in(changed))))


def test_the_api_may_gain_a_route_or_a_key():
    earlier = api.document()
    del earlier["paths"]["/api/v1/roster/files"], _properties(earlier, "Pupil")["uid"]
    assert broken(list(api.described_in(earlier)), list(api.served())) == []
