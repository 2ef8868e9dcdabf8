"""Telling a weakness from bad luck."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import log, sqrt
from typing import Literal, NamedTuple

from competitions.skills.items import judged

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

State = Literal["unseen", "few", "needs-work", "accurate", "fluent"]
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
        if self.total < enough:
            return "few" if self.total else "unseen"
        return "accurate" if (self.percent or 0) >= ACCURATE_PERCENT else "needs-work"


@dataclass(frozen=True)
class Finding:
    skill: str
    score: Score

    @property
    def sure(self) -> bool:
        return self.score.weight >= SURE and self.score.total >= ENOUGH_FOR_A_SKILL


def skill_scores(answers: Answers) -> dict[str, Score]:
    verdicts: dict[tuple[str, bool], int] = defaultdict(int)
    for kind, count in answers:
        for verdict in judged(*kind):
            verdicts[verdict] += count
    right, wrong = ({s: n for (s, ok), n in verdicts.items() if ok == b} for b in (True, False))
    return {s: Score(right.get(s, 0), right.get(s, 0) + wrong.get(s, 0)) for s in right | wrong}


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
        found.append(Finding(skill, scores[skill]))
        # Missing 7 times 8 is explained by the sevens, and must not count against the eights too.
        left = [e for e in left if e[0][0] != "arithmetic" or skill not in dict(judged(*e[0]))]
    recent = skill_scores(lately) if found else {}
    return [each for each in found if recent.get(each.skill, Score()).weight > -SURE]


def fact_state(score: Score, checked: int, quick: int) -> State:
    """`quick` counts the answers in checks that were right and in time."""
    if quick >= 2 and 100 * quick >= ACCURATE_PERCENT * checked and score.state(2) == "accurate":
        return "fluent"
    state = score.state(ENOUGH_FOR_A_FACT)
    # One slip is not a pattern.
    return "few" if state == "needs-work" and score.wrong < 2 else state
