import io
import sys
from subprocess import CompletedProcess

import pytest

from oyclass import cli


@pytest.fixture
def run_here(monkeypatch, capsys, tmp_path):
    """Like `run`, but in this process, which is quicker. For commands that open no database."""
    monkeypatch.chdir(tmp_path)
    # The command would change these for the whole process, which the other tests share.
    monkeypatch.setattr("django.setup", lambda: None)
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")

    def oyclass(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["oyclass", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = 0
        try:
            cli.main()
        except SystemExit as stop:
            code = stop.code
        if isinstance(code, str):
            # Python prints a message that is given to `sys.exit`, and exits with 1.
            sys.stderr.write(code + "\n")
            code = 1
        return CompletedProcess(arguments, code, *capsys.readouterr())

    return oyclass
