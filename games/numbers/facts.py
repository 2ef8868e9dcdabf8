"""Number facts of one step, such as 7 * 8: what checks ask and reports count."""

import re
from typing import NamedTuple

_FACT = re.compile(r"([0-9]{1,3}) ([-+*/]) ([0-9]{1,3})")


class Fact(NamedTuple):
    """Two whole numbers and a sign, which make a whole number that is not negative."""

    left: int
    sign: str
    right: int

    @classmethod
    def read(cls, text: str) -> "Fact | None":
        """Parses "7 * 8", or gives None.

        + and * put the smaller number first, so that each fact has one name.
        """
        if not (found := _FACT.fullmatch(text)):
            return None
        left, sign, right = int(found[1]), found[2], int(found[3])
        if (sign == "-" and left < right) or (sign == "/" and (right == 0 or left % right)):
            return None
        return cls(right, sign, left) if sign in "+*" and right < left else cls(left, sign, right)

    @property
    def value(self) -> int:
        left, right = self.left, self.right
        if self.sign == "/":
            return left // right
        return {"+": left + right, "-": left - right, "*": left * right}[self.sign]

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"
