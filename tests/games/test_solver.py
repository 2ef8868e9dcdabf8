"""The solver for sums, against published counts and brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations

import pytest

from games.dice import Dice
from games.game import Refused
from games.inputs import Sum
from games.numbers.closest import closest
from games.numbers.deck import faces
from games.numbers.groups import may_hold_fact
from games.numbers.judges import judge
from games.numbers.rules import ValueRules
from games.numbers.solver import Solver
from games.numbers.sums import combine, postfix, size, write
from games.views import BuildSum, Card


@cache
def reachable(values, operations):
    """By the plainest method: replace any two numbers by what they make, until one is left."""
    if len(values) == 1:
        return frozenset(values)
    found = set()
    for i, j in ((i, j) for i in range(len(values)) for j in range(len(values)) if i != j):
        a, b = values[i], values[j]
        rest = [value for place, value in enumerate(values) if place not in (i, j)]
        made = {"+": a + b, "-": a - b, "*": a * b} | ({"/": Fraction(a) / b} if b else {})
        for value in (made[sign] for sign in operations if sign in made):
            found |= reachable(tuple(sorted([*rest, value])), operations)
    return frozenset(found)


def evaluate(text):
    """Python's own arithmetic, on the sum as it is written for a child."""
    exact = "".join(f"F({part})" if part.isdigit() else part for part in _split(text))
    return eval(exact, {"F": Fraction})


def _split(text):
    return text.replace("(", "( ").replace(")", " )").replace("-", "- ").split()


def check(tree, values, target, operations):
    assert evaluate(write(tree)) == target
    parts = list(postfix(tree))
    assert not Counter(p for p in parts if isinstance(p, int)) - Counter(values)
    assert {p for p in parts if isinstance(p, str)} <= set(operations)


def test_the_24_game_has_its_published_1362_solvable_hands():
    hands = list(combinations_with_replacement(range(1, 14), 4))
    assert len(hands) == 1820
    assert sum(Solver(hand, 24, "+-*/").of_size(4) is not None for hand in hands) == 1362


def test_an_answer_may_pass_through_fractions():
    assert write(Solver([3, 3, 8, 8], 24, "+-*/").of_size(4)) == "8 / (3 - (8 / 3))"


@pytest.mark.parametrize("operations", ["+", "+-", "+-*", "+-*/", "-", "*/", "/"])
def test_it_agrees_with_brute_force_on_every_size_of_answer(operations):
    dice = Dice("solver", operations)
    for _ in range(60):
        values = sorted(dice.below(13) - 3 for _ in range(4))
        target = dice.pick(
            [0, dice.below(30) - 5, dice.pick(sorted(reachable(tuple(values[1:]), "+-*")))]
        )
        solver = Solver(values, target, operations)
        sizes = [
            count
            for count in (2, 3, 4)
            if any(target in reachable(some, operations) for some in combinations(values, count))
        ]
        trees = list(solver.answers())
        assert [size(tree) for tree in trees] == sizes
        assert not solver.gave_up
        for tree in trees:
            check(tree, values, target, operations)
        if sizes:
            assert (size(solver.shortest()), size(solver.longest())) == (sizes[0], sizes[-1])


def test_nine_cards_with_four_operations_get_a_right_answer_using_all_of_them():
    dice = Dice("nine")
    for _ in range(40):
        values, target = [dice.below(17) for _ in range(9)], dice.below(100)
        tree = Solver(values, target, "+-*/").longest()
        check(tree, values, target, "+-*/")
        assert size(tree) == 9


def test_a_hopeless_search_stops_and_says_so():
    solver = Solver(range(2, 14), 10**15 + 37, "+-*/")
    assert solver.of_size(12) is None
    assert solver.gave_up


@pytest.mark.parametrize(
    ("left", "sign", "right", "value"),
    [
        (2, "^", -2, Fraction(1, 4)),
        (8, "^", Fraction(2, 3), 4),
        (-1, "^", 10**9 + 1, -1),
        (3, "r", -27, -3),
        (2, "r", Fraction(9, 16), Fraction(3, 4)),
        (10**9, "r", 1, 1),
        (0, "^", 0, None),
        (0, "^", -1, None),
        (2, "r", -4, None),
        (0, "r", 5, None),
        (10**9, "r", 16, None),
        (16, "^", 16**7, None),
    ],
)
def test_powers_and_roots_are_exact_or_have_no_value(left, sign, right, value):
    try:
        made = combine(sign, left, right)
    except ArithmeticError:
        made = None
    assert (made, type(made)) == (value, type(value))


def test_it_finds_answers_that_need_a_power_or_a_root():
    assert write(Solver([2, 7], 128, "+-*/^r").shortest()) == "2 ^ 7"
    assert write(Solver([2, 16], 4, "+-*/^r").shortest()) == "2 r 16"
    # Only (1 + 1 + 1) ^ 7 makes it, so the power is the last step.
    assert Solver([1, 1, 1, 7], 3**7, "+-*/^r", work=10**6).of_size(4) is not None


def test_closest_agrees_with_brute_force():
    dice = Dice("closest")
    for _ in range(60):
        values, target = sorted(dice.below(17) for _ in range(2 + dice.below(3))), dice.below(33)
        best = min(abs(value - target) for value in reachable(tuple(values), "+-"))
        assert abs(evaluate(write(closest(values, target, "+-"))) - target) == best


@pytest.mark.parametrize("operations", ["+", "+-", "+-*/"])
def test_whether_a_fact_is_left_agrees_with_brute_force(operations):
    dice, seen = Dice("facts", operations), set()
    for _ in range(80):
        values = [dice.below(17) for _ in range(4)]
        found = any(c in reachable((a, b), operations) for a, b, c in permutations(values, 3))
        assert may_hold_fact([Card(*each) for each in enumerate(values)], 3, operations) is found
        seen.add(found)
    assert seen == {True, False}


def test_the_deck_is_the_sheets_ninety_cards():
    deck = Counter(face[:3] for face in faces(ValueRules()))
    assert deck == {(number, False, False): 5 for number in range(17)} | {(1, True, False): 5}


def test_minus_cards_are_two_of_each_number():
    deck = Counter(face[:3] for face in faces(ValueRules(minus_cards=True)))
    assert (deck[-7, False, False], deck[7, False, False], deck.total()) == (2, 3, 90)


HAND = [Card(10, 2), Card(11, 3), Card(12, 4), Card(13, 0)]


@pytest.mark.parametrize(
    ("tokens", "answer", "value", "reason"),
    [
        ([10, 11, "+", 12, "*"], "(2 + 3) * 4", 20, "right"),
        ([10, 11, 12, "*", "+"], "2 + (3 * 4)", 14, "wrong-total"),
        ([10, 11, "-", 12, "+"], "2 - 3 + 4", 3, "wrong-total"),
        ([11, 12, "/"], "3 / 4", Fraction(3, 4), "wrong-total"),
        ([11, 13, "/"], "3 / 0", None, "divided-by-zero"),
        ([10, 11, "^"], "2 ^ 3", 8, "wrong-total"),
        ([10, 12, "r"], "2 r 4", 2, "wrong-total"),
        ([10, 11, "r"], "2 r 3", None, "not-exact"),
        ([10, 11, 12, "^", "^"], "2 ^ (3 ^ 4)", None, "too-big"),
    ],
)
def test_the_judge_gives_its_reason(tokens, answer, value, reason):
    verdict = judge(Sum(0, tokens), HAND, BuildSum("+-*/^r", 2), 20)
    assert (verdict.answer, verdict.value, verdict.reason) == (answer, value, reason)


@pytest.mark.parametrize(
    "tokens", [[], [10], [10, 11], [10, 10, "+"], [10, 99, "+"], [10, 11, "*"], [10, 11, ""], ["+"]]
)
def test_the_judge_refuses_what_is_no_sum_of_this_hand(tokens):
    with pytest.raises(Refused):
        judge(Sum(0, tokens), HAND, BuildSum("+-", 2), 2)
