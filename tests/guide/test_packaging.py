"""The guide reaches every kind of install. tests/browser/test_installed.py opens it in two."""

import re
import subprocess
import sys
import tomllib
from pathlib import PurePosixPath
from zipfile import ZipFile

from tests.support.server import ROOT

BUILD = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
IN_THE_WHEEL = BUILD["targets"]["wheel"]["only-include"]


def test_docker_copies_every_folder_that_the_wheel_is_built_from():
    copied = re.findall(r"^COPY (\w+) \1$", (ROOT / "deploy/Dockerfile").read_text(), re.MULTILINE)
    assert {PurePosixPath(each).parts[0] for each in IN_THE_WHEEL} == set(copied)


def test_the_teachers_zip_has_every_page_and_picture(tmp_path):
    subprocess.run([sys.executable, ROOT / "deploy/laptop/pack.py", tmp_path], check=True)
    with ZipFile(next(tmp_path.glob("*.zip"))) as package:
        packed = {name.partition("/program/")[2] for name in package.namelist()}
    guide = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/*/*")}
    assert "docs/teachers/start.md" in guide
    assert guide <= packed
