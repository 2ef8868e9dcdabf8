from django.dispatch import Signal

correcting = Signal()
"""Sent with stored `attempts` that are about to be voided, judged again, moved or deleted.

It is sent in the transaction that does so.
"""
