"""Starting a lesson's next game, and ending the lesson."""

import random
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.matches.handicaps import handicap_of
from competitions.matches.log import Ledger, Logged, append, interrupt, replay
from competitions.matches.models import Match, Sitting
from competitions.matches.sides import Side, showcase_sides, sides_of, split_into_tables
from competitions.roster.models import School
from competitions.words.vocabulary import neutral_record, record_for
from games.game import AnyGame, Seating
from games.inputs import Control
from games.options import Rules, Value
from games.words.rules import LetterRules

LONGEST_LESSON = timedelta(hours=12)
MOST_GAMES = 200
SHOWCASE_SEATS = 5


class CannotStart(Exception):
    pass


def latest_matches(lesson: Lesson) -> QuerySet[Match]:
    """The tables of the game that is being played, or was played last."""
    latest = Q(game_number=games_played(lesson)) | Q(pk__in=being_played(lesson))
    return lesson.matches.filter(latest).exclude(status=Match.Status.SET_ASIDE).order_by("table")


def usual_options(game: AnyGame, grade: str, school: School) -> dict[str, Value]:
    options: dict[str, Value] = game.usual_rules(grade).as_dict()
    return options | {"spelling": school.spelling} if "spelling" in options else options


def games_played(lesson: Lesson) -> int:
    return lesson.matches.aggregate(latest=Max("game_number"))["latest"] or 0


def being_played(lesson: Lesson) -> QuerySet[Match]:
    """The class's tables that have not finished. Solo practice is not among them."""
    return lesson.matches.filter(status=Match.Status.PLAYING, game_number__isnull=False)


@transaction.atomic
def start_game(
    lesson: Lesson,
    game: AnyGame,
    rules: Rules,
    in_teams: bool = False,
    table_size: int = 4,
    team_format: str = Match.Format.ANYONE,
) -> list[Match]:
    """A `table_size` of 1 is solitaire."""
    lesson = Lesson.objects.select_for_update().get(pk=lesson.pk)
    number = games_played(lesson) + 1
    if lesson.ended_at or number > MOST_GAMES:
        raise CannotStart(_("This lesson is over. Start a new one."))
    if being_played(lesson).exists():
        raise CannotStart(_("A game is already being played."))
    sides = sides_of(lesson, in_teams) + [Side(bot=strength) for strength in lesson.bots]
    fewest = min(2, table_size)
    if not sides:
        raise CannotStart(_("Nobody is here yet. Wait for the tablets, or seat a bot."))
    if len(sides) < max(fewest, game.min_seats):
        raise CannotStart(
            _("Two teams must be here. Wait for more tablets, play in pairs, or seat a bot.")
            if in_teams
            else _("Two pairs must be here. Wait for more tablets, or seat a bot.")
        )
    if team_format == Match.Format.SHOWCASE:
        random.shuffle(sides)
        tables = [showcase_sides(sides, min(SHOWCASE_SEATS, game.max_seats))]
    elif not game.whole_class:
        random.shuffle(sides)
        tables = split_into_tables(sides, table_size, fewest)
    elif len(sides) <= game.max_seats:
        tables = [sides]
    else:
        raise CannotStart(
            _("%(game)s holds %(most)s pairs, and %(count)s are here. Put three on some tablets.")
            % {"game": game.name, "most": game.max_seats, "count": len(sides)}
        )
    Lesson.objects.filter(pk=lesson.pk).update(paused=False, check_open="")
    details = {"game_number": number, "in_teams": in_teams, "team_format": team_format}
    return [
        create_match(lesson, game, rules, table, table=place, **details)
        for place, table in enumerate(tables, 1)
    ]


def create_match(
    lesson: Lesson, game: AnyGame, rules: Rules, sides: Sequence[Side], /, **details: object
) -> Match:
    enrolled = {each.pupil_id: each for each in lesson.enrolled()}
    classes = lesson.classes()
    fixed = {
        index: desk
        for index, side in enumerate(sides)
        for pupil in side.pupils
        if (desk := enrolled[pupil].stays_at)
    }
    playing = ([side.player] if side.player else side.pupils for side in sides)
    handicaps = (handicap_of([enrolled[pupil].pupil for pupil in pupils]) for pupils in playing)
    # Guests from several classes are in nobody's room, and have no desks of their own.
    rows, fixed = (classes[0].rows, fixed) if len(classes) == 1 else ([], {})
    seating = Seating(len(sides), tuple(rows), fixed, dict(enumerate(handicaps)))
    words = None
    if isinstance(rules, LetterRules):
        words = record_for(lesson.school_class) if lesson.school_class else neutral_record(classes)
        words["listed"] = list(dict.fromkeys([*lesson.focus_words, *words["listed"]]))
    match = Match.objects.create(
        lesson=lesson,
        game=game.slug,
        rules_version=game.version,
        options=rules.as_dict(),
        seating=msgspec.to_builtins(seating, str_keys=True),
        words=words,
        focus=rules.focus or lesson.focus_facts,
        **{"seed": secrets.token_hex(16), **details},
    )
    for index, side in enumerate(sides):
        seat = side.take_seat(match, index)
        Sitting.objects.bulk_create(Sitting.of(seat, enrolled[pupil]) for pupil in side.pupils)
    return match


@transaction.atomic
def end_lesson(lesson: Lesson) -> None:
    """Ends any game as it stands, keeping its results, and signs every tablet out."""
    for match in lesson.matches.filter(status=Match.Status.PLAYING).order_by("pk"):
        _end(match)
    lesson.devices.all().delete()
    Lesson.objects.filter(pk=lesson.pk, ended_at=None).update(ended_at=timezone.now())
    lesson_changed.send(Lesson, lesson_id=lesson.pk)


def _end(match: Match) -> None:
    """On PostgreSQL a move may reach the log first, and then the end is written after it."""
    for _try in range(20):
        if (replayed := replay(match)) is None:
            break
        if replayed.game.outcome(replayed.state):
            return
        end = Control(replayed.at, "end")
        step = replayed.game.apply(replayed.state, end)
        logged = Logged(replayed.seq + 1, end, step.events)
        with suppress(IntegrityError), transaction.atomic():
            append(Ledger.of(match), [logged], replayed.game.outcome(step.state))
            return
    interrupt(match.pk)


def forgotten_lessons() -> QuerySet[Lesson]:
    return Lesson.objects.filter(ended_at=None, started_at__lt=timezone.now() - LONGEST_LESSON)
