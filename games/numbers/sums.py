"""Sums as trees, with exact arithmetic, and the judge of a child's answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from games.game import Refused
from games.views import Card

OPERATORS = "+-*/"

Number: TypeAlias = int | Fraction
Tree: TypeAlias = int | tuple[str, "Tree", "Tree"]


def combine(operator: str, left: Number, right: Number) -> Number:
    """Whole results stay `int`, which is many times faster than `Fraction`."""
    if operator == "+":
        result = left + right
    elif operator == "-":
        result = left - right
    elif operator == "*":
        result = left * right
    elif type(left) is int and type(right) is int and left % right == 0:
        return left // right
    else:
        result = Fraction(left, right)
    return result.numerator if result.denominator == 1 else result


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


def size(tree: Tree) -> int:
    return 1 if isinstance(tree, int) else size(tree[1]) + size(tree[2])


def write(tree: Tree) -> str:
    """Brackets every step but a run of + and -, so reading needs no rule of precedence."""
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


def to_tokens(tree: Tree, hand: Sequence[Card]) -> tuple[int | str, ...]:
    """The move that plays a solver's answer from this hand."""
    left = list(hand)

    def take(value: int) -> int:
        return left.pop([card.value for card in left].index(value)).id

    return tuple(take(part) if isinstance(part, int) else part for part in postfix(tree))


@dataclass(frozen=True)
class Verdict:
    reason: Literal["right", "wrong-total", "divided-by-zero"]
    answer: str
    value: Number | None
    operations: str
    cards: tuple[Card, ...]

    @property
    def correct(self) -> bool:
        return self.reason == "right"


def judge(
    tokens: Sequence[int | str], hand: Sequence[Card], target: Number, operations: str, fewest: int
) -> Verdict:
    """Refuses what is no sum of this hand before working it out, so a refusal tells nothing."""
    unused = {card.id: card for card in hand}
    used: list[Card] = []
    stack: list[Tree] = []
    for token in tokens:
        if isinstance(token, int) and token in unused:
            used.append(unused.pop(token))
            stack.append(used[-1].value)
        elif token in tuple(operations) and len(stack) >= 2:
            right = stack.pop()
            stack.append((str(token), stack.pop(), right))
        else:
            raise Refused("refused.not-a-sum")
    if len(stack) != 1:
        raise Refused("refused.not-a-sum")
    if len(used) < fewest:
        raise Refused("refused.too-few-cards", count=fewest)

    answer = write(stack[0])
    signs = "".join(operator for operator in OPERATORS if operator in tokens)
    try:
        value = value_of(stack[0])
    except ZeroDivisionError:
        return Verdict("divided-by-zero", answer, None, signs, tuple(used))
    return Verdict("right" if value == target else "wrong-total", answer, value, signs, tuple(used))
