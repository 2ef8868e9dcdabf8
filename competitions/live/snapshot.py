"""A lesson as the database has it, in plain data that the event loop can read."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from competitions.jobs.consistent_read import one_instant
from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.live.goal import read_goal
from competitions.live.groupings import Grouping, Runner, crews, groupings_of
from competitions.live.seat_upkeep import fetch, tend
from competitions.live.snapshot_children import Child, read_children
from competitions.live.snapshot_matches import LessonMatch, read_matches
from competitions.live.spelling_language import spelling_note, voice_of
from competitions.matches.check_takers import checked
from competitions.matches.checks import checks_for
from competitions.matches.levels.choices import Chosen, chosen_skills
from competitions.matches.levels.lesson_skills import skills_given, with_given
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.models import Match
from competitions.matches.practice import free_tablets, practices
from competitions.matches.renaming import played_as
from competitions.matches.starting import latest_matches
from competitions.plans.progress import PlanProgress, progress_of
from competitions.roster.names import go_by_pictures
from competitions.roster.pictures import KEYS
from competitions.tournaments.programme import Programme, programme_of
from competitions.words.vocabulary import neutral_rules, word_rules
from games.registry import CHECKS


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
    """The slugs of the checks that the teacher can open."""
    voice: str
    spell_in: str
    """A reminder that the letter games are in English, where the screens are not."""
    keys: list[tuple[str, str]]
    """The pictures that passwords are made of, with their names."""
    memo: dict[str, Any] = field(default_factory=dict, compare=False)
    """A cache for what is worked out from `children` alone."""
    played_as: dict[int, list[int]] = field(default_factory=dict)
    """By device, the pupils that it has played as, who may still be corrected as wrong names."""
    chosen: Sequence[Chosen] = ()
    """The skills chosen in each subject."""
    check_labels: dict[str, dict[str, str]] = field(default_factory=dict)
    """By slug, each check's name and picture."""
    plan: PlanProgress | None = None
    members: set[int] | None = None
    """The pupils of the one group that is taking part, or None for the whole class."""
    given: Chosen = field(default_factory=lambda: Chosen("", {}))
    """The skills that a plan's step gives, in either subject. `chosen` has them too."""
    goal: dict[str, object] | None = None
    """The class's goal. `take` fills it in and `read` does not, since counting it may write."""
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
        """The check that a tablet is called to, if any. After a group's check it may practise."""
        left = (each for each in self.tablets.get(device, ()) if each not in self.checked)
        called = self.members is None or any(map(self.takes_part, left))
        return self.check_open if called and device in self.free else ""

    def players(self, device: int) -> tuple[int, ...]:
        """The pupils on a seated tablet who are playing its match. Any others wait their turn."""
        match_id, seat = self.seats[device]
        game = self.matches[match_id]
        seated = game.sides[seat].pupils
        anyone = game.ledger.solo and game.slug not in CHECKS
        return tuple(each for each in self.tablets[device] if anyone or each in seated)

    def after_finishing(self, match_id: int) -> "Snapshot | None":
        """This snapshot once that match has finished, or None if the lesson must be read again."""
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
    """Brings the lesson's seats up to date, and then reads it.

    The snapshot has the revision from before, so a change between the two causes another `take`.
    """
    revision = tend(lesson_id, away)
    return replace(read(lesson_id), revision=revision, goal=read_goal(lesson_id))


def read(lesson_id: int) -> Snapshot:
    """Reads the lesson as it is at one instant, and writes nothing."""
    with one_instant():
        lesson = fetch(lesson_id)
        with lesson.school.locale():
            return _read(lesson)


def _read(lesson: Lesson) -> Snapshot:
    # Prefetch the classes: a join would build one for each of a lobby's thousand children.
    enrolled = lesson.enrolled().select_related(None).select_related("pupil")
    enrolments = list(enrolled.prefetch_related("school_class"))
    by_picture = lesson.lobby_visitors or go_by_pictures(each.pupil for each in enrolments)
    programme = None if lesson.school_class else programme_of(lesson, by_picture)
    children = read_children(lesson, enrolments, programme.houses if programme else {})
    tablets = tablet_groups(lesson)
    matches = read_matches(lesson, latest_matches(lesson), children)
    seats = _seats(matches, tablets)
    playing = any(game.status == "playing" for game in matches.values())
    free = free_tablets(lesson, tablets)
    if shown := {d: pk for pk, d in practices(lesson).values_list("pk", "device") if d in free}:
        matches |= read_matches(lesson, practices(lesson).filter(pk__in=shown.values()), children)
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
