"""Announcing corrections to stored answers, so that contests count those days again."""

from django.db.models import QuerySet
from django.dispatch import Signal

from competitions.matches.models import Attempt

correcting = Signal()
"""Sent with stored `attempts` that are about to be voided, judged again, moved or deleted.

It is sent in the transaction that does so.
"""


def correct_attempts(attempts: QuerySet[Attempt], **changes: object) -> int:
    """Use in place of `attempts.update`. Call inside a transaction."""
    correcting.send(Attempt, attempts=attempts)
    return attempts.update(**changes)
