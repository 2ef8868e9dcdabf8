"""Installs this folder's oyclass, once, and starts it. The launchers run this with a bare Python.

The program is copied to a folder of the user's own. So the download can be moved, deleted or kept
in OneDrive, and macOS, which keeps programs that start at sign-in out of Downloads, lets it run.
"""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
FILES = ("pyproject.toml", "uv.lock", "README.md")
FOLDERS = ("oyclass", "competitions", "games", "templates", "static")
GUIDE = ("docs/teachers", "docs/office", "docs/pictures")
READY = "ready"
"""A file that marks an install as complete. Its mtime is when that version was last started."""

INSTALLING = """\
Getting oyclass ready. This takes a few minutes, the first time only.
Preparando oyclass. Tarda unos minutos, solo la primera vez."""
NOT_INSTALLED = """
oyclass could not be installed. The first start needs the internet, and 1 GB of free space.
Connect, and start it again. If the school's network blocks it, do this once at home.

No se pudo instalar oyclass. El primer inicio necesita internet y 1 GB de espacio libre.
Conéctate y vuelve a iniciarlo. Si la red de la escuela lo bloquea, hazlo una vez en casa."""
USING_THE_LAST = """
This version could not be installed: it needs the internet once. Starting the one used last.
No se pudo instalar esta versión: necesita internet una vez. Se inicia la última que usaste."""
STARTING = """
Starting oyclass. Your browser will open. Closing this window stops oyclass.
Iniciando oyclass. Se abrirá el navegador. Si cierras esta ventana, oyclass se detiene."""


def program_files(source: Path) -> list[Path]:
    """The files to install, without those that Python, Finder and Explorer leave in a folder."""
    inside = (path for folder in FOLDERS + GUIDE for path in (source / folder).rglob("*"))
    litter = (".", "desktop.ini", "Thumbs.db")
    ours = (each for each in inside if each.suffix != ".pyc" and not each.name.startswith(litter))
    return [*(source / name for name in FILES), *sorted(filter(Path.is_file, ours))]


def fingerprint(source: Path) -> str:
    """A hash of the program's files, which names its version wherever the folder is."""
    digest = sha256()
    for path in program_files(source):
        digest.update(path.relative_to(source).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]


def install(uv: str, versions: Path) -> Path | None:
    """Installs this version if needed. Returns its environment, or None if that failed."""
    try:
        target = versions / fingerprint(SOURCE)
    except OSError as error:
        # OneDrive may keep a seldom-used file only online, where it cannot be read offline.
        print(error)
        return None
    if not (target / READY).exists():
        print(INSTALLING, flush=True)
        command = [uv, "sync", "--project", str(SOURCE), "--python", sys.executable, "--frozen"]
        command += ["--no-dev", "--no-editable", "--compile-bytecode"]
        # uv would otherwise reuse its build of an older version that was in the same folder.
        command += ["--reinstall-package", "oyclass"]
        if subprocess.call(command, env=os.environ | {"UV_PROJECT_ENVIRONMENT": str(target)}):
            return None
    (target / READY).touch()
    return target


def last_used(versions: Path) -> Path | None:
    marks = sorted(versions.glob(f"*/{READY}"), key=lambda mark: mark.stat().st_mtime)
    return marks[-1].parent if marks else None


def main(uv: str, home: str, *flags: str) -> int:
    versions = Path(home) / "versions"
    # A second double-click waits here for the first. The lock goes with its process.
    with closing(sqlite3.connect(Path(home) / "installing.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        installed = install(uv, versions)
        if not installed:
            installed = last_used(versions)
            print(USING_THE_LAST if installed else NOT_INSTALLED)
    if not installed:
        return 1
    print(STARTING, flush=True)
    python = installed / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    # Ctrl+C reaches the server too, and this waits for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([python, "-I", "-m", "oyclass", "serve", "--open", "--any-port", *flags])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
