"""Making matches: drafting them, which only reads, and saving any number in three statements.

On SQLite every move in the school waits for a write transaction, so draft before opening one.
"""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

import msgspec
from django.db import transaction

from competitions.matches.handicaps import handicap_of
from competitions.matches.level_field import LevelField
from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.sides import Side
from competitions.matches.statements import Inserter
from competitions.matches.venue import Venue, Where
from games.game import AnyGame, Seating
from games.options import Rules
from games.words.rules import LetterRules

_COLUMNS = ("pupil", "school_class", "house", "first_round", "last_round", "counts", "tablet")
_SITTINGS = Inserter(Sitting, "seat", *_COLUMNS)
_values = attrgetter("seat.pk", "pupil_id", "school_class_id", "house_id", *_COLUMNS[3:])


@dataclass(frozen=True)
class Draft:
    """An unsaved match. Saving gives it and its seats their ids."""

    match: Match
    seats: list[Seat]
    sittings: list[Sitting]


def draft_match(
    venue: Venue,
    game: AnyGame,
    rules: Rules,
    sides: Sequence[Side],
    field: LevelField | None = None,
    /,
    **details: object,
) -> Draft:
    """`details` are other fields of the `Match`. Several tables can share one `field`'s reads."""
    field = field or LevelField.of(venue, game, rules, sides)
    rules = field.table_rules(sides) if field else rules
    seated = [side.playing for side in sides]
    match = Match(
        school=venue.school,
        school_class=venue.school_class,
        rehearsal=venue.rehearsal,
        lesson=venue.lesson,
        game=game.slug,
        rules_version=game.version,
        options=rules.as_dict(),
        seating=msgspec.to_builtins(_seating(venue, sides, field), str_keys=True),
        words=venue.words_for(seated) if isinstance(rules, LetterRules) else None,
        focus=rules.focus or list(venue.focus_facts),
        **{"seed": secrets.token_hex(16), **details},
    )
    seats = [side.seat(match, index) for index, side in enumerate(sides)]
    sittings = [
        Sitting.of(seat, venue.enrolments[pupil], tablet=venue.tablets.get(pupil))
        for seat, side in zip(seats, sides, strict=True)
        for pupil in side.pupils
    ]
    return Draft(match, seats, sittings)


def save_drafts(drafts: Sequence[Draft]) -> list[Match]:
    """Call inside a transaction. It reads nothing."""
    matches = Match.objects.bulk_create(each.match for each in drafts)
    Seat.objects.bulk_create(seat for each in drafts for seat in each.seats)
    _SITTINGS.insert([_values(sitting) for each in drafts for sitting in each.sittings])
    return matches


def _seating(venue: Venue, sides: Sequence[Side], field: LevelField | None) -> Seating:
    enrolled, classes = venue.enrolments, venue.classes
    fixed = {
        index: desk
        for index, side in enumerate(sides)
        for pupil in side.pupils
        if (desk := enrolled[pupil].stays_at)
    }
    handicaps = [handicap_of([enrolled[each].pupil for each in side.playing]) for side in sides]
    if field:
        handicaps = [field.handicap(*each, sides) for each in zip(handicaps, sides, strict=True)]
    # Only a single class has a room with rows and fixed desks.
    rows, fixed = (classes[0].rows, fixed) if len(classes) == 1 else ([], {})
    return Seating(len(sides), tuple(rows), fixed, dict(enumerate(handicaps)))


class Drafts:
    """The drafts of one game's tables, which are saved together."""

    def __init__(
        self, lesson: Where, game: AnyGame, rules: Rules, field: LevelField | None = None
    ) -> None:
        self._venue, self._game, self._rules, self._field = Venue.of(lesson), game, rules, field
        self._drafts: list[Draft] = []
        self.matches: list[Match] = []

    def add(self, sides: Sequence[Side], **details: object) -> None:
        draft = draft_match(self._venue, self._game, self._rules, sides, self._field, **details)
        self._drafts.append(draft)
        self.matches.append(draft.match)

    def save(self) -> list[Match]:
        return save_drafts(self._drafts)


def create_match(
    where: Where, game: AnyGame, rules: Rules, sides: Sequence[Side], /, **details: object
) -> Match:
    venue = Venue.of(where).only_for([pupil for side in sides for pupil in side.pupils])
    draft = draft_match(venue, game, rules, sides, **details)
    with transaction.atomic(savepoint=False):
        return save_drafts([draft])[0]
