"""Whether this server has a name, and which."""

from ipaddress import IPv4Address

from django.conf import settings
from django.db import transaction

from competitions.network.labels import OFF, new_label
from competitions.network.models import NameTrial, NetworkName
from competitions.network.state import State, read_state, write_state

_EVERY_ADDRESS = ("0.0.0.0", "::")


def prepare_name(host: str, port: int) -> State | None:
    """Call as `serve` starts.

    It writes the state file, which tells the announcer what to announce.
    """
    state = None
    if _wants_a_name(host):
        row = stored_name()
        if settings.NETWORK_NAME:
            row = change_name(settings.NETWORK_NAME, is_on=True)
        only = "" if host in _EVERY_ADDRESS else host
        state = State(row.label, port, only, "starting" if row.is_on else "off")
    write_state(state)
    return state


def _wants_a_name(host: str) -> bool:
    has_own_address = settings.TABLET_URL or settings.BEHIND_PROXY or settings.REDIS_URL
    if has_own_address or settings.NETWORK_NAME == OFF:
        return False
    try:
        return host in _EVERY_ADDRESS or not IPv4Address(host).is_loopback
    except ValueError:
        return False


def stored_name() -> NetworkName:
    """The name's row. If a restored backup has none, this computer keeps the name that it had."""
    if row := NetworkName.objects.filter(pk=1).first():
        return row
    last = read_state()
    usual = {"label": last.label, "is_on": last.status != "off"} if last else {"label": new_label()}
    return NetworkName.objects.get_or_create(pk=1, defaults=usual)[0]


@transaction.atomic
def change_name(label: str, is_on: bool) -> NetworkName:
    row = stored_name()
    if label != row.label:
        NameTrial.objects.all().delete()
    row.label, row.is_on = label, is_on
    row.save()
    return row
