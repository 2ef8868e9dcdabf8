import os

import pytest


def need(found, message):
    """CI skips nothing."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    return found
