"""Telling a weakness from bad luck: the one rule behind every verdict in the reports."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from math import log, sqrt
from typing import Literal, NamedTuple

from competitions.skills.items import NOT_KNOWN, judged

SOUND_ERRORS = 0.1
WEAK_ERRORS = 0.4
SURE = log(30)
"""A child is tested on some thirty skills, so chance alone makes one look a little weak."""
LIKELY = log(6)
FLUENT_MS = 6000
"""As in England's tables check. It times one fact that is asked, and never the search of a hand."""
ENOUGH_FOR_A_FACT = 3
ENOUGH_FOR_A_SKILL = 10
"""Fewer could be one silly minute, or a partner who tapped the wrong name."""
ACCURATE_PERCENT = 80
LEAST_QUICK = 2
LEAST_WRONG = 2
"""One slip is not a pattern."""
LEAST_CHILDREN_WRONG = 3
"""The errors of one child, or of one pair, are not their class's."""

State = Literal["unseen", "few", "doubtful", "needs-work", "accurate", "fluent"]
Answers = Iterable[tuple[tuple[str, str, bool, str], int]]
"""Each kind of answer, by its subject, item, rightness and slip, with how many there were."""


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
        """The share of errors that it is at least, with 95% confidence (Wilson's bound)."""
        if not self.total:
            return 0
        z, spread = 1.645, self.wrong * self.right / self.total
        return (self.wrong + z * z / 2 - z * sqrt(spread + z * z / 4)) / (self.total + z * z)

    def state(self, enough: int) -> State:
        """For one child's own answers."""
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
    """0 when it is about one child."""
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
        """With `times` as 0, it notes a partner in answers that are counted for another child."""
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
        """A verdict takes enough answers and, for a class, half of its children.

        Short of that, a low score is "doubtful" and any other says nothing.
        """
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
        """The answers whose errors are surely theirs."""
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
    """The skills that look weak, the clearest first, less any that has `lately` been sound."""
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
