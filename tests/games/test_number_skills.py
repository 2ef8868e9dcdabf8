"""Chosen number skills: their facts, posing one, and the rule that an answer must use one."""

import ast
import re
from collections import Counter
from itertools import permutations
from operator import add, mul, sub, truediv

import pytest

from games.dice import Dice
from games.inputs import Lay, Pick
from games.numbers.facts import Fact
from games.numbers.posing import draw_fact, pose
from games.numbers.practice import answers, practising
from games.numbers.skills import FACTS
from games.options import BadOptions
from games.registry import GAMES
from games.views import BuildSum
from tests.games.playing import Playing, cards, refused
from tests.tools.skill_deals import SLUGS, measure

WORKS = {"+": add, "-": sub, "*": mul, "/": truediv}


def written(key):
    return {str(fact) for fact in FACTS[key]}


def test_a_skills_facts_are_those_that_a_teacher_would_list():
    pairs = {"1 + 9", "2 + 8", "3 + 7", "4 + 6", "5 + 5"}
    assert written("bonds-10") == pairs | {f"10 - {n}" for n in range(1, 10)}
    assert written("doubles") == {f"{n} + {n}" for n in range(1, 13)}
    assert written("divide-7") == {f"{7 * n} / 7" for n in range(2, 13)}
    assert {fact.value for fact in FACTS["times-7"]} == set(range(14, 85, 7))
    assert {"8 + 9", "13 - 5"} <= written("crossing-ten") - written("teens")


@pytest.mark.parametrize("size", [4, 7, 12])
def test_a_posed_hand_has_one_way_in_and_no_copy_of_the_target(size):
    dice = Dice("posing", size)
    for fact in dict.fromkeys(fact for facts in FACTS.values() for fact in facts):
        target, hand = pose(fact, size, dice)
        values = [face.value for face in hand]
        ways = {
            frozenset(pair)
            for pair in permutations(values, 2)
            if WORKS[fact.sign](*pair) == target.value
        }
        assert (len(values), ways) == (size, {frozenset((fact.left, fact.right))})
        assert target.value not in set(values) - {fact.left, fact.right}


def test_the_right_cards_do_not_stand_out_from_the_near_misses():
    def hands(text):
        dice = Dice("near")
        return [[face.value for face in pose(Fact.read(text), 7, dice).hand] for _ in range(40)]

    assert all(sum(n % 7 == 0 and n > 7 for n in hand) >= 4 for hand in hands("56 / 7"))
    assert len({sorted(n for n in hand if n > 12).index(56) for hand in hands("56 / 7")}) > 2
    assert all(list(Counter(hand).values()).count(2) == 3 for hand in hands("6 + 6"))
    assert any(hand.count(7) == 2 for hand in hands("7 * 8"))
    assert all(max(hand) <= 5 for hand in hands("2 + 3"))


def test_bonds_to_ten_are_asked_both_ways():
    dice = Dice("bonds")
    targets = Counter(draw_fact(FACTS["bonds-10"], dice).value for _ in range(400))
    assert set(targets) == set(range(1, 11))
    assert 160 < targets[10] < 240


@pytest.mark.parametrize("fewest", [3, 4, 5])
def test_a_hand_for_a_longer_answer_has_one(fewest):
    dice = Dice("longer", fewest)
    for key, facts in FACTS.items():
        fact = dice.pick(facts)
        values = [face.value for face in pose(fact, 5, dice, fewest).hand]
        assert any(answers(values, fact.value, practising(BuildSum("+", fewest), key))), fact


def quad(skills, target, pool):
    match = Playing("number-quad", 1, skills=skills).next_target()
    aim = match.state.board.target
    return match.rig(pool=cards(pool), target=type(aim)(target, cards(str(target))))


@pytest.mark.parametrize(
    ("skills", "target", "dodge"),
    [
        ("times-7", 56, "56 1 *"),
        ("times-7", 56, "7 8 * 0 +"),
        ("times-7", 56, "50 6 +"),
        ("times-7", 56, "4 14 *"),
        ("times-7", 28, "2 2 + 3 4 + * 1 *"),
        ("times-7,divide-7", 56, "56 7 / 7 *"),
        ("times-7", 24, "4 5 1 + *"),
        ("bonds-10", 4, "1 3 +"),
        ("bonds-10", 10, "10 0 +"),
        ("doubles", 12, "5 7 +"),
        ("crossing-ten", 13, "10 3 +"),
        ("divide-7", 8, "16 2 /"),
        # These also miss the target. They are refused alike, or a refusal would mean "right".
        ("times-7", 56, "6 9 *"),
        ("times-7", 56, "50 7 +"),
        ("doubles", 12, "5 8 +"),
    ],
)
def test_a_dodge_is_turned_back_with_no_attempt_or_lock_out(skills, target, dodge):
    match = quad(skills, target, " ".join(re.findall("[0-9]+", dodge)))
    with refused("use-skill"):
        match.show(0, dodge)
    assert match.view(0).actions[0].skills == skills


@pytest.mark.parametrize(
    ("skills", "target", "answer", "right"),
    [
        ("times-7", 56, "8 7 *", True),
        ("times-7", 56, "5 3 + 7 *", True),
        ("divide-7", 7, "49 7 /", True),
        ("bonds-10", 5, "10 5 -", True),
        ("times-7", 56, "7 9 *", False),
        ("divide-7", 8, "54 7 /", False),
        ("bonds-10", 10, "6 3 +", False),
        ("doubles", 12, "7 7 +", False),
        # Refusing this move would tell the child, at no cost, that 5 + 4 is not 7.
        ("times-7", 56, "5 4 + 8 *", False),
    ],
)
def test_an_honest_try_is_right_or_an_error(skills, target, answer, right):
    match = quad(skills, target, " ".join(re.findall("[0-9]+", answer)))
    assert match.show(0, answer).correct == right
    assert right or match.view(0).actions[0].locked_until > match.now


def test_a_hint_points_at_the_fact_and_not_at_a_dodge():
    match = Playing("number-quad", 1, skills="times-7", hints=True).next_target()
    aim = match.state.board.target
    match.rig(pool=cards("50 6 7 8"), target=type(aim)(56, cards("56"))).tap(0, "hint")
    assert set(match.view(0).hint) == set(match.ids(0, ["7", "8"]))


def test_panic_judges_three_picked_cards_by_the_skill():
    match = Playing("number-panic", 2, skills="times-7").next_target()
    match.rig(pool=cards("7 8 56 54 6 9 15 7 2 14"))

    def pick(seat, text):
        return match.play(seat, Pick(match.view().cue, tuple(match.ids(seat, text.split()))))

    for dodge in ("6 9 54", "7 8 15", "6 9 56"):
        with refused("use-skill"):
            pick(0, dodge)
    wrong, right = pick(0, "54 8 7"), pick(1, "56 7 8")
    assert (wrong.correct, wrong.answer, wrong.target) == (False, "7 * 8", "54")
    assert (right.correct, match.scores()) == (True, [0, 1])


def test_in_2_quick_only_a_true_sum_of_another_kind_costs_nothing():
    match = Playing("two-quick", 2, skills="times-7").next_target()
    assert match.rig(pile=cards("2 3 6")).tap(0, "oy") is None
    assert (match.state.board.owed, match.state.board.calls) == ((), ())
    assert match.view(0).note.key == "note.other-skill"
    match.rig(pile=cards("2 3 7")).tap(0, "oy")
    assert match.state.board.owed == (0,) * 4


def test_manic_turns_a_new_question_after_each_answer():
    match = Playing("manic", 2, skills="times-7").next_target()
    for _ in range(10):
        tops = match.view(0).cards("tops")
        assert 7 in match.values("tops")
        answer = [str(tops[0].value * tops[1].value)]
        seat = max((0, 1), key=lambda each: answer[0] in map(str, match.hand(each)))
        move = Lay(
            match.view().cue, *match.ids(seat, answer), tops[0].id, tuple(c.id for c in tops)
        )
        assert match.play(seat, move).correct


def test_high_5_needs_the_fact_as_one_step_and_any_hit_can_be_added():
    match = Playing("high-five", 2, skills="times-7").next_target()
    seat = 1 - match.state.board.dealer
    match.tap(seat, "hit")
    a, b, hit = match.hand(seat)
    with refused("use-skill"):
        match.show(seat, f"{a} {b} + {hit} +", total=str(a + b + hit))
    assert match.show(seat, f"{a} {b} * {hit} -", total=str(a * b - hit)).correct


def factors_in(answer):
    """What is multiplied, as Python works it out: 5 and 7 in "5 * (9 - 2)"."""
    nodes = ast.walk(ast.parse(answer))
    products = (each for each in nodes if isinstance(getattr(each, "op", None), ast.Mult))
    return {eval(ast.unparse(side)) for each in products for side in (each.left, each.right)}


@pytest.mark.parametrize("slug", SLUGS)
def test_bots_finish_each_game_on_the_sevens_and_use_them_in_every_right_answer(slug):
    found = measure(
        slug, "1", {"skills": "times-7", "time_limit": 0 if slug != "two-quick" else 3}, 1
    )
    assert found.endings != ["limit"] or slug == "two-quick"
    assert len(found.right) >= 5
    assert all("*" in each.operations for each in found.right)
    assert [each.answer for each in found.right if 7 not in factors_in(each.answer)] == []


def test_line_on_doubles_nearly_always_holds_one():
    found = measure("number-line", "1", {"skills": "doubles"}, 3)
    assert found.holding >= 0.9 * found.deals > 0


@pytest.mark.parametrize(
    ("slug", "options", "reason"),
    [
        ("tots", {"skills": "times-7"}, "cannot deal times-7. It can deal: comparing"),
        ("high-five", {"skills": "bonds-10"}, "cannot deal bonds-10"),
        ("manic", {"skills": "times-7", "piles": 3}, "two piles"),
        ("number-line", {"skills": "times-13"}, "cannot deal times-13"),
    ],
)
def test_what_a_game_cannot_deal_is_refused_with_the_reason(slug, options, reason):
    with pytest.raises(BadOptions, match=reason):
        GAMES[slug].rules.resolve(options)


def at_grade(grade, **options):
    return GAMES["number-quad"].rules.resolve({**GAMES["number-quad"].presets[grade], **options})


@pytest.mark.parametrize(("grade", "top"), [("3", 10), ("4", 12)])
def test_grades_3_and_4_have_every_fact_of_their_tables(grade, top):
    factors = range(2, top + 1)
    products = {f"{a} * {b}" for a in factors for b in factors if a <= b}
    quotients = {f"{a * b} / {a}" for a in factors for b in factors}
    assert set(map(str, at_grade(grade).facts)) == products | quotients


@pytest.mark.parametrize(
    "option", [{"operations": "+-"}, {"target": "product"}, {"minus_cards": True}]
)
def test_a_grades_tables_give_way_to_an_option_that_asks_for_something_else(option):
    assert at_grade("4", **option).practised == ""
    assert at_grade("4", **option, skills="doubles").practised == "doubles"


@pytest.mark.parametrize("slug", SLUGS)
def test_the_last_variation_is_the_printed_game(slug):
    game = GAMES[slug]
    for grade in "K4":
        rules = game.usual_rules(grade, -1)
        assert not rules.practised
        assert getattr(rules, "hand", 0) == {"number-line": 6, "set": 7}.get(slug, 0)
