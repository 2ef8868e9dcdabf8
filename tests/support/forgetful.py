"""Simulated children who learn number facts and forget them, to test the practice scheduler.

Neither model shares the scheduler's idea of intervals and due days, and neither learns more from a
spaced review than from any other. What a child knows at first comes from `learners.py`, which ranks
facts independently of the product.
"""

import random
from collections import defaultdict
from math import exp, log

from tests.support.learners import Learner

SLIPS = 0.05
WORKED_OUT = 0.15
"""The chance of counting up to, or guessing, a fact that is not known."""


class Forgetful:
    def __init__(self, ability, seed, forgetting):
        """`forgetting` scales how fast the child forgets: 1 is the middle rate."""
        self.forgetting, self.random = forgetting, random.Random(seed)
        self._start, self._gaps = Learner(ability, seed), {}

    def gap(self, fact):
        """How far the child's ability was above the fact's difficulty at the start of term, in
        grades.
        """
        if fact not in self._gaps:
            self._gaps[fact] = self._start.gap(fact)
        return self._gaps[fact]

    def answers(self, fact, day):
        """Whether the child gets the fact right. Either way they see the answer, and
        may learn it.
        """
        known = self.recall(fact, day)
        right = self.random.random() < known * (1 - SLIPS) + (1 - known) * WORKED_OUT
        self.practise(fact, day)
        return right

    def known(self, facts, day):
        """How many of the facts the child can be expected to recall."""
        return sum(self.recall(fact, day) for fact in facts)


class Traces(Forgetful):
    """Each try leaves a trace that fades as a power of its age, as in ACT-R. The traces add up."""

    def __init__(self, *details):
        super().__init__(*details)
        self._days = defaultdict(list)

    def recall(self, fact, day):
        gap, fading = self.gap(fact), 0.5 * self.forgetting**0.5
        before_term = 0.6 * exp(2 * min(gap, 2)) * (1 + day / 100) ** -fading
        traces = sum((day - each + 0.5) ** -fading for each in self._days.get(fact, ()))
        needed = 0.5 * (1 + max(0, -gap) / 2)
        return 1 / (1 + exp(-log((before_term + traces) / needed) / 0.3))

    def practise(self, fact, day):
        self._days[fact].append(day)


class AllOrNone(Forgetful):
    """A fact is unknown, shaky or firm. Each try may move it up, and each night it may be lost."""

    UNKNOWN, SHAKY, FIRM = range(3)
    LOST_A_NIGHT = (0, 0.08, 0.002)

    def __init__(self, *details):
        super().__init__(*details)
        self._states = {}

    def _state(self, fact, day):
        gap = self.gap(fact)
        first = self.FIRM if gap > 0 else self.SHAKY if gap > -0.3 else self.UNKNOWN
        state, since = self._states.get(fact, (first, 0))
        return state, (1 - self.forgetting * self.LOST_A_NIGHT[state]) ** (day - since)

    def recall(self, fact, day):
        state, kept = self._state(fact, day)
        return kept if state else 0

    def answers(self, fact, day):
        state, kept = self._state(fact, day)
        self._states[fact] = (state if self.random.random() < kept else self.UNKNOWN, day)
        return super().answers(fact, day)

    def practise(self, fact, day):
        state = self._states[fact][0]
        chance = 0.4 / (1 + max(0, -self.gap(fact)) / 2)
        self._states[fact] = (min(state + (self.random.random() < chance), self.FIRM), day)
