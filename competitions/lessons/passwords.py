"""Picture passwords, which keep a child from taking a classmate's name."""

from collections.abc import Collection, Mapping

from django.utils.crypto import constant_time_compare

from competitions.lessons.models import Lesson
from competitions.roster.throttle import Limit, TooManyGuesses, count_guess, forgive
from games.views import Message

WRONG_ON_A_TABLET = 8
WRONG_FOR_A_PUPIL = 24
"""In five minutes. One tablet's guesses cannot lock a child out of the others."""


def check_passwords(
    lesson: Lesson, device: int, pupils: Collection[int], given: Mapping[int, str]
) -> Message | None:
    """A refusal is returned, not raised, so that the wrong guess is committed and counted."""
    here = lesson.attendances.filter(device=device).values("pupil")
    for enrolment in lesson.enrolled().filter(pupil__in=pupils).exclude(pupil__in=here):
        pupil = enrolment.pupil
        if not (lesson.asks_passwords and enrolment.school_class.picture_passwords):
            continue
        try:
            guess = count_guess(
                Limit(f"pictures-on:{device}", WRONG_ON_A_TABLET),
                Limit(f"pictures-of:{pupil.pk}", WRONG_FOR_A_PUPIL),
            )
        except TooManyGuesses:
            return Message("refused.ask-teacher")
        if not constant_time_compare(given.get(pupil.pk, ""), pupil.picture_password):
            return Message("refused.wrong-pictures", {"pupil": pupil.pk})
        forgive(guess)
    return None
