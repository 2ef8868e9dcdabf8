"""Past lessons, in which made-up pupils really play each game and check, through the real rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from msgspec.structs import replace

from competitions.demo.pupils import MadeUp
from competitions.lessons.joining import new_lesson
from competitions.lessons.models import Lesson
from competitions.matches.checks import create_check
from competitions.matches.drafts import create_match
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.models import Match
from competitions.matches.sides import Side, split_into_tables
from competitions.matches.words import record_meant
from competitions.roster.grouping import pairs_without
from competitions.roster.models import SchoolClass, Staff
from games.bots import STRENGTHS, Bots
from games.dice import Dice
from games.game import AnyGame, Refused
from games.inputs import Input, Move, Name, Play, Press, Tick
from games.registry import CHECKS, GAMES
from games.stars.jars import Jars
from games.views import Answer, Viewer

SAYS_WHAT_WAS_MEANT = 0.7
Cast = Mapping[int, MadeUp]


def play_lesson(
    ours: SchoolClass, teacher: Staff, cast: Cast, slugs: Sequence[str], at: datetime, dice: Dice
) -> Lesson:
    """The games are played by pairs on shared tablets, and the checks by each child alone.

    The lesson is over from the start, so that it is never in the way of a real one.
    """
    ended_at = at + timedelta(minutes=40)
    choices = [{"check": e} if e in CHECKS else {"game": e, "values": {}} for e in slugs]
    lesson = new_lesson(
        teacher, school_class=ours, choices=choices, started_at=at, ended_at=ended_at
    )
    pairs = pairs_without(ours, ())
    for number, slug in enumerate(slugs, 1):
        if slug in CHECKS:
            for pupil in (each.pk for pair in pairs for each in pair.pupils):
                day = ours.school.day_of(at)
                play_match(
                    create_check(lesson, slug, pupil, day, dice, started_at=at), cast, at, dice
                )
            continue
        game = GAMES[slug]
        sides: dict[object, Side] = {}
        for pair in pairs:
            team = None if game.whole_class else pair.team
            side = sides.setdefault(team or pair, Side(team=team))
            side.tablets.append([each.pk for each in pair.pupils])
        seated = dice.shuffled(sides.values())
        tables = [seated[: game.max_seats]] if game.whole_class else split_into_tables(seated, 4, 2)
        for place, table in enumerate(each for each in tables if len(each) > 1):
            details = {"game_number": number, "table": place + 1, "seed": str(dice.fraction())}
            match = create_match(
                lesson, game, game.usual_rules(ours.grade), table, started_at=at, **details
            )
            play_match(match, cast, at, dice)
    return lesson


def play_match(match: Match, cast: Cast, at: datetime, dice: Dice) -> None:
    replayed = replay(match)
    assert replayed is not None
    seats = match.seats.order_by("index").prefetch_related("sittings")
    members = [[sitting.pupil_id for sitting in seat.sittings.all()] for seat in seats]
    table = _Table(replayed.game, replayed.state, members, cast, dice)
    if match.game in CHECKS:
        table.take_check()
    else:
        table.play(match.seed)
    ended = at + timedelta(milliseconds=table.logged[-1].input.at)
    with transaction.atomic():
        append(LogContext.of(match), table.logged, replayed.game.outcome(table.state), ended)
        for seq, word in table.meant.items():
            record_meant(match.pk, seq, word)


class _Table:
    def __init__(
        self, game: AnyGame, state: Any, members: list[list[int]], cast: Cast, dice: Dice
    ) -> None:
        self._game, self.state, self._members, self._dice = game, state, members, dice
        self._cast = {each: cast.get(each, MadeUp()) for side in members for each in side}
        self._jars = Jars(game)
        self.logged: list[Logged] = []
        self.meant: dict[int, str] = {}

    def _apply(self, given: Input, pupils: Sequence[int] = ()) -> None:
        step = self._game.apply(self.state, given)
        stars = self._jars.note(self.state, given, step.events, str(pupils))
        self.state = step.state
        seq = len(self.logged) + 1
        self.logged.append(Logged(seq, given, step.events, pupils=tuple(pupils), stars=stars))

    def take_check(self) -> None:
        ((pupil,),), now = self._members, 0
        while (deadline := self._game.deadline(self.state)) is not None:
            view = self._game.view(self.state, Viewer("seat", 0))
            asked = next((each for each in view.actions if isinstance(each, Answer)), None)
            move: Move | None
            ms, move = (
                self._cast[pupil].answers(asked, view.cue, self._dice) if asked else (0, None)
            )
            if view.phase == "ready":
                ms, move = 2000, Press(view.cue, "ready")
            elif asked and 0 < asked.within < ms:
                ms, move = asked.within, Name(view.cue)
            now = min(deadline, now + ms) if move else deadline
            self._apply(Play(now, 0, move) if move and now < deadline else Tick(now), [pupil])

    def play(self, seed: str) -> None:
        """A seat with no children is a bot's."""
        strengths = [self._cast[s[0]].flawless if s else STRENGTHS["easy"] for s in self._members]
        bots, now = Bots(self._game, dict(enumerate(strengths)), seed), 0
        while (deadline := self._game.deadline(self.state)) is not None:
            bots.look(self.state, now)
            now = min(deadline, deadline if (due := bots.due()) is None else due)
            if now < deadline and (play := bots.take(now)):
                self._move(play)
            else:
                self._apply(Tick(now))

    def _move(self, play: Play) -> None:
        """The children of a side take turns to tap, two to a tablet."""
        if not (side := self._members[play.seat]):
            self._apply(play)
            return
        turn = play.move.cue % len(side)
        first = min(turn - turn % 2, max(0, len(side) - 2 - len(side) % 2))
        tablet = side[first:] if len(side) - first == 3 else side[first : first + 2]
        view = self._game.view(self.state, Viewer("seat", play.seat))
        move, meant = self._cast[side[turn]].plays(play.move, view, self._dice)
        with suppress(Refused):
            self._apply(replace(play, move=move), tablet)
            if meant and self._dice.chance(SAYS_WHAT_WAS_MEANT):
                self.meant[len(self.logged)] = meant
            return
        # The game refused the slip as an illegal move, so play the right move instead.
        self._apply(play, tablet)
