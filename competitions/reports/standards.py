"""Counts the answers for each curriculum standard. `skills/standards.py` has the mapping."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db.models import Q

from competitions.reports import evidence as e
from competitions.skills.findings import ENOUGH_FOR_A_FACT, FLUENT_MS, Grounds, Score, State
from competitions.skills.items import BLOCKED, COMPARISON, FRACTION, NOT_KNOWN
from competitions.skills.standards import CURRICULA, harder_parts, met
from games.registry import CHECKS

CALLED = ("two-quick", "manic", "number-panic")
"""Games in which a child only calls, lays or picks cards, and the game writes the nearest sum."""
_NO_FACT = ("", COMPARISON, FRACTION)
_Counted = Iterator[tuple[tuple[int, bool, bool], tuple[Any, ...], int]]
"""Yields ((pupil, lead, shared), the fields of a `Kind`, the number of such answers)."""


@dataclass
class Showing(Grounds):
    """What the answers show of one standard."""

    slow: int = 0
    """Right answers that were too slow to meet it."""
    harder_right: int | None = None
    """The right answers in the standard's harder part, or None if it has no such part."""

    @property
    def only_easy(self) -> bool:
        """Whether it would be "Accurate", but has too few right answers in its harder part."""
        least = self.enough if self.class_size else ENOUGH_FOR_A_FACT
        untried = self.harder_right is not None and self.harder_right < least
        return untried and super().state == "accurate"

    @property
    def state(self) -> State:
        return "few" if self.only_easy else super().state


def showings(curriculum: str, *evidence: e.Evidence) -> dict[int | None, dict[str, Showing]]:
    """By pupil, and under None for the whole class. Each has every standard."""
    first = evidence[0]

    def blank(class_size: int = 0) -> dict[str, Showing]:
        return {
            each.code: Showing(
                class_size=class_size,
                trusts_shared=first.trusts_shared,
                harder_right=0 if each.harder else None,
            )
            for each in CURRICULA[curriculum]
        }

    found: dict[int | None, dict[str, Showing]] = defaultdict(
        blank, {None: blank(first.class_size)}
    )
    for each in evidence:
        for (pupil, lead, shared, *shown), times in _shown(curriculum, each).items():
            correct, slip, verdicts, harder = shown
            once = times if lead or each.period.pupil else 0
            for whose, counted in ((pupil, times), (None, once)):
                for code, meets in verdicts:
                    showing = found[whose][code]
                    showing.add(pupil, meets, shared, slip, counted)
                    showing.slow += (correct and not meets) * counted
                    if meets and code in harder:
                        showing.harder_right = (showing.harder_right or 0) + counted
    return found


def by_standard(curriculum: str, *evidence: e.Evidence) -> dict[int | None, dict[str, Score]]:
    """By pupil, and under None for the whole class."""
    return {
        whose: {code: each.score for code, each in theirs.items() if each.answers}
        for whose, theirs in showings(curriculum, *evidence).items()
    }


def _shown(curriculum: str, evidence: e.Evidence) -> Counter[tuple[Any, ...]]:
    """Counts each child's answers, grouped by the standards that they meet or miss."""
    found: Counter[tuple[Any, ...]] = Counter()
    for whose, kind, times in chain(_right_items(evidence), _other_answers(evidence)):
        if verdicts := met(curriculum, *kind):
            _subject, _item, correct, slip, *_how = kind
            slip = NOT_KNOWN if slip == NOT_KNOWN else ""
            found[*whose, correct, slip, verdicts, harder_parts(curriculum, *kind)] += times
    return found


def _right_items(evidence: e.Evidence) -> _Counted:
    """Right facts and words, for which the rows already loaded have everything needed."""
    own = Counter(
        (r.pupil, r.lead, r.shared, r.item, r.operations, checked, checked and r.ms <= FLUENT_MS)
        for r in evidence.own
        if r.correct and r.item not in _NO_FACT
        for checked in [r.game in CHECKS]
    )
    for (pupil, lead, shared, item, *how), times in own.items():
        yield (pupil, lead, shared), (evidence.subject, item, True, "", *how), times


def _other_answers(evidence: e.Evidence) -> _Counted:
    """Wrong answers and those with no single fact, which need a query for their full text."""
    subject = evidence.subject
    others = evidence.period.attempts().filter(subject=subject, hinted=False).exclude(slip=BLOCKED)
    rows = others.filter(Q(correct=False) | Q(item__in=_NO_FACT)).values_list(
        *("pupil", "lead", "shared", "game", "item", "correct", "slip", "operations"),
        *("answer", "target", "value", "reason"),
    )
    for row, times in Counter(rows).items():
        pupil, lead, shared, game, item, right, slip, signs, *given, reason = row
        if item not in evidence.hidden:
            # After a pass in Quad, the record has the sum that was missed.
            built = game not in CALLED and reason != "missed"
            kind = (subject, item, right, reason if reason == NOT_KNOWN else slip, signs)
            yield (
                (pupil, lead, shared),
                (*kind, game in CHECKS, False, *given, reason, built),
                times,
            )
