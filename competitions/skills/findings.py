"""Tells a weakness from bad luck: the one rule behind every verdict in the reports.

The rule is a likelihood ratio: how much likelier are these answers from someone who errs 40% of the
time than from someone who errs 10%? It ignores the child's level on purpose. A weakness drags the
level down with it, so judging against the level misses many (`tests.tools.verdicts`).

`Grounds.state` gives the verdict on a fact, an operation, a skill or a standard:

- "needs-work": under 80% right, of enough answers, at odds of 30 to 1. For a child, only solo
  answers count towards the odds. For a class, half of the children must have answered and three
  erred (or half of a class of four or fewer).
- "doubtful" (shown as "Worth a check"): under 80% right with two or more wrong, but short of
  "needs-work". Also when a good score hides solo answers that look weak at 6 to 1.
- "accurate": 80% or more, of enough answers. For a class, half must have got it right.
- "fluent": accurate, and right within 6 seconds in at least two check answers and 80% of them. For
  a class, half must have been that quick.
- "few" and "unseen": too little evidence, and none.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from math import log, sqrt
from typing import Literal, NamedTuple

from competitions.skills.items import NOT_KNOWN, judged

SOUND_ERRORS = 0.1
WEAK_ERRORS = 0.4
SURE = log(30)
"""The odds for "Needs work".

They are high because a child is judged on about thirty skills, so one will look a little weak by
chance.
"""
LIKELY = log(6)
"""The odds at which a skill is first named as a possible weakness."""
FLUENT_MS = 6000
"""The limit in England's tables check.

Only checks are held to it, because a game's time includes searching the hand.
"""
ENOUGH_FOR_A_FACT = 3
ENOUGH_FOR_A_SKILL = 10
"""Fewer answers could be one careless minute, or a partner who tapped the wrong name."""
ACCURATE_PERCENT = 80
LEAST_QUICK = 2
LEAST_WRONG = 2
"""A single mistake is not enough for "Worth a check"."""
LEAST_CHILDREN_WRONG = 3
"""So that the errors of one child, or one pair, are not called a weakness of the class."""

State = Literal["unseen", "few", "doubtful", "needs-work", "accurate", "fluent"]
Answers = Iterable[tuple[tuple[str, str, bool, str], int]]
"""Pairs of ((subject, item, correct, slip), how many such answers there were)."""


class Score(NamedTuple):
    right: int = 0
    total: int = 0

    def plus(self, right: int, total: int) -> "Score":
        return Score(self.right + right, self.total + total)

    @property
    def wrong(self) -> int:
        return self.total - self.right

    @property
    def percent(self) -> int | None:
        return (200 * self.right + self.total) // (2 * self.total) if self.total else None

    @property
    def weight(self) -> float:
        """The log of how much likelier these answers are from a weak skill than a sound one.

        Unlike a p-value, it is not fooled by checks asking more of whatever looks weak.
        """
        per_error = log(WEAK_ERRORS / SOUND_ERRORS)
        return self.wrong * per_error + self.right * log((1 - WEAK_ERRORS) / (1 - SOUND_ERRORS))

    @property
    def least_errors(self) -> float:
        """A 95% lower confidence bound on the error rate (Wilson's, one-sided)."""
        if not self.total:
            return 0
        z, spread = 1.645, self.wrong * self.right / self.total
        return (self.wrong + z * z / 2 - z * sqrt(spread + z * z / 4)) / (self.total + z * z)

    def state(self, enough: int) -> State:
        """The verdict, taking this score to be one child's solo answers."""
        return Grounds(self.total, self.right, enough=enough).state


@dataclass
class Grounds:
    """The answers behind one verdict, on a child or on a class."""

    answers: int = 0
    right: int = 0
    shared: int = 0
    _: KW_ONLY
    enough: int = ENOUGH_FOR_A_SKILL
    class_size: int = 0
    """0 when the verdict is on one child."""
    trusts_shared: bool = False
    """Whether a pair's errors may be called one child's weakness."""
    shared_right: int = 0
    not_known: int = 0
    """The wrong answers that were "I don't know"."""
    checked: int = 0
    quick: int = 0
    """Of the answers in checks, those that were right and in time."""
    who_right: set[int] = field(default_factory=set)
    who_wrong: set[int] = field(default_factory=set)
    who_quick: set[int] = field(default_factory=set)

    def add(self, pupil: int, correct: bool, shared: bool, slip: str, times: int) -> None:
        """Counts `times` answers. Pass 0 to record a partner without counting the answer twice."""
        (self.who_right if correct else self.who_wrong).add(pupil)
        self.answers += times
        self.right += correct * times
        if shared:
            self.shared += times
            self.shared_right += correct * times
        if slip == NOT_KNOWN:
            self.not_known += times

    @property
    def score(self) -> Score:
        return Score(self.right, self.answers)

    @property
    def children(self) -> int:
        return len(self.who_right | self.who_wrong)

    @property
    def state(self) -> State:
        """The verdict, by the rules at the top of this module."""
        score, half = self.score, (self.class_size + 1) // 2
        if not score.total:
            return "unseen"
        if (score.percent or 0) < ACCURATE_PERCENT:
            if self._surely_weak(half):
                return "needs-work"
            return "doubtful" if score.wrong >= LEAST_WRONG else "few"
        if self._own.weight >= LIKELY:
            return "doubtful"  # A partner's right answers must not hide the child's own errors.
        if score.total < self.enough or len(self.who_right) < half:
            return "few"
        in_time = self.quick >= LEAST_QUICK and 100 * self.quick >= ACCURATE_PERCENT * self.checked
        return "fluent" if in_time and len(self.who_quick) >= half else "accurate"

    @property
    def _own(self) -> Score:
        """The score to judge by. For one child that is normally their solo answers only."""
        if self.class_size or self.trusts_shared:
            return self.score
        return self.score.plus(-self.shared_right, -self.shared)

    def _surely_weak(self, half: int) -> bool:
        score = self._own
        widely = self.children >= half and len(self.who_wrong) >= min(half, LEAST_CHILDREN_WRONG)
        return widely and score.total >= self.enough and score.weight >= SURE


@dataclass(frozen=True)
class Finding:
    skill: str
    score: Score
    not_known: int = 0

    @property
    def sure(self) -> bool:
        return self.score.state(ENOUGH_FOR_A_SKILL) == "needs-work"


def skill_scores(answers: Answers) -> dict[str, Score]:
    verdicts: dict[tuple[str, bool], int] = defaultdict(int)
    for kind, count in answers:
        for verdict in judged(*kind):
            verdicts[verdict] += count
    right, wrong = ({s: n for (s, ok), n in verdicts.items() if ok == b} for b in (True, False))
    return {s: Score(right.get(s, 0), right.get(s, 0) + wrong.get(s, 0)) for s in right | wrong}


def _is_sum_of(skill: str, subject: str, item: str, right: bool, slip: str) -> bool:
    return subject == "arithmetic" and skill in dict(judged(subject, item, right, slip))


def findings(answers: Answers, lately: Answers, most: int = 3) -> list[Finding]:
    """The skills that look weak, clearest first, except any that `lately` shows are now sound."""
    left, found = list(answers), list[Finding]()
    while len(found) < most:
        scores = skill_scores(left)
        for each in found:
            scores.pop(each.skill, None)
        skill = max(scores, key=lambda key: scores[key].weight, default="")
        if not skill or scores[skill].weight < LIKELY:
            break
        passed = (
            ((subject, item, right, slip), times)
            for (subject, item, right, slip), times in left
            if slip == NOT_KNOWN
        )
        not_known = skill_scores(passed).get(skill, Score())
        found.append(Finding(skill, scores[skill], not_known.total))
        # Missing 7 times 8 is explained by the sevens, and must not count against the eights too.
        left = [(kind, times) for kind, times in left if not _is_sum_of(skill, *kind)]
    recent = skill_scores(lately) if found else {}
    return [each for each in found if recent.get(each.skill, Score()).weight > -SURE]


def fact_state(score: Score, checked: int, quick: int) -> State:
    """For one child. `quick` counts the answers in checks that were right and in time."""
    return Grounds(
        score.total, score.right, enough=ENOUGH_FOR_A_FACT, checked=checked, quick=quick
    ).state
