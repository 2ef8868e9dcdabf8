"""Picture passwords, which keep a child from taking a classmate's name."""

from collections.abc import Collection, Mapping

from django.utils.crypto import constant_time_compare

from competitions.lessons.models import Lesson
from competitions.throttle import Limit, TooManyGuesses, count_guess, forgive
from games.views import Message

WRONG_ON_A_TABLET = 8
WRONG_FOR_A_PUPIL = 24
"""In five minutes. One tablet's guesses cannot lock a child out of the others."""


def check_passwords(
    lesson: Lesson, device: int, pupils: Collection[int], given: Mapping[int, str]
) -> Message | None:
    """A refusal is returned, not raised, so that the wrong guess is committed and counted."""
    guarded = lesson.enrolled().filter(pupil__in=pupils, school_class__picture_passwords=True)
    passwords = guarded.values_list("pupil", "pupil__picture_password")
    for pupil, password in passwords if lesson.asks_passwords else ():
        if lesson.attendances.filter(device=device, pupil=pupil).exists():
            continue
        try:
            if not is_right(given.get(pupil, ""), password, pupil, str(device)):
                return Message("refused.wrong-pictures", {"pupil": pupil})
        except TooManyGuesses:
            return Message("refused.ask-teacher")
    return None


def is_right(given: str, password: str, pupil: int, tablet: str) -> bool:
    """A wrong password counts against the tablet and the child. May raise `TooManyGuesses`."""
    guess = count_guess(
        Limit(f"pictures-on:{tablet}", WRONG_ON_A_TABLET),
        Limit(f"pictures-of:{pupil}", WRONG_FOR_A_PUPIL),
    )
    if right := constant_time_compare(given, password):
        forgive(guess)
    return right
