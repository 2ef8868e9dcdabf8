"""Right moves, found from a view alone. Bots and hints both use these."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice, product

from games.dice import Dice
from games.inputs import Lay, Move, Pick, Press, Sum
from games.numbers.groups import (
    MOST_GROUPS,
    FactGroup,
    different_groups,
    fact_of,
    namings,
    skill_facts,
)
from games.numbers.judges import judge_card, judge_laid
from games.numbers.practice import answers
from games.numbers.solver import WORK, Solver
from games.numbers.sums import Number, Tree, postfix
from games.views import Action, BuildSum, Button, Call, Card, LayCard, PickCards, View

GLANCES = 40
"""Groups tried at random before the orderly search, which would always start with doubles."""
HAND_NAMINGS = 6


def moves_for(action: Action, view: View, dice: Dice) -> Iterator[Move]:
    match action:
        case Button(name="challenge"):
            *below, laid = view.cards("pile")
            if not judge_card(laid, below, action.operations).correct:
                yield Press(view.cue, "challenge", action.card)
        case Call(on="fact"):
            if any(_facts_for(action, view.cards("pool"), action.size, dice)):
                yield Press(view.cue, "oy")
        case BuildSum(equals="target"):
            yield from _sums(action, view)
        case BuildSum(equals="card"):
            yield from _built_facts(action, view, dice)
        case PickCards():
            for fact in _facts_for(action, view.cards("pool"), action.count, dice):
                used = as_move(view.cue, fact.tree, fact.cards, fact.result).cards
                yield Pick(view.cue, tuple(card.id for card in fact.cards if card.id in used))
        case LayCard():
            tops = view.cards("tops")
            for card in dice.shuffled(view.cards("hand")):
                if judge_laid(card, tops, action.operations, action.skills).correct:
                    yield Lay(view.cue, card.id, dice.pick(tops).id, tuple(c.id for c in tops))


def as_move(
    cue: int, tree: Tree, cards: Sequence[Card], result: int | None = None, total: str = ""
) -> Sum:
    """The move that plays a solver's answer with these cards, whose wild ones have values."""
    left, named = list(cards), []

    def take(value: int) -> int:
        card = left.pop([each.value for each in left].index(value))
        if card.wild:
            named.append(value)
        return card.id

    tokens = tuple(take(part) if isinstance(part, int) else part for part in postfix(tree))
    equals = None if result is None else take(result)
    return Sum(cue, tokens, equals, total, tuple(named))


def facts_among(
    cards: Sequence[Card], size: int, operations: str, dice: Dice, wild: str = "prime"
) -> Iterator[FactGroup]:
    if len(cards) >= size:
        glances = (dice.sample(cards, size) for _ in range(GLANCES))
        orderly = islice(different_groups(dice.shuffled(cards), size), MOST_GROUPS[size])
        for group in chain(glances, orderly):
            if fact := fact_of(group, operations, wild):
                yield fact


def _facts_for(
    asked: BuildSum | Call | PickCards, cards: Sequence[Card], size: int, dice: Dice
) -> Iterator[FactGroup]:
    if not asked.skills:
        wild = asked.wild if isinstance(asked, BuildSum) else "prime"
        return facts_among(cards, size, asked.operations, dice, wild)
    return skill_facts(dice.shuffled(cards), size, asked.skills, asked.operations)


def sums_for(
    values: Sequence[int], target: Number, build: BuildSum, work: int = WORK
) -> Iterator[Tree]:
    """One answer of each size that would be taken, the best first."""
    if build.skills:
        return answers(values, target, build)
    solver = Solver(values, target, build.operations, work, build.most)
    return solver.answers(build.fewest, build.longest_wins)


def _sums(build: BuildSum, view: View) -> Iterator[Sum]:
    assert view.target is not None
    hands = list(namings(view.cards(*build.zones), build.wild, HAND_NAMINGS))
    for hand in hands:
        values = [card.value for card in hand]
        for tree in sums_for(values, view.target.number, build, WORK // len(hands)):
            yield as_move(view.cue, tree, hand)


def _built_facts(build: BuildSum, view: View, dice: Dice) -> Iterator[Sum]:
    cards, line = view.cards(*build.zones), [card.id for card in view.cards("line")]
    for fact in _facts_for(build, cards, build.fewest, dice):
        move = as_move(view.cue, fact.tree, fact.cards, fact.result)
        if build.skills and line:
            move = _using_hand_and_line(move, fact.cards, line)
        if not line:
            yield move
            continue
        kept = [each for each in move.cards if each in line]
        free = dice.shuffled(each for each in line if each not in kept)
        if 0 < len(kept) < len(move.cards):
            covers = combinations(free, len(move.cards) - len(kept))
            fitting = (c for c in covers if not build.adjacent or side_by_side(line, [*kept, *c]))
            for cover in islice(fitting, 1):
                yield Sum(move.cue, move.tokens, move.equals, named=move.named, cover=cover)


def _using_hand_and_line(move: Sum, cards: Sequence[Card], line: Sequence[int]) -> Sum:
    """Makes a fact use both the hand and the line, by swapping a card for one of equal value."""
    on_line = {each in line for each in move.cards}
    value = {card.id: card.value for card in cards}
    for old, new in product(move.cards, value):
        if value[old] == value[new] and (new in line) not in on_line:
            tokens = tuple(new if token == old else token for token in move.tokens)
            return Sum(move.cue, tokens, new if move.equals == old else move.equals)
    return move


def side_by_side(line: Sequence[int], chosen: Sequence[int]) -> bool:
    places = [line.index(each) for each in chosen]
    return max(places) - min(places) < len(places)
