"""Damaged rosters end in pupils or a refusal. OYCLASS_FUZZ=100 makes the run 100 times as long."""

import io
import os
import zipfile
from collections import Counter

import msgspec
import pytest

from competitions.roster_files.files import Grid, unpack
from competitions.roster_files.reader import FIELDS, Unclear, read
from competitions.roster_files.text import Unreadable
from games.dice import Dice
from tests.roster_files.rosters import SETS, ods, xls, xlsx, zipped

TIMES = int(os.environ.get("OYCLASS_FUZZ", "1"))
LISTS = [
    "First name,Last name,Class,Year\nZoë,O'Neil,3B,3\nJosé,de la Cruz,3B,Y3\n",
    'Student,ID,SIS Login ID,Section\nPoints Possible\n"Li, Ana",31,ana,3A and 3B\n',
    "Class 3B\n1. Li, Ana (EAL)\n2. Ng, Bo\nTotal: 2",
    "Name\nLi, Ana\nLE GALL Léa\n",
    "Ana\tLi\tOak\nBo\tNg\tOak\n",
    "Ana Li, Bo Ng, Cy Oz",
]
ROWS = [["ID", "Name", "Class"], [1, "Ana Li", "Oak"], [2, "Bo Ng", 4]]
WORKBOOKS = [xlsx({"Oak": ROWS, "Ash": ROWS[:2]}), ods(ROWS), xls(ROWS)]
PIECES = [*(bytes([byte]) for byte in b"\",;\t\n\r\0 ()'=-|09"), b", ", b"Name", b"id", b"9" * 9]


def damaged(data, dice):
    data = bytearray(data)
    for _ in range(1 + dice.below(5)):
        at, other = dice.below(len(data)), dice.below(len(data))
        piece = dice.pick(
            [dice.pick(PIECES), bytes([dice.below(256)]), data[other : other + 20], b""]
        )
        data[at : at + dice.pick([0, len(piece), len(piece), dice.below(30)])] = piece
    return bytes(data)


def a_list(dice):
    return [damaged(dice.pick(LISTS).encode(dice.pick(["utf-8"] * 3 + ["utf-16", "cp1252"])), dice)]


def a_set(dice):
    files = [text.encode() for text in dice.pick(list(SETS.values())).values()]
    files += [dice.pick(LISTS).encode()] * dice.below(2)
    return [damaged(data, dice) if dice.chance(0.3) else data for data in files if dice.chance(0.8)]


def a_zip(dice):
    return [damaged(zipped(dice.pick(list(SETS.values()))), dice)]


def a_workbook(dice):
    data = dice.pick(WORKBOOKS)
    if not data.startswith(b"PK"):
        return [data[:1536] + damaged(data[1536:1800], dice) + data[1800:]]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = dice.pick(list(parts))
    return [zipped(parts | {name: damaged(parts[name], dice)})]


def outcome(contents, dice):
    try:
        sent = msgspec.json.encode(unpack([(f"{n}.csv", data) for n, data in enumerate(contents)]))
        tables = msgspec.json.decode(sent, type=list[Grid])
        try:
            roster = read(tables)
        except Unclear as question:
            roster = read(tables, [dice.pick([*FIELDS, "whole", ""]) for _ in question.columns])
    except Unreadable:
        return "refused"
    ids = [pupil.source_id for pupil in roster.pupils if pupil.source_id]
    assert roster.pupils
    assert len(ids) == len(set(ids))
    for pupil in roster.pupils:
        assert all(0 < len(name) <= 80 for name in (pupil.given, *pupil.classes))
    return "read"


@pytest.mark.parametrize(
    ("make", "runs"), [(a_list, 1000), (a_set, 300), (a_zip, 300), (a_workbook, 15)]
)
def test_damaged_files_end_in_pupils_or_a_refusal(make, runs):
    dice = Dice("damage", make.__name__)
    outcomes = Counter(outcome(make(dice), dice) for _ in range(runs * TIMES))
    assert outcomes.keys() == {"read", "refused"}
