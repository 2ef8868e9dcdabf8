"""The server against a real provider, and against ones that are down, slow or set up wrongly."""

import json
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit
from uuid import UUID

import pytest
from django.contrib.messages import get_messages
from django.test import Client

from competitions.staff.providers import asking
from competitions.staff.providers.fetching import is_public
from tests.support.provider import SECRET, RealProvider, make_certificate, register, verified
from tests.support.school import make_school
from tests.support.server import free_port

pytestmark = pytest.mark.long
UID = UUID(int=7)
SITE, START = "https://testserver", f"/sign-in/{UID}/"
JO = verified("1", "jo@hill.example")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    make_certificate(made := tmp_path_factory.mktemp("provider"))
    return made


@pytest.fixture(scope="module")
def real(folder):
    with RealProvider(folder, f"{SITE}{START}back/") as running:
        yield running


@pytest.fixture(autouse=True)
def _set_up(school, teacher, folder, settings, monkeypatch):
    settings.TABLET_URL, settings.PRIVATE_PROVIDERS = SITE, ["127.0.0.1"]
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(folder / "fullchain.pem"))
    monkeypatch.setenv("no_proxy", "*")
    school.uid, teacher.email = UID, "jo@hill.example"
    school.save()
    teacher.save()


def said(response):
    return [str(each) for each in get_messages(response.wsgi_request)][-1]


def who(client):
    return int(client.session.get("_auth_user_id", 0))


def test_an_answer_works_once_and_only_in_the_browser_and_school_that_asked(
    real, school, teacher, client
):
    register(school, f"{real.url}/full", "google")
    other = register(make_school("Lake School"), f"{real.url}/full").school
    location = client.get(f"{START}?next=/calendar/").url
    asked = dict(parse_qsl(urlsplit(location).query))
    assert (asked["code_challenge_method"], asked["prompt"]) == ("S256", "select_account")
    assert SECRET not in location
    # This provider has no page for choosing an account.
    back = real.sign_in(location.replace("select_account", "login"), JO | {"hd": "hill.example"})
    assert "too old, or was used already" in said(Client().get(back))
    assert "too old" in said(client.get(back.replace(str(UID), str(other.uid))))
    assert (client.get(back).url, who(client)) == ("/calendar/", teacher.pk)
    assert "too old, or was used already" in said(client.get(back))


def test_an_administrators_trial_reads_microsofts_claims(real, school, office):
    register(school, f"{real.url}/full", "microsoft")
    location = office.get(f"{START}?trial").url.replace("select_account", "login")
    back = real.sign_in(location, {"sub": "1", "email": "jo@hill.example", "xms_edov": True})
    assert said(office.get(back)) == "It works. Hill ID vouches for jo@hill.example."


def test_a_token_with_another_nonce_signs_nobody_in(real, school, client):
    register(school, f"{real.url}/full")
    location = client.get(START).url.replace("nonce=", "nonce=x")
    assert "could not be trusted" in said(client.get(real.sign_in(location, JO)))
    assert not who(client)


def test_a_wrong_secret_and_a_cancelled_sign_in_are_told_apart(real, school, client, caplog):
    register(school, f"{real.url}/plain", secret="an expired one")
    location = client.get(START).url
    assert "refused the school’s client ID" in said(client.get(real.sign_in(location, JO)))
    assert "credentials" in caplog.text
    assert "an expired one" not in caplog.text
    assert "was cancelled" in said(client.get(real.sign_in(client.get(START).url, None)))
    assert not who(client)


def test_a_certificate_that_is_not_trusted_is_named(real, school, client, monkeypatch, tmp_path):
    make_certificate(tmp_path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "fullchain.pem"))
    register(school, f"{real.url}/plain")
    assert "does not trust the certificate" in said(client.get(START))


def test_with_the_provider_down_passwords_work(school, teacher, client):
    register(school, f"https://127.0.0.1:{free_port()}")
    assert "Hill ID cannot be reached" in client.get(START, follow=True).text
    teacher.set_password("three blind mice")
    teacher.save()
    client.post("/sign-in/", {"username": teacher.username, "password": "three blind mice"})
    assert who(client) == teacher.pk


def test_a_private_address_is_asked_only_if_listed_and_a_silent_one_is_given_up(
    school, client, settings, monkeypatch
):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.setblocking(False)
        register(school, f"https://localhost:{silent.getsockname()[1]}")
        assert "Sign in with Hill ID" in client.get("/sign-in/").text
        assert "is on a private network" in said(client.get(START))
        with pytest.raises(BlockingIOError):
            silent.accept()
        register(school, f"https://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setattr(asking, "WAIT_SECONDS", 0.05)
        assert "took too long" in said(client.get(START))
        silent.accept()[0].close()
        monkeypatch.setattr(asking, "LONGEST_SECONDS", 0.01)
        assert "took too long" in said(Client().get(START))


@contextmanager
def answering(folder, status, reply):
    """A server that answers every request with `reply(its address)`, and records the paths."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(status)
            self.send_header("Location", f"{url}/elsewhere")
            self.end_headers()
            with suppress(OSError):
                self.wfile.write(json.dumps(reply(url)).encode())

    tls, paths = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    tls.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        url = f"https://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield url, paths
        server.shutdown()


def config(url, **changes):
    return {"issuer": url, "authorization_endpoint": url, "token_endpoint": url} | changes


@pytest.mark.parametrize(
    ("status", "reply", "logged"),
    [
        (302, config, "it redirects"),
        (200, lambda url: config(url, issuer=f"{url}/another"), "it names another issuer"),
        (200, lambda url: config(url, padding="x" * 2**20), "over 1 MB"),
    ],
)
def test_a_provider_that_answers_oddly_is_not_followed(
    folder, school, client, caplog, status, reply, logged
):
    with answering(folder, status, reply) as (url, paths):
        register(school, url)
        assert client.get(START).url == "/sign-in/"
    assert paths == ["/.well-known/openid-configuration"]
    assert logged in caplog.text


def test_which_addresses_count_as_public():
    """The addresses are only classified: nothing is sent to them."""
    private = "127.0.0.1 10.1.2.3 192.168.0.9 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1"
    disguised = "::ffff:10.1.2.3 64:ff9b::10.1.2.3"
    assert list(filter(is_public, f"{private} {disguised}".split())) == []
    assert all(map(is_public, ["1.2.3.4", "2600::1", "64:ff9b::1.2.3.4"]))


def test_the_server_itself_imports_none_of_the_protocol():
    code = (
        "import django, sys; django.setup(); import oyclass.urls, competitions.tasks;"
        "print(sorted({'allauth', 'requests', 'jwt'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
