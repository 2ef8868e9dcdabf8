"""WebKitGTK on a virtual screen. One driver runs one browser, so each tablet has its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.server import eventually, free_port

HANG_SECONDS = 90
"""A timeout that only stops a hang. It is not a test of speed."""


def find_webkit():
    """The browser's path, or None unless it and the programs that it needs are installed."""
    if not all(map(shutil.which, ("WebKitWebDriver", "Xvfb", "setpriv"))):
        return None
    places = ("lib/*/webkit2gtk-4.*/MiniBrowser", "libexec/webkit2gtk-4.*/MiniBrowser")
    return next((str(path) for place in places for path in Path("/usr").glob(place)), None)


@contextmanager
def _running(command, ending, **options):
    """Runs a program, then ends its process group. If the tests are killed, the kernel ends it."""
    tied = ["setpriv", "--pdeathsig", ending.name.removeprefix("SIG"), *command]
    with subprocess.Popen(tied, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, ending)


@contextmanager
def virtual_screen():
    """Runs Xvfb on a free display, and yields the value for DISPLAY."""
    command = "Xvfb -displayfd 1 -screen 0 1400x1700x24 -nolisten tcp -noreset -extension GLX"
    with _running(command.split(), signal.SIGTERM, stdout=subprocess.PIPE, text=True) as xvfb:
        number = xvfb.stdout.readline().strip()
        assert number, "Xvfb did not start"
        yield f":{number}"


def _environment(display, home, moving):
    """An environment with none of the user's own settings, proxies or desktop services."""
    gtk = Path(home, ".config", "gtk-3.0")
    gtk.mkdir(parents=True)
    # WebKit reads `prefers-reduced-motion` from this.
    (gtk / "settings.ini").write_text(f"[Settings]\ngtk-enable-animations={int(moving)}\n")
    return {
        "PATH": os.environ["PATH"],
        "HOME": home,
        "TMPDIR": home,
        "DISPLAY": display,
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "GIO_USE_PROXY_RESOLVER": "dummy",
        "GSETTINGS_BACKEND": "memory",
        # There is no graphics card, and imitating one costs more than drawing directly.
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }


def _listens(process, port):
    assert process.poll() is None, "WebKitWebDriver did not start"
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def webkit(display, moving=False):
    """`Remote` only talks to the driver that we start, so Selenium never downloads one."""
    port, options = free_port(), WebKitGTKOptions()
    options.binary_location = find_webkit()
    options.add_argument("--automation")
    address, direct = f"http://127.0.0.1:{port}", Proxy({"proxyType": ProxyType.DIRECT})
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        _running(command, signal.SIGKILL, env=_environment(display, home, moving)) as process,
    ):
        eventually(lambda: _listens(process, port), HANG_SECONDS)
        config = ClientConfig(address, proxy=direct, timeout=HANG_SECONDS)
        driver = Remote(RemoteConnection(client_config=config), options=options)
        try:
            yield driver
        finally:
            driver.command_executor.close()
