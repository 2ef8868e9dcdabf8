"""Choosing a check's questions from the child's own record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

import msgspec
from django.db.models import Count
from msgspec.structs import replace

from competitions.matches.levels.reading import levels_of
from competitions.matches.models import Attempt
from competitions.roster.models import SchoolClass
from competitions.skills.findings import Score, skill_scores
from competitions.skills.questions import fact_questions, least_known_first, word_questions
from competitions.words.lists import list_words
from competitions.words.vocabulary import vocabulary_of
from games.check import AnyCheck
from games.dice import Dice
from games.dictation.script import Script, SpokenWord
from games.levels.asking import CheckStart
from games.words.dictionary import english
from games.words.lexicon import Lexicon

REMEMBERED = timedelta(weeks=13)
MOST_DOUBT = 1.5
"""The most that errors on a shared tablet can add to a skill's weight."""


@dataclass(frozen=True)
class Taker:
    """Who is to take a check, and what it was asked to be about."""

    school_class: SchoolClass
    pupil: int
    today: date
    dice: Dice
    asks: tuple[str, ...] = ()
    spelling_list: int | None = None
    skills: str = ""
    """The skills chosen for them in the check's subject."""


@dataclass(frozen=True)
class Questions:
    focus: tuple[str, ...]
    details: Mapping[str, object] = field(default_factory=dict)
    """Other fields of its `Match`."""


def at_their_level(check: AnyCheck, taker: Taker) -> Questions:
    """The items in `taker.asks`, or else a plan by which each answer chooses the next question."""
    if taker.asks:
        return Questions(taker.asks, _script(check, taker, taker.asks))
    ours, pupil, dice, subject = taker.school_class, taker.pupil, taker.dice, check.subject
    weights, items = _record(pupil, subject, taker.today)
    level = levels_of([pupil], subject, ours.grade)[pupil]
    plan = CheckStart(level, ours.grade, taker.skills)
    if subject == "arithmetic":
        questions = fact_questions(ours.grade, weights, items, dice, ours.school.curriculum)
    else:
        words = Lexicon(vocabulary_of(ours, pupil, taker.today))
        asked = word_questions(ours.grade, (), weights, items, dice)
        questions = [each for each in asked if not words.blocks(each)]
        plan = replace(
            plan,
            listed=tuple(least_known_first(words.listed, items, dice)),
            blocked=tuple(sorted(words.vocabulary.blocked & english().suggest.keys())),
        )
    script = _script(check, taker, (*questions, *plan.listed))
    return Questions(tuple(questions), {"plan": msgspec.to_builtins(plan), **script})


def _script(check: AnyCheck, taker: Taker, words: Iterable[str]) -> dict[str, object]:
    """The capitals and sentences that the class's lists give these words, for a spoken check."""
    if not check.spoken:
        return {}
    entries = list_words(taker.school_class, words).values()
    return {"script": msgspec.to_builtins(Script(tuple(SpokenWord(*each) for each in entries)))}


def _record(pupil: int, subject: str, today: date) -> tuple[dict[str, float], dict[str, Score]]:
    """The weight of the evidence that each skill is weak, and the score on each item."""
    attempts = Attempt.objects.filter(
        pupil=pupil, subject=subject, day__gte=today - REMEMBERED, voided=False, hinted=False
    )
    rows = attempts.values_list("shared", "item", "correct", "slip").annotate(Count("pk"))
    solo, shared = (
        skill_scores(
            ((subject, item, ok, slip), n) for was, item, ok, slip, n in rows if was == how
        )
        for how in (False, True)
    )
    # A pair's errors raise a doubt, but their right answers clear neither of them.
    doubts = {skill: min(MOST_DOUBT, max(0, each.weight)) for skill, each in shared.items()}
    weights = doubts | {skill: each.weight + doubts.get(skill, 0) for skill, each in solo.items()}
    items: dict[str, Score] = {}
    for _shared, item, correct, _slip, count in rows:
        items[item] = items.get(item, Score()).plus(correct * count, count)
    return weights, items
