import pytest

from competitions.laptop import message_files

RUN = "this-run"


@pytest.fixture
def laptop(settings, tmp_path, monkeypatch):
    """Applies the settings that `serve` uses on a laptop, with a temporary home folder."""
    settings.LAPTOP_RUN, settings.LAPTOP_ADDRESS = RUN, "http://localhost:8123"
    settings.LAPTOP_FLAGS = ["--port", "8123"]
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    settings.ALLOWED_HOSTS = ["*"]
    yield
    for note in (message_files.ORDER, message_files.OUTCOME, message_files.LOCKED_OUT):
        note.clear()
