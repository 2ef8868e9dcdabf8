"""Django's `changepassword`, which here also prepares the database and writes to the audit log."""

from typing import Any

from django.contrib.auth.management.commands.changepassword import Command as ChangePassword

from competitions.management.base import Command as Base
from competitions.roster.models import Act, Staff, audit


class Command(ChangePassword, Base):
    help = "Sets a new password for a member of staff."

    def handle(self, *args: Any, **options: Any) -> str:
        self.prepare_database()
        username = Staff.normalize_username(options["username"] or "")
        said = super().handle(*args, **options | {"username": username})
        for staff in Staff.objects.filter(username=username):
            audit(staff.school, Act.PASSWORD_SET, staff=staff)
        return str(said)
