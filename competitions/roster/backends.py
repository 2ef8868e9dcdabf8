"""Django asks this on every request and socket message, so an expired pass stops at once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend

from competitions.roster.models import Staff


class StaffBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        return isinstance(user, Staff) and user.may_sign_in
