"""The options that number games share, and the grade presets that set them in one tap."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from games.options import BadOptions, Choice, Rules, Switch, Value, Whole, gettext_noop

OPERATIONS = Choice(
    gettext_noop("Operations"),
    {"+": "+", "+-": "+ −", "+-*": "+ − ×", "+-*/": "+ − × ÷"},
)
TARGETS = Choice(
    gettext_noop("Target"),
    {
        "card": gettext_noop("One card"),
        "sum": gettext_noop("Two cards added"),
        "product": gettext_noop("Two cards multiplied"),
    },
)


@dataclass(frozen=True, kw_only=True)
class NumberRules(Rules):
    lowest: Annotated[int, Whole(gettext_noop("Lowest card"), 0, 13)] = 0
    highest: Annotated[int, Whole(gettext_noop("Highest card"), 3, 16)] = 16
    operations: Annotated[str, OPERATIONS] = "+-"
    target: Annotated[str, TARGETS] = "card"
    oy_value: Annotated[int, Whole(gettext_noop("The OY! card is worth"), 0, 100)] = 1
    minus_cards: Annotated[bool, Switch(gettext_noop("Minus cards"))] = False
    dots: Annotated[bool, Switch(gettext_noop("Dots on the cards"))] = False

    def check(self) -> None:
        if self.highest - self.lowest < 3:
            raise BadOptions(gettext_noop("The highest card must be at least 3 above the lowest."))
        if self.target == "product" and "*" not in self.operations:
            raise BadOptions(
                gettext_noop(
                    "A multiplied target is out of reach without multiplication. Add × to the "
                    "operations, or choose another target."
                )
            )


def _preset(highest: int, operations: str, target: str, seconds: int) -> dict[str, Value]:
    return {
        # A product with a 0 or a 1 in it is no target for this age.
        "lowest": 2 if target == "product" else 0,
        "highest": highest,
        "operations": operations,
        "target": target,
        "round_seconds": seconds,
        "dots": operations == "+-" and highest <= 10,
    }


# No preset has minus cards: schools teach arithmetic with negatives after grade 6.
PRESETS: Mapping[str, Mapping[str, Value]] = {
    "K": _preset(5, "+-", "card", 60),
    "1": _preset(10, "+-", "card", 45),
    "2": _preset(16, "+-", "card", 30),
    "3": _preset(10, "+-*/", "sum", 45),
    "4": _preset(12, "+-*/", "sum", 40),
    "5": _preset(16, "+-*/", "sum", 40),
    "6": _preset(12, "+-*/", "product", 45),
}
