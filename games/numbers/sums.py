"""Sums as trees, with exact arithmetic.

Rulings:
- A sum may pass through negative numbers or fractions. Dividing by 0 is a wrong answer.
- A power's exponent and a root's index are cards too, so the cube root of 8 takes a 3 and an 8.
- A root must come out exactly, and no power may be above `LARGEST_POWER`.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import TypeAlias

OPERATORS = "+-*/^r"
"""`2 ^ 3` is 8, and `3 r 8`, the third root of 8, is 2."""
POWERS = "^r"
LARGEST_POWER = 10**9

Number: TypeAlias = int | Fraction
Tree: TypeAlias = int | tuple[str, "Tree", "Tree"]


class TooBig(ArithmeticError):
    pass


class NotExact(ArithmeticError):
    """The root is not a rational number, or the power is undefined."""


def without_powers(operations: str) -> str:
    return "".join(sign for sign in operations if sign not in POWERS)


def combine(operator: str, left: Number, right: Number) -> Number:
    """Whole results stay `int`, which is many times faster than `Fraction`."""
    if operator == "+":
        result = left + right
    elif operator == "-":
        result = left - right
    elif operator == "*":
        result = left * right
    elif operator == "^":
        result = _power(left, right)
    elif operator == "r":
        result = _root(left, right)
    elif type(left) is int and type(right) is int and left % right == 0:
        return left // right
    else:
        result = Fraction(left, right)
    return result.numerator if result.denominator == 1 else result


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        base = _root(exponent.denominator, base)
    times = exponent.numerator
    if base == 0 == times:
        raise NotExact
    # Checked before it is worked out: 16 ^ (16 ^ 7) would take minutes.
    height = max(abs(base.numerator), base.denominator)
    if height > 1 and (abs(times) > 30 or height ** abs(times) > LARGEST_POWER):
        raise TooBig
    power: Number = (base if times >= 0 else Fraction(base)) ** times
    return power


def _root(index: Number, value: Number) -> Number:
    if index.denominator != 1 or index < 1 or (value < 0 and index % 2 == 0):
        raise NotExact
    top, bottom = (_whole_root(int(index), abs(n)) for n in (value.numerator, value.denominator))
    return combine("/", -top if value < 0 else top, bottom)


def _whole_root(index: int, number: int) -> int:
    if number > LARGEST_POWER:
        raise TooBig
    root: int = round(number ** (1 / index)) if number else 0
    if root**index != number:
        raise NotExact
    return root


def value_of(tree: Tree) -> Number:
    if isinstance(tree, int):
        return tree
    return combine(tree[0], value_of(tree[1]), value_of(tree[2]))


def postfix(tree: Tree) -> Iterator[int | str]:
    if isinstance(tree, int):
        yield tree
    else:
        yield from postfix(tree[1])
        yield from postfix(tree[2])
        yield tree[0]


def distance(left: Number, right: Number) -> Number:
    return max(left - right, right - left)


def signs_in(tree: Tree) -> str:
    parts = set(postfix(tree))
    return "".join(sign for sign in OPERATORS if sign in parts)


def size(tree: Tree) -> int:
    return 1 if isinstance(tree, int) else size(tree[1]) + size(tree[2])


def write(tree: Tree) -> str:
    """The sum as text. Every step but a run of + and - is bracketed, so no precedence is needed."""
    if isinstance(tree, int):
        return f"({tree})" if tree < 0 else str(tree)
    operator, left, right = tree
    plain = isinstance(left, int) or (operator in "+-" and left[0] in "+-")
    return " ".join(
        (
            write(left) if plain else f"({write(left)})",
            operator,
            write(right) if isinstance(right, int) else f"({write(right)})",
        )
    )
