"""`oyclass token`: makes, lists and revokes API tokens."""

from argparse import ArgumentParser
from datetime import datetime
from typing import Any

from django.core.management import CommandError

from competitions.api.models import READING, ApiToken, Scope
from competitions.api.tokens import make_token, revoke
from competitions.management.base import Command as Base
from competitions.management.base import find_school, named, short_name
from competitions.roster.set_up import new_school
from competitions.saving.locks import SchoolBusy, school_lock
from competitions.web.errors import Cannot


class Command(Base):
    help = "Makes, lists or revokes the tokens with which scripts use /api/v1/."
    details = """\
create prints the token only once, and with --json it is under token. On an
empty install it creates the school. The reference is on the server, at
/api/v1/docs.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("action", choices=["create", "list", "revoke"])
        add("name", nargs="?", type=short_name, default="")
        add("--school", type=short_name, metavar="NAME")
        narrower = parser.add_mutually_exclusive_group().add_argument
        narrower("--scope", action="append", choices=Scope.values, help="by default, all of them")
        narrower("--read-only", action="store_true", help="every scope but roster")
        add("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        action, name = options["action"], options["name"]
        if action != "list" and not name:
            raise CommandError(f"name the token: oyclass token {action} NAME")
        self.prepare_database()
        if action == "create":
            self._create(name, options)
            return
        tokens = ApiToken.objects.select_related("school", "made_by").order_by("school", "pk")
        if options["school"]:
            tokens = tokens.filter(school=find_school(options["school"]))
        if action == "list":
            listed = [_described(each) for each in tokens.filter(revoked_at=None)]
            self.answer(options, listed, "\n".join(map(_line, listed)) or "There are no tokens.")
            return
        found = named("token", name, [(each, each.name) for each in tokens])
        # Revoking a token twice is not an error.
        token, *others = [each for each in found if not each.revoked_at] or found[-1:]
        if any(each.school != token.school for each in others):
            schools = ", ".join(repr(each.school.name) for each in (token, *others))
            raise CommandError(f"choose one school with --school: {schools}")
        for each in (token, *others):
            revoke(each, each.school)
        self.answer(options, _described(token), f"The token {token.name} no longer works.")

    def _create(self, name: str, options: dict[str, Any]) -> None:
        """Whoever runs this can already import a roster, so by default the token can too."""
        scopes = options["scope"] or (READING if options["read_only"] else Scope.values)
        school = find_school(options["school"]) or new_school(options["school"] or "My school")
        try:
            with school_lock(school.pk):
                token, secret = make_token(school, name, scopes)
        except SchoolBusy as error:
            raise CommandError("Another change to the school is still going. Try again.") from error
        except Cannot as error:
            raise CommandError(str(error)) from error
        about = f"This token is for {school.name}, with the scopes {', '.join(token.scopes)}."
        text = f"{about} It is shown only now:\n  {secret}"
        self.answer(options, {"token": secret} | _described(token), text)


def _described(token: ApiToken) -> dict[str, Any]:
    def when(at: datetime | None) -> str | None:
        return at.astimezone(token.school.zone).isoformat(timespec="seconds") if at else None

    return {
        "name": token.name,
        "school": token.school.name,
        "scopes": token.scopes,
        "made_at": when(token.made_at),
        "used_at": when(token.used_at),
        "works": token.works,
    }


def _line(token: dict[str, Any]) -> str:
    used = f"last used {token['used_at']}" if token["used_at"] else "never used"
    state = used if token["works"] else "stopped: its maker is no longer an administrator"
    return f"{token['name']} ({token['school']}): {', '.join(token['scopes'])}; {state}"
