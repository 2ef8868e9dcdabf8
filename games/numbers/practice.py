"""The rule that an answer must use a chosen skill, and the search for answers that do.

The last step of the answer must be a fact of the skill: 7 * 8, or 7 * (5 + 3). In High 5, where the
total may be any number, some step of two cards must be.

For a target of 56 on the sevens:
- 7 * 9 is an error, with its lock-out. So is (5 + 4) * 8, a longer sum with the right sign.
- 56 * 1, 7 * 8 + 0, 50 + 6 and 4 * 14 are turned back, with no lock-out and nothing recorded.
- 6 * 9 is turned back too, so that being turned back does not show that a guess was right.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from games.game import Refused
from games.numbers.facts import Fact
from games.numbers.search import LISTED, groups, values_of
from games.numbers.skills import facts_making, facts_of, has_shape, signs_of
from games.numbers.sums import OPERATORS, Number, Tree, postfix, value_of
from games.views import BuildSum

Values = tuple[int, ...]
MOST_GROUPS = 300
"""Groups of each size tried for one side of an answer. That covers a hand of twelve."""


def practising(build: BuildSum, skills: str) -> BuildSum:
    """`build`, restricted to these skills, and to a bare fact unless more cards are wanted."""
    if not skills:
        return build
    bare = 2 + (build.equals == "card")
    if build.fewest == bare and not build.longest_wins:
        return replace(build, operations=signs_of(skills), most=bare, skills=skills)
    signs = "+-" + build.operations + signs_of(skills)
    return replace(build, operations="".join(s for s in OPERATORS if s in signs), skills=skills)


def turned_back(skills: str) -> Refused:
    return Refused("refused.use-skill", skills=skills)


def dodges(tree: Tree, target: Number, build: BuildSum, right: bool) -> bool:
    """Whether the answer avoids the skills, and so is turned back.

    A two-card answer is turned back for its shape alone, whether or not it makes the target.
    """
    if build.equals == "total":
        steps = _first_steps(tree)
        return not any(Fact.read(" ".join(map(str, s))) in facts_of(build.skills) for s in steps)
    if isinstance(tree, int) or tree[0] not in signs_of(build.skills):
        return True
    sign, first, second = tree
    if not (right or (isinstance(first, int) and isinstance(second, int))):
        return False
    numbers = value_of(first), value_of(second), target
    if any(each.denominator != 1 for each in numbers):
        return True
    a, b, result = map(int, numbers)
    copied = result in postfix(tree) and result not in (a, b)
    return copied or not has_shape(build.skills, a, sign, b, result)


def _first_steps(tree: Tree) -> Iterator[tuple[int, str, int]]:
    if not isinstance(tree, int):
        sign, left, right = tree
        if isinstance(left, int) and isinstance(right, int):
            yield left, sign, right
        yield from _first_steps(left)
        yield from _first_steps(right)


def answers(values: Sequence[int], target: Number, build: BuildSum) -> Iterator[Tree]:
    """One answer of each size that keeps the rule, with up to three cards on each side."""
    counts = range(build.fewest, min(build.most, len(values), 2 * LISTED) + 1)
    for count in reversed(counts) if build.longest_wins else counts:
        yield from islice(answers_of_size(values, target, count, build.skills, build.operations), 1)


def answers_of_size(
    values: Sequence[int], target: Number, count: int, skills: str, operations: str
) -> Iterator[Tree]:
    for fact in facts_making(skills).get(target, ()):
        usable = tuple(sorted(v for v in values if v != target or v in (fact.left, fact.right)))
        for size in range(max(1, count - LISTED), min(LISTED, count - 1) + 1):
            for left, rest in _making(usable, size, fact.left, operations):
                for right, _ in _making(rest, count - size, fact.right, operations):
                    yield fact.sign, left, right


def _making(
    values: Values, size: int, wanted: int, operations: str
) -> Iterator[tuple[Tree, Values]]:
    """Each sum of `size` values that makes `wanted`, and the values that it leaves."""
    for group in islice(groups(values, size), MOST_GROUPS):
        if (tree := values_of(group, operations).get(wanted)) is not None:
            rest = list(values)
            for value in group:
                rest.remove(value)
            yield tree, tuple(rest)
