"""Starting a check, which one child takes alone. Any in `CHECKS` can be opened or set as work."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from competitions.lessons.models import Lesson
from competitions.matches.check_takers import still_to_check
from competitions.matches.drafts import Draft, draft_match
from competitions.matches.models import Match
from competitions.matches.practice import (
    leave_practice,
    practices,
    pupils_if_free,
    save_solo,
    show_on_tablet,
    venue_for,
)
from competitions.matches.questions import Questions, Taker, at_their_level
from competitions.matches.sides import Side
from competitions.matches.spelling.questions import words_to_learn, words_to_test
from competitions.matches.venue import Venue, Where
from competitions.words.vocabulary import language_of
from games.check import AnyCheck
from games.dice import Dice
from games.game import Refused
from games.options import Rules
from games.registry import CHECKS
from games.tables_check import tables_questions

QUESTIONS: dict[str, Callable[[AnyCheck, Taker], Questions]] = {
    "fact-check": at_their_level,
    "word-check": at_their_level,
    "tables-check": lambda _check, taker: Questions(tables_questions(taker.dice)),
    "learn-words": words_to_learn,
    "spelling-test": words_to_test,
}
"""By slug, what chooses a check's questions. It raises `Refused` if there is nothing to ask."""


def checks_for(lesson: Where) -> list[str]:
    """The slugs of the checks that this class can take.

    A check of a spelling list needs a list. Any other spoken check needs a class that plays in
    English.
    """
    if (ours := Venue.of(lesson).school_class) is None:
        return []
    in_english = language_of(ours).word_list_id is None
    has_a_list = ours.spelling_lists.exclude(words=[]).exists()
    return [
        slug
        for slug, check in CHECKS.items()
        if ours.grade not in check.too_young
        and (has_a_list if check.from_a_list else in_english or not check.spoken)
    ]


def stop_abandoned_checks(lesson: Lesson, tablets: Mapping[int, list[int]]) -> None:
    """A check is one child's, so it ends when they leave its tablet."""
    shown = practices(lesson).filter(game__in=CHECKS)
    sitters = shown.values_list("pk", "device", "seats__sittings__pupil")
    if gone := [pk for pk, device, pupil in sitters if pupil not in tablets.get(device, ())]:
        leave_practice(practices(lesson).filter(pk__in=gone))


def start_check(lesson: Lesson, device: int, pupil: int) -> None:
    """Starts the lesson's open check on a tablet. It opens its own transaction."""
    slug = lesson.check_open

    def allowed(now: Lesson, here: list[int]) -> bool:
        return now.check_open == slug and pupil in still_to_check(now, here)

    if not (slug and allowed(lesson, pupils_if_free(lesson, device))):
        raise Refused("refused.ask-teacher")
    dice = Dice(secrets.token_hex(8))
    today = lesson.school.today()
    draft = draft_check(
        lesson, slug, pupil, today, dice, (), lesson.check_spelling_list, device_id=device
    )
    show_on_tablet(lesson, device, draft, allowed)


def create_check(
    lesson: Where, slug: str, pupil: int, today: date, dice: Dice, **details: object
) -> Match:
    """Drafts and saves a check. `lesson` may also be the child's class, or a venue."""
    return save_solo(draft_check(lesson, slug, pupil, today, dice, (), None, **details))


def draft_check(
    where: Where,
    slug: str,
    pupil: int,
    today: date,
    dice: Dice,
    asks: Sequence[str] = (),
    spelling_list: int | None = None,
    /,
    **details: object,
) -> Draft:
    """It asks exactly the facts or words in `asks`, or else chooses its own. It only reads."""
    venue = venue_for(where, [pupil])
    assert venue.school_class is not None
    skills = venue.skills(venue.school_class, CHECKS[slug].subject).of(pupil)
    taker = Taker(venue.school_class, pupil, today, dice, tuple(asks), spelling_list, skills)
    questions = QUESTIONS[slug](CHECKS[slug], taker)
    rules = Rules(practice=False, focus=questions.focus)
    details = {"seed": str(dice.fraction()), **questions.details, **details}
    return draft_match(venue, CHECKS[slug], rules, [Side([[pupil]])], table=1, **details)
