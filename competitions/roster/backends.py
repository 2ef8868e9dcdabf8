"""The authentication backend for staff.

Django calls it on every request and socket message, so an expired pass stops working at once.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend

from competitions.roster.models import Staff


class StaffBackend(ModelBackend):
    def user_can_authenticate(self, user: Any) -> bool:
        return isinstance(user, Staff) and user.may_sign_in
