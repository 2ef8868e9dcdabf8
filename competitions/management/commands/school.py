"""`oyclass school`: lists schools, adds one, or invites its administrator."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction

from competitions.management.base import Command as Base
from competitions.management.base import find_school, short_name
from competitions.roster.models import Invitation, School, Staff
from competitions.roster.set_up import new_school
from competitions.staff.links import invite


class Command(Base):
    help = "Lists this server's schools, adds one, or invites an administrator to one."
    details = """\
add and invite print a link that makes one administrator, within 14 days. With
--json they print name and link.
"""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["list", "add", "invite"])
        parser.add_argument("name", nargs="?", type=short_name, default="")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        self.prepare_database()
        names = list(School.objects.order_by("name").values_list("name", flat=True))
        name = options["name"]
        if options["action"] == "list":
            self.answer(options, [{"name": each} for each in names], "\n".join(names))
            return
        with transaction.atomic():
            if options["action"] == "invite":
                school = find_school(name)
            elif name.casefold() in map(str.casefold, names):
                raise CommandError(f"there is already a school called {name!r}")
            else:
                school = new_school(name) if name else None
            if school is None:
                raise CommandError("add a school with: oyclass school add NAME")
            role = Staff.Role.ADMINISTRATOR
            link = settings.TABLET_URL + invite(Invitation(school=school, role=role), school)
        where = "" if settings.TABLET_URL else ", after the server's address"
        text = f"This link makes an administrator of {school.name}, once, within 14 days{where}:"
        self.answer(options, {"name": school.name, "link": link}, f"{text}\n  {link}")
