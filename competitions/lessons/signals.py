from django.dispatch import Signal

lesson_changed = Signal()
"""Sent with `lesson_id` after a change that its screens should see."""
