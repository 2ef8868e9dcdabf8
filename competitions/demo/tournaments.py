"""The demo's tournaments: one that its made-up teams have really played, and two to come."""

from datetime import time, timedelta

from django.db import transaction
from django.utils import timezone

from competitions.demo.lessons import Cast, play_match
from competitions.demo.visitors import add_visitors
from competitions.lessons.joining import admit, planned_partners, put_on_tablet
from competitions.matches.starting import being_played, end_lesson, usual_options
from competitions.roster.models import SchoolClass, Staff
from competitions.tournaments.check_in import register_of
from competitions.tournaments.entrants import candidates, enter
from competitions.tournaments.forms import usual_tie_breaks
from competitions.tournaments.lobbies import open_lobby
from competitions.tournaments.models import Tournament
from competitions.tournaments.rounds import begin, current_rounds, plan_rounds
from competitions.tournaments.running import advance
from games.dice import Dice
from games.registry import GAMES

GRADE = "2"


@transaction.atomic
def add_tournaments(organiser: Staff, classes: list[SchoolClass], cast: Cast) -> None:
    cup = _make(
        organiser, classes, ["slap-match"], name="Team Cup", kind="teams", format="knockout"
    )
    lesson = open_lobby(current_rounds(cup)[0], by_hand=True).lesson
    for pupils in planned_partners(lesson):
        put_on_tablet(lesson, admit(lesson)[0].pk, pupils)
    while rounds := current_rounds(cup):
        begin(rounds[0], register_of(rounds[0]).here)
        advance(cup)
        for match in being_played(lesson):
            play_match(match, cast, timezone.now() - timedelta(minutes=30), Dice(match.seed))
        advance(cup)
    end_lesson(lesson)

    league = _make(
        organiser, classes, ["slap-match", "slapspell"], name="Friday League", format="mixer"
    )
    today = organiser.school.today()
    friday = today + timedelta(days=7 - (today.weekday() - 4) % 7)
    league.slots.create(day=friday, time=time(14), weekly=True, most_rounds=2, room="Hall")
    plan_rounds(league)

    friendly = _make(organiser, classes[:1], ["slap-match"], name="Friendship Cup", format="swiss")
    add_visitors(friendly, organiser)


def _make(
    organiser: Staff, classes: list[SchoolClass], slugs: list[str], **details: str
) -> Tournament:
    school = organiser.school
    games = [{"game": each, "options": usual_options(GAMES[each], GRADE, school)} for each in slugs]
    made = Tournament(school=school, organiser=organiser, grade=GRADE, games=games, **details)
    made.tie_breaks = usual_tie_breaks(made)
    made.save()
    made.classes.set(classes)
    enter(made, candidates(made.kind, made.classes.all()), by_level=True)
    plan_rounds(made)
    return made
