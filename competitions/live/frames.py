"""The `lesson` frame of each kind of screen, built from what that screen is allowed to see.

In protocol 2 each gets only its share, so that frames stay small in a large lobby:

- A tablet gets its own children, their team if one child plays for it, and the class that it is
  picking names from. One that is not picking hears nothing of others joining.
- A projector or a teacher's page gets every name and table.
- In a hall, the projector gets only counts. The teacher's page still gets every pupil and match, to
  search in, but views only of the matches that it is watching.
"""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import asdict
from functools import cached_property
from typing import cast

from competitions.live.register import Register, named
from competitions.live.runners import Chair, Shares, shares_of
from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_children import Child, looks_shown
from competitions.live.snapshot_matches import LessonMatch, Side
from competitions.matches.dealing import subject_of
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.models import Match
from competitions.matches.practice import practice_games
from competitions.roster.models import Pupil
from competitions.skills.free_choice import games_for
from games.game import AnyGame
from games.levels.pools import chosen_in
from games.registry import family_of

Frame = dict[str, object]

MOST_OUTSIDE_A_HALL = 100
"""A lobby of more pupils is a hall, where no screen has room for every name and table."""


def for_tablet(lesson: Snapshot, device: int) -> Frame:
    return Frames(lesson).tablet_with_roster(device)


def for_projector(lesson: Snapshot) -> Frame:
    return Frames(lesson).projector


def for_teacher(lesson: Snapshot, online: Collection[int]) -> Frame:
    return Frames(lesson, online).teacher


class Frames:
    """Builds one snapshot's frames, caching the parts that screens have in common.

    Frames share those lists and rows, so never modify a frame.
    """

    def __init__(
        self, lesson: Snapshot, online: Collection[int] = (), show: Frame | None = None
    ) -> None:
        self.lesson, self.show = lesson, show
        self.is_hall = bool(lesson.programme) and len(lesson.children) > MOST_OUTSIDE_A_HALL
        self._online = online
        self._brief_matches: dict[int, tuple[Frame, list[Frame]]] = {}

    @cached_property
    def tables(self) -> dict[int, LessonMatch]:
        return self.lesson.class_matches

    @cached_property
    def shares(self) -> Shares:
        return shares_of(self.lesson)

    def tablet_with_roster(self, device: int) -> Frame:
        """Protocol 1: every child in the lesson, whether or not the tablet is picking names."""
        match_id, _seat = self.lesson.seats.get(device, (None, None))
        return self._tablet(device) | {
            "matches": [_whole_match(self.lesson.matches[match_id])] if match_id else [],
            "pupils": self._register.everyone(device),
        }

    def tablet(self, device: int, group: int | None) -> Frame:
        """Protocol 2: the children that its screen names, and the class `group` to pick from.

        Where there is only one class, a tablet with no names is sent it unasked.
        """
        lesson, register = self.lesson, self._register
        ours = lesson.tablets.get(device, [])
        if not ours and len(register.classes) == 1:
            (group,) = register.classes
        needed, matches = [*ours, *lesson.played_as.get(device, [])], []
        if device in lesson.seats:
            match_id, seat = lesson.seats[device]
            game = lesson.matches[match_id]
            side = game.sides[seat].pupils
            matches = [self._brief_match(game, seat, [each for each in ours if each in side])]
            if game.team_format != Match.Format.ANYONE:
                # The tablet names whose turn it is in the team, and who has sent a suggestion.
                needed += side
        return self._tablet(device) | {
            "matches": matches,
            "runs_for": self._runs_for(device),
            "groups": register.groups,
            "group": group,
            "pupils": register.some(device, needed, group),
        }

    def _runs_for(self, device: int) -> list[Frame]:
        """The runners that this tablet's answers move.

        In a lobby that is obvious, and is left out.
        """
        if self.lesson.programme or device not in self.lesson.seats:
            return []
        return [each._asdict() for each in self.shares.get(Chair(*self.lesson.seats[device]), ())]

    def _tablet(self, device: int) -> Frame:
        lesson = self.lesson
        ours = lesson.tablets.get(device, [])
        pupils = [lesson.children[each].pupil for each in ours]
        notes = lesson.programme.notes if lesson.programme else {}
        may_practise = device in lesson.free and not lesson.check_on(device)
        _match_id, seat = lesson.seats.get(device, (None, None))
        return self._for_every_tablet | {
            "seat": seat,
            "ours": ours,
            "looks": {str(pk): look for pk in ours if (look := lesson.children[pk].look)},
            "played": lesson.played_as.get(device, []),
            "notes": list(dict.fromkeys(notes[pupil] for pupil in ours if pupil in notes)),
            "practice_games": self._practice_games(ours) if may_practise else [],
            "practise_now": may_practise and self._is_to_practise(ours),
            "check": lesson.check_on(device),
            "check_labels": self._open_check_label,
            "checked": [
                each for each in ours if each in lesson.checked or not lesson.takes_part(each)
            ],
            "rewards": bool(ours) and all(lesson.children[each].rewards for each in ours),
            # The supports of this tablet's children, without saying which child needs which.
            "supports": [s for s in Pupil.SUPPORTS if any(getattr(each, s) for each in pupils)],
            "speech": any(lesson.children[pk].speech for pk in ours) if ours else self._speech,
            "met": {str(each.pk): each.inputs_met for each in pupils if each.inputs_met},
            "removed": any(child.removed for child in self._register.on_tablet(device)),
        }

    @cached_property
    def _speech(self) -> bool:
        """Whether screens are read aloud for every child in the lesson."""
        children = self.lesson.children.values()
        return bool(children) and all(child.speech for child in children)

    def _is_to_practise(self, pupils: list[int]) -> bool:
        """Whether to call them to practise: in a plan's practice step, or another group's step."""
        lesson = self.lesson
        if lesson.plan and lesson.plan.practising:
            return True
        if lesson.members is None:
            return False
        return bool(lesson.check_open) or not any(map(lesson.takes_part, pupils))

    @cached_property
    def _open_check_label(self) -> Frame:
        lesson = self.lesson
        return {
            slug: each for slug, each in lesson.check_labels.items() if slug == lesson.check_open
        }

    @cached_property
    def _for_every_tablet(self) -> Frame:
        lesson = self.lesson
        guarded = lesson.asks_passwords and self._register.has_passwords
        return self._common | {
            "voice": lesson.voice,
            "visitors": lesson.visitors,
            "goal": lesson.goal,
            "spell_in": lesson.spell_in,
            "keys": [{"emoji": e, "name": name} for e, name in lesson.keys] if guarded else [],
        }

    def _practice_games(self, pupils: list[int]) -> list[Frame]:
        skills = ",".join(each.of(*pupils) for each in self.lesson.chosen)
        games = practice_games(self.lesson.grade, skills)
        # A step about the 7 times table offers no letter games.
        given = self.lesson.given.of(*pupils)
        fitting = [each for each in games if given and chosen_in(subject_of(each), given)]
        games = fitting or games
        if self._is_to_practise(pupils):
            few = self._suiting(pupils, skills)
            games = [each for each in games if each in few] or games
        return [
            {
                "slug": g.slug,
                "name": g.name,
                "picture": g.picture,
                "family": g.family,
                "alone": g.min_seats == 1,
            }
            for g in games
        ]

    def _suiting(self, pupils: list[int], skills: str) -> list[AnyGame]:
        """Two games a subject, as on a child's own page, since there is no time to browse."""
        children = (self.lesson.children[each].pupil for each in pupils)
        needs_time = any(each.thinking_time != Pupil.Time.USUAL for each in children)
        return [
            game
            for subject in SUBJECTS
            for game in games_for(
                subject, self.lesson.grade, chosen_in(subject, skills), needs_time, sum(pupils)
            )
        ]

    def _brief_match(self, game: LessonMatch, seat: int, ours: list[int]) -> Frame:
        """A match that lists only this tablet's pupils, since a side may be a whole house."""
        if game.ledger.match_id not in self._brief_matches:
            badges = [_badge(side) for side in game.sides]
            self._brief_matches[game.ledger.match_id] = _match(game), badges
        match, badges = self._brief_matches[game.ledger.match_id]
        sides = badges[:]
        sides[seat] = sides[seat] | {"pupils": ours}
        return match | {"sides": sides}

    @cached_property
    def projector(self) -> Frame:
        return self._for_every_projector | {
            "matches": self._whole_matches,
            "pupils": [
                named(child)
                | {"partners": child.partners, "taken": child.device is not None}
                | ({"look": child.look} if child.look and not child.pupil.never_display else {})
                for child in self.lesson.children.values()
                if not child.absent
            ],
        }

    @cached_property
    def hall_projector(self) -> Frame:
        """A hall's projector frame, which has counts in place of names and tables."""
        expected = [child for child in self.lesson.children.values() if not child.absent]
        everyone = Counter(child.class_id for child in expected)
        here = Counter(child.class_id for child in expected if child.device is not None)
        playing = [game for game in self.tables.values() if game.status == Match.Status.PLAYING]
        hall = {
            "classes": [
                {"name": name, "here": here[pk], "all": everyone[pk]}
                for pk, name in self._register.class_names
                if everyone[pk]
            ],
            "houses": _house_counts(expected),
            "game": next((game.name for game in playing or self.tables.values()), ""),
            "tables": len(self.tables),
            "playing": len(playing),
        }
        return self._for_every_projector | {"matches": [], "pupils": [], "hall": hall}

    @property
    def _for_every_projector(self) -> Frame:
        lesson, plan = self.lesson, self.lesson.plan
        return self._common | {
            "plan": plan and {"now": plan.now, "next": plan.next, "practising": plan.practising},
            "locked": lesson.locked,
            "standings": lesson.standings,
            "goal": lesson.goal,
            "notes": [lesson.programme.note] if lesson.programme else [],
            "check": lesson.check_open,
            "check_labels": self._open_check_label,
            "champions": self._dressed(lesson.programme.champions) if lesson.programme else [],
            "runners_up": self._dressed(lesson.programme.runners_up) if lesson.programme else [],
        }

    def _dressed(self, sides: list[Frame]) -> list[Frame]:
        """The sides, each with the characters of its pupils who are in this lobby."""
        children = self.lesson.children
        here = (
            [children[pk] for pk in cast("list[int]", side["pupils"]) if pk in children]
            for side in sides
        )
        return [side | {"looks": looks_shown(its)} for side, its in zip(sides, here, strict=True)]

    @cached_property
    def teacher(self) -> Frame:
        lesson = self.lesson
        return self._common | {
            "matches": [_whole_match(game, for_staff=True) for game in self.tables.values()],
            "locked": lesson.locked,
            "standings": lesson.standings,
            "bots": lesson.bots,
            "speech": self._speech,
            "has_passwords": self._register.has_passwords,
            "asks_passwords": lesson.asks_passwords,
            "check": lesson.check_open,
            "checks": lesson.checks,
            "check_labels": lesson.check_labels,
            "practice_open": lesson.practice_open,
            "plan": lesson.plan and asdict(lesson.plan),
            "pupils": [
                named(c) | {"name": c.full_name, "status": self._status(c)}
                for c in lesson.children.values()
            ],
        }

    @cached_property
    def classes(self) -> list[Frame]:
        """The classes and their pupils, by which the organiser of a hall finds a class's tables."""
        register = self._register
        return [
            {"id": pk, "name": name, "pupils": [child.id for child in register.classes[pk]]}
            for pk, name in register.class_names
        ]

    def _status(self, child: Child) -> str:
        lesson = self.lesson
        if child.removed:
            return "removed"
        if not (child.device and child.id in lesson.tablets.get(child.device, ())):
            return "absent" if child.absent else "missing"
        if child.device not in self._online:
            return "offline"
        match_id, _seat = lesson.seats.get(child.device, (0, 0))
        practising = match_id and lesson.matches[match_id].ledger.solo
        if not (lesson.check_open and lesson.takes_part(child.id)):
            return "practising" if practising else "here"
        if child.id in lesson.checked:
            return "checked"
        taking = practising and child.id in lesson.players(child.device)
        return "checking" if taking else "unchecked"

    @cached_property
    def _register(self) -> Register:
        return Register.of(self.lesson)

    @cached_property
    def _whole_matches(self) -> list[Frame]:
        return [_whole_match(game) for game in self.tables.values()]

    @cached_property
    def _common(self) -> Frame:
        return {
            "type": "lesson",
            "paused": self.lesson.paused,
            "muted": self.lesson.muted,
            "music": self.lesson.music,
            "tablet_sound": self.lesson.tablet_sound,
            "round": self.lesson.programme and self.lesson.programme.round,
            "playing": any(game.status == "playing" for game in self.tables.values()),
        }


def _house_counts(children: list[Child]) -> list[Frame]:
    here = defaultdict(list)
    for child in children:
        if child.house:
            here[tuple(child.house.items())].append(child.device is not None)
    return [
        {**dict(badge), "here": sum(its), "all": len(its)} for badge, its in sorted(here.items())
    ]


def _whole_match(game: LessonMatch, for_staff: bool = False) -> Frame:
    """A match with every side's pupils. Staff get real names, and no characters to draw."""
    sides = [
        _badge(side, with_looks=not for_staff)
        | {"pupils": side.pupils, "player": side.player}
        | ({"name": side.staff_name} if for_staff else {})
        for side in game.sides
    ]
    return _match(game) | {"sides": sides} | ({"name": game.staff_name} if for_staff else {})


def _match(game: LessonMatch) -> Frame:
    return {
        "id": game.ledger.match_id,
        "game": game.slug,
        "name": game.name,
        "family": family_of(game.slug),
        "table": game.table,
        "status": game.status,
        "format": game.team_format,
        "solo": game.ledger.solo,
    }


def _badge(side: Side, with_looks: bool = True) -> Frame:
    badge: Frame = {"name": side.name, "emoji": side.emoji, "colour": side.colour}
    return badge | {"looks": side.looks} if side.looks and with_looks else badge
