"""Reading many seats' `timings`, several times as fast as through the ORM's JSON."""

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from games.game import Timed

read_timings = msgspec.json.Decoder(list[Timed]).decode


def as_text(column: str) -> Cast:
    """The JSON column as text, to select and pass to `read_timings`."""
    return Cast(column, TextField())
