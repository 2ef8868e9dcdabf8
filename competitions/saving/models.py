"""Stored replies to forms. See `receipts.py`."""

from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The reply to a form that has been sent, kept in case it is sent again."""

    key = models.CharField(max_length=64, unique=True)
    reply = models.TextField()
    """Encrypted, with a key that only the same form can give: it may hold a name or a link."""
    at = models.DateTimeField(default=timezone.now, db_index=True)
