"""Combining pupils' handicaps into their seat's."""

from collections.abc import Collection

from competitions.roster.models import Pupil
from games.inputs import Handicap

# A race cannot wait for ever, so there no timer means double time.
_PERCENT = {"usual": 100, "half-again": 150, "double": 200, "untimed": 200}


def handicap_of(pupils: Collection[Pupil]) -> Handicap:
    """The most generous of theirs, so that nobody loses help by having a partner."""
    if not pupils:
        return Handicap()
    return Handicap(
        time=max(_PERCENT[pupil.thinking_time] for pupil in pupils),
        untimed=any(pupil.thinking_time == Pupil.Time.UNTIMED for pupil in pupils),
        cards=max(pupil.extra_cards for pupil in pupils),
        longer=all(pupil.longer_answers for pupil in pupils),
    )
