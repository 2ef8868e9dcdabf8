"""Version 1's renamed names lead to today's objects, and our own code uses none of them."""

import ast
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from unittest.mock import patch

import pytest

from competitions.old_names.renamed import MEMBERS, MODULES
from tests.released.promises import recorded
from tests.support.server import ROOT, clean_env

RENAMED = {f"competitions.{old}": f"competitions.{new}" for old, new in (MODULES | MEMBERS).items()}
MAY_USE_THEM = (
    "competitions/migrations/",
    "tests/released/test_old_names.py",
    # These are also run on version 1's own code.
    "tests/released/data_folder.py",
    "tests/released/outputs.py",
    "tests/support/released.py",
    "tests/tools/version_1_tournaments.py",
)

OLD_NAMES_FIRST = """
import sys, django
from competitions.roster.importing.table import Table
import competitions.roster
assert "competitions.web.parameters" not in sys.modules
assert competitions.roster.parameters is sys.modules["competitions.web.parameters"]
django.setup()
import competitions.roster.enrolling.plan
import competitions.roster.importing.standing as standing
from competitions.roster.importing import reader, strangers
from competitions.matches.log import *

from competitions import enrolling, roster_files
assert Table is roster_files.grid.Grid and Ledger is LogContext
assert competitions.roster.enrolling.plan.Plan is enrolling.plan.ImportPlan
assert (standing, strangers) == (roster_files.row_status, roster_files.wrong_files)
assert reader.__name__ == reader.__spec__.name == "competitions.roster_files.reader"
ours = {each for name, each in sys.modules.items() if name.startswith("competitions.")}
assert len({each.__file__ for each in ours}) == len(ours), "a file was loaded twice"
"""


def test_each_is_a_name_of_version_1_and_is_the_same_object_as_its_new_name():
    released = {line.partition("(")[0] for line in recorded("version-1", "python")}
    assert set(RENAMED) <= released
    for old, new in RENAMED.items():
        home, _, name = old.rpartition(".")
        assert getattr(import_module(home), name) is pkgutil.resolve_name(new), old
    for old in (f"competitions.{each}" for each in MODULES):
        assert import_module(old) is import_module(RENAMED[old])


def test_they_work_before_the_new_names_have_been_imported():
    env = clean_env() | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", OLD_NAMES_FIRST]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_patching_an_old_name_patches_the_new_one_and_is_undone():
    in_a_moved_module = {"competitions.roster.tokens.hashed": "competitions.web.tokens.hashed"}
    for old, new in (RENAMED | in_a_moved_module).items():
        home, _, name = new.rpartition(".")
        before, module = pkgutil.resolve_name(old), import_module(home)
        with patch(old) as stand_in:
            assert vars(module)[name] is stand_in, old
        assert vars(module)[name] is before, old


def test_a_module_that_is_loaded_by_hand_has_its_names(monkeypatch):
    """A thread that imports an old name at the same moment as another gets this object too."""
    name = "competitions.roster.tokens"
    tokens = import_module(name)
    monkeypatch.delitem(sys.modules, name)
    spec = find_spec(name)
    spec.loader.exec_module(module := module_from_spec(spec))
    assert module.hashed is tokens.hashed


def test_a_name_that_never_was_is_still_an_error():
    assert find_spec("competitions.roster.importing.nothing") is None
    with pytest.raises(ModuleNotFoundError):
        import_module("competitions.roster.importing.nothing")
    assert not hasattr(import_module("competitions.matches.log"), "Nothing")


def old_names_in(source):
    """Whether imported, read from an imported module, or written in a string."""
    nodes, imported = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            imported |= {e.asname or e.name: f"{node.module}.{e.name}" for e in node.names}
        elif isinstance(node, ast.Import):
            imported |= {e.asname or e.name: e.name for e in node.names}
    used = {*imported.values(), *re.findall(r"competitions(?:\.\w+)+", source)}
    for node in nodes:
        match node:
            case (
                ast.Attribute(ast.Name(owner), name)
                | ast.Call(args=[ast.Name(owner), ast.Constant(str(name)), *_])
            ) if owner in imported:
                used.add(f"{imported[owner]}.{name}")
    return {each for each in used if OLD.match(each)}


def _under_either_module_name():
    for old in RENAMED:
        home, _, name = old.rpartition(".")
        yield from (old, f"{import_module(home).__name__}.{name}")


OLD = re.compile(rf"({'|'.join(map(re.escape, _under_either_module_name()))})\b")


@pytest.mark.parametrize(
    "source",
    [
        "import competitions.roster.tokens",
        "from competitions.roster import tokens",
        "from competitions.roster.importing.reader import read",
        "from competitions.roster_files.grid import Table",
        "from competitions.matches import log as record\nrecord.Ledger",
        "from competitions.live import room\npatch.object(room, 'BEAT_SECONDS', 1)",
        "MIDDLEWARE = ['competitions.roster.middleware.school_locale']",
    ],
)
def test_each_way_of_using_one_is_seen(source):
    assert old_names_in(source)


def test_our_own_code_and_tests_use_none():
    found = {}
    for folder in ("competitions", "games", "oyclass", "deploy", "tests"):
        for path in (ROOT / folder).rglob("*.py"):
            name, source = path.relative_to(ROOT).as_posix(), path.read_text("utf-8")
            if "competitions" in source and not name.startswith(MAY_USE_THEM):
                found[name] = old_names_in(source)
    wrong = {name: old for name, old in found.items() if old}
    assert not wrong, "competitions/old_names/renamed.py has today's names"
