"""Brings the translations up to date with the source, compiles them, and lists what is missing.

uv run python -m tests.tools.messages

The guide's translation has a tool of its own, `tests.tools.guide_messages`.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from tests.support.server import ROOT, clean_env

LOCALE = ROOT / "oyclass/locale"
SOURCES = {"django": ("oyclass", "competitions", "games", "templates"), "djangojs": ("static/js",)}
WHOLE = ("es",)
"""The English catalogues hold only the strings that they change."""


def catalogue(locale, domain):
    return LOCALE / locale / "LC_MESSAGES" / f"{domain}.po"


def extract(domain):
    """Every string that the source marks. It works on a copy, and needs GNU gettext."""
    with tempfile.TemporaryDirectory() as copy:
        for name in SOURCES[domain]:
            unwanted = shutil.ignore_patterns("__pycache__", "data", "locale", "migrations")
            shutil.copytree(ROOT / name, Path(copy, name), ignore=unwanted)
        Path(copy, "locale").mkdir()
        command = [sys.executable, "-m", "django", "makemessages", "-v0", "-l", "es", "-d", domain]
        subprocess.run(command, cwd=copy, env=clean_env(), check=True)
        return polib.pofile(Path(copy, f"locale/es/LC_MESSAGES/{domain}.po"))


def update(locale, domain, source):
    path = catalogue(locale, domain)
    ours = polib.pofile(path, wrapwidth=0)
    ours.merge(source)
    kept = [e for e in ours if not e.obsolete and (locale in WHOLE or e.translated())]
    for entry in kept:
        entry.occurrences = []
    ours[:] = sorted(kept, key=lambda entry: (entry.msgid, entry.msgctxt or ""))
    ours.save()
    ours.save_as_mofile(path.with_suffix(".mo"))
    return ours.untranslated_entries()


if __name__ == "__main__":
    for domain in SOURCES:
        source = extract(domain)
        for folder in sorted(LOCALE.iterdir()):
            for entry in update(folder.name, domain, source):
                print(f"{folder.name}/{domain}: {entry.msgid}")
    guide = [sys.executable, "-m", "tests.tools.guide_messages", "tidy"]
    subprocess.run(guide, cwd=ROOT, check=True)
