"""A throwaway database for benchmarks that go through Django."""

import os
import time
from statistics import median

import django
from django.core.management import call_command


def set_up():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def page_ms(client, path, runs=7):
    """The median time to render a page, after one run to load its templates."""
    assert client.get(path).status_code == 200, path
    return 1000 * median(seconds(lambda: client.get(path)) for _ in range(runs))
