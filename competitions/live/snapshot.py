"""A lesson as the database has it, in plain data that the event loop can read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any

import msgspec
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from competitions.jobs.consistent_read import one_instant
from competitions.lessons.joining import planned_partners, tablet_groups
from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.live.goal import read_goal
from competitions.live.groupings import Grouping, Runner, crews, groupings_of
from competitions.live.seat_upkeep import fetch, tend
from competitions.matches.check_takers import checked
from competitions.matches.checks import checks_for
from competitions.matches.game_names import name_for_children, printed_name
from competitions.matches.levels.choices import Chosen, chosen_skills
from competitions.matches.levels.lesson_skills import skills_given, with_given
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.log import LogContext
from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.practice import free_tablets, practices
from competitions.matches.renaming import played_as
from competitions.matches.starting import latest_matches
from competitions.plans.progress import PlanProgress, progress_of
from competitions.rewards.outfits import looks_of
from competitions.roster.grouping import absent_today
from competitions.roster.mascots import COLOURS
from competitions.roster.models import Enrolment, Pupil, School, SchoolClass
from competitions.roster.names import classroom_names, go_by_pictures, plain_words
from competitions.roster.pictures import KEYS
from competitions.roster.telling_apart import marks_of
from competitions.tournaments.programme import Programme, programme_of
from competitions.words.vocabulary import language_of, neutral_rules, word_rules
from games.inputs import Handicap
from games.registry import CHECKS

MOST_LOOKS = 3
"""Of one side, which may be a whole house."""


@dataclass(frozen=True)
class Child:
    id: int
    name: str
    """As other children may see it."""
    full_name: str
    emoji: str
    absent: bool
    removed: bool
    device: int | None
    partners: tuple[int, ...]
    stays_at: tuple[int, int] | None
    pupil: Pupil
    group: str
    """Their class, in a lobby that has several."""
    has_password: bool
    class_id: int = 0
    look: str = ""
    """Their character's, unless their class has rewards off."""
    speech: bool = False
    """Their whole class's screens are read aloud."""
    rewards: bool = False
    """Whether they see stars. A rehearsal earns none."""
    picked_as: str = ""
    """Their given name, to sign in by, where only another class has made `name` a picture's."""
    known_as: str = ""
    """At a table on the teacher's page, which has given names whatever the children's have."""
    house: dict[str, str] | None = None
    """The badge of the one that they play for, in a house tournament."""


@dataclass(frozen=True)
class Side:
    name: str
    emoji: str
    colour: str
    bot: str
    pupils: tuple[int, ...]
    player: int | None = None
    looks: tuple[str, ...] = ()
    """The characters that others may see of it."""
    known_as: str = ""
    """On the teacher's page, if it is named after children."""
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
    """How many it began with."""
    staff_name: str = ""
    """The printed name, where `name` is the one that children see."""


@dataclass(frozen=True)
class Snapshot:
    revision: int
    ended: bool
    locked: bool
    asks_passwords: bool
    paused: bool
    standings: bool
    bots: tuple[str, ...]
    children: dict[int, Child]
    tablets: dict[int, list[int]]
    """By device, the pupils who may play on it."""
    matches: dict[int, LessonMatch]
    seats: dict[int, tuple[int, int]]
    """By device, its match and seat."""
    grade: str
    practice_open: bool
    free: set[int]
    """The devices that may practise."""
    word_rules: tuple[tuple[str, ...], tuple[str, ...]]
    programme: Programme | None
    check_open: str
    checked: set[int]
    checks: list[str]
    """Those that the teacher can open."""
    voice: str
    spell_in: str
    """A reminder that the letter games are in English, where the screens are not."""
    keys: list[tuple[str, str]]
    """The pictures that passwords are made of, with their names."""
    memo: dict[str, Any] = field(default_factory=dict, compare=False)
    """For what is worked out from `children` alone, so that it is done once."""
    played_as: dict[int, list[int]] = field(default_factory=dict)
    """By device, the names that it can still say were wrong."""
    chosen: Sequence[Chosen] = ()
    """The skills chosen in each subject."""
    check_labels: dict[str, dict[str, str]] = field(default_factory=dict)
    """By slug, each check's name and picture."""
    plan: PlanProgress | None = None
    members: set[int] | None = None
    """Of the only group that takes part in what is on."""
    given: Chosen = field(default_factory=lambda: Chosen("", {}))
    """The skills that a plan's step gives, in either subject. `chosen` has them too."""
    goal: dict[str, object] | None = None
    """The class's. `take` reads it, since that may note that it is reached."""
    groupings: Sequence[Grouping] = ()
    crews: Sequence[Runner] = ()
    muted: bool = False
    music: bool = True
    tablet_sound: bool = False
    visitors: bool = False
    """Another school may be here."""

    def takes_part(self, pupil: int) -> bool:
        return self.members is None or pupil in self.members

    def check_on(self, device: int) -> str:
        """The check that a tablet is called to. With a group's, it practises when they are done."""
        left = (each for each in self.tablets.get(device, ()) if each not in self.checked)
        called = self.members is None or any(map(self.takes_part, left))
        return self.check_open if called and device in self.free else ""

    def players(self, device: int) -> tuple[int, ...]:
        """Those on a seated tablet whose game it is. The rest are waiting their turn."""
        match_id, seat = self.seats[device]
        game = self.matches[match_id]
        seated = game.sides[seat].pupils
        anyone = game.ledger.solo and game.slug not in CHECKS
        return tuple(each for each in self.tablets[device] if anyone or each in seated)

    def after_finishing(self, match_id: int) -> "Snapshot | None":
        """None when more follows from it than that its own tablets are free."""
        tables = self.class_matches
        if self.programme or match_id not in tables:
            return None
        matches = self.matches | {match_id: replace(tables.pop(match_id), status="finished")}
        sides = [
            side for game in tables.values() if game.status == "playing" for side in game.sides
        ]
        busy = {pupil for side in sides for pupil in side.pupils}
        free = {device for device, pupils in self.tablets.items() if busy.isdisjoint(pupils)}
        if sides:
            return replace(self, matches=matches, free=free)
        # That was the last table. Whoever practised while they waited must now be called back.
        if len(matches) > len(self.class_matches):
            return None
        still_open = self.practice_open or self.check_open
        paused = self.paused and bool(self.check_open)
        return replace(self, matches=matches, free=free if still_open else set(), paused=paused)

    @property
    def class_matches(self) -> dict[int, LessonMatch]:
        return {pk: game for pk, game in self.matches.items() if not game.ledger.solo}


def take(lesson_id: int, away: Collection[int] = ()) -> Snapshot:
    """Tends the lesson, and then reads it. A change that came between is still to be seen to."""
    revision = tend(lesson_id, away)
    return replace(read(lesson_id), revision=revision, goal=read_goal(lesson_id))


def read(lesson_id: int) -> Snapshot:
    """It changes nothing."""
    with nullcontext() if connection.in_atomic_block else one_instant():
        lesson = fetch(lesson_id)
        with lesson.school.locale():
            return _read(lesson)


def _read(lesson: Lesson) -> Snapshot:
    # A lobby's thousand children are in a few classes, which need be made only once each.
    enrolled = lesson.enrolled().select_related(None).select_related("pupil")
    enrolments = list(enrolled.prefetch_related("school_class"))
    by_picture = lesson.lobby_visitors or go_by_pictures(each.pupil for each in enrolments)
    programme = None if lesson.school_class else programme_of(lesson, by_picture)
    children = _children(lesson, enrolments, programme.houses if programme else {})
    tablets = tablet_groups(lesson)
    matches = _games(lesson, latest_matches(lesson), children)
    seats = _seats(matches, tablets)
    playing = any(game.status == "playing" for game in matches.values())
    free = free_tablets(lesson, tablets)
    if shown := {d: pk for pk, d in practices(lesson).values_list("pk", "device") if d in free}:
        matches |= _games(lesson, practices(lesson).filter(pk__in=shown.values()), children)
        seats |= {device: (pk, 0) for device, pk in shown.items()}
    scope = LessonScope.of(lesson)
    given = skills_given(scope)
    return Snapshot(
        revision=lesson.revision,
        ended=lesson.ended_at is not None,
        locked=lesson.locked,
        asks_passwords=lesson.asks_passwords,
        paused=lesson.paused and (playing or bool(lesson.check_open)),
        standings=lesson.standings,
        muted=lesson.muted,
        music=lesson.music,
        tablet_sound=lesson.tablet_sound,
        visitors=lesson.lobby_visitors,
        bots=tuple(lesson.bots),
        children=children,
        tablets=tablets,
        matches=matches,
        seats=seats,
        grade=lesson.grade,
        practice_open=lesson.practice_open,
        free=free,
        word_rules=(
            word_rules(lesson.school_class_id)
            if lesson.school_class_id
            else neutral_rules(lesson.classes())
        ),
        programme=programme,
        check_open=lesson.check_open,
        checked=checked(lesson),
        checks=checks_for(lesson),
        check_labels={
            slug: {"name": _(check.name), "picture": check.picture}
            for slug, check in CHECKS.items()
        },
        voice=voice_of(lesson.school),
        spell_in=spelling_note(lesson.school, lesson.school_class),
        keys=[(picture, str(name)) for picture, name in KEYS],
        played_as=played_as(lesson),
        plan=progress_of(lesson),
        members=scope.members(),
        given=given,
        groupings=groupings_of(lesson, enrolments) if matches else (),
        crews=crews(),
        chosen=[with_given(chosen_skills(lesson.school_class, e), given, e) for e in SUBJECTS]
        if lesson.school_class
        else (),
    )


def voice_of(school: School) -> str:
    return "en-GB" if school.spelling == School.Spelling.UK else "en-US"


def spelling_note(school: School, ours: SchoolClass | None) -> str:
    """A reminder that the letter games are in English, where the screens are not."""
    if school.language.startswith("en") or (ours and language_of(ours).word_list_id):
        return ""
    return _("In English")


def _seats(
    matches: dict[int, LessonMatch], tablets: dict[int, list[int]]
) -> dict[int, tuple[int, int]]:
    """A tablet shows its pupils' game that is being played, or else their latest."""

    def urgency(seat: tuple[int, int]) -> tuple[bool, int]:
        match_id, _index = seat
        return matches[match_id].status == Match.Status.PLAYING, match_id

    seats_of = defaultdict(list)
    for match_id, game in matches.items():
        for index, side in enumerate(game.sides):
            for pupil in side.pupils:
                seats_of[pupil].append((match_id, index))
    theirs = {d: [s for pupil in pupils for s in seats_of[pupil]] for d, pupils in tablets.items()}
    return {device: max(seats, key=urgency) for device, seats in theirs.items() if seats}


def _children(
    lesson: Lesson, enrolments: list[Enrolment], houses: dict[int, dict[str, str]]
) -> dict[int, Child]:
    mixed = len({each.school_class_id for each in enrolments}) > 1
    pupils = [each.pupil for each in enrolments]
    marks = None if lesson.school_class_id else marks_of(pupils)
    names = classroom_names(pupils, marks)
    looks = looks_of([each.pupil_id for each in enrolments if each.school_class.rewards])
    by_picture = {each.school_class_id for each in enrolments if go_by_pictures([each.pupil])}
    absent = absent_today(lesson.school)
    rows = lesson.attendances.values_list("pupil", "removed", "device")
    attendances = {pupil: (removed, device) for pupil, removed, device in rows}
    partners = {
        pupil: tuple(other for other in pair if other != pupil)
        for pair in planned_partners(lesson, enrolments)
        for pupil in pair
    }
    children = {}
    for enrolment in sorted(enrolments, key=lambda each: plain_words(names[each.pupil_id])):
        pupil = enrolment.pupil
        removed, device = attendances.get(pupil.pk, (False, None))
        alias = marks[pupil.pk].alias if marks else pupil.alias
        picked_as = (
            names[pupil.pk] if by_picture and enrolment.school_class_id not in by_picture else ""
        )
        children[pupil.pk] = Child(
            id=pupil.pk,
            name=alias if by_picture or lesson.lobby_visitors else names[pupil.pk],
            picked_as=pupil.alias if lesson.lobby_visitors else picked_as,
            known_as=names[pupil.pk],
            full_name=pupil.name,
            emoji=marks[pupil.pk].emoji if marks else pupil.emoji,
            absent=pupil.pk in absent,
            removed=removed,
            device=device,
            partners=partners.get(pupil.pk, ()),
            stays_at=enrolment.stays_at,
            pupil=pupil,
            group=enrolment.school_class.name if mixed else "",
            has_password=enrolment.school_class.picture_passwords,
            class_id=enrolment.school_class_id,
            speech=enrolment.school_class.speech,
            look=str(looks.get(pupil.pk, "")),
            rewards=enrolment.school_class.rewards and not lesson.rehearsal,
            house=houses.get(pupil.pk),
        )
    return children


def _games(
    lesson: Lesson, matches: QuerySet[Match], children: dict[int, Child]
) -> dict[int, LessonMatch]:
    """Without the ORM's prefetching, which takes several times as long."""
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


def looks_shown(children: Iterable[Child]) -> tuple[str, ...]:
    """Classmates know whose character is whose, so a never-display child's would name them."""
    shown = (each.look for each in children if each.look and not each.pupil.never_display)
    return tuple(islice(shown, MOST_LOOKS))
