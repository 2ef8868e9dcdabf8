"""Starting a lesson's next game, and ending the lesson."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.lessons.scope import WHOLE_CLASS, LessonScope
from competitions.lessons.signals import lesson_changed
from competitions.matches.drafts import Drafts
from competitions.matches.ending import end_each
from competitions.matches.level_field import LevelField
from competitions.matches.models import Match
from competitions.matches.sides import (
    Side,
    like_with_like,
    showcase_sides,
    sides_of,
    split_into_tables,
)
from competitions.matches.venue import Venue
from competitions.roster.models import School
from competitions.web.errors import Cannot
from games.game import AnyGame
from games.options import Rules, Value

LONGEST_LESSON = timedelta(hours=12)
MOST_GAMES = 200
SHOWCASE_SEATS = 5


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


def start_game(
    lesson: Lesson,
    game: AnyGame,
    rules: Rules,
    in_teams: bool = False,
    table_size: int = 4,
    team_format: str = Match.Format.ANYONE,
    scope: LessonScope = WHOLE_CLASS,
) -> list[Match]:
    """Seats the children and starts a match at each table. A `table_size` of 1 is solitaire.

    On SQLite every move in the school waits for the transaction, so the drafting is done first.
    """
    lesson = Lesson.objects.select_related("school", "school_class__school").get(pk=lesson.pk)
    _next_game_number(lesson, is_open=lesson.ended_at is None)
    lesson.scope = scope.stored()
    venue = Venue.of(lesson)
    sides = sides_of(lesson, in_teams) + [Side(bot=strength) for strength in lesson.bots]
    fewest = min(2, table_size)
    if not sides:
        raise Cannot(_("Nobody is here yet. Wait for the tablets, or seat a bot."))
    if len(sides) < max(fewest, game.min_seats):
        raise Cannot(
            _("Two teams must be here. Wait for more tablets, play in pairs, or seat a bot.")
            if in_teams
            else _("Two pairs must be here. Wait for more tablets, or seat a bot.")
        )
    field = LevelField.of(venue, game, rules, sides)
    if team_format == Match.Format.SHOWCASE:
        random.shuffle(sides)
        tables = [showcase_sides(sides, min(SHOWCASE_SEATS, game.max_seats))]
    elif not game.whole_class:
        random.shuffle(sides)
        if field and not game.own_work:
            tables = like_with_like(
                sides, table_size, fewest, field.level_of, field.skills_of, field.difficulty_for
            )
        else:
            tables = split_into_tables(sides, table_size, fewest)
    elif len(sides) <= game.max_seats:
        tables = [sides]
    else:
        raise Cannot(
            _("%(game)s holds %(most)s pairs, and %(count)s are here. Put three on some tablets.")
            % {"game": game.name, "most": game.max_seats, "count": len(sides)}
        )
    drafts = Drafts(venue, game, rules, field)
    for place, table in enumerate(tables, 1):
        drafts.add(table, table=place, in_teams=in_teams, team_format=team_format)
    with transaction.atomic():
        # This locks the lesson too, so of two adults who press Start, one is refused.
        still_open = Lesson.objects.filter(pk=lesson.pk, ended_at=None)
        is_open = still_open.update(paused=False, check_open="", scope=lesson.scope)
        number = _next_game_number(lesson, bool(is_open))
        for match in drafts.matches:
            match.game_number = number
        return drafts.save()


def _next_game_number(lesson: Lesson, is_open: bool) -> int:
    games = lesson.matches.aggregate(
        latest=Max("game_number", default=0),
        playing=Count("game_number", filter=Q(status=Match.Status.PLAYING)),
    )
    if games["latest"] >= MOST_GAMES:
        text = _("A lesson holds at most %(most)s games. End it, and start a new one.")
        raise Cannot(text % {"most": MOST_GAMES})
    if not is_open:
        raise Cannot(_("This lesson is over. Start a new one."))
    if games["playing"]:
        raise Cannot(_("A game is already being played."))
    return int(games["latest"]) + 1


def end_lesson(lesson: Lesson) -> None:
    """Ends any game as it stands, keeping its results, and signs every tablet out.

    A class's tables end first, so that its screens have the results. A lobby's end after it, or
    its tournament would take them for finished and go on. `tidy` ends any that a crash leaves.
    """
    playing = lesson.matches.filter(status=Match.Status.PLAYING)
    if lesson.school_class_id:
        end_each(playing)
    with transaction.atomic():
        # This locks the lesson too, so nothing starts after it.
        still_open = Lesson.objects.filter(pk=lesson.pk, ended_at=None)
        still_open.update(ended_at=timezone.now(), plan=None)
        lesson.devices.all().delete()
        lesson_changed.send(Lesson, lesson_id=lesson.pk)
    end_each(playing)


def forgotten_lessons() -> QuerySet[Lesson]:
    return Lesson.objects.filter(ended_at=None, started_at__lt=timezone.now() - LONGEST_LESSON)
