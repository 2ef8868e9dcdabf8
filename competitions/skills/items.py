"""Works out which item an answer is evidence of, its slip, and the skills that it shows."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from competitions.skills.catalogue import TABLES
from competitions.skills.subskills import narrow_skills
from games.events import Attempt
from games.numbers.facts import Fact
from games.numbers.sums import combine
from games.words.features import features_of, missed
from games.words.meant import clearly_meant

COMPARISON = "<>"
"""The one item for every comparison of two numbers."""
FRACTION = "1/2"
"""The one item for every sum whose target is a fraction."""
BLOCKED = "blocked"
"""The slip of a word that was blocked when played. It counts as neither right nor wrong."""
UNSPELLED = "?"
"""The slip when nothing was spelled, or the intended word is unknown. No feature is blamed."""
NOT_KNOWN = "not-known"
"""The reason of "I don't know" in a check. Reports read it as that answer's slip."""
STRETCH = "stretch"
"""The slip of a question, right or wrong, that a check asked because the child is ahead.

Such questions are meant to be missed one time in four. They move the child's level, but count in no
report, where they would make strong children look weak.
"""
SPELLED_NOTHING = (UNSPELLED, NOT_KNOWN)
_CLAIMS = ("right", "wrong-total", "wrong-claim", "no-match", NOT_KNOWN)
SIGNS = "+-*/"
NEAR = 2
FIRST_TABLES = {2, 5, 10}


def diagnose(attempt: Attempt, listed: tuple[str, ...] = ()) -> tuple[str, str]:
    """Returns (item, slip). The item is a fact, a word or a letter, or empty if unclear."""
    if attempt.stretch:
        return str(Fact.read(attempt.answer) or attempt.target), STRETCH
    if attempt.subject == "alphabet":
        return attempt.target, ""
    if attempt.subject == "spelling":
        if attempt.correct:
            return attempt.answer, ""
        if attempt.reason == "blocked-word":
            return "", BLOCKED
        asked = attempt.reason != "unknown-word"
        meant = attempt.target if asked else clearly_meant(attempt.answer, listed)
        return meant, misspelling(attempt.answer, meant)
    if attempt.operations == ">":
        return COMPARISON, ""
    if attempt.reason not in _CLAIMS:
        return "", ""
    return _diagnose_sum(
        attempt.answer, attempt.target, attempt.value, attempt.correct, bool(attempt.cards)
    )


@lru_cache(maxsize=4096)
def _diagnose_sum(
    answer: str, target: str, made: str, correct: bool, with_cards: bool
) -> tuple[str, str]:
    """Cached: this runs for every answer, and a school gives the same few over and over."""
    # Only a one-step sum is evidence of a fact. When a longer sum is wrong, nobody can tell which
    # step failed, and counting only the right ones would inflate the scores.
    fact = Fact.read(answer)
    item = FRACTION if "/" in target else str(fact or "")
    if correct or not (target and made):
        return item, ""
    claimed, value = Fraction(target), Fraction(made)
    slip = _slip(answer, fact, claimed, value)
    # With cards, "13 + 8" for a target of 5 is a wrong tap, and says nothing about 13 + 8.
    far = slip == "wrong-operation" or (not slip and abs(claimed - value) > NEAR)
    return "" if far and with_cards and item != FRACTION else item, slip


def misspelling(spelled: str, meant: str) -> str:
    """The spelling features that were missed, comma-separated."""
    return ",".join(missed(spelled, meant)) if spelled and meant else UNSPELLED


def _slip(answer: str, fact: Fact | None, claimed: Fraction, value: Fraction) -> str:
    if abs(claimed - value) == 1:
        return "off-by-one"
    if fact and fact.sign == "*" and abs(claimed - value) in (fact.left, fact.right):
        return "neighbour"
    if claimed in _with_another_sign(answer):
        return "wrong-operation"
    if abs(claimed - value) == 10:
        return "off-by-ten"
    return "reversed" if value > 9 and str(claimed) == str(value)[::-1] else ""


def _with_another_sign(answer: str) -> set[int | Fraction]:
    """What a sum without brackets would make, had one of its signs been another."""
    parts, made = answer.split(), set()
    for place in range(1, len(parts), 2):
        for other in SIGNS if len(parts) == 3 else "+-":
            signs = [other if n == place else parts[n] for n in range(1, len(parts), 2)]
            with suppress(ValueError, ArithmeticError):
                total: int | Fraction = int(parts[0])
                for sign, number in zip(signs, parts[2::2], strict=True):
                    total = combine(sign, total, int(number))
                made.add(total)
    return made


@lru_cache(maxsize=4096)
def skills_of_fact(item: str) -> tuple[str, ...]:
    if (fact := Fact.read(item)) is None:
        return ("comparing",) if item == COMPARISON else ()
    if fact.sign in "*/":
        factors = {fact.right, fact.left if fact.sign == "*" else fact.value}
        # Seven tens belongs to the ten times table, and says little of the sevens. Seven ones and
        # seven fifteens belong to none.
        factors = (factors & FIRST_TABLES or factors) if factors <= set(TABLES) else set()
        tables = (f"times-{n}" for n in sorted(factors))
        return (*tables, *(["dividing"] if fact.sign == "/" else []))
    whole, *parts = sorted((fact.left, fact.right, fact.value), reverse=True)
    if whole <= 10:
        return ("adding-to-ten" if fact.sign == "+" else "subtracting-to-ten",)
    if whole > 20:
        return ("past-twenty",)
    return ("crossing-ten" if max(parts) < 10 else "teens",)


@lru_cache(maxsize=65_536)
def judged(subject: str, item: str, correct: bool, slip: str) -> tuple[tuple[str, bool], ...]:
    """Each skill that an answer shows, and whether it was got right."""
    if slip == STRETCH:
        return ()
    if subject == "alphabet":
        return (("alphabet", correct),) if item else ()
    if subject == "arithmetic":
        # Narrow skills come first, because `findings` names the first of two that tie.
        skills = (*narrow_skills(item, slip), *skills_of_fact(item))
        return tuple((skill, correct) for skill in skills)
    # A misspelling counts against the features whose letters were wrong, and is no credit to
    # the rest. A tricky word is learned whole.
    wrong = () if correct or slip in SPELLED_NOTHING else (*slip.split(","), "tricky")
    return tuple((each, correct) for each in features_of(item) if correct or each in wrong)
