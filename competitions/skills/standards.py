"""Maps answers to the Common Core and to England's curriculum, described in our own words.

The mapping is a language model's reading of those texts, and covers no standard in full. The games
have no story problems, so no standard that needs one is here. A standard that says "quickly" takes
only check answers, and a slow right answer does not meet it. `patterns.py` has example words for
each spelling pattern.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from competitions.skills.items import COMPARISON, FRACTION, judged
from competitions.skills.patterns import Pattern, judged_patterns
from competitions.skills.sums import has_whole_exponent, needs_brackets, read
from games.numbers.facts import Fact
from games.numbers.sums import Tree
from games.options import gettext_noop as _
from games.words.dictionary import english


class Kind(NamedTuple):
    """The fields of an answer that decide which standards it counts towards."""

    subject: str
    item: str
    correct: bool
    slip: str
    operations: str
    checked: bool
    quick: bool
    answer: str = ""
    """This field and the next three are the `Attempt`'s. A right fact or word leaves them empty."""
    target: str = ""
    value: str = ""
    reason: str = ""
    built: bool = True
    """False where the child only called or laid a card, and the game wrote the sum."""


Verdicts = tuple[tuple[str, bool], ...]
Test = Callable[[Kind], bool | None]
"""Whether an answer meets a standard, or None if it is not evidence for that standard."""


@dataclass(frozen=True)
class Standard:
    code: str
    about: str
    test: Test
    harder: Test | None = None
    """The test for its harder part, which needs right answers of its own before the standard is
    "Accurate". Sums to 5 fall within "adds to 20", but cannot show that it is met."""

    @property
    def grade(self) -> int:
        """With kindergarten as 0. England's Year 1 is the same age."""
        found = re.search("[K1-6]", self.code)
        number = found[0] if found else "K"
        return 0 if number == "K" else int(number) - self.code.startswith("Y")


def _facts(signs: str, fits: Callable[[int, int, int], bool], asked: bool | None = None) -> Test:
    """A test for the facts that have one of these signs and pass `fits(part, part, whole)`.

    With `asked=True` only check answers count, and they must be quick. With `asked=False` only game
    answers count.
    """

    def test(kind: Kind) -> bool | None:
        fact = Fact.read(kind.item) if kind.subject == "arithmetic" else None
        if fact is None or fact.sign not in signs or asked not in (None, kind.checked):
            return None
        part, whole = (fact.left, fact.value) if fact.sign in "+*" else (fact.value, fact.left)
        if asked is False and fact.sign in "+*" and kind.target.isdecimal():
            # Playing 6 + 3 for 10 is a failure to make 10, and says nothing of making 9.
            whole = int(kind.target)
        if not fits(part, fact.right, whole):
            return None
        return kind.correct and (kind.quick or not asked)

    return test


def _when(bears: Callable[[Kind], bool]) -> Test:
    return lambda kind: kind.correct if kind.subject == "arithmetic" and bears(kind) else None


def _builds(signs: str, shows: Callable[[Tree], bool]) -> Test:
    """A test for sums that the child built with one of these signs, and that pass `shows`."""
    return _when(
        lambda k: (
            bool(k.built and k.answer and {*signs} & {*k.operations}) and shows(read(k.answer))
        )
    )


def _compares_to_ten(kind: Kind) -> bool:
    # A "too-near" call in Tots broke the game's rule, but compared the numbers correctly.
    numbers = map(int, re.findall("-?[0-9]+", kind.answer))
    in_range = all(1 <= each <= 10 for each in numbers)
    return kind.item == COMPARISON and kind.reason != "too-near" and in_range


def _divides_to_a_fraction(kind: Kind) -> bool:
    # A wrong total stated for a division that makes a fraction counts as a miss.
    unseen = kind.reason == "wrong-claim" and "/" in kind.value
    return "/" in kind.operations and (kind.item == FRACTION or unseen)


def _skills(*skills: str) -> Test:
    def test(kind: Kind) -> bool | None:
        shown = [right for skill, right in judged(*kind[:4]) if skill in skills]
        return all(shown) if shown else None

    return test


def _spells(*patterns: Pattern, if_frequent: tuple[Pattern, ...] = ()) -> Test:
    """`if_frequent` are patterns that count only in words that children know by grade 1."""

    def test(kind: Kind) -> bool | None:
        if kind.subject != "spelling":
            return None
        frequent = english().suggest.get(kind.item) in ("K", "1")
        found = judged_patterns(kind.item, kind.correct, kind.slip, kind.answer)
        shown = [found[each] for each in patterns + if_frequent * frequent if each in found]
        return all(shown) if shown else None

    return test


_TO_TWENTY = _facts("+-", lambda _a, _b, whole: whole <= 20)
_PAST_TEN = _facts("+-", lambda _a, _b, whole: whole > 10)
_PAST_FIVES = _facts("*/", lambda a, b, _whole: min(a, b) > 5)

CURRICULA: dict[str, tuple[Standard, ...]] = {
    "common-core": (
        Standard(
            "K.CC.C.7",
            _("Says which of two numerals from 1 to 10 is more"),
            _when(_compares_to_ten),
        ),
        Standard(
            "K.OA.A.3",
            _("Finds two parts of a number up to 10"),
            _facts("+", lambda _a, _b, whole: whole <= 10, False),
            _facts("+", lambda _a, _b, whole: whole > 5),
        ),
        Standard(
            "K.OA.A.4",
            _("Makes 10"),
            _facts("+", lambda a, b, whole: whole == 10 and a > 0 and b < 10, False),
        ),
        Standard(
            "K.OA.A.5",
            _("Adds and subtracts to 5, quickly"),
            _facts("+-", lambda _a, _b, whole: whole <= 5, True),
        ),
        Standard("1.OA.C.6", _("Adds and subtracts to 20"), _TO_TWENTY, _PAST_TEN),
        Standard(
            "1.OA.D.8",
            _("Finds the numbers that complete a sum or a difference"),
            _facts("+-", lambda _a, _b, whole: whole <= 20, False),
        ),
        Standard(
            "2.OA.B.2",
            _("Adds and subtracts to 20, quickly"),
            _facts("+-", lambda _a, _b, whole: whole <= 20, True),
            _PAST_TEN,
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
            _PAST_FIVES,
        ),
        Standard(
            "5.OA.A.1-2",
            _("Builds sums that need brackets"),
            _builds("-*/^r", needs_brackets),
        ),
        Standard("5.NF.B.3", _("Makes a fraction by dividing"), _when(_divides_to_a_fraction)),
        Standard("6.EE.A.1", _("Uses powers"), _builds("^", has_whole_exponent)),
        Standard(
            "L.1.2d",
            _("Spells simple patterns and frequent odd words"),
            _spells(
                "sounds",
                "plain-endings",
                "first-exceptions",
                if_frequent=("later-exceptions", "other-exceptions"),
            ),
        ),
        Standard(
            "L.2.2d",
            _("Carries a spelling pattern over to other words"),
            _spells("vowels", "other-vowels", "later-sounds"),
        ),
        Standard(
            "L.3.2e-f",
            _("Adds prefixes and suffixes, changing the base word as needed"),
            _spells("changed-roots", "suffixes", "un", "longer-words", "other-affixes"),
        ),
    ),
    "england": (
        Standard("Y1 maths", _("Number bonds to 20, and taking away"), _TO_TWENTY, _PAST_TEN),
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
            _facts("*/", lambda a, b, _whole: max(a, b) > 10),
        ),
        Standard(
            "Y1 phonics",
            _("Short vowels, consonant pairs and exception words"),
            _spells("sounds", "first-exceptions"),
        ),
        Standard("Y1 vowels", _("Vowel digraphs, split and whole"), _spells("vowels")),
        Standard(
            "Y1 endings",
            _("Adding -s, -ing, -ed, -er, -est or un- to an unchanged word"),
            _spells("plain-endings", "un"),
        ),
        Standard(
            "Y2 phonics",
            _("Spellings such as dge, kn and wr, and more exception words"),
            _spells("later-sounds", "later-exceptions"),
        ),
        Standard("Y2 spelling", _("Changing a word to take an ending"), _spells("changed-roots")),
        Standard(
            "Y2 suffixes",
            _("The endings -ment, -ness, -ful, -less, -ly and -tion"),
            _spells("suffixes"),
        ),
        Standard(
            "Y3-4 spelling",
            _("More prefixes and suffixes, and endings on longer words"),
            _spells("longer-words"),
        ),
    ),
}


@lru_cache(maxsize=65_536)
def met(curriculum: str, *fields: Any) -> Verdicts:
    """Each standard that a `Kind` of answer bears on, and whether it meets it."""
    kind = Kind(*fields)
    tests = ((each.code, each.test(kind)) for each in CURRICULA[curriculum])
    return tuple((code, right) for code, right in tests if right is not None)


@lru_cache(maxsize=65_536)
def harder_parts(curriculum: str, *fields: Any) -> tuple[str, ...]:
    """The standards whose harder part a `Kind` of answer gets right."""
    kind = Kind(*fields)
    return tuple(each.code for each in CURRICULA[curriculum] if each.harder and each.harder(kind))
