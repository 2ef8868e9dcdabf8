"""Getting the data ready to serve, and saying where to find the server."""

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.urls import reverse

from competitions.backups.in_use import starting_up
from competitions.demo.school import USERNAME, ensure_demo_school
from competitions.laptop.autostart import follow_this_copy
from competitions.lessons.address import network_addresses
from competitions.management.base import Command
from competitions.network.naming import prepare_name
from competitions.network.state import read_state
from competitions.privacy.erasure import honour_ledger
from competitions.roster.set_up import needs_set_up, set_up_token
from oyclass.data_folder import kept_secret
from oyclass.serving.second_start import first_path


def prepare(host: str, port: int, demo: bool) -> tuple[str, str]:
    """Gives the greeting, and the page to open a browser at."""
    with starting_up():
        _open_the_database()
        honour_ledger()
        prepare_name(host, port)
        call_command("collectstatic", interactive=False, verbosity=0)
        if settings.LAPTOP_FOLLOWS:
            # Only now that this version has proved able to open the data.
            follow_this_copy()
        return "\n".join(_greeting(host, port, demo)), first_path(demo)


def _open_the_database() -> None:
    try:
        Command().prepare_database()
    except DatabaseError as error:
        # Damage that is found later leaves the server running, so a page can restore. Here it
        # cannot start, so say what to do.
        if getattr(error.__cause__, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise CommandError(
                f"the database is damaged ({error}). Rename {connection.settings_dict['NAME']}, "
                "start again, and choose Restore a backup; or run `oyclass restore FILE`"
            ) from error
        raise


def _greeting(host: str, port: int, demo: bool) -> list[str]:
    everywhere = settings.LISTENS_EVERYWHERE
    named = f"[{host}]" if ":" in host else host
    here = f"http://{'localhost' if everywhere else named}:{port}"
    addresses = (network_addresses() if everywhere else []) or [
        here.split("/")[2].rsplit(":", 1)[0]
    ]
    if settings.BEHIND_PROXY:
        here = settings.TABLET_URL or here
    tablets = [settings.TABLET_URL] if settings.TABLET_URL else []
    tablets = tablets or [f"http://{address}:{port}" for address in addresses]
    state = read_state()
    names = [state.name] if state and state.status != "off" else []
    lines = [
        "",
        "oyclass is running. Press Ctrl+C to stop it.",
        f"  Teachers:  {here}/",
        *(f"  Tablets:   {address}{reverse('join')}" for address in tablets),
        *(f"  By name:   http://{name}:{port}/ (where the Wi-Fi allows it)" for name in names),
        f"  Data:      {settings.DATA_DIR}",
    ]
    if demo:
        password = kept_secret(settings.DATA_DIR / "demo-password", 9)
        ensure_demo_school(password)
        lines += [
            "",
            "Sign in to the demo school, whose pupils are made up:",
            f"  Username:  {USERNAME}",
            f"  Password:  {password}",
        ]
    elif needs_set_up():
        link = reverse("set-up", args=[set_up_token()])
        lines += ["", "Create your school with this link. It works once:", f"  {here}{link}"]
    return [*lines, ""]
