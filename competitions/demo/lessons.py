"""Past lessons for the demo, in which the bots' code really plays each made-up pair's hands."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from competitions.lessons.joining import admit, open_lesson, planned_partners, put_on_tablet
from competitions.lessons.models import Lesson
from competitions.matches.log import Ledger, Logged, append, replay
from competitions.matches.models import Match
from competitions.matches.starting import end_lesson, start_game
from competitions.roster.models import SchoolClass, Staff
from games.bots import Strength
from games.inputs import Play
from games.registry import GAMES
from games.simulation import play_out


def play_lesson(
    school_class: SchoolClass, teacher: Staff, skill: Mapping[int, Strength], at: datetime
) -> None:
    lesson = open_lesson(school_class, teacher)
    tablet_of, clock = join(lesson), at
    for slug in ("educator-bonus", "slap-match"):
        game = GAMES[slug]
        rules = game.usual_rules(school_class.grade)
        matches = start_game(lesson, game, rules, in_teams=not game.whole_class)
        clock = max(play_match(match, skill, tablet_of, clock) for match in matches)
    end_lesson(lesson)
    Lesson.objects.filter(pk=lesson.pk).update(started_at=at, ended_at=clock)


def join(lesson: Lesson) -> dict[int, tuple[int, ...]]:
    """Puts each pair on a tablet. By pupil, everyone on theirs."""
    tablet_of: dict[int, tuple[int, ...]] = {}
    for pupils in planned_partners(lesson):
        put_on_tablet(lesson, admit(lesson)[0].pk, pupils)
        tablet_of |= dict.fromkeys(pupils, tuple(pupils))
    return tablet_of


def play_match(
    match: Match,
    skill: Mapping[int, Strength],
    tablet_of: Mapping[int, tuple[int, ...]],
    at: datetime,
) -> datetime:
    replayed = replay(match)
    assert replayed is not None
    seats = match.seats.order_by("index").prefetch_related("sittings")
    members = [[sitting.pupil_id for sitting in seat.sittings.all()] for seat in seats]
    strengths = [skill[pupils[0]] for pupils in members]
    logged: list[Logged] = []
    state = replayed.state
    for given, step in play_out(replayed.game, state, strengths, match.seed):
        pupils: tuple[int, ...] = ()
        if isinstance(given, Play):
            pupils = tablet_of[members[given.seat][given.move.cue % len(members[given.seat])]]
        logged.append(Logged(len(logged) + 1, given, step.events, pupils=pupils))
        state = step.state
    ended = at + timedelta(milliseconds=logged[-1].input.at)
    append(Ledger.of(match), logged, replayed.game.outcome(state), ended)
    Match.objects.filter(pk=match.pk).update(started_at=at)
    return ended
