"""The environment variables, and the settings that each one changes."""

import os
import runpy
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from tests.support.server import ROOT

SAMPLES = {
    "OYCLASS_DATA_DIR": "another",
    "OYCLASS_URL": "https://oy.example.org",
    "OYCLASS_HOSTS": "a.example.org, b.example.org",
    "OYCLASS_DEBUG": "1",
    "OYCLASS_NAME": "oak-school",
    "OYCLASS_PRIVATE_PROVIDERS": "id.example.org",
    "OYCLASS_MAIL_URL": "smtp+tls://name:secret@mail.example.org",
    "OYCLASS_MAIL_FROM": "office@example.org",
    "DATABASE_URL": "postgres://name:secret@db.example.org/oyclass",
    "REDIS_URL": "redis://redis.example.org/0",
    "OYCLASS_BEHIND_PROXY": "1",
    "OYCLASS_LOG_FORMAT": "json",
}
"""Settings are only read. Nothing connects to these addresses."""


def variables(scratch: Path) -> Iterator[str]:
    usual = {"OYCLASS_DATA_DIR": str(scratch / "usual"), "OYCLASS_URL": "http://oy.example.org"}
    before = _settings(usual)
    for name, sample in SAMPLES.items():
        value = str(scratch / sample) if name == "OYCLASS_DATA_DIR" else sample
        after = _settings(usual | {name: value})
        for setting in after:
            if after[setting] != before.get(setting):
                yield f"{name}={sample} changes {setting}"


def _settings(environment: dict[str, str]) -> dict[str, object]:
    with patch.dict(os.environ, environment, clear=True):
        found = runpy.run_path(str(ROOT / "oyclass/settings.py"))
    return {name: each for name, each in found.items() if name.isupper() and name[0] != "_"}
