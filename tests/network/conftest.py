import pytest

from competitions.network.state import write_state


@pytest.fixture(autouse=True)
def _a_name_is_allowed(settings):
    settings.NETWORK_NAME = settings.REDIS_URL = ""
    write_state(None)
    yield
    write_state(None)
