"""Judges of answers in number games. Each gives a `Verdict` with its reason."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from math import isqrt

from games.copying import replace
from games.game import Refused
from games.inputs import Sum
from games.numbers.practice import dodges, turned_back
from games.numbers.search import values_of
from games.numbers.skills import has_shape, signs_of
from games.numbers.sums import (
    NotExact,
    Number,
    TooBig,
    Tree,
    combine,
    distance,
    signs_in,
    value_of,
    write,
)
from games.verdicts import Verdict
from games.views import BuildSum, Card

LARGEST_VALUE = 10**30
OTHER_SKILL = "other-skill"
NO_TRY = "not-the-skill"


def is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, isqrt(number) + 1))


def judge(move: Sum, cards: Sequence[Card], build: BuildSum, target: Number = 0) -> Verdict:
    """The verdict on a sum. A malformed one is refused first, so refusals reveal no values."""
    used, values = _cards_used(move, cards, build)
    tree = _tree(move.tokens, iter(values), build.operations)
    if len(used) < build.fewest:
        raise Refused("refused.too-few-cards", count=build.fewest)
    if len(used) > build.most:
        raise Refused("refused.too-many-cards", count=build.most)
    if build.equals == "card":
        target = values[-1]
    elif build.equals == "total":
        if not re.fullmatch(r"-?[0-9]+(/0*[1-9][0-9]*)?", move.total):
            raise Refused("refused.not-a-sum")
        target = Fraction(move.total)

    verdict = _worked_out(tree, target, used, move, build)
    if build.skills and dodges(tree, target, build, verdict.correct):
        raise turned_back(build.skills)
    return verdict


def _worked_out(
    tree: Tree, target: Number, used: tuple[Card, ...], move: Sum, build: BuildSum
) -> Verdict:
    verdict = Verdict("right", write(tree), None, str(target), signs_in(tree), used)
    try:
        value = value_of(tree)
        if max(abs(value.numerator), value.denominator) > LARGEST_VALUE:
            raise TooBig
    except ZeroDivisionError:
        return replace(verdict, reason="divided-by-zero")
    except TooBig:
        return replace(verdict, reason="too-big")
    except NotExact:
        return replace(verdict, reason="not-exact")
    if build.wild == "prime" and not all(map(is_prime, move.named)):
        return replace(verdict, reason="not-prime", value=value)
    wrong = "wrong-claim" if build.equals == "total" else "wrong-total"
    return replace(verdict, reason="right" if value == target else wrong, value=value)


def _cards_used(
    move: Sum, cards: Sequence[Card], build: BuildSum
) -> tuple[tuple[Card, ...], list[int]]:
    by_id, ids = {card.id: card for card in cards}, move.cards
    if not by_id.keys() >= set(ids):
        raise Refused("refused.card-gone")
    used = tuple(by_id[each] for each in ids)
    well_formed = (
        len(set(ids)) == len(ids)
        and (move.equals is not None) == (build.equals == "card")
        and len(move.named) == sum(card.wild for card in used)
    )
    if not well_formed:
        raise Refused("refused.not-a-sum")
    named = iter(move.named)
    return used, [next(named) if card.wild else card.value for card in used]


def _tree(tokens: Sequence[int | str], values: Iterator[int], operations: str) -> Tree:
    stack: list[Tree] = []
    for token in tokens:
        if isinstance(token, int):
            stack.append(next(values))
        elif token in tuple(operations) and len(stack) >= 2:
            right = stack.pop()
            stack.append((token, stack.pop(), right))
        else:
            raise Refused("refused.not-a-sum")
    if len(stack) != 1:
        raise Refused("refused.not-a-sum")
    return stack[0]


def judge_card(card: Card, below: Sequence[Card], operations: str) -> Verdict:
    """Whether all the cards `below` make `card`. A miss is recorded as their nearest sum."""
    made = values_of(tuple(sorted(each.value for each in below)), operations)
    nearest = min(made, key=lambda value: (value.denominator != 1, abs(value - card.value)))
    reason = "right" if nearest == card.value else "no-match"
    tree = made[nearest]
    return Verdict(reason, write(tree), nearest, str(card.value), signs_in(tree), (*below, card))


def _judge_three(readings: Iterable[Sequence[Card]], skills: str) -> Verdict:
    """Three cards that were picked, laid or called, with no sign given.

    In each reading, the first two are meant to make the third. The reason is `OTHER_SKILL` where
    they do so only by another skill, and `NO_TRY` where they do not even look like the skill.
    """
    tries, true = [], False
    for *below, card in readings:
        true = true or judge_card(card, below, "+-*/").correct
        for (left, right), sign in product(permutations(c.value for c in below), signs_of(skills)):
            if has_shape(skills, left, sign, right, card.value):
                value = combine(sign, left, right)
                reason = "right" if value == card.value else "no-match"
                answer, cards = f"{left} {sign} {right}", (*below, card)
                tries.append(Verdict(reason, answer, value, str(card.value), sign, cards))
    nearest = min(tries, key=_how_unlikely, default=None)
    if nearest and (nearest.correct or not true):
        return nearest
    return Verdict.bare(OTHER_SKILL if true else NO_TRY, (*below, card))


def _how_unlikely(verdict: Verdict) -> tuple[bool, bool, Number]:
    """A sort key for what the child meant: right first, then + or *, then the nearest."""
    off = distance(verdict.value or 0, int(verdict.target))
    return not verdict.correct, verdict.operations in "-/", off


def judge_laid(card: Card, below: Sequence[Card], operations: str, skills: str) -> Verdict:
    """Whether the cards `below` make `card`: by one of the skills, if there are any."""
    return _judge_three([(*below, card)], skills) if skills else judge_card(card, below, operations)


def judge_picked(cards: Sequence[Card], skills: str) -> Verdict:
    """Whether any two of three cards make the other, by one of the skills."""
    return _judge_three(((*cards[n:], *cards[:n]) for n in range(3)), skills)
