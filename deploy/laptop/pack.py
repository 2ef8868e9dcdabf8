"""Builds the zip for teachers: `make zip`, or `python deploy/laptop/pack.py [FOLDER]`."""

import stat
import sys
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from launch import SOURCE, program_files

HERE = Path(__file__).resolve().parent
UNIX = 3
"""The zip's "made on Unix" code. Without it, unzipping drops the execute bit."""


def on_top(name: str, ending: str) -> bytes:
    """A launcher's bytes with these line endings, whatever git checked out."""
    return (HERE / name).read_text("utf-8").replace("\n", ending).encode()


def pack(folder: Path) -> Path:
    version = tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    shell = on_top("start-linux.sh", "\n")
    files = {
        "Start on Windows.bat": on_top("start-windows.bat", "\r\n"),
        "Start on Mac.command": shell,
        "Start on Linux.sh": shell,
        # The byte order mark tells Notepad and TextEdit that this is UTF-8.
        "Read me - Leeme.txt": "\ufeff".encode() + on_top("read-me.txt", "\r\n"),
    }
    for path in (*program_files(SOURCE), HERE / "launch.py"):
        files[f"program/{path.relative_to(SOURCE).as_posix()}"] = path.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"oyclass-{version}.zip"
    with ZipFile(target, "w") as package:
        for name, content in files.items():
            entry = ZipInfo(f"{target.stem}/{name}", date_time=(2020, 1, 1, 0, 0, 0))
            mode = 0o755 if name.startswith("Start") else 0o644
            entry.create_system, entry.external_attr = UNIX, (stat.S_IFREG | mode) << 16
            package.writestr(entry, content, ZIP_DEFLATED)
    return target


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]) if sys.argv[1:] else SOURCE / "dist"))
