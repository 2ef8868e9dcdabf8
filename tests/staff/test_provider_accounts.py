"""Who gets which account, given what a provider has said of them."""

from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from competitions.backups.access_ledger import access_ledger_path, facts_since
from competitions.backups.archive import write_backup
from competitions.backups.keeping_access import keep_access
from competitions.privacy.erasure import erase
from competitions.roster.models import AuditEntry, Invitation, Staff
from competitions.staff.links import invite
from competitions.staff.providers import admitting
from competitions.staff.providers.claims import person_from
from competitions.staff.providers.messages import ProviderReply
from competitions.staff.providers.models import Newcomer, Provider
from competitions.staff.stored_secrets import unsealed
from competitions.staff.views import through_provider
from tests.support.office import client_for, pupils_of
from tests.support.provider import SECRET, register, verified
from tests.support.school import make_school

SITE, PAGE = "https://testserver", "/school/staff/sign-in/"
JO = verified("1", "jo@hill.example")
TENANT = "11111111-2222-3333-4444-555555555555"


@pytest.fixture(autouse=True)
def _https(settings):
    settings.TABLET_URL = SITE


@pytest.fixture
def arrives(school, monkeypatch):
    """A function that signs in with some claims, and returns the account or else the page."""
    register(school, domains=["hill.example"])

    def with_claims(claims, at=school, browser=None, query=""):
        answer = ProviderReply(location="/provider", claims=claims | {"iss": "issuer"})
        monkeypatch.setattr(through_provider, "ask", lambda *question: answer)
        browser = browser or Client()
        browser.get(f"/sign-in/{at.uid}/{query}")
        response = browser.get(f"/sign-in/{at.uid}/back/")
        if response.status_code == 302 and response.url == "/":
            return Staff.objects.get(pk=browser.session["_auth_user_id"])
        assert query or "_auth_user_id" not in browser.session
        return (browser.get(response.url) if response.status_code == 302 else response).text

    return with_claims


@pytest.fixture
def jo(teacher):
    teacher.email = "Jo@Hill.example"
    teacher.save()
    return teacher


@pytest.mark.parametrize(
    ("kind", "claims", "believed", "in_domain"),
    [
        ("other", {"email_verified": True}, True, True),
        ("other", {"email_verified": "false"}, False, False),
        ("other", {"xms_edov": True}, False, False),
        ("other", {"email_verified": True, "email": "\u212aim@hill.example"}, False, False),
        ("google", {"email_verified": True, "hd": "hill.example"}, True, True),
        ("google", {"email_verified": False, "hd": "hill.example"}, False, False),
        ("google", {"email_verified": True}, False, False),
        ("google", {"email_verified": True, "email": "jo@gmail.com"}, True, False),
        ("microsoft", {"xms_edov": True}, True, True),
        ("microsoft", {"xms_edov": "1", "idp": "a guest's own"}, True, False),
        ("microsoft", {"xms_edov": False}, False, False),
        ("microsoft", {"email_verified": True}, False, False),
    ],
)
def test_what_each_provider_vouches_for(kind, claims, believed, in_domain):
    said = {"iss": "issuer", "sub": "1", "email": "jo@hill.example"} | claims
    person = person_from(Provider(kind=kind), said)
    assert (bool(person.email), bool(person.domain)) == (believed, in_domain)


def test_an_address_links_once_and_then_the_subject_is_the_identity(arrives, jo, office, school):
    assert "has not verified" in arrives(JO | {"email_verified": False})
    assert arrives(JO) == jo
    assert arrives({"sub": "1", "email": "married@hill.example"}) == jo
    assert "linked to another Hill ID account" in arrives(JO | {"sub": "2"})
    office.post(f"/school/staff/{jo.pk}/", {"unlink": ""})
    assert arrives(JO | {"sub": "2"}) == jo
    acts = AuditEntry.objects.order_by("pk").values_list("act", flat=True)
    assert list(acts) == ["linked", "signed-in", "signed-in", "unlinked", "linked", "signed-in"]
    # Another issuer's subject "2" is somebody else.
    register(school, "https://127.0.0.1:2")
    assert "Waiting for approval" in arrives(verified("2", "kim@hill.example"))
    assert arrives(JO | {"sub": "3"}) == jo


def test_an_address_that_two_accounts_claim_links_neither(arrives, jo, administrator):
    Staff.objects.update(email="jo@hill.example")
    assert "Several accounts" in arrives(JO)


def test_a_username_is_not_an_address(arrives, jo):
    Staff.objects.update(username="jo@hill.example", email="married@hill.example")
    assert "Waiting for approval" in arrives(JO)


def test_nobody_takes_an_address_that_is_a_colleagues(arrives, teacher, administrator, school):
    Staff.objects.filter(pk=administrator.pk).update(email="head@hill.example", is_active=False)
    invite(Invitation(school=school, email="kim@hill.example"), school)
    arrives(JO)
    teacher.set_password("three blind mice")
    teacher.save()
    mine, form = client_for(teacher), {"name": "Eve", "present": "three blind mice"}
    for name in ("Head", "Kim", "Jo"):
        page = mine.post("/account/", form | {"email": f"{name}@hill.example"})
        assert "Somebody else" in page.text
        path = invite(Invitation(school=school), school)
        joining = {"name": name, "username": f"{name}@hill.example", "password": "hickory dock"}
        Client().post(path, joining)
        assert Staff.objects.get(name=name).email == ""
    for _twice in range(2):
        assert mine.post("/account/", form | {"email": "eve@hill.example"}).status_code == 302


def test_a_leavers_address_can_go_to_somebody_new(arrives, jo, office):
    Staff.objects.filter(pk=jo.pk).update(username="jo@hill.example")
    arrives(JO)
    page, form = f"/school/staff/{jo.pk}/", {"name": "Jo Elm", "email": JO["email"]}
    office.post(page, {"close": ""})
    refused = office.post("/school/staff/", form | {"role": "teacher"})
    assert jo.name in refused.context["form"].errors["email"][0]
    assert jo.email in office.get(page).text
    office.post(page, {"no-address": ""})
    office.post("/school/staff/", form | {"role": "teacher"})
    assert "has been closed" in arrives(JO)
    assert arrives(JO | {"sub": "2"}).name == "Jo Elm"
    assert AuditEntry.objects.get(act="address-removed").staff == jo


def test_a_process_that_cannot_start_leaves_the_password(school, client, monkeypatch, tmp_path):
    register(school)
    monkeypatch.setattr("sys.executable", str(tmp_path / "moved"))
    assert "could not ask Hill ID" in client.get(f"/sign-in/{school.uid}/", follow=True).text


def test_an_invitation_gives_its_role_and_classes_until_it_expires(
    arrives, office, school, school_class, clock
):
    for name in ("jo", "late"):
        form = {"name": name, "email": f"{name}@Far.example", "role": "coordinator"}
        office.post("/school/staff/", form | {"classes": school_class.pk})
    assert "has not verified" in arrives({"sub": "1", "email": "jo@far.example"})
    joined = arrives(verified("1", "JO@far.example"))
    assert (joined.role, joined.teachings.get().school_class) == ("coordinator", school_class)
    assert (joined.has_usable_password(), Invitation.objects.get().name) == (False, "late")
    assert "have no password here" in client_for(joined).get("/account/").text
    clock.go(days=15)
    assert "no account or invitation" in arrives(verified("2", "late@far.example"))


def test_one_schools_provider_opens_nothing_in_another(arrives, jo, administrator, school):
    assert arrives(JO) == jo
    invite(Invitation(school=school, email="kim@hill.example"), administrator)
    lake = register(make_school("Lake School")).school
    assert "no account or invitation" in arrives(JO, lake)
    assert "no account or invitation" in arrives(verified("2", "kim@hill.example"), lake)
    Staff.objects.filter(pk=jo.pk).update(username="jo@hill.example")
    invite(Invitation(school=lake, email="jo@hill.example"), lake)
    second = arrives(JO, lake)
    assert (second.school, second.username) == (lake, "jo@hill.example-2")
    assert arrives(JO) == jo


def test_among_several_schools_only_a_browser_that_has_signed_in_is_offered_one(
    arrives, jo, school, client
):
    assert str(school.uid) in client.get("/sign-in/").text
    make_school("Lake School")
    assert "Hill ID" not in client.get("/sign-in/").text
    arrives(JO, browser=client)
    client.post("/sign-out/")
    assert str(school.uid) in client.get("/sign-in/").text


def test_the_domain_gives_nothing_until_approved(arrives, office, monkeypatch):
    for address in ("jo@pupils.hill.example", "jo@nothill.example"):
        assert "no account or invitation" in arrives(verified("1", address))
    assert all("Waiting for approval" in arrives(JO) for _twice in range(2))
    assert Staff.objects.count() == 1
    monkeypatch.setattr(admitting, "MOST_NEWCOMERS", 1)
    assert "people are waiting" in arrives(verified("2", "kim@hill.example"))
    office.post(f"/school/newcomers/{Newcomer.objects.get().pk}/", {"approve": ""})
    joined = arrives(JO)
    assert (joined.role, joined.teachings.count(), Newcomer.objects.count()) == ("teacher", 0, 0)


def test_a_request_goes_when_refused_or_old_or_when_a_child_is_erased(
    arrives, office, administrator, school_class, clock
):
    def grow_old():
        admitting.forget_old_newcomers()
        assert Newcomer.objects.update(asked_at=clock.now - timedelta(days=15))
        admitting.forget_old_newcomers()

    for end in (
        lambda: office.post(f"/school/newcomers/{Newcomer.objects.get().pk}/", {"refuse": ""}),
        lambda: erase(pupils_of(school_class)[0], administrator),
        grow_old,
    ):
        assert "Waiting for approval" in arrives(JO)
        end()
        assert not Newcomer.objects.exists()
    assert not Staff.objects.filter(email=JO["email"]).exists()


def test_a_closed_account_comes_back_by_neither_its_subject_nor_its_address(arrives, jo, office):
    arrives(JO)
    for button in ("close", "unlink"):
        office.post(f"/school/staff/{jo.pk}/", {button: ""})
    assert "has been closed" in arrives(verified("1", "new.name@hill.example"))
    assert "has been closed" in arrives(JO | {"sub": "2"})
    assert not Newcomer.objects.exists()
    office.post(f"/school/staff/{jo.pk}/", {"open": ""})
    assert arrives(JO) == jo


def test_a_restore_reopens_nothing(transactional_db, arrives, jo, office, school):
    kim = verified("2", "kim@hill.example")
    arrives(kim)
    tables = [apps.get_model("competitions", name) for name in ("Provider", "Newcomer")]
    backed_up, rows = timezone.now(), [row for table in tables for row in table.objects.all()]
    arrives(JO)
    office.post(f"/school/newcomers/{Newcomer.objects.get().pk}/", {"approve": ""})
    for each in (jo, newer := arrives(kim)):
        office.post(f"/school/staff/{each.pk}/", {"close": ""})
    settings = {"client_id": "new", "name": "Hill ID", "issuer": "https://127.0.0.1:1"}
    office.post(PAGE, settings | {"domains": "hill.example"})

    def restore():
        AuditEntry.objects.all().delete()
        Staff.objects.filter(username=newer.username).delete()
        Staff.objects.update(is_active=True, identity="")
        for row in rows:
            row.save()
        keep_access(facts_since(backed_up))

    restore()
    assert (Provider.objects.get().client_id, Newcomer.objects.count()) == ("new", 0)
    for sub in "12":
        assert "has been closed" in arrives(verified(sub, "renamed@hill.example"))
    office.post(PAGE, {"off": ""})
    restore()
    assert "sign in with a password" in arrives(JO)


def test_a_test_links_nobody_and_is_for_administrators(arrives, jo, office):
    assert "vouches for jo@hill.example" in arrives(JO, browser=office, query="?trial")
    assert not Staff.objects.exclude(identity="").exists()
    assert arrives(JO, query="?trial") == jo


def test_steps_are_counted_and_only_a_page_of_ours_comes_next(arrives, jo, monkeypatch, client):
    assert arrives(JO, browser=client, query="?next=//127.0.0.1:1/") == jo
    monkeypatch.setattr(through_provider, "MOST_STEPS", 2)
    assert "asked too often" in arrives(JO)
    assert arrives(JO, browser=client) == jo


def test_the_secret_is_in_no_page_backup_or_ledger(transactional_db, office, school, tmp_path):
    assert f"{SITE}/sign-in/{school.uid}/back/" in office.get(PAGE).text
    form = {"client_id": "oyclass", "secret": SECRET, "domains": "@Hill.example; b.example"}
    pages = [office.post(PAGE, form | {"domains": "jo@hill.example"})]
    assert "what follows the @" in pages[0].text
    pages.append(office.post(PAGE, form, follow=True))
    office.post(PAGE, form | {"secret": "", "client_id": "another"})
    stored = Provider.objects.get()
    assert (stored.issuer, stored.client_id) == ("https://accounts.google.com", "another")
    assert (unsealed(stored.sealed_secret), stored.domains) == (
        SECRET,
        ["hill.example", "b.example"],
    )
    write_backup(tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as backup:
        kept = b"".join(map(backup.read, backup.namelist())) + access_ledger_path().read_bytes()
    assert kept.count(b"accounts.google.com") == 2
    assert SECRET.encode() not in kept + b"".join(each.content for each in pages)


def test_on_another_server_the_secret_is_asked_for_again(office, school, client):
    register(school)
    Provider.objects.update(sealed_secret="sealed with another key")
    assert "enter the client secret" in client.get(f"/sign-in/{school.uid}/", follow=True).text
    assert office.get(PAGE).context["form"].fields["secret"].required


@pytest.mark.parametrize(
    ("kind", "typed", "problem"),
    [
        ("other", {"issuer": "http://127.0.0.1:1"}, "must start with https://"),
        ("other", {"issuer": "https://[127"}, "valid URL"),
        ("other", {"issuer": "https://accounts.google.com/"}, "Choose Google or Microsoft"),
        ("other", {"issuer": "https://127.0.0.1:2", "secret": ""}, "enter its secret"),
        ("microsoft", {"tenant": "common"}, "school’s own ID"),
        ("microsoft", {"tenant": "9188040d-6c67-4c5b-b112-36a304b66dad"}, "school’s own ID"),
    ],
)
def test_settings_that_are_refused(office, school, kind, typed, problem):
    register(school)
    form = {"name": "ID", "client_id": "changed", "secret": "x"} | typed
    assert problem in office.post(f"{PAGE}?kind={kind}", form).text
    assert Provider.objects.get().client_id == "oyclass"


def test_microsoft_is_one_tenant_and_nothing_is_offered_without_https(office, settings, client):
    form = {"tenant": TENANT.upper(), "client_id": "a", "secret": "b"}
    office.post(f"{PAGE}?kind=microsoft", form)
    assert Provider.objects.get().issuer == f"https://login.microsoftonline.com/{TENANT}/v2.0"
    assert "Sign in with Microsoft" in client.get("/sign-in/").text
    settings.TABLET_URL = ""
    assert "Microsoft" not in client.get("/sign-in/").text
    assert "needs the server to have an HTTPS name" in office.get(PAGE).text
