"""Opens the browser once the server answers.

That takes a process of its own: the door may have no threads, and some browsers do not return.
"""

import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from urllib.parse import urlsplit

PATIENCE_SECONDS = 120


def open_when_ready(link: str) -> "subprocess.Popen[bytes]":
    # With TERM set, Python would settle for a text browser, which would take over the terminal.
    env = {name: value for name, value in os.environ.items() if name != "TERM"}
    command = [sys.executable, "-P", "-m", __name__, link]
    # In its own session, so that Ctrl+C does not close the teacher's browser too.
    return subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, start_new_session=True)


def _answers(link: str) -> bool:
    """The port is open already, and holds this request until there is a process to answer it."""
    from http.client import HTTPConnection, HTTPException

    deadline = time.monotonic() + PATIENCE_SECONDS
    with suppress(OSError, HTTPException):
        while time.monotonic() < deadline:
            with closing(HTTPConnection(urlsplit(link).netloc, timeout=PATIENCE_SECONDS)) as server:
                server.request("GET", "/healthz")
                if server.getresponse().status == 200:
                    return True
            time.sleep(0.2)
    return False


def _open(link: str) -> None:
    import webbrowser

    # An HTTPS address is the proxy's, so do not wait for it to answer.
    if (link.startswith("https:") or _answers(link)) and not webbrowser.open(link):
        print(f"No browser could be opened here. Open this in one: {link}", flush=True)


if __name__ == "__main__":
    _open(sys.argv[1])
