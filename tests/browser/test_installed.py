"""The product as a school gets it: installed away from the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, answer, button, open_game, pick_names, said
from tests.support.server import ROOT, Server


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(uv, folder):
    run(uv, "build", "--quiet", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(uv, folder):
    """A repository of the files as they are now, committed or not."""
    for name in run("git", "ls-files", "-co", "--exclude-standard").splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.test")
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test", "--no-gpg-sign"]):
        run("git", *identity, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def lend_bytecode(venv):
    """Copies our `.pyc` files to save compiling them. Python ignores any whose source differs."""
    ours = Path(sysconfig.get_path("purelib"))
    theirs = venv / ours.relative_to(sys.prefix)
    for compiled in ours.rglob("*.cpython-*.pyc"):
        copy = theirs / compiled.relative_to(ours)
        if copy.parent.parent.exists():
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(compiled, copy)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_demo_plays(source, tmp_path, screens):
    uv = os.environ.get("UV", "uv")
    venv, data = tmp_path / "venv", tmp_path / "data"
    data.mkdir()
    run(uv, "venv", "--quiet", "--python", sys.executable, venv)
    run(
        uv, "pip", "install", "--quiet", "--python", venv, source(uv, tmp_path / "source"), cwd=data
    )
    lend_bytecode(venv)
    command = shutil.which("oyclass", path=venv / ("Scripts" if os.name == "nt" else "bin"))

    with Server(data, "--demo", command=[command], cwd=data) as server:
        teacher, tablet = screens.open(LAPTOP), screens.open()
        teacher.goto(f"{server.url}/sign-in/")
        teacher.get_by_label("Username").fill(server.printed(r"Username: +(\S+)"))
        teacher.get_by_label("Password").fill(server.printed(r"Password: +(\S+)"))
        button(teacher, "Sign in").tap()
        teacher.get_by_role("link", name="Open the class").first.tap()
        button(teacher, "Start without a plan").tap()
        tablet.goto(server.printed(r"Tablets: +(\S+)"))
        tablet.get_by_label("code").fill(teacher.locator(".join-details strong").inner_text())
        button(tablet, "Join").tap()
        pick_names(tablet, ["Ada", "Al"])
        button(teacher, "+ Easy").tap()
        expect(teacher.get_by_text("Easy bot")).to_be_visible()
        expect(teacher.get_by_text("On a tablet (2)")).to_be_visible()
        button(open_game(teacher, "Educator Bonus"), "Start Educator Bonus").tap()
        button(tablet, "We’re here!").tap()
        answer(tablet)
        expect(said(tablet, "Yes!")).to_be_visible()

        with teacher.expect_popup() as opening:
            teacher.get_by_role("link", name="Help (opens").tap()
        guide = opening.value
        expect(guide.locator(":target")).to_have_text("Run the game")
        guide.wait_for_load_state()
        assert guide.locator("article img").first.evaluate("(picture) => picture.naturalWidth") > 0
        expect(button(teacher, "Pause")).to_be_enabled()
    assert "Traceback" not in server.output
