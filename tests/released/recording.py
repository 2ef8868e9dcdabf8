"""Writes a release's record. `tests.tools.release` runs this, in a copy of that release's code."""

import json
import os
from pathlib import Path

import pytest

import competitions
from tests.released import commands
from tests.released.data_folder import write_data_folder
from tests.released.offered_names import promised_by
from tests.released.python_names import Source
from tests.support.server import ROOT


@pytest.fixture
def folder():
    assert Path(competitions.__file__).is_relative_to(ROOT), "this is not the release's own code"
    return Path(os.environ["RELEASE_RECORD"])


def write(folder, subject, lines):
    (folder / f"{subject}.txt").write_text("".join(f"{e}\n" for e in sorted(set(lines))), "utf-8")


def test_python(folder):
    write(folder, "python", promised_by(folder.name, Source(ROOT)))


def test_commands(folder):
    write(folder, "commands", commands.command_lines())


@pytest.mark.parametrize("subject", ["routes", "variables", "messages"])
def test_declared(folder, subject, offered):
    write(folder, subject, offered(subject, folder.name))


@pytest.mark.parametrize("subject", ["outputs", "frames"])
def test_written(folder, subject, offered, database_url):
    write(folder, subject, offered(subject, folder.name))


def test_data_folder(folder, transactional_db):
    about = write_data_folder(folder / "data-folder.tar.xz")
    (folder / "data-folder.json").write_text(json.dumps(about, ensure_ascii=False) + "\n", "utf-8")
