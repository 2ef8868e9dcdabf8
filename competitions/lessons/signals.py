"""The signal by which any package tells a running lesson to read the database again."""

from django.dispatch import Signal

lesson_changed = Signal()
"""Sent with `lesson_id` after a change that its screens should see."""
