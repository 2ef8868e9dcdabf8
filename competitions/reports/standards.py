"""The evidence for each standard."""

from collections import Counter, defaultdict

from competitions.reports import evidence as e
from competitions.skills.findings import FLUENT_MS, Score
from competitions.skills.standards import Verdicts, met
from games.registry import CHECKS


def by_standard(curriculum: str, *evidence: e.Evidence) -> dict[int | None, dict[str, Score]]:
    """By pupil, and under None for the whole class."""
    sums: dict[int | None, Counter[tuple[str, bool]]] = defaultdict(Counter, {None: Counter()})
    for each in evidence:
        for (pupil, lead, verdicts), times in _verdicts(curriculum, each).items():
            for whose in (pupil, None) if lead or each.period.pupil else (pupil,):
                for verdict in verdicts:
                    sums[whose][verdict] += times
    return {
        whose: {code: Score(n[code, True], n[code, True] + n[code, False]) for code, _ in n}
        for whose, n in sums.items()
    }


def _verdicts(curriculum: str, evidence: e.Evidence) -> Counter[tuple[int, int, Verdicts]]:
    subject = evidence.subject
    return Counter(
        (
            pupil,
            lead,
            met(curriculum, subject, item, right, slip, signs, asked, asked and ms <= FLUENT_MS),
        )
        for pupil, _, game, _, item, slip, signs, _, ms, right, _, _, lead in evidence.own
        for asked in [game in CHECKS]
    )
