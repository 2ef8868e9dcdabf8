"""Storing a match's end. It uses plain SQL, since a whole school's matches may end at once."""

from collections.abc import Mapping
from datetime import datetime

import msgspec

from competitions.matches.models import Attempt, Match, Seat, Sitting
from competitions.matches.results import store_results
from competitions.matches.statements import as_stored, execute, naming
from games.game import Outcome

_sql = naming(Attempt, Match, Seat, Sitting)
_END = _sql(
    "UPDATE {match} SET status = %s, ended_by = %s, ended_at = %s WHERE id = %s AND status = %s"
)
_SET_TIMINGS = _sql("UPDATE {seat} SET timings = %s WHERE id = %s")
_SET_AGAINST_BOT = _sql("UPDATE {seat} SET score_against_bot = %s WHERE id = %s")
# A child who sat down after the last whole round, and gave no answer, gets no result.
_LEAVE_OUT_LATECOMERS = _sql("""
    WITH seats AS (
        SELECT s.id, m."round" FROM {seat} s JOIN {match} m ON m.id = s.match_id
        WHERE m.id = %s AND m."round" > 0
    )
    UPDATE {sitting} SET counts = FALSE
    WHERE seat_id IN (SELECT id FROM seats)
    AND pupil_id NOT IN (
        SELECT t.pupil_id FROM {sitting} t JOIN seats ON seats.id = t.seat_id
        WHERE t.first_round <= seats."round"
    )
    AND pupil_id NOT IN (SELECT pupil_id FROM {attempt} WHERE seat_id IN (SELECT id FROM seats))
""")


def end(match_id: int, outcome: Outcome, at: datetime) -> bool:
    """Marks the match finished. False if it was set aside while its last move was being saved."""
    finished, playing = Match.Status.FINISHED.value, Match.Status.PLAYING.value
    return execute(_END, (finished, outcome.ended_by, as_stored(at), match_id, playing)) > 0


def store_timings(seat_ids: Mapping[int, int], outcome: Outcome) -> None:
    for index, timings in enumerate(outcome.timings):
        if timings:
            execute(_SET_TIMINGS, (msgspec.json.encode(timings).decode(), seat_ids[index]))


def store_against_bot(seat_ids: Mapping[int, int], outcome: Outcome) -> None:
    """In a solo match, the child has the first seat and any bot the second."""
    match outcome.places:
        case (int(child), int(bot)):
            execute(_SET_AGAINST_BOT, (0.5 if child == bot else float(child < bot), seat_ids[0]))


def store_places(
    match_id: int, seat_ids: Mapping[int, int], outcome: Outcome, at: datetime
) -> None:
    seats = enumerate(zip(outcome.places, outcome.scores, strict=True))
    placed = {seat_ids[n]: (place, score) for n, (place, score) in seats if place}
    execute(_LEAVE_OUT_LATECOMERS, (match_id,))
    store_results(match_id, placed, at)
