"""Tells guessing from thinking, by how often answers are right and how often luck would be.

"Doubt" is the log odds that a tablet is guessing. Each answer raises or lowers it, as in Wald's
sequential test, so a right answer that luck could easily give says little.
"""

from math import log

from games.events import Attempt

THINKING_ODDS = 8
"""Even a struggling child who thinks has this many times a guesser's odds of being right."""
THINKING, GUESSING = -1.0, 1.5
"""A right answer wins the jar up to the first doubt, one star up to the second, and then none."""
OFTEN_LUCKY = 0.4
LEAST_DOUBT, MOST_DOUBT = -4.5, 5.5
"""Doubt is bounded so that a child who stops guessing recovers, and one who starts is caught."""
HURRIED_MS = 1200
"""A wrong answer quicker than this adds more doubt. Calls are exempt, as they should be quick."""
LUCK = {"arithmetic": 0.1, "spelling": 0.08, "alphabet": 0.3}
"""About how often a random answer is right. For calls, luck is counted from the cards instead."""


def most_doubt(call_luck: float | None) -> tuple[float, float]:
    """The most doubt that still wins the jar, and one star. Stricter if calls are often lucky."""
    return (-2.5, 0.25) if call_luck and call_luck > OFTEN_LUCKY else (THINKING, GUESSING)


def doubt_after(doubt: float, attempt: Attempt, misses: int, call_luck: float | None) -> float:
    """The doubt after one answer. `misses` counts earlier wrong answers to the same question."""
    luck = call_luck or LUCK[attempt.subject]
    thinking = THINKING_ODDS * luck / (THINKING_ODDS * luck + 1 - luck)
    if attempt.correct:
        # A right answer after misses says less, since trying everything works in the end.
        return max(LEAST_DOUBT, doubt - log(thinking / luck) / (1 + misses))
    hurried = call_luck is None and attempt.ms < HURRIED_MS
    weight = max(1, misses) + hurried
    return min(MOST_DOUBT, doubt + weight * log((1 - luck) / (1 - thinking)))
