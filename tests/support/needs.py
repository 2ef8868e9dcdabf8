"""Skips a test that needs a missing program."""

import os

import pytest


def need(found, message):
    """Returns `found` if it is truthy. Otherwise skips the test, or fails it in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    return found
