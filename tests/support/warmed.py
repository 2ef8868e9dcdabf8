"""Warms caches and imports once, in the process that the tests' servers are forked from.

Only that process may import this module. Any other server does the same work on first use.
"""

import gc
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from competitions.backups.versions import known
from games.words import dictionary
from oyclass.call_stack import with_room
from oyclass.celery import app
from tests.support.hashing import hash_quickly

IMPORTED_LATE = (
    *("oyclass.asgi", "uvloop", "daphne.http_protocol", "daphne.ws_protocol"),
    *("django.db.models.sql.compiler", "celery.events", "celery.worker.autoscale"),
)


def warm():
    hash_quickly()
    if not (settings.STATIC_ROOT / "staticfiles.json").exists():
        call_command("collectstatic", interactive=False, verbosity=0)
    for module in IMPORTED_LATE:
        import_module(module)
    known()
    app.finalize()
    dictionary.english()
    dictionary.lists_version()
    for folder in map(Path, settings.TEMPLATES[0]["DIRS"]):
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    # Django builds its URL table and reads its catalogues separately for each language.
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            reverse("home")
    gc.collect()
    gc.freeze()


with_room(warm)()
