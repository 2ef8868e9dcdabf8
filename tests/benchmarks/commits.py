"""Running the code of this checkout, or of another commit with the libraries that it locked."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks import lessons
from tests.support.server import ROOT, clean_env


@dataclass(frozen=True)
class Checkout:
    folder: Path = ROOT
    python: str = sys.executable

    @property
    def env(self):
        """Makes Python import from its folder, and not from the one that it is started in."""
        return {"PYTHONPATH": str(self.folder), "PYTHONSAFEPATH": "1"}

    def open_lessons(self, install, plans):
        settings = {"DJANGO_SETTINGS_MODULE": "oyclass.settings"}
        made = subprocess.run(
            [self.python, lessons.__file__],
            env=clean_env() | install.env | self.env | settings,
            input=json.dumps(plans).encode(),
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(made.stdout)


def _uv():
    """The path to uv, which `uv run` puts in UV. If there is none, the Makefile installs it."""
    if found := os.environ.get("UV") or shutil.which("uv"):
        return found
    subprocess.run(["make", "--silent", ".tools/bin/uv"], cwd=ROOT, stdout=sys.stderr, check=True)
    return ROOT / ".tools/bin/uv"


@contextmanager
def checkout_of(commit):
    archive = subprocess.run(["git", "archive", "--", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        sys.exit(f"cannot read {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory(prefix="oyclass-commit-") as name:
        folder = Path(name)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        subprocess.run(
            [_uv(), "sync", "--quiet", "--frozen", "--python", sys.executable],
            cwd=folder,
            env=os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder / ".venv")},
            check=True,
        )
        yield Checkout(folder, str(folder / ".venv/bin/python"))
