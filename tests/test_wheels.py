"""Every system and Python that we claim installs from wheels, and so needs no compiler.

uv is told which system to pretend to be. Nothing is installed, and no other Python is needed.
"""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
PYTHONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(8, 17)))
OLDEST_MACOS, OLDEST_GLIBC = "11", "2.28"
SYSTEMS = [
    f"{processor}-{system}"
    for system in ("pc-windows-msvc", "apple-darwin", f"manylinux_{OLDEST_GLIBC.replace('.', '_')}")
    for processor in ("x86_64", "aarch64")
]


def uv(*arguments):
    """Runs uv. Returns its error message, or None if it succeeded."""
    done = subprocess.run(
        [os.environ.get("UV", "uv"), "--quiet", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ
        | {"MACOSX_DEPLOYMENT_TARGET": f"{OLDEST_MACOS}.0", "UV_PYTHON": sys.executable},
        capture_output=True,
        text=True,
    )
    return f"uv exited with {done.returncode}: {done.stderr}" if done.returncode else None


def only_wheels(system):
    return "--dry-run", "--no-build", "--offline", "--python-platform", system


@pytest.fixture(scope="module", params=["locked", "newest"])
def versions(request, tmp_path_factory):
    """A file of what the lock holds, or of what pip and `uv tool install` would choose today.

    They are chosen without `--no-build`, which would pass over a version that has no wheel.
    """
    file = tmp_path_factory.mktemp(request.param) / "pylock.toml"
    if request.param == "locked":
        choose = ("export", "--locked", "--no-emit-project")
    else:
        choose = ("pip", "compile", "pyproject.toml", "--universal", "--python-version", PYTHONS[0])
    assert not uv(*choose, "--format", "pylock.toml", "--output-file", file)
    return file


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lock_syncs_without_building(system, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / "venv"))
    assert not uv("sync", "--frozen", *only_wheels(system))


def test_every_system_has_wheels_for_every_python(versions, tmp_path):
    """`uv sync` can answer only for a Python that is installed."""
    install = ("pip", "install", "--requirements", versions, "--target", tmp_path)
    complaints = [
        f"{system}, Python {python}: {complaint}"
        for system in SYSTEMS
        for python in PYTHONS
        if (complaint := uv(*install, "--python-version", python, *only_wheels(system)))
    ]
    assert not complaints, "\n".join(complaints)


def test_every_compiled_package_is_pinned(tmp_path):
    """An unpinned package's next version could drop a system, for installs that do not use the
    lock.
    """
    file = tmp_path / "pylock.toml"
    assert not uv("export", "--frozen", "--no-dev", "--no-emit-project", "--output-file", file)
    pinned_by = {"pydantic-core": "pydantic", "psycopg-binary": "psycopg"}
    compiled = {
        pinned_by.get(package["name"], package["name"])
        for package in tomllib.loads(file.read_text())["packages"]
        if not any(wheel["url"].endswith("-any.whl") for wheel in package.get("wheels", []))
    }
    required = map(Requirement, PROJECT["dependencies"])
    pinned = {each.name for each in required if str(each.specifier).startswith("==")}
    assert "cryptography" in compiled
    assert compiled - pinned == set()


def test_the_manual_says_what_is_checked():
    pythons = f"Python {PYTHONS[0]} to {PYTHONS[-1]}"
    assert pythons in (ROOT / "README.md").read_text()
    manual = (ROOT / "docs/office/server.md").read_text()
    for claim in (pythons, f"macOS {OLDEST_MACOS} ", f"glibc {OLDEST_GLIBC} "):
        assert claim in manual


def test_frames_pass_through_the_older_autobahn_that_macs_get(tmp_path):
    """`oyclass.sockets` reaches into Autobahn, and the other tests see only this system's."""
    (older,) = (
        each
        for each in map(Requirement, PROJECT["dependencies"])
        if each.name == "autobahn" and each.marker.evaluate({"sys_platform": "darwin"})
    )
    assert not uv("pip", "install", "--no-deps", "--target", tmp_path, f"autobahn{older.specifier}")
    script = "import autobahn, pytest; print(autobahn.__file__); raise SystemExit(pytest.main())"
    done = subprocess.run(
        [sys.executable, "-c", script, "-p", "no:cacheprovider", "tests/live/test_frames.py"],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith(str(tmp_path))
