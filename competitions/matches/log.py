"""Writing a match's log, with the attempts and results that come of it, and reading it back."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.utils import timezone

from competitions.matches.models import Attempt, Entry, Match
from competitions.matches.results import store_results, week_of
from competitions.matches.words import rejudge, rule_on
from competitions.skills.items import diagnose
from competitions.words.vocabulary import from_record
from games import events
from games.game import AnyGame, Outcome, Seating
from games.inputs import Input, Join
from games.registry import PLAYABLE
from games.words.rules import LetterRules

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Logged:
    seq: int
    input: Input
    events: tuple[events.Event, ...]
    key: str | None = None
    pupils: tuple[int, ...] = ()
    """The children on the tablet that sent it."""


@dataclass(frozen=True)
class Ledger:
    """What writing to a match's log needs to know, so that it needs no query."""

    match_id: int
    class_id: int | None
    """None in a tournament, whose pupils' `classes` may differ."""
    rehearsal: bool
    solo: bool
    seat_ids: Mapping[int, int]
    classes: Mapping[int, int]
    zone: ZoneInfo
    game: str
    deck: str
    listed: tuple[str, ...]

    @classmethod
    def of(cls, match: Match) -> "Ledger":
        seats, lesson = match.seats.all(), match.lesson
        assert lesson is not None, "a typed-in result has no log"
        sittings = () if lesson.school_class_id else (s for e in seats for s in e.sittings.all())
        return cls(
            match.pk,
            lesson.school_class_id,
            lesson.rehearsal,
            solo=match.game_number is None,
            seat_ids={seat.index: seat.pk for seat in seats},
            classes={each.pupil_id: each.school_class_id for each in sittings},
            zone=lesson.school.zone,
            game=match.game,
            deck=f"{match.options.get('highest', '')}{match.options.get('operations', '')}",
            listed=tuple(match.words["listed"]) if match.words else (),
        )


@dataclass(frozen=True)
class Replayed:
    game: AnyGame
    state: Any
    seed: str
    seq: int
    at: int
    seats: int
    keys: dict[str, int]


def append(
    ledger: Ledger, logged: Sequence[Logged], outcome: Outcome | None, at: datetime | None = None
) -> None:
    """Call inside a transaction. A clash on `seq` means that someone else wrote first."""
    at = at or timezone.now()
    Entry.objects.bulk_create(
        Entry(
            match_id=ledger.match_id,
            seq=each.seq,
            input=msgspec.to_builtins(each.input),
            events=msgspec.to_builtins(each.events),
            client_key=each.key,
        )
        for each in logged
    )
    match = Match.objects.filter(pk=ledger.match_id)
    attempts: list[Attempt] = []
    for each in logged:
        for event in each.events:
            if isinstance(event, events.Attempt):
                attempts += _attempts(ledger, each, event, at)
            elif isinstance(event, events.RoundWon):
                match.update(round=event.round)
            else:
                Attempt.objects.bulk_create(attempts)
                attempts = []
                _revise(ledger, event)
    if attempts:
        Attempt.objects.bulk_create(attempts)
    if outcome:
        # It may have been set aside while this last move was on its way.
        ended = match.filter(status=Match.Status.PLAYING).update(
            status=Match.Status.FINISHED, ended_by=outcome.ended_by, ended_at=at
        )
        if ended and not ledger.solo:
            seats = enumerate(zip(outcome.places, outcome.scores, strict=True))
            placed = {ledger.seat_ids[n]: (place, score) for n, (place, score) in seats if place}
            store_results(ledger.match_id, placed, at)


def _revise(ledger: Ledger, event: events.Voided | events.Accepted) -> None:
    if isinstance(event, events.Accepted):
        if ledger.class_id:
            rule_on(ledger.class_id, [event.word], allowed=True)
        else:
            rejudge(Attempt.objects.filter(seat__match=ledger.match_id), [event.word], True)
        return
    Attempt.objects.filter(seat__match=ledger.match_id, cue__gte=event.cue).update(voided=True)
    Match.objects.filter(pk=ledger.match_id).update(round=max(0, event.round - 1))


def _attempts(ledger: Ledger, logged: Logged, event: events.Attempt, at: datetime) -> list[Attempt]:
    if ledger.rehearsal or event.round == 0:
        return []
    details = msgspec.structs.asdict(event)
    seat_id = ledger.seat_ids[details.pop("seat")]
    item, slip = diagnose(event, ledger.listed) if logged.pupils else ("", "")
    day = at.astimezone(ledger.zone).date()
    details |= {"item": item, "slip": slip, "day": day, "week": week_of(day)}
    return [
        Attempt(
            seat_id=seat_id,
            seq=logged.seq,
            pupil_id=pupil,
            school_class_id=ledger.class_id or ledger.classes[pupil],
            at=at,
            shared=len(logged.pupils) > 1,
            lead=pupil == logged.pupils[0],
            game=ledger.game,
            deck=ledger.deck,
            **details,
        )
        for pupil in logged.pupils
    ]


def replay(match: Match) -> Replayed | None:
    """None when today's rules cannot carry the match on."""
    game = PLAYABLE.get(match.game)
    if game is None or game.version != match.rules_version or match.status == "interrupted":
        return None
    entries = list(match.entries.order_by("seq").values_list("seq", "input", "client_key"))
    try:
        seating = msgspec.convert(match.seating, Seating, str_keys=True)
        rules = replace(game.rules.resolve(match.options), focus=tuple(match.focus))
        if isinstance(rules, LetterRules):
            if (vocabulary := from_record(match.words)) is None:
                return None
            rules = rules.knowing(vocabulary)
        state = game.start(rules, seating, match.seed)
        inputs: list[Input] = msgspec.convert([entry[1] for entry in entries], list[Input])
        for given in inputs:
            state = game.apply(state, given).state
    except Exception:
        logger.exception("The log of match %s does not replay", match.pk)
        return None
    return Replayed(
        game=game,
        state=state,
        seed=match.seed,
        seq=entries[-1][0] if entries else 0,
        at=inputs[-1].at if inputs else 0,
        seats=seating.count + sum(isinstance(given, Join) for given in inputs),
        keys={key: seq for seq, _, key in entries if key},
    )


def interrupt(match_id: int) -> None:
    """Closes a match without places. Its attempts are kept."""
    playing = Match.objects.filter(pk=match_id, status=Match.Status.PLAYING)
    playing.update(status=Match.Status.INTERRUPTED, ended_at=timezone.now())
