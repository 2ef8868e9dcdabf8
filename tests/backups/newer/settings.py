"""The product's settings, with one more migration."""

from oyclass.settings import *  # noqa: F403

MIGRATION_MODULES = {"competitions": "tests.backups.newer.migrations"}
