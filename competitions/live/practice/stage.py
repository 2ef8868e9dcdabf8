"""The step that a child's practice has reached, as plain data that the desk can send to play."""

from dataclasses import dataclass

from django.db.models import Sum
from django.utils.translation import gettext as _

from competitions.live.frames import Frame
from competitions.live.spelling_language import spelling_note, voice_of
from competitions.matches.log import LogContext
from competitions.matches.models import Attempt, Match, Seat
from competitions.practice.learner import Learner
from competitions.practice.models import PracticeSession, PracticeStep
from competitions.rewards.outfits import look_of
from competitions.rewards.totals import COUNTS
from competitions.roster.models import Pupil
from competitions.words.lists import list_words
from games.registry import CHECKS, PLAYABLE, family_of

MOST_ITEMS_SHOWN = 12


@dataclass(frozen=True)
class Stage:
    do: str
    """The `do` of a socket's address that resumes this session."""
    step_id: int
    seconds: int
    """The time played in this step, as last stored."""
    match: Match
    ledger: LogContext
    bots: list[str]
    """By seat, a bot's strength, or an empty string for the child."""
    stops_at: int | None
    """The match time, in milliseconds, at which the daily cap is reached.

    None if it never stops.
    """
    ended: bool
    frame: Frame


def reach(learner: Learner, do: str) -> Stage | str:
    """Starts, resumes or advances the session. If it cannot, returns the reason for a `bye`."""
    # Not at the top: the play process has no use for all that chooses a practice.
    from competitions.practice import sessions

    with learner.school_class.school.locale():
        try:
            session = sessions.open_session(learner, do)
            step = sessions.present_step(learner, session)
        except sessions.CannotPractise as reason:
            return str(reason)
        left = None if session.assignment_id else sessions.seconds_left(learner)
        return _stage(learner, session, step, left)


def _stage(
    learner: Learner, session: PracticeSession, step: PracticeStep, left: int | None
) -> Stage:
    match, pupil = step.match, learner.pupil
    seats = list(match.seats.order_by("index"))
    ended = session.finished_at is not None
    shown = {
        "id": match.pk,
        "game": match.game,
        "name": _(PLAYABLE[match.game].name) if match.game in PLAYABLE else match.game,
        "family": family_of(match.game),
        "table": match.table,
        "status": match.status,
        "format": match.team_format,
        "solo": True,
        "sides": [_side(seat, learner) for seat in seats],
    }
    # A tablet's `lesson` frame, so that the same scenes can draw it.
    frame: Frame = {
        "type": "lesson",
        "paused": False,
        "playing": not ended,
        "round": None,
        "matches": [shown],
        "seat": 0,
        "ours": [pupil.pk],
        "looks": {str(pupil.pk): str(look_of(pupil))} if learner.school_class.rewards else {},
        "pupils": [{"id": pupil.pk, "name": learner.name, "emoji": pupil.emoji}],
        "supports": pupil.supports_in(learner.school_class),
        "met": {str(pupil.pk): pupil.inputs_met},
        "voice": voice_of(learner.school_class.school),
        "spell_in": spelling_note(learner.school_class.school, learner.school_class),
        "rewards": learner.school_class.rewards,
        "muted": not learner.at_home and _in_muted_lesson(learner),
        "tablet_sound": learner.school_class.tablet_sound,
        "practice": {
            "at_home": learner.at_home,
            "session": session.pk,
            "stars": _stars_before(session, step),
            "do": session.do,
            "step": step.index,
            "steps": len(session.activities),
            "set": session.assignment_id is not None,
            "patient": pupil.thinking_time != Pupil.Time.USUAL,
            "end": _what_was_right(learner, session) | {"enough": left == 0} if ended else None,
        },
    }
    stops_at = None if left is None or match.game in CHECKS else 1000 * (step.seconds + left)
    ledger, bots = LogContext.of(match, seats), [seat.bot for seat in seats]
    return Stage(session.do, step.pk, step.seconds, match, ledger, bots, stops_at, ended, frame)


def _in_muted_lesson(learner: Learner) -> bool:
    return learner.school_class.lessons.filter(ended_at=None, muted=True).exists()


def _side(seat: Seat, learner: Learner) -> Frame:
    pupil = learner.pupil
    if seat.bot:
        return {"name": _("Bot %(number)s") % {"number": seat.index}, "emoji": "🤖", "colour": ""}
    return {"name": learner.name, "emoji": pupil.emoji, "colour": "", "pupils": [pupil.pk]}


def _stars_before(session: PracticeSession, step: PracticeStep) -> int:
    """The stars of the session's earlier steps. The present step's come with its views."""
    earlier = Seat.objects.filter(
        match__practice_step__session=session, match__practice_step__index__lt=step.index
    )
    answers = Attempt.objects.filter(COUNTS, seat__in=earlier)
    return int(answers.aggregate(total=Sum("stars", default=0))["total"])


def _what_was_right(learner: Learner, session: PracticeSession) -> Frame:
    seats = Seat.objects.filter(match__practice_step__session=session)
    right = Attempt.objects.filter(seat__in=seats, correct=True).order_by("-pk")
    items = list(right.values_list("item", "subject"))
    shown = [each for each in dict.fromkeys(items) if each[0]][:MOST_ITEMS_SHOWN]
    words = list_words(learner.school_class, (e for e, subject in shown if subject == "spelling"))
    written = [words[each].written if each in words else each for each, _subject in shown]
    return {"right": len(items), "items": written}
