"""The standards that play gives direct evidence for, in our own words.

The games have no story problems, so no standard that needs one is here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from competitions.skills.items import COMPARISON, FRACTION, judged
from games.numbers.facts import Fact
from games.options import gettext_noop as _


class Kind(NamedTuple):
    """A kind of answer."""

    subject: str
    item: str
    correct: bool
    slip: str
    operations: str
    checked: bool
    quick: bool


Verdicts = tuple[tuple[str, bool], ...]
Test = Callable[[Kind], bool | None]
"""Whether an answer meets a standard. None where it has no bearing."""


@dataclass(frozen=True)
class Standard:
    code: str
    about: str
    test: Test

    @property
    def grade(self) -> int:
        """With kindergarten as 0. England's Year 1 is the same age."""
        found = re.search("[K1-6]", self.code)
        number = found[0] if found else "K"
        return 0 if number == "K" else int(number) - self.code.startswith("Y")


def _facts(signs: str, fits: Callable[[int, int, int], bool], asked: bool | None = None) -> Test:
    """`fits` is given the two parts or factors, and their whole. With `asked`, it is only facts
    from checks, which must also be quick, or only those from games."""

    def test(kind: Kind) -> bool | None:
        fact = Fact.read(kind.item) if kind.subject == "arithmetic" else None
        if fact is None or fact.sign not in signs or asked not in (None, kind.checked):
            return None
        part, whole = (fact.left, fact.value) if fact.sign in "+*" else (fact.value, fact.left)
        if not fits(part, fact.right, whole):
            return None
        return kind.correct and (kind.quick or not asked)

    return test


def _when(bears: Callable[[Kind], bool]) -> Test:
    return lambda kind: kind.correct if kind.subject == "arithmetic" and bears(kind) else None


def _skills(*skills: str) -> Test:
    def test(kind: Kind) -> bool | None:
        shown = [right for skill, right in judged(*kind[:4]) if skill in skills]
        return all(shown) if shown else None

    return test


_EARLY = _skills("short-vowels", "digraphs", "blends", "tricky")
_PATTERNS = _skills("silent-e", "vowel-teams", "r-controlled", "other-vowels")
_CHANGES = ("doubling", "dropping-e", "y-to-i")
_TO_TWENTY = _facts("+-", lambda _a, _b, whole: whole <= 20)

CURRICULA: dict[str, tuple[Standard, ...]] = {
    "common-core": (
        Standard(
            "K.CC.C.7",
            _("Says which of two numerals is more"),
            _when(lambda k: k.item == COMPARISON),
        ),
        Standard(
            "K.OA.A.3",
            _("Finds two parts of a number up to 10"),
            _facts("+", lambda _a, _b, whole: whole <= 10, False),
        ),
        Standard("K.OA.A.4", _("Makes 10"), _facts("+", lambda _a, _b, whole: whole == 10)),
        Standard(
            "K.OA.A.5",
            _("Adds and subtracts to 5, quickly"),
            _facts("+-", lambda _a, _b, whole: whole <= 5, True),
        ),
        Standard("1.OA.C.6", _("Adds and subtracts to 20"), _TO_TWENTY),
        Standard(
            "1.OA.D.8",
            _("Finds the numbers that complete a sum or a difference"),
            _facts("+-", lambda _a, _b, whole: whole <= 20, False),
        ),
        Standard(
            "2.OA.B.2",
            _("Adds and subtracts to 20, quickly"),
            _facts("+-", lambda _a, _b, whole: whole <= 20, True),
        ),
        Standard(
            "3.OA.A.4",
            _("Finds the numbers that complete a product or a quotient"),
            _facts("*/", lambda _a, _b, whole: whole <= 100, False),
        ),
        Standard(
            "3.OA.C.7",
            _("Multiplies and divides to 100, quickly"),
            _facts("*/", lambda _a, _b, whole: whole <= 100, True),
        ),
        Standard(
            "5.OA.A.1-2",
            _("Builds sums that need brackets"),
            _when(lambda k: bool({*"+-"} & {*k.operations} and {*"*/"} & {*k.operations})),
        ),
        Standard(
            "5.NF.B.3", _("Makes a fraction by dividing"), _when(lambda k: k.item == FRACTION)
        ),
        Standard("6.EE.A.1", _("Uses powers"), _when(lambda k: "^" in k.operations)),
        Standard("L.1.2d", _("Spells simple patterns and frequent odd words"), _EARLY),
        Standard("L.2.2d", _("Carries a spelling pattern over to other words"), _PATTERNS),
        Standard(
            "L.3.2e-f",
            _("Adds endings, changing the base word as needed"),
            _skills(*_CHANGES, "affixes"),
        ),
    ),
    "england": (
        Standard("Y1 maths", _("Number bonds to 20, and taking away"), _TO_TWENTY),
        Standard(
            "Y2 maths", _("The 2, 5 and 10 times tables"), _skills("times-2", "times-5", "times-10")
        ),
        Standard(
            "Y3 maths", _("The 3, 4 and 8 times tables"), _skills("times-3", "times-4", "times-8")
        ),
        Standard(
            "Y4 maths",
            _("Every table to 12 × 12, quickly"),
            _facts("*/", lambda a, b, _whole: max(a, b) <= 12, True),
        ),
        Standard("Y1 phonics", _("Short vowels, consonant pairs and exception words"), _EARLY),
        Standard("Y1 vowels", _("Vowel digraphs, split and whole"), _PATTERNS),
        Standard("Y2 spelling", _("Changing a word to take an ending"), _skills(*_CHANGES)),
        Standard("Y3-4 spelling", _("Prefixes and suffixes"), _skills("affixes")),
    ),
}


@lru_cache(maxsize=65_536)
def met(curriculum: str, *fields: Any) -> Verdicts:
    """Each standard that a `Kind` of answer bears on, and whether it meets it."""
    kind = Kind(*fields)
    tests = ((each.code, each.test(kind)) for each in CURRICULA[curriculum])
    return tuple((code, right) for code, right in tests if right is not None)
