"""Examples of the practised skill, for the pictures of how to play."""

from games.numbers.facts import Fact
from games.numbers.rules import SkillRules


def example(rules: SkillRules) -> Fact:
    """An easy fact of the skill, with three different numbers if possible."""
    return min(
        rules.facts,
        key=lambda fact: (-len({fact.left, fact.right, fact.value}), fact.sign in "-/", fact.value),
        default=Fact(2, "+", 3),
    )
