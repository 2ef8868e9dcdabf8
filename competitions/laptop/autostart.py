"""Starting when the user signs in to the computer, by each system's own means."""

import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, Protocol

from django.conf import settings

from competitions.jobs.files import whole_file


class Entry(Protocol):
    def text_for(self, command: Sequence[str]) -> str: ...
    def read(self) -> str | None: ...
    def write(self, text: str) -> None: ...
    def remove(self) -> None: ...


class _File:
    path: Path

    def read(self) -> str | None:
        try:
            return self.path.read_text("utf-8", errors="replace")
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, text: str) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(self.path) as out:
            out.write(text.encode())

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


class LaunchAgent(_File):
    def __init__(self, name: str) -> None:
        self.path = Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"

    def text_for(self, command: Sequence[str]) -> str:
        # With no KeepAlive, Stop stops it. macOS slows down an agent that is not interactive.
        agent = {"Label": self.path.stem, "ProgramArguments": list(command)}
        return plistlib.dumps(agent | {"RunAtLoad": True, "ProcessType": "Interactive"}).decode()


class DesktopFile(_File):
    def __init__(self, name: str) -> None:
        config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        self.path = config / "autostart" / f"{name}.desktop"

    def text_for(self, command: Sequence[str]) -> str:
        """The Desktop Entry Specification escapes twice: each argument, and then the line."""
        quoted = ('"' + re.sub(r'(["`$\\])', r"\\\1", each) + '"' for each in command)
        line = " ".join(quoted).replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
        return f"[Desktop Entry]\nType=Application\nName=oyclass\nExec={line}\nTerminal=false\n"


if sys.platform == "win32":
    import winreg

    class RunKey:
        _KEY = (winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run")

        def __init__(self, name: str) -> None:
            self._name = name

        def text_for(self, command: Sequence[str]) -> str:
            windowless = Path(command[0]).with_name("pythonw.exe")
            return subprocess.list2cmdline([windowless, *command[1:]])

        def read(self) -> str | None:
            with suppress(FileNotFoundError), winreg.OpenKey(*self._KEY) as key:
                return str(winreg.QueryValueEx(key, self._name)[0])
            return None

        def write(self, text: str) -> None:
            with winreg.CreateKey(*self._KEY) as key:
                winreg.SetValueEx(key, self._name, 0, winreg.REG_SZ, text)

        def remove(self) -> None:
            with suppress(FileNotFoundError), winreg.CreateKey(*self._KEY) as key:
                winreg.DeleteValue(key, self._name)


def _entry() -> Entry:
    """This system's start-up entry. Each data folder has its own."""
    name = f"oyclass-{sha256(os.fsencode(settings.DATA_DIR)).hexdigest()[:8]}"
    if sys.platform == "win32":
        return RunKey(name)
    return LaunchAgent(name) if sys.platform == "darwin" else DesktopFile(name)


def _wanted() -> str:
    start = [sys.executable, "-P", "-m", "oyclass.unattended", str(settings.DATA_DIR)]
    return _entry().text_for([*start, *settings.LAPTOP_FLAGS])


def state() -> Literal["off", "on", "another"]:
    """ "another" means that the entry starts a different copy of oyclass, such as an older one."""
    found = _entry().read()
    return "off" if found is None else "on" if found == _wanted() else "another"


def turn_on() -> None:
    _entry().write(_wanted())


def turn_off() -> None:
    _entry().remove()


def follow_this_copy() -> None:
    """Points an existing entry at this copy, after an upgrade.

    On failure, the page shows "another".
    """
    with suppress(OSError):
        if state() == "another":
            turn_on()
