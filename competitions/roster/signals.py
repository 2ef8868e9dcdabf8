from django.dispatch import Signal

class_changed = Signal()
"""Sent with `school_class` after a change that a running lesson should see."""
