"""Writing a match's log, with the attempts and results that come of it, and reading it back."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import attrgetter
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import Error as DatabaseError
from django.utils import timezone

from competitions.matches import finishing
from competitions.matches.models import Attempt, Entry, Match, Seat, Sitting
from competitions.matches.results import week_of
from competitions.matches.signals import correct_attempts
from competitions.matches.statements import Execute, Inserter, Row, as_stored, execute
from competitions.matches.tally import RightAnswers
from competitions.matches.words import rejudge, rule_on
from competitions.skills.items import diagnose
from competitions.words.vocabulary import from_record
from games import events
from games.check import CheckRules
from games.dictation.script import Script
from games.game import AnyGame, Outcome, Seating
from games.inputs import Input, Join
from games.levels.asking import CheckStart
from games.registry import PLAYABLE
from games.stars.jars import Jars
from games.words.rules import LetterRules

logger = logging.getLogger(__name__)

_JUDGED = (
    *("cue", "round", "correct", "reason", "ms", "answer", "target", "value"),
    *("operations", "cards", "hinted", "subject"),
)
_judged = attrgetter(*_JUDGED)
_ENTRIES = Inserter(Entry, "match", "seq", "input", "events", "client_key")
_ATTEMPTS = Inserter(
    Attempt,
    *("pupil", "school_class", "lead", "seat", "seq", "at", "day", "week", "game", "deck"),
    *("at_home", "shared", "meant", "voided", "stars", "item", "slip", *_JUDGED),
)
_SET_ROUND = f'UPDATE {Match._meta.db_table} SET "round" = %s WHERE id = %s'


@dataclass(frozen=True)
class Logged:
    seq: int
    input: Input
    events: tuple[events.Event, ...]
    key: str | None = None
    pupils: tuple[int, ...] = ()
    """The children on the tablet that sent it."""
    stars: int = 0
    """The stars that each of those children earns if the answer is right."""


@dataclass(frozen=True)
class LogContext:
    """What writing to a match's log needs to know, so that it needs no query."""

    match_id: int
    class_id: int | None
    """None in a tournament, where `classes` gives each pupil's class."""
    rehearsal: bool
    solo: bool
    seat_ids: Mapping[int, int]
    classes: Mapping[int, int]
    zone: ZoneInfo
    game: str
    deck: str
    listed: tuple[str, ...]
    at_home: bool = False

    @classmethod
    def of(
        cls, match: Match, seats: Iterable[Seat] = (), sittings: Iterable[Sitting] = ()
    ) -> "LogContext":
        """Its seats and sittings are fetched unless they are given."""
        assert match.school is not None, "only a typed-in result may have none, and it has no log"
        if not seats:
            seats = match.seats.all()
            sittings = () if match.school_class_id else Sitting.objects.filter(seat__match=match)
        return cls(
            match.pk,
            match.school_class_id,
            match.rehearsal,
            solo=match.game_number is None,
            seat_ids={seat.index: seat.pk for seat in seats},
            classes={each.pupil_id: each.school_class_id for each in sittings},
            zone=match.school.zone,
            game=match.game,
            deck=f"{match.options.get('highest', '')}{match.options.get('operations', '')}",
            listed=tuple(match.words["listed"]) if match.words else (),
            at_home=match.at_home,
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
    jars: Jars | None = None
    tally: RightAnswers = field(default_factory=RightAnswers)


@dataclass(frozen=True)
class PreparedEntries:
    """One match's new entries as database rows, so that the writer only has to insert them."""

    ledger: LogContext
    at: datetime
    entries: list[Row]
    attempts: list[Row]
    round: int | None
    """The match's last finished round, if these entries change it."""
    revisions: list[tuple[int, events.Voided | events.Accepted]]
    """Events that change earlier attempts, each with how many of `attempts` come before it."""
    outcome: Outcome | None


def prepare(
    ledger: LogContext,
    logged: Sequence[Logged],
    outcome: Outcome | None,
    at: datetime | None = None,
) -> PreparedEntries:
    at, finished = at or timezone.now(), None
    attempts: list[Row] = []
    revisions = []
    for each in logged:
        for event in each.events:
            if isinstance(event, events.Attempt):
                attempts += _attempts(ledger, each, event, at)
            elif isinstance(event, events.RoundWon):
                finished = event.round
            else:
                revisions.append((len(attempts), event))
                finished = max(0, event.round - 1) if isinstance(event, events.Voided) else finished
    entries: list[Row] = [
        (ledger.match_id, each.seq, _json(each.input), _json(each.events), each.key)
        for each in logged
    ]
    return PreparedEntries(ledger, at, entries, attempts, finished, revisions, outcome)


def append(
    ledger: LogContext,
    logged: Sequence[Logged],
    outcome: Outcome | None,
    at: datetime | None = None,
) -> None:
    write_prepared([prepare(ledger, logged, outcome, at)])


def write_prepared(pages: Sequence[PreparedEntries], execute: Execute = execute) -> None:
    """Call inside a transaction. A clash on `seq` means that someone else wrote first.

    Every move takes this path, so it is a few plain statements however many matches there are.
    """
    # Sorted by match, so that two processes cannot deadlock on each other's rows.
    pages = sorted(pages, key=lambda prepared: prepared.ledger.match_id)
    _ENTRIES.insert([row for prepared in pages for row in prepared.entries], execute)
    attempts = [row for prepared in pages if not prepared.revisions for row in prepared.attempts]
    _ATTEMPTS.insert(attempts, execute)
    for prepared in pages:
        if prepared.revisions:
            written = 0
            for count, event in prepared.revisions:
                _ATTEMPTS.insert(prepared.attempts[written:count])
                _revise(prepared.ledger, event)
                written = count
            _ATTEMPTS.insert(prepared.attempts[written:])
        if prepared.round is not None:
            execute(_SET_ROUND, (prepared.round, prepared.ledger.match_id))
        if prepared.outcome:
            _finish(prepared.ledger, prepared.outcome, prepared.at)


def _finish(ledger: LogContext, outcome: Outcome, at: datetime) -> None:
    if not finishing.end(ledger.match_id, outcome, at):
        return
    if not ledger.rehearsal:
        finishing.store_timings(ledger.seat_ids, outcome)
    if ledger.solo:
        finishing.store_against_bot(ledger.seat_ids, outcome)
    else:
        finishing.store_places(ledger.match_id, ledger.seat_ids, outcome, at)


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()


def _revise(ledger: LogContext, event: events.Voided | events.Accepted) -> None:
    if isinstance(event, events.Accepted):
        if ledger.class_id:
            rule_on(ledger.class_id, [event.word], allowed=True)
        else:
            rejudge(Attempt.objects.filter(seat__match=ledger.match_id), [event.word], True)
        return
    voided = Attempt.objects.filter(seat__match=ledger.match_id, cue__gte=event.cue)
    correct_attempts(voided, voided=True)


def _attempts(ledger: LogContext, logged: Logged, event: events.Attempt, at: datetime) -> list[Row]:
    if ledger.rehearsal or event.round == 0 or not logged.pupils:
        return []
    day, shared = at.astimezone(ledger.zone).date(), len(logged.pupils) > 1
    same = (
        *(ledger.seat_ids[event.seat], logged.seq, as_stored(at), day.isoformat(), week_of(day)),
        *(ledger.game, ledger.deck, ledger.at_home, shared, "", False, logged.stars),
        *diagnose(event, ledger.listed),
        *_judged(event),
    )
    return [
        (pupil, ledger.class_id or ledger.classes[pupil], pupil == logged.pupils[0], *same)
        for pupil in logged.pupils
    ]


def entries_after(match_id: int, seq: int) -> list[tuple[int, Input, str | None]]:
    """The `seq`, input and client key of each entry after `seq`."""
    later = Entry.objects.filter(match=match_id, seq__gt=seq).order_by("seq")
    rows = list(later.values_list("seq", "input", "client_key"))
    inputs: list[Input] = msgspec.convert([stored for _seq, stored, _key in rows], list[Input])
    return [(at, given, key) for (at, _stored, key), given in zip(rows, inputs, strict=True)]


def replay(match: Match) -> Replayed | None:
    """Rebuilds a match's state from its log. None if today's rules cannot carry the match on."""
    game = PLAYABLE.get(match.game)
    if game is None or game.version != match.rules_version or match.status == "interrupted":
        return None
    try:
        entries = entries_after(match.pk, 0)
        seating = msgspec.convert(match.seating, Seating, str_keys=True)
        rules = replace(game.rules.resolve(match.options), focus=tuple(match.focus))
        if match.plan is not None or match.script:
            plan = msgspec.convert(match.plan, CheckStart) if match.plan is not None else None
            script = msgspec.convert(match.script, Script) if match.script else None
            rules = CheckRules(practice=False, focus=rules.focus, plan=plan, script=script)
        if isinstance(rules, LetterRules):
            if (vocabulary := from_record(match.words)) is None:
                return None
            rules = rules.knowing(vocabulary)
        state = game.start(rules, seating, match.seed)
        inputs = [given for _seq, given, _key in entries]
        tally = RightAnswers()
        jars, helped = Jars(game), _helped(match) if entries else set()
        for seq, given, key in entries:
            step = game.apply(state, given)
            happened = [_as_helped(each) for each in step.events] if seq in helped else step.events
            jars.note(state, given, happened, tablet_of(key))
            tally.note(given, step.events)
            state = step.state
    except DatabaseError:
        raise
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
        jars=jars,
        tally=tally,
    )


def tablet_of(client_key: str | None) -> str:
    """The part of a sender's key that is the same for all of one tablet's moves."""
    return (client_key or "").partition(":")[0]


def _helped(match: Match) -> set[int]:
    """The `seq` of each hinted answer. The log alone cannot tell which copied a shown solution."""
    return set(Attempt.objects.filter(seat__match=match, hinted=True).values_list("seq", flat=True))


def _as_helped(event: events.Event) -> events.Event:
    is_answer = isinstance(event, events.Attempt)
    return msgspec.structs.replace(event, hinted=True) if is_answer else event


def interrupt(match_id: int) -> None:
    """Closes a match without places. Its attempts are kept."""
    playing = Match.objects.filter(pk=match_id, status=Match.Status.PLAYING)
    playing.update(status=Match.Status.INTERRUPTED, ended_at=timezone.now())
