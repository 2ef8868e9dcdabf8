"""The product's settings, on a throwaway data folder that the tests' servers share."""

import atexit
import gc
import os
import shutil
import tempfile
from urllib.parse import urlsplit

gc.set_threshold(50_000)
os.environ["OYCLASS_DATA_DIR"] = tempfile.mkdtemp(prefix="oyclass-test-")
os.environ["OYCLASS_NAME"] = "off"  # No test may multicast on this computer's real networks.
atexit.register(shutil.rmtree, os.environ["OYCLASS_DATA_DIR"], ignore_errors=True)
if redis := os.environ.get("REDIS_URL"):
    # Each of pytest's workers has a Redis database to itself.
    number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    os.environ["REDIS_URL"] = urlsplit(redis)._replace(path=f"/{number}").geturl()

from oyclass.settings import *  # noqa: E402, F403
from oyclass.settings import DATABASES, STORAGES  # noqa: E402

# A file, not memory, so that a real server process can open the same database.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": str(DATABASES["default"]["NAME"])}
    # One connection runs all the product's queries, and by default caches only 128 statements.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
