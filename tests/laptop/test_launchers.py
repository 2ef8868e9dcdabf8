"""The teachers' zip, and its shell launcher against a download site on loopback.

The uv that is downloaded is a stand-in, whose "install" is a script that prints its arguments.

Outside the suite, the zip has been run on Linux with the real uv, Python and packages: a first
start, a second double-click, no network, a moved folder, a port that is taken, and a new version.
uv and Python came from a mirror on loopback.

Under Wine 8, the .bat has been run from inside the zip, offline, and through a first start, with
stand-ins for curl and tar. Python was put in place by hand, because its download stalled.
Restoring, resetting the password, the registry entry for sign-in, starting with no window, and Stop
ran too. Nothing has met the prompts of macOS or Windows, or been started by a real sign-in.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from tests.support.needs import need
from tests.support.server import ROOT

UV = f"""#!/bin/sh
case $1 in
  --version) echo "uv ${{CLAIMS:-0.14.0}}" ;;
  run) shift 6; exec {sys.executable} "$@" ;;
  sync)
    mkdir -p "$UV_PROJECT_ENVIRONMENT/bin"
    [ -z "$OFFLINE" ] || exit 2
    printf '#!/bin/sh\\necho "ran $0 $*"' > "$UV_PROJECT_ENVIRONMENT/bin/python"
    chmod +x "$UV_PROJECT_ENVIRONMENT/bin/python" ;;
esac
"""


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packed")
    subprocess.run([sys.executable, ROOT / "deploy/laptop/pack.py", folder], check=True)
    return next(folder.iterdir())


@pytest.fixture
def unzipped(packed, tmp_path):
    downloads = tmp_path / "OneDrive - Peña & Co (1)"
    unzip = need(shutil.which("unzip"), "this needs unzip")
    subprocess.run([unzip, "-q", packed, "-d", downloads], check=True)
    return downloads / packed.stem


@pytest.fixture
def site(tmp_path):
    (tmp_path / "uv").write_text(UV)
    (tmp_path / "uv").chmod(0o755)
    name = f"uv-{platform.machine()}-unknown-linux-musl"
    with tarfile.open(tmp_path / f"{name}.tar.gz", "w:gz") as package:
        package.add(tmp_path / "uv", f"{name}/uv")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def click(site, tmp_path):
    """Returns a function that runs a launcher, on a computer with no uv unless `PATH` has one."""
    (tools := tmp_path / "tools").mkdir()
    for name in "sh dirname uname mkdir mktemp sed curl tar gzip mv rm chmod".split():  # noqa: SIM905
        (tools / name).symlink_to(need(shutil.which(name), f"this needs {name}"))

    def run(launcher, online=True, **more):
        env = {"HOME": str(tmp_path / "Zoë P"), "PATH": str(tools), "LANG": "C.UTF-8"}
        env |= {"UV_DOWNLOAD_URL": site if online else f"{site}/nothing"}
        env |= {"OFFLINE": "" if online else "1", **more}
        done = subprocess.run([launcher], env=env, input="\n", capture_output=True, text=True)
        assert (done.returncode == 1) == ("Press Enter to close" in done.stdout), done
        return done.stdout

    return run


def ran(output):
    return re.findall(r"^ran (.*) -I -m oyclass serve --open --any-port$", output, re.MULTILINE)


def test_the_zip_has_the_launchers_on_top_and_all_that_is_installed(unzipped):
    starts = ["Start on Linux.sh", "Start on Mac.command", "Start on Windows.bat"]
    on_top = sorted(each.name for each in unzipped.iterdir())
    assert on_top == ["Read me - Leeme.txt", *starts, "program"]
    linux, mac, windows = ((unzipped / name).read_bytes() for name in starts)
    assert all(os.access(unzipped / name, os.X_OK) for name in starts)
    assert b"\r" not in linux + mac
    assert windows.isascii()
    assert windows.count(b"\n") == windows.count(b"\r\n") == windows.count(b"\r")
    assert windows == (ROOT / "deploy/laptop/start-windows.bat").read_bytes()
    for pinned in (rb"UV_VERSION=([\d.]+)", rb"PYTHON_VERSION=\D*([\d.]+)"):
        assert re.search(pinned, linux)[1] == re.search(pinned, windows)[1]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    needed = {*wheel, "deploy", "pyproject.toml", "uv.lock", project["project"]["readme"]}
    assert all((unzipped / "program" / each).exists() for each in needed)
    inside = {each.name for each in (unzipped / "program").iterdir()}
    assert inside == {each.split("/")[0] for each in needed}
    assert not list(unzipped.rglob("*.pyc"))


def test_only_the_first_start_of_each_version_needs_the_internet(unzipped, click):
    start = unzipped / "Start on Linux.sh"
    assert "could not download" in click(start, online=False)
    assert "could not be installed" in click(start, OFFLINE="1")
    (first,) = ran(click(start))

    start = unzipped.rename(unzipped.with_name("moved")) / start.name
    (start.parent / "program/static/.DS_Store").touch()
    later = click(start, online=False)
    assert ran(later) == [first]
    assert "could not" not in later

    (start.parent / "program/static/new.css").touch()
    kept = click(start, online=False)
    assert ran(kept) == [first]
    assert "Starting the one used last" in kept
    (second,) = ran(click(start))
    assert second != first


def test_a_launcher_that_is_still_in_the_zip_says_to_unzip_it(click, tmp_path):
    alone = shutil.copy(ROOT / "deploy/laptop/start-linux.sh", tmp_path)
    assert "Unzip the whole folder first" in click(alone)


@pytest.mark.parametrize(("version", "downloads"), [("0.10.0", False), ("0.9.30", True)])
def test_a_checkout_starts_too_with_a_uv_that_is_new_enough(click, tmp_path, version, downloads):
    (tmp_path / "tools/uv").symlink_to(tmp_path / "uv")
    output = click(ROOT / "deploy/laptop/start-mac.command", CLAIMS=version)
    assert ran(output)
    assert ("Downloading uv" in output) == downloads
