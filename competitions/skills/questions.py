"""Chooses a check's diagnostic questions ("probes"): skills that are unseen or look weak."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product
from math import exp

from competitions.skills.findings import SURE, Score
from competitions.skills.items import skills_of_fact
from games.dice import Dice
from games.numbers.facts import Fact
from games.words.features import FEATURES, words_with

MOST_FACTS = 60
MOST_WORDS = 30
PRIOR_ODDS = 1 / 12
"""The odds that any one skill is weak, before a child has answered."""
LEAST_INTEREST = 0.004
SETTLED = SURE + 3
SETTLED_INTEREST = 0.25
"""A certain weakness is still asked about, to see whether it improves, but less often."""
# By grade: the largest sum, and the tables.
_REACH = {
    "K": (5, ()),
    "1": (20, ()),
    "2": (20, (2, 5, 10)),
    "3": (20, range(2, 11)),
}
# England's Years 2, 3 and 4, which learn their tables sooner, and each to twelve.
_REACH_IN_ENGLAND = {"1": (20, (2, 5, 10)), "2": (20, (2, 3, 4, 5, 8, 10)), "3": (20, range(2, 13))}
_FULL_REACH = (20, range(2, 13))
_LONGEST_WORD = {"K": 3, "1": 5, "2": 7}
_FEATURES_BY = {"K": 1, "1": 4, "2": 7}
"""How many of the features, in their order, a grade is asked about. Tricky words are for all."""


@cache
def facts_by_skill(grade: str, curriculum: str = "") -> dict[str, list[str]]:
    english = curriculum == "england"
    largest, tables = (english and _REACH_IN_ENGLAND.get(grade)) or _REACH.get(grade, _FULL_REACH)
    facts = []
    for part, other in product(range(1, 11 if tables else 20), repeat=2):
        if part + other <= largest and max(part, other) != 10:
            facts += [f"{part} + {other}", f"{part + other} - {part}"]
    for table, times in product(tables, range(2, 13 if english or len(tables) > 9 else 11)):
        facts += [
            f"{table} * {times}",
            *([f"{table * times} / {table}"] * (english or grade != "2")),
        ]
    asked = {f"times-{n}" for n in tables}
    grouped = defaultdict(list)
    for fact in dict.fromkeys(str(Fact.read(each)) for each in facts):
        # A division belongs to its tables too, but they are asked about by multiplying.
        for skill in ("dividing",) if "/" in fact else skills_of_fact(fact):
            if skill in asked or not skill.startswith("times-"):
                grouped[skill].append(fact)
    return dict(grouped)


def interest(weight: float) -> float:
    """Roughly the chance that a skill is weak, given the weight of the evidence so far."""
    if weight > SETTLED:
        return SETTLED_INTEREST
    # Good answers count for half, so that a few lucky ones do not clear a skill for good.
    odds = PRIOR_ODDS * exp(max(weight, weight / 2))
    return max(LEAST_INTEREST, odds / (1 + odds))


def _probes(
    pools: Mapping[str, Sequence[str]],
    weights: Mapping[str, float],
    items: Mapping[str, Score],
    dice: Dice,
) -> Iterator[str]:
    """Skills take turns in proportion to their interest. In each, the least known item is first."""
    left = {
        skill: sorted(dice.shuffled(pool), key=_how_known(items), reverse=True)
        for skill, pool in dice.shuffled(pools.items())
    }
    asked: set[str] = set()
    turns: Counter[str] = Counter()
    wanted = {skill: interest(weights.get(skill, 0)) for skill in left}
    while open_skills := [skill for skill in left if left[skill]]:
        skill = max(open_skills, key=lambda each: wanted[each] / (turns[each] + 0.5))
        if (item := left[skill].pop()) not in asked:
            asked.add(item)
            turns[skill] += 1
            yield item


def _how_known(items: Mapping[str, Score]) -> Callable[[str], int]:
    """A sort key: missed items first, then unseen ones, then known ones.

    One right answer outweighs any misses, so a stray mistake does not keep coming back.
    """
    return lambda item: 2 * (score := items.get(item, Score())).right - min(1, score.wrong)


def least_known_first(words: Sequence[str], items: Mapping[str, Score], dice: Dice) -> list[str]:
    return sorted(dice.shuffled(words), key=_how_known(items))


def fact_questions(
    grade: str,
    weights: Mapping[str, float],
    items: Mapping[str, Score],
    dice: Dice,
    curriculum: str = "",
) -> list[str]:
    chosen = list(
        islice(_probes(facts_by_skill(grade, curriculum), weights, items, dice), MOST_FACTS)
    )
    # The youngest have too few facts to fill two minutes, and go round again.
    chosen = (chosen * 2)[:MOST_FACTS]
    turned = (" ".join(reversed(e.split())) if e.split()[1] in "+*" else e for e in chosen)
    return [dice.pick(both) for both in zip(chosen, turned, strict=True)]


def word_questions(
    grade: str,
    listed: Sequence[str],
    weights: Mapping[str, float],
    items: Mapping[str, Score],
    dice: Dice,
) -> list[str]:
    """Alternates the list's words, least known first, with words that probe a spelling feature."""
    features = [*FEATURES[: _FEATURES_BY.get(grade, len(FEATURES))], "tricky"]
    longest = _LONGEST_WORD.get(grade, 9)
    known = {each: [w for w in words_with(each, grade) if len(w) <= longest] for each in features}
    pools = {each: dice.sample(pool, min(MOST_WORDS, len(pool))) for each, pool in known.items()}
    probes = (each for each in _probes(pools, weights, items, dice) if each not in listed)
    ours = least_known_first(listed, items, dice)[::-1]
    chosen: list[str] = []
    while len(chosen) < MOST_WORDS and (probe := next(probes, None)):
        chosen += [ours.pop(), probe] if ours else [probe]
    return [*chosen, *reversed(ours)][:MOST_WORDS]
