"""A school on HTTPS, with a real OpenID Connect provider and a real mail server."""

import json
import re
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.conf import settings
from playwright.sync_api import expect

from tests.support.browser import TABLET, inspect, link, press
from tests.support.classroom import session_for
from tests.support.needs import need
from tests.support.provider import SECRET, RealProvider, verified
from tests.support.server import Server, eventually, free_port
from tests.support.services import Nginx, missing


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.SMTP)))
        return "250 OK"

    def link(self, address, subject):
        def found():
            return [mail for to, mail in self if to == [address] and subject in mail["Subject"]]

        (mail,) = eventually(found, 60)
        return re.search(r"https://\S+", mail.get_content())[0]


@pytest.fixture
def site(database_url, school, tmp_path):
    need(not missing(("nginx", "openssl")), "this needs nginx and openssl")
    port, inbox = free_port(), Inbox()
    url = f"https://127.0.0.1:{port}"
    mail = Controller(inbox, "127.0.0.1", free_port(), server_hostname="test")
    env = {
        "DATABASE_URL": database_url,
        "OYCLASS_URL": url,
        "OYCLASS_BEHIND_PROXY": "1",
        "OYCLASS_MAIL_URL": f"smtp://127.0.0.1:{mail.port}",
        "OYCLASS_PRIVATE_PROVIDERS": "127.0.0.1",
        "REQUESTS_CA_BUNDLE": str(tmp_path / "fullchain.pem"),
        "no_proxy": "*",
    }
    server = Server(settings.DATA_DIR, env=env)
    nginx = Nginx(tmp_path, port, [server.port] * 2)
    with RealProvider(tmp_path, f"{url}/sign-in/{school.uid}/back/") as provider, server, nginx:
        mail.start()
        yield SimpleNamespace(url=url, provider=provider, inbox=inbox)
        mail.stop()
    assert "Traceback" not in server.output, server.output
    assert SECRET not in server.output


def at_the_provider(page, claims):
    page.locator("[name=claims]").fill(json.dumps(claims))
    press(page, "Continue")


def test_from_setting_up_a_provider_to_a_password_by_mail_while_it_is_down(
    school, administrator, school_class, site, screens
):
    def device(path, cookies=()):
        page = screens.open(TABLET, cookies, ignore_https_errors=True)
        page.goto(site.url + path)
        return page

    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_for(administrator)}
    head = device("/school/staff/", [cookie | {"url": site.url}])
    link(head, "Sign in with Google or Microsoft")
    link(head, "Another provider")
    expect(head.get_by_label("Redirect address")).to_have_value(
        f"{site.url}/sign-in/{school.uid}/back/"
    )
    for label, text in {
        "Its name": "Hill ID",
        "Issuer’s address": f"{site.provider.url}/plain/",
        "Client ID": "oyclass",
        "Client secret": SECRET,
        "Domains": "hill.example",
    }.items():
        head.get_by_label(label).fill(text)
    press(head, "Save")
    inspect(head, "provider")

    head.goto(f"{site.url}/school/staff/list/")
    head.get_by_label("Paste the list").fill(
        "Zoë Ash, zoe@hill.example, teacher, Oak\nAl Birch, al@hill.example, admin\nKim, kim@hill"
    )
    press(head, "Preview")
    inspect(head, "invite-list")
    press(head, "Invite 2 people")

    zoe = device(site.inbox.link("zoe@hill.example", "invitation").removeprefix(site.url))
    inspect(zoe, "invitation-with-provider")
    link(zoe, "Sign in with Hill ID")
    at_the_provider(zoe, verified("1", "zoe@hill.example"))
    expect(zoe.get_by_text("Oak").first).to_be_visible()

    pupil = device("/sign-in/")
    link(pupil, "Sign in with Hill ID")
    at_the_provider(pupil, verified("2", "pupil7@hill.example", name="The Head"))
    inspect(pupil, "waiting-for-approval")
    pupil.goto(f"{site.url}/classes/{school_class.pk}/")
    expect(pupil.get_by_role("heading", name="Sign in")).to_be_visible()
    head.reload()
    expect(head.get_by_text("pupil7@hill.example")).to_be_visible()
    inspect(head, "staff-with-newcomer")

    site.provider.kill()
    press(zoe, "Sign out")
    link(zoe, "Sign in with Hill ID")
    expect(zoe.get_by_text("Hill ID cannot be reached")).to_be_visible()
    inspect(zoe, "provider-down")
    link(zoe, "Forgotten your password?")
    zoe.get_by_label("Username or email").fill("zoe@hill.example")
    zoe.get_by_label("Username or email").press("Enter")
    reset = site.inbox.link("zoe@hill.example", "password")
    expect(zoe.get_by_text("a link is on its way")).to_be_visible()
    zoe.goto(reset)
    zoe.get_by_label("New password").fill("three blind mice")
    zoe.get_by_label("New password").press("Enter")
    expect(zoe.get_by_text("Oak").first).to_be_visible()
    assert pupil.goto(reset).status == 404
