"""Ends a child's running practice, so that their record can be erased or merged at once.

The live process may still be running the match, and be about to save an answer. Ending the match
takes the log's next `seq`, so that save fails on the unique constraint. The live process then reads
the log and finds that the match is over.
"""

from collections.abc import Collection

import msgspec

from competitions.matches.ending import end_each
from competitions.matches.models import Entry, Match
from competitions.roster.models import Pupil
from games.inputs import Control


def end_practice(pupil: Pupil) -> list[int]:
    """Returns the ids of the matches that it ended.

    It locks the pupil's row, so no new practice can start until the caller's transaction ends.
    """
    list(Pupil.objects.filter(pk=pupil.pk).select_for_update(no_key=True).values("pk"))
    playing = Match.objects.filter(practice_step__session__pupil=pupil, status=Match.Status.PLAYING)
    ended = list(playing.values_list("pk", flat=True))
    end_each(playing)
    return ended


def blank_logs(matches: Collection[int]) -> None:
    """Overwrites each entry with an empty "end".

    Deleting would free its `seq` for a late answer.
    """
    end = msgspec.to_builtins(Control(0, "end"))
    Entry.objects.filter(match__in=matches).update(input=end, events=[], client_key=None)
