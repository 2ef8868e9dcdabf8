"""Signals by which the roster tells higher packages, which it cannot import, of a change."""

from django.dispatch import Signal

class_changed = Signal()
"""Sent with `school_class` after a change that a running lesson should see."""

school_changed = Signal()
"""Sent with `school` after its settings are saved."""
