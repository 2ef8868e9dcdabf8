"""Records what a release offers, and a data folder of its making, from that release's own code.

After version 1, its Python names are only those in `tests/released/offered_names.py`.

uv run python -m tests.tools.release --version N [--commit COMMIT] [--force]
"""

import shutil
import subprocess
from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released.promises import HERE
from tests.support.server import ROOT, clean_env

RECORDERS = ("tests/released", "tests/backups/released", "tests/support/released.py")
"""These are today's, since an earlier commit may lack them. All else is the release's."""


def main() -> None:
    parser = ArgumentParser(prog="release", description=__doc__.splitlines()[0])
    parser.add_argument("--version", type=int, required=True, metavar="N")
    parser.add_argument("--commit", default="HEAD")
    parser.add_argument("--force", action="store_true", help="replace a record that is there")
    options = parser.parse_args()
    release = f"version-{options.version}"
    if (HERE / release).exists() and not options.force:
        parser.exit(1, f"{release} has been recorded. To replace its record, add --force.\n")
    if not (ROOT / f"tests/backups/released/{release}.zip").exists():
        parser.exit(1, f"First run tests.tools.release_backup --version {options.version}.\n")

    with TemporaryDirectory() as scratch:
        code, record = Path(scratch, "code"), Path(scratch, release)
        record.mkdir()
        _check_out(options.commit, code)
        # With the release's own libraries, some of which today's code may have dropped.
        command = ["uv", "run", "--frozen", "--with", f"griffe=={version('griffe')}"]
        command += ["python", "-m", "pytest", "-q", "tests/released/recording.py"]
        env = clean_env() | {"RELEASE_RECORD": str(record), "PYTHONPATH": str(code)}
        if subprocess.run(command, cwd=code, env=env).returncode:
            parser.exit(1, "Nothing was recorded.\n")
        shutil.copytree(record, HERE / release, dirs_exist_ok=True)
    print(f"Wrote {HERE / release}.")


def _check_out(commit: str, folder: Path) -> None:
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)
    for name in RECORDERS:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
        else:
            shutil.copy(ROOT / name, folder / name)


if __name__ == "__main__":
    main()
