"""Donkey Oaty's options."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from games.flow.state import TIME_LIMIT, TURN_SECONDS
from games.mechanics.turns import TurnRules
from games.options import BadOptions, Choice, Whole, gettext_noop
from games.words.rules import LIST_BONUS, SpellingRules

GREY = 4
BAGS = Choice(
    gettext_noop("Tiles"),
    {
        "both": gettext_noop("The red bag, then the white"),
        "white": gettext_noop("The white bag only"),
    },
)
NAMING = Choice(
    # Translators: "name" is a verb, followed by "The words through their tile".
    gettext_noop("Players name"),
    {
        "new-tile": gettext_noop("The words through their tile"),
        "every-word": gettext_noop("Every word in its row and column"),
        "challenge": gettext_noop("Words only when challenged"),
    },
)


@dataclass(frozen=True, kw_only=True)
class DonkeyRules(TurnRules, SpellingRules):
    time_limit: Annotated[int, TIME_LIMIT] = 20
    turn_seconds: Annotated[int, TURN_SECONDS] = 90
    list_bonus: Annotated[int, LIST_BONUS] = 1
    bags: Annotated[str, BAGS] = "both"
    naming: Annotated[str, NAMING] = "new-tile"
    green: Annotated[
        int, Whole(gettext_noop("Squares across the green (0 to suit the tiles)"), 0, 9)
    ] = 0
    yellow: Annotated[int, Whole(gettext_noop("Yellow rings"), 0, 2)] = 1
    orange: Annotated[int, Whole(gettext_noop("Orange rings"), 0, 2)] = 1
    red: Annotated[int, Whole(gettext_noop("Red rings"), 0, 2)] = 1
    grey: Annotated[int, Whole(gettext_noop("Grey rings"), 0, 3)] = 2

    def check(self) -> None:
        super().check()
        if self.green not in (0, 3, 5, 7, 9):
            raise BadOptions(gettext_noop("The green needs a middle square: 3, 5, 7 or 9 across."))

    @cached_property
    def rings(self) -> tuple[int, ...]:
        """Each row's or column's colour, from 0 for green to `GREY`. It is also a tile's cost."""
        widths = enumerate((self.yellow, self.orange, self.red, self.grey), 1)
        outer = [ring for ring, width in widths for _ in range(width)]
        green = self.green or (5 if self.bags == "white" else 7)
        return (*reversed(outer), *[0] * green, *outer)
