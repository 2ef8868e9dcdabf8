"""Who is expected at a round, and who has come."""

from dataclasses import dataclass, field

from competitions.formats.draws import format_of
from competitions.formats.heats import HEATS
from competitions.roster.grouping import absent_today
from competitions.roster.models import Enrolment
from competitions.tournaments.entrants import line_up_ids
from competitions.tournaments.line_ups import LineUps
from competitions.tournaments.models import Round, Tournament
from competitions.tournaments.record import event_of


@dataclass(frozen=True)
class Register:
    line_ups: LineUps
    """The line-ups of the entrants in this round."""
    expected: set[int]
    """The entrants who are not known to be absent."""
    here: set[int]
    """The entrants with at least one child checked in to the lobby."""
    complete: bool
    """Whether every expected child has checked in."""
    heads: dict[int, tuple[int, int]] = field(default_factory=dict)
    """For each expected entrant: (children checked in, children expected)."""


def qualified(tournament: Tournament, number: int = HEATS + 1) -> set[int]:
    """The entrants who qualify for round `number` on the heats' results so far."""
    event = event_of(tournament).before(number)
    tables = format_of(event).tables(event, number, event.active, lambda _: None)
    return {each for table in tables for each in table.entrants}


def invited(planned: Round) -> dict[int, list[Enrolment]]:
    return dict(invited_ids(planned))


def invited_ids(planned: Round) -> LineUps:
    tournament = planned.tournament
    entrants = tournament.entrants.filter(withdrawn=False)
    if planned.school_class_id:
        entrants = entrants.filter(school_class=planned.school_class_id)
    elif tournament.format == Tournament.Format.HEATS:
        entrants = entrants.filter(pk__in=qualified(tournament, planned.number))
    everyone = line_up_ids(tournament, planned.school_class_id)
    return everyone.only(entrants.values_list("pk", flat=True))


def register_of(planned: Round) -> Register:
    school, theirs = planned.tournament.school, invited_ids(planned)
    day = school.day_of(planned.starts_at) if planned.starts_at else None
    away = absent_today(school) if day in (None, school.today()) else set()
    came: set[int] = set()
    if planned.lobby:
        attendances = planned.lobby.lesson.attendances.values_list("pupil", "removed")
        away |= {pupil for pupil, removed in attendances if removed}
        came = {pupil for pupil, _removed in attendances} - away
    due = {pk: set(theirs.pupils(pk)) - away for pk in theirs}
    marked = set(planned.absent.values_list("pk", flat=True))
    here = {pk for pk, pupils in due.items() if pupils & came}
    expected = here | {pk for pk, pupils in due.items() if pupils and pk not in marked}
    heads = {pk: (len(due[pk] & came), len(due[pk])) for pk in expected}
    return Register(theirs, expected, here, all(due[pk] <= came for pk in expected), heads)
