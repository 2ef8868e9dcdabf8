import pytest

from tests.support.api import Script


@pytest.fixture
def script(school):
    return Script(school)
