"""Saving the changes to a lesson that screens ask for, such as names or a pause. See `desk.py`."""

import logging
import time
from collections.abc import Collection, Sequence
from contextlib import nullcontext

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from competitions.lessons.history import note_done
from competitions.lessons.joining import MOST_ON_A_TABLET, enrolled_pupil, set_removed
from competitions.lessons.models import MOST_BOTS, Lesson
from competitions.lessons.passwords import check_passwords
from competitions.lessons.signals import lesson_changed
from competitions.live.protocol import PickNames, Practise, SetLesson, SetPupil, TakeCheck
from competitions.live.seat_upkeep import fetch
from competitions.matches.checks import checks_for, start_check
from competitions.matches.practice import leave_practice, practices, start_practice
from competitions.matches.renaming import rename_tablet
from competitions.matches.seating import choose_player
from competitions.matches.starting import being_played
from competitions.roster.grouping import mark_absent
from competitions.roster.models import SchoolClass
from competitions.tournaments.models import Tournament
from games.game import Refused
from games.views import Message

Change = PickNames | Practise | TakeCheck | SetLesson | SetPupil

logger = logging.getLogger(__name__)

GAP_SECONDS = 0.002
"""A pause between two changes, so that a move which is waiting for SQLite's lock gets it."""


def make_each(
    lesson_id: int, asked: Sequence[tuple[Change, int | None]], online: Collection[int]
) -> list[Message | None]:
    """Makes each (change, device) in its own transaction. Returns each one's refusal, or None."""
    refusals: list[Message | None] = []
    for change, device in asked:
        time.sleep(GAP_SECONDS if refusals else 0)
        try:
            refusal = make(lesson_id, change, device, online)
        except Refused as refused:
            refusal = refused.message
        except DatabaseError as error:
            logger.warning("Lesson %s could not be saved: %s", lesson_id, error)
            refusal = Message("refused.not-saved")
            if isinstance(error, OperationalError | InterfaceError):
                # The rest would each wait for the same timeout. Refuse them all; screens resend.
                return refusals + [refusal] * (len(asked) - len(refusals))
        refusals.append(refusal)
    return refusals


def make(
    lesson_id: int, change: Change, device: int | None, online: Collection[int]
) -> Message | None:
    """Raises `Refused`, but returns a wrong password's refusal so that the guess is committed."""
    # Drafting a solo match is slow, so it opens its own short transaction afterwards.
    starts = isinstance(change, TakeCheck) or (isinstance(change, Practise) and change.game)
    with nullcontext() if starts else transaction.atomic():
        lesson = fetch(lesson_id, lock=not starts)
        if lesson.ended_at:
            raise Refused("refused.over")
        if wrong := _make(lesson, change, device, online):
            return wrong
        lesson_changed.send(Lesson, lesson_id=lesson_id)
    return None


def _make(
    lesson: Lesson, change: Change, device: int | None, online: Collection[int]
) -> Message | None:
    match change:
        case PickNames():
            if device is None or not lesson.devices.filter(pk=device).exists():
                raise Refused("refused.ask-teacher")
            if len(change.pupils) > MOST_ON_A_TABLET:
                raise Refused("refused.too-many-names", count=MOST_ON_A_TABLET)
            if wrong := check_passwords(lesson, device, change.pupils, change.passwords):
                return wrong
            rename_tablet(lesson, device, change.pupils, online, change.mistaken)
        case Practise() if device and change.game:
            start_practice(lesson, device, change.game, change.bot)
        case Practise():
            leave_practice(practices(lesson).filter(device=device))
        case TakeCheck():
            start_check(lesson, device or 0, change.pupil)
        case SetPupil():
            if change.player:
                choose_player(lesson, change.pupil)
            if change.removed is not None:
                set_removed(lesson, change.pupil, change.removed)
            if change.absent is not None:
                mark_absent(enrolled_pupil(lesson, change.pupil), change.absent)
        case SetLesson():
            if len(change.bots or ()) > MOST_BOTS:
                raise Refused("refused.too-many-bots", count=MOST_BOTS)
            if change.check_open and change.check_open not in checks_for(lesson):
                raise Refused("refused.not-now")
            if change.check_open not in (None, lesson.check_open):
                leave_practice(practices(lesson))
                afresh: dict[str, object] = {
                    "check_since": timezone.now(),
                    "check_spelling_list": None,
                }
                # The game or check before it may have ended in a pause.
                afresh |= {} if being_played(lesson).exists() else {"paused": False}
                Lesson.objects.filter(pk=lesson.pk).update(**afresh)
                if change.check_open:
                    Lesson.objects.filter(pk=lesson.pk).update(scope={})
                    note_done(lesson, {"check": change.check_open})
            names = ("paused", "locked", "asks_passwords", "practice_open", "check_open", "bots")
            given = {name: getattr(change, name) for name in names}
            fields = {name: value for name, value in given.items() if value is not None}
            Lesson.objects.filter(pk=lesson.pk).update(**fields)
            _set_sound(lesson, change)
            if change.speech is not None:
                SchoolClass.objects.filter(lessons=lesson).update(speech=change.speech)
            if change.standings is not None:
                tournaments = Tournament.objects.filter(lobbies__lesson=lesson)
                tournaments.update(show_standings=change.standings)
                Lesson.objects.filter(pk=lesson.pk).update(lobby_standings=change.standings)
                classes = SchoolClass.objects.filter(lessons=lesson)
                classes.update(show_standings=change.standings)
    return None


def _set_sound(lesson: Lesson, change: SetLesson) -> None:
    """Muting lasts for this lesson. Music and tablet sounds are kept with the class, if any."""
    ours = Lesson.objects.filter(pk=lesson.pk)
    if change.muted is not None:
        ours.update(muted=change.muted)
    for name, value in (("music", change.music), ("tablet_sound", change.tablet_sound)):
        if value is not None:
            ours.update(**{f"lobby_{name}": value})
            SchoolClass.objects.filter(lessons=lesson).update(**{name: value})
