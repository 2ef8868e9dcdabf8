"""One child's level in one subject, moved a little by each answer.

A right answer needs two things: the child has learned the item, and does not slip. The first
depends on their level against the item's difficulty, and the second on their care against its
effort. Each operation, skill and item also has an offset of the child's own, which counts in both.

All of these are held as a mean and a variance, and an answer moves each in proportion to its
variance (an extended Kalman filter). So a new level moves quickly, and a settled one slowly.
"""

from collections.abc import Sequence
from math import exp, log, pi, sqrt
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from games.levels.difficulty import Item, Subject, item_of
from games.words.dictionary import GRADES

Setting = Literal["check", "game", "shared", "pass", "shared-pass"]
Sureness = Literal["guess", "rough", "sure"]

AIM = 0.75
"""The chance of a right answer that a child's work should give."""
WEIGHTS: dict[Setting, float] = {
    "check": 1.0,
    "game": 0.5,
    "pass": 0.3,
    "shared": 0.2,
    "shared-pass": 0.1,
}
"""How much an answer counts, by its setting.

In a game the child picks what to answer, and on a shared tablet the answer may be a partner's. A
"pass" is a dealt item that got no answer.
"""


class Fitted(NamedTuple):
    """The constants that `tests.tools.fit_levels` fits to children's answers, in logits.

    Care is allowed to vary less than in that fit, so that a child's level is found sooner.
    """

    care: float = 3.45
    care_variance: float = 0.9
    care_drift: float = 0.007
    effort: float = 2.0
    haste: float = 0.4
    """How much care is lost by answering faster than the child usually does."""


FITTED = Fitted()

SLOPE = 1.5
"""Logits for each grade between a child's level and an item's difficulty."""
LEARNED = 1.9
"""In logits, how well a child knows the items whose difficulty is their level."""
LUCK = 0.03
"""The chance of working out, or guessing, an item that is not yet learned."""
SLOW_CREDIT = 0.15
"""A right answer counts for more when it is quick for that child, and for less when it is slow."""
UNKNOWN_GRADE = 5.0
"""The starting level when the class has no grade."""
# Variances, in grades squared.
STARTING_VARIANCE = 4.5
DRIFT_AN_ANSWER = 0.007
DRIFT_A_DAY = 0.004
SIGN_VARIANCE = 0.02
SKILL_VARIANCE = 0.05
ITEM_VARIANCE = 0.04
CORRELATION = 0.5
"""The correlation between level and care, before any answer."""
MOST_OFFSETS = 100
"""Beyond this many, the least recently used offsets are dropped to keep the state small."""
SURE_MARGIN = 1.0
ROUGH_MARGIN = 2.0


class _Forecast(NamedTuple):
    chance: float
    by_level: float
    by_care: float
    """`by_level` and `by_care` are the derivatives of `chance`."""


class Level(Struct, frozen=True, omit_defaults=True):
    subject: Subject
    value: float
    """On the grade scale. It can be below 0, and 7 or more is beyond grade 6."""
    variance: float
    care: float
    care_variance: float
    covariance: float = 0.0
    offsets: tuple[tuple[str, float, float], ...] = ()
    """(key, mean, variance), least recently used first.

    It is a list and not a mapping, since a database may reorder a JSON object's keys.
    """
    answers: int = 0
    timed: int = 0
    pace: float = 0.0
    """The mean log of their times in checks."""
    haste: float = 0.0
    """How much quicker than that their last few answers were."""
    is_pinned: bool = False

    @classmethod
    def starting(cls, subject: Subject, grade: str = "") -> "Level":
        value = GRADES.index(grade) + 0.5 if grade else UNKNOWN_GRADE
        covariance = CORRELATION * sqrt(STARTING_VARIANCE * FITTED.care_variance)
        return cls(subject, value, STARTING_VARIANCE, FITTED.care, FITTED.care_variance, covariance)

    @property
    def grade(self) -> str:
        return grade_at(self.value)

    @property
    def margin(self) -> float:
        """Half the width of the level's 90% interval, in grades."""
        return 1.645 * sqrt(self.variance)

    @property
    def sureness(self) -> Sureness:
        margin = self.margin
        return "sure" if margin < SURE_MARGIN else "rough" if margin < ROUGH_MARGIN else "guess"

    def pinned(self, grade: str) -> "Level":
        """A fixed level in the middle of that grade, which no answer moves."""
        value = GRADES.index(grade) + 0.5
        return Level(self.subject, value, 0, FITTED.care, 0, answers=self.answers, is_pinned=True)

    def after_days(self, days: int) -> "Level":
        """The level with its variance raised, since children learn and forget between lessons."""
        if self.is_pinned or days <= 0:
            return self
        variance = min(STARTING_VARIANCE, self.variance + DRIFT_A_DAY * days)
        return replace(self, variance=max(variance, self.variance), haste=0)

    def chance(self, item: str) -> float:
        """The chance of a right answer, if the child is asked this item alone."""
        if (found := item_of(self.subject, item)) is None:
            raise ValueError(f"{item!r} is not an item of {self.subject}")
        return self.chances([found])[0]

    def chances(self, items: Sequence[Item]) -> list[float]:
        known = {each[0]: each for each in self.offsets}
        return [self._forecast(each, _offsets(each, known)).chance for each in items]

    def after(
        self,
        item: str,
        right: bool,
        ms: int | None = None,
        setting: Setting = "check",
        missed: Sequence[str] = (),
    ) -> "Level":
        """The level after one answer. An item that is not of this subject changes nothing.

        `ms` counts only in a check: the time to search a hand is not the time to recall a fact.
        `missed` has the features that a misspelling got wrong, so the word's others are not blamed.
        """
        if self.is_pinned or (found := item_of(self.subject, item)) is None:
            return self
        known = {each[0]: each for each in self.offsets}
        offsets = _offsets(found, known)
        chance, by_level, by_care = self._forecast(found, offsets)
        by_offset = by_level + SLOPE * by_care
        level_gain = self.variance * by_level + self.covariance * by_care
        care_gain = self.care_variance * by_care + self.covariance * by_level
        weight = WEIGHTS[setting]
        if setting in ("shared", "shared-pass") and self.sureness == "guess":
            # It may be a partner's answer, so limit how far it moves an uncertain level.
            weight *= (ROUGH_MARGIN / self.margin) ** 2
        spread = chance * (1 - chance) / weight
        spread += level_gain * by_level + care_gain * by_care
        spread += by_offset**2 * sum(variance for _, _, variance in offsets)

        timed, pace, haste, quick = self.timed, self.pace, self.haste, 0.0
        if ms and setting == "check":
            # A longer word takes longer to type.
            taken = log(ms if found.sign else ms / (len(item) + 2))
            quick = max(-1, min(pace - taken, 1)) if timed else 0
            timed += 1
            pace += (taken - pace) / min(timed, 30)
            haste += 0.2 * (quick - haste)
        surprise = (right - chance) * (1 + SLOW_CREDIT * quick * right) / spread

        cleared = set(found.skills) - set(missed) if set(missed) & set(found.skills) else ()
        for key, mean, variance in offsets:
            gain = 0 if key in cleared else variance * by_offset
            known.pop(key, None)
            known[key] = (
                key,
                round(mean + gain * surprise, 4),
                round(variance - gain**2 / spread, 4),
            )
        return Level(
            self.subject,
            value=self.value + level_gain * surprise,
            variance=self.variance - level_gain**2 / spread + weight * DRIFT_AN_ANSWER,
            care=self.care + care_gain * surprise,
            care_variance=self.care_variance - care_gain**2 / spread + weight * FITTED.care_drift,
            covariance=self.covariance - level_gain * care_gain / spread,
            offsets=tuple(known.values())[-MOST_OFFSETS:],
            answers=self.answers + 1,
            timed=timed,
            pace=pace,
            haste=haste,
        )

    def _forecast(self, item: Item, offsets: list[tuple[str, float, float]]) -> _Forecast:
        offset = doubt = 0.0
        for _, mean, variance in offsets:
            offset += SLOPE * mean
            doubt += SLOPE**2 * variance
        learned, by_learned = _logistic(
            SLOPE * (self.value - item.difficulty) + LEARNED + offset,
            SLOPE**2 * self.variance + doubt,
        )
        careful, by_care = _logistic(
            self.care - FITTED.effort * item.effort - FITTED.haste * self.haste + offset,
            self.care_variance + doubt,
        )
        able = LUCK + (1 - LUCK) * learned
        chance = max(0.01, min(able * careful, 0.995))
        return _Forecast(chance, SLOPE * (1 - LUCK) * by_learned * careful, able * by_care)


def grade_at(value: float) -> str:
    return GRADES[max(0, min(int(value), len(GRADES) - 1))]


def _offsets(
    item: Item, known: dict[str, tuple[str, float, float]]
) -> list[tuple[str, float, float]]:
    """The offsets that apply to the item. Its own key starts with "=", to differ from a skill's."""
    fresh = [(skill, 0.0, SKILL_VARIANCE) for skill in item.skills]
    fresh.append((f"={item.name}", 0.0, ITEM_VARIANCE))
    if item.sign:
        fresh.append((item.sign, 0.0, SIGN_VARIANCE))
    return [known.get(each[0], each) for each in fresh]


def _logistic(mean: float, variance: float) -> tuple[float, float]:
    """The mean logistic of a normal variable (MacKay's approximation), and its derivative."""
    flattened = 1 / sqrt(1 + pi * variance / 8)
    chance = 1 / (1 + exp(min(-mean * flattened, 50)))
    return chance, flattened * chance * (1 - chance)
