"""Making a seat's target and hand for a race to make a number."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, cycle, islice
from typing import Any

from msgspec.structs import replace as changed

from games.cards import Face, numbered
from games.copying import replace
from games.dice import Dice
from games.inputs import Handicap, Work
from games.numbers.deck import faces, turn_target
from games.numbers.facts import Fact
from games.numbers.posing import draw_fact, pose
from games.numbers.practice import answers, practising
from games.numbers.rules import PRESETS, TargetRules
from games.numbers.skills import FACTS, facts_of
from games.numbers.solver import Solver
from games.numbers.sums import without_powers, write
from games.options import skill_keys
from games.race.ladder import Ask
from games.race.state import Task
from games.views import BuildSum, Target

SMALL_HANDS = {"K": 5, "1": 6}
"""By grade, the most cards in a hand on a level field."""
GRADE_OPTIONS = ("lowest", "highest", "operations", "target", "tables", "dots")
SECOND_WAY_TRIES = 12
PLAIN_TRIES = 30
PLAIN_WORK = 300
TARGET_CARDS = 12

Seat = tuple[BuildSum, Handicap, int]
"""A seat's requested sum, its handicap, and its first card's id."""


def shared(
    rules: TargetRules, size: int, seats: Sequence[Seat], last: str, dice: Dice
) -> list[Task]:
    """One fact for all. Each hand has just one pair of cards that makes its answer."""
    fact = _other_than(last, rules.facts, rules.focus, dice)
    _build, _handicap, first_id = seats[0]
    target = Target(fact.value, numbered([Face(fact.value)], first_id))
    posed: dict[int, list[Face]] = {}
    tasks = []
    for build, handicap, first_id in seats:
        # Where most cards wins, only the same cards are equally hard.
        if not (build.longest_wins and build.fewest in posed):
            posed[build.fewest] = pose(fact, size, dice, build.fewest).hand
        task = _task(fact, posed[build.fewest], build, handicap, first_id, dice)
        tasks.append(replace(task, target=target))
    return tasks


def own(
    rules: TargetRules,
    size: int,
    fewest: int,
    handicap: Handicap,
    ask: Ask,
    first_id: int,
    dice: Dice,
) -> Task:
    """A seat's own task: from its items, or else its skills, or else its grade's deck."""
    work, rules = handicap.work or Work(), rules_for(rules, handicap)
    size = max(fewest, min(size, SMALL_HANDS.get(work.grade, size)))
    allowed = facts_of(rules.skills)
    items = filter(None, map(Fact.read, ask.items))
    if fact := next((each for each in items if each in allowed or not allowed), None):
        skills = rules.skills
    elif rules.practised:
        fact, skills = _other_than(ask.last, rules.facts, rules.focus, dice), rules.practised
    else:
        build = BuildSum(rules.operations, fewest)
        return _plain(rules, size + handicap.cards, build, first_id, dice)
    if skills:
        build = practising(BuildSum(rules.operations, fewest), skills)
    elif fewest == 2:
        build = BuildSum(fact.sign, fewest, most=fewest)
    else:
        build = BuildSum("".join(dict.fromkeys("+-" + fact.sign)), fewest)
    for _ in range(SECOND_WAY_TRIES):
        hand = pose(fact, size, dice, fewest).hand
        if fewest > 2 or _has_second_way(fact, hand):
            break
    return _task(fact, hand, build, handicap, first_id, dice)


def rules_for(rules: TargetRules, handicap: Handicap) -> TargetRules:
    """The match's rules, with the seat's own grade and skills."""
    work = handicap.work
    return _with_work(rules, work.grade, work.skills) if work else rules


@lru_cache(maxsize=512)
def _with_work(rules: TargetRules, grade: str, skills: str) -> TargetRules:
    preset = PRESETS.get(grade, {})
    changes: dict[str, Any] = {name: preset[name] for name in GRADE_OPTIONS if name in preset}
    if preset:
        changes = {"tables": "none", "minus_cards": False, "any_prime": False, **changes}
    ours = ",".join(key for key in skill_keys(skills) if key in FACTS)
    return replace(rules, skills=ours or rules.skills, **changes)


def _other_than(last: str, facts: Sequence[Fact], focus: Sequence[str], dice: Dice) -> Fact:
    repeat = Fact.read(last)
    return draw_fact([each for each in facts if each != repeat] or facts, dice, focus)


def _task(
    fact: Fact, hand: list[Face], build: BuildSum, handicap: Handicap, first_id: int, dice: Dice
) -> Task:
    # More cards are meant to help, so they are the right ones, not more near misses.
    helpful = islice(cycle((fact.right, fact.left)), handicap.cards)
    cards = numbered(dice.shuffled([*hand, *map(Face, helpful)]), first_id + 1)
    target = Target(fact.value, numbered([Face(fact.value)], first_id))
    answer, values = str(fact), [face.value for face in hand]
    if build.fewest > 2:
        if build.skills:
            tree = next(answers(values, fact.value, changed(build, longest_wins=False)), None)
        else:
            tree = Solver(values, fact.value, build.operations, PLAIN_WORK).of_size(build.fewest)
        answer = "" if tree is None else write(tree)
    return Task(target, cards, build, str(fact), answer)


def _has_second_way(fact: Fact, hand: Sequence[Face]) -> bool:
    """Whether two other cards make one of the fact's numbers, as in 7 * (5 + 3)."""
    values = [face.value for face in hand]
    values.remove(fact.left)
    values.remove(fact.right)
    return any(
        not {a + b, abs(a - b)}.isdisjoint((fact.left, fact.right))
        for a, b in combinations(values, 2)
    )


def _plain(rules: TargetRules, size: int, build: BuildSum, first_id: int, dice: Dice) -> Task:
    """Cards from the deck, as printed, drawn again until they have a short answer."""
    deck, signs = faces(rules), without_powers(rules.operations)
    for _ in range(PLAIN_TRIES):
        turn = turn_target(rules, numbered(dice.sample(deck, TARGET_CARDS), first_id))
        assert turn is not None, "a deck has only ten cards worth 0"
        target, hand = turn[0], numbered(dice.sample(deck, size), first_id + TARGET_CARDS)
        values = [card.value for card in hand if not card.wild]
        tree = Solver(values, target.number, signs, PLAIN_WORK, max(3, build.fewest)).shortest(
            build.fewest
        )
        if tree is not None:
            return Task(target, hand, build, answer=write(tree))
    return Task(target, hand, build)
