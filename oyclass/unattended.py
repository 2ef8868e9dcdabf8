"""`python -m oyclass.unattended DATA_FOLDER [FLAG]...` is what the computer runs at sign-in.

It serves with no window and no browser, and writes what it would print to `server.log`.
"""

import os
import subprocess
import sys
from pathlib import Path

LARGEST_LOG_BYTES = 1_000_000


def main(folder: str, *flags: str) -> None:
    log = Path(folder) / "server.log"
    log.touch(mode=0o600)
    command = [sys.executable, "-P", "-m", "oyclass", "serve", "--any-port", *flags]
    os.environ["OYCLASS_DATA_DIR"] = folder
    with log.open("wb" if log.stat().st_size > LARGEST_LOG_BYTES else "ab") as out:
        if sys.platform == "win32":
            # This is pythonw.exe. The firewall was told to allow python.exe.
            command[0] = str(Path(sys.executable).with_name("python.exe"))
            hidden = subprocess.CREATE_NO_WINDOW
            subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, creationflags=hidden
            )
        else:
            os.dup2(out.fileno(), 1)
            os.dup2(out.fileno(), 2)
            os.execv(command[0], command)


if __name__ == "__main__":
    main(*sys.argv[1:])
