"""`games.copying.replace` gives the same result as building the dataclass afresh."""

from dataclasses import FrozenInstanceError, dataclass
from functools import cached_property

import pytest

from games.copying import replace


@dataclass(frozen=True)
class Hand:
    cards: tuple[int, ...]
    seat: int = 0

    @cached_property
    def total(self):
        return sum(self.cards)


def test_a_copy_is_as_if_made_anew():
    hand = Hand((1, 2), 3)
    copy = replace(hand, cards=(4,))
    assert (hand, copy) == (Hand((1, 2), 3), Hand((4,), 3))
    assert (hand.total, replace(hand, cards=(5,)).total) == (3, 5)
    with pytest.raises(FrozenInstanceError):
        copy.seat = 1
    with pytest.raises(TypeError):
        replace(copy, crads=())
