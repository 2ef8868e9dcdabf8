"""Two colleagues whom the demo school has invited from a list."""

from django.utils import timezone

from competitions.roster.models import Staff
from competitions.staff.links import INVITED_FOR
from competitions.web.tokens import hashed, new_token


def add_invitations(by: Staff) -> None:
    """Nobody has their links, and no mail is sent."""
    for role in (Staff.Role.TEACHER, Staff.Role.COORDINATOR):
        by.school.invitations.create(
            name=f"Demo {role} (invited)",
            email=f"{role}@school.example",
            role=role,
            token_hash=hashed(new_token()),
            expires_at=timezone.now() + INVITED_FOR,
            made_by=by,
        )
