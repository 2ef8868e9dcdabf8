"""The matches in a lesson's snapshot, and who is in each seat."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.live.snapshot_children import Child, looks_shown
from competitions.matches.game_names import name_for_children, printed_name
from competitions.matches.log import LogContext
from competitions.matches.models import Match, Seat, Sitting
from competitions.roster.mascots import COLOURS
from games.inputs import Handicap


@dataclass(frozen=True)
class Side:
    name: str
    emoji: str
    colour: str
    bot: str
    pupils: tuple[int, ...]
    player: int | None = None
    looks: tuple[str, ...] = ()
    """Its children's characters, as other children may see them."""
    known_as: str = ""
    """Its name on the teacher's page, if it is named after children."""
    badged: bool = False
    """It is a team, a class or a house."""
    starters: tuple[int, ...] = ()
    """Those who sat down first, even if they have left."""

    @property
    def staff_name(self) -> str:
        return self.known_as or self.name


@dataclass(frozen=True)
class LessonMatch:
    ledger: LogContext
    slug: str
    name: str
    table: int
    status: str
    sides: tuple[Side, ...]
    team_format: str
    late_handicaps: dict[int, Handicap] = field(default_factory=dict)
    """By seat, for those that came late to a race on a level field."""
    first_seats: int = 0
    """How many seats it began with."""
    staff_name: str = ""
    """The game's printed name. `name` is the one that children see."""


def read_matches(
    lesson: Lesson, matches: QuerySet[Match], children: dict[int, Child]
) -> dict[int, LessonMatch]:
    """By match id.

    Seats are grouped here, since the ORM's prefetching takes several times as long.
    """
    found = list(matches)
    seats, sittings = defaultdict(list), defaultdict(list)
    for seat in Seat.objects.filter(match__in=found).order_by("index"):
        seats[seat.match_id].append(seat)
    for sitting in Sitting.objects.filter(seat__match__in=found).order_by("pk"):
        sittings[sitting.seat_id].append(sitting)
    games, bot_numbers = {}, count(1)
    for match in found:
        match.school, theirs = lesson.school, seats[match.pk]
        numbers = bot_numbers if match.game_number else count(1)
        games[match.pk] = LessonMatch(
            LogContext.of(match, theirs, [each for seat in theirs for each in sittings[seat.pk]]),
            match.game,
            name_for_children(match.game),
            match.table,
            match.status,
            tuple(_side(seat, sittings[seat.pk], children, numbers) for seat in theirs),
            match.team_format,
            _late_handicaps(match),
            match.seating.get("count", len(theirs)),
            printed_name(match.game),
        )
    return games


def _late_handicaps(match: Match) -> dict[int, Handicap]:
    stored = match.seating.get("handicaps", {}).items()
    late = {int(seat): each for seat, each in stored if int(seat) >= match.seating["count"]}
    return msgspec.convert(late, dict[int, Handicap])


def _side(
    seat: Seat, every: list[Sitting], children: dict[int, Child], bot_numbers: Iterator[int]
) -> Side:
    sittings = [each for each in every if each.pupil_id in children]
    # In the order that they first sat down, which a change of tablet leaves alone.
    ever = dict.fromkeys(each.pupil_id for each in sittings)
    seated = {each.pupil_id for each in sittings if each.last_round is None}
    pupils = tuple(pupil for pupil in ever if pupil in seated)
    if seat.bot:
        return Side(_("Bot %(number)s") % {"number": next(bot_numbers)}, "🤖", "", seat.bot, ())
    if seat.player_id in children:
        player, colour = children[seat.player_id], COLOURS[seat.index % len(COLOURS)]
        name = _("Team %(name)s") % {"name": player.name}
        known_as = _("Team %(name)s") % {"name": player.known_as}
        return Side(
            name, player.emoji, colour, "", pupils, player.id, looks_shown([player]), known_as
        )
    if seat.name:
        looks = looks_shown(map(children.__getitem__, pupils))
        return Side(seat.name, seat.emoji, seat.colour, "", pupils, looks=looks, badged=True)
    # An emptied seat keeps its name, so that the projector announces nobody's removal.
    named = [children[pupil] for pupil in pupils or ever]
    first_round = min((each.first_round for each in sittings), default=0)
    return Side(
        " & ".join(child.name for child in named),
        "".join(child.emoji for child in named[:3]),
        "",
        "",
        pupils,
        looks=looks_shown(named),
        known_as=" & ".join(child.known_as for child in named),
        starters=tuple({each.pupil_id for each in sittings if each.first_round == first_round}),
    )
