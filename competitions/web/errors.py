"""The two errors whose messages are shown to a teacher."""

from django.core.exceptions import BadRequest


class Cannot(Exception):
    """A change that the present state does not allow. The message tells a teacher what to do."""


class OverLimit(BadRequest):
    """A posted value above its limit. The message names the limit, and is shown."""
