"""Choosing the server's name on the local network."""

import re
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http.request import validate_host

import oyclass.settings
from competitions.backups.versions import applied, models_at
from competitions.network.models import NetworkName
from competitions.network.naming import prepare_name
from competitions.network.state import State, WithOwnName, read_state, write_state

pytestmark = pytest.mark.django_db


def test_the_name_is_made_once_and_goes_with_the_data():
    name = prepare_name("0.0.0.0", 8000).name
    assert re.fullmatch(r"oy-[a-z0-9]{6}\.local", name)
    assert "networkname" in models_at(applied()), "a backup leaves it out"
    write_state(State("the-new-laptops-own", 8000))
    assert prepare_name("::", 8000).name == name
    NetworkName.objects.all().delete()
    assert prepare_name("0.0.0.0", 8000).name == name, "a backup from before names lost it"
    NetworkName.objects.all().delete()
    write_state(None)
    assert prepare_name("0.0.0.0", 8000).name != name


@pytest.mark.parametrize(
    ("host", "changed"),
    [
        *((host, {}) for host in ("127.0.0.1", "localhost", "::1")),
        ("0.0.0.0", {"TABLET_URL": "https://oy.example.org"}),
        ("0.0.0.0", {"BEHIND_PROXY": True}),
        ("0.0.0.0", {"REDIS_URL": "redis://"}),
        ("0.0.0.0", {"NETWORK_NAME": "off"}),
    ],
)
def test_some_servers_announce_nothing(settings, host, changed):
    prepare_name("0.0.0.0", 8000)
    for name, value in changed.items():
        setattr(settings, name, value)
    prepare_name(host, 8000)
    assert read_state() is None


def test_the_setting_chooses_the_name(settings):
    settings.NETWORK_NAME = "room-4"
    assert prepare_name("192.0.2.7", 80) == State("room-4", 80, only_address="192.0.2.7")


def test_a_bad_name_in_the_setting_is_refused_in_words(monkeypatch):
    monkeypatch.setenv("OYCLASS_NAME", "room 4")
    with pytest.raises(ImproperlyConfigured, match="OYCLASS_NAME must be off, or up to 30"):
        runpy.run_path(oyclass.settings.__file__)


def test_a_list_of_hosts_takes_our_name_and_no_other():
    hosts = WithOwnName(["oy.school.lan"])
    write_state(State("ours", 8000, status="announced", addresses=("192.0.2.7",)))
    asked = ["oy.school.lan", "ours.local", "192.0.2.7", "theirs.local", "192.0.2.8"]
    assert [validate_host(each, hosts) for each in asked] == [True, True, True, False, False]
