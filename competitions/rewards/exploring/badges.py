"""Badges for milestones. They are recomputed each time, so a voided round can take one away.

Each is announced only once, even if it is lost and earned again.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from competitions.rewards.exploring.finds import write_logbook
from competitions.rewards.exploring.voyage import Voyage
from games.numbers.skills import TABLES


class Series(NamedTuple):
    name: str
    needs: tuple[int, ...]
    """The count that each badge in the series needs."""
    effort: int
    """Roughly how many right answers raise the count by one, or 0 if that cannot be estimated."""


SERIES = {
    "facts": Series(gettext_noop("Fact finder"), (1, 10, 25, 50, 100, 200), 4),
    "words": Series(gettext_noop("Word finder"), (1, 10, 25, 50, 100, 250), 4),
    "days": Series(gettext_noop("Sunny days"), (2, 5, 10, 25, 50, 100), 20),
    "mended-facts": Series(gettext_noop("Bounce back"), (1, 5, 20), 0),
    "mended-words": Series(gettext_noop("Word tamer"), (1, 5, 20), 0),
    "islands": Series(gettext_noop("Island keeper"), (1, 3, 10, 20), 0),
    "lists": Series(gettext_noop("Whole list"), (1, 3, 10, 25), 0),
}
WHOLE_ISLANDS = {
    "alphabet": gettext_noop("A to Z"),
    "bonds-10": gettext_noop("Friends of ten"),
    "doubles": gettext_noop("Seeing double"),
    **{f"times-{n}": gettext_noop("Whole table") for n in TABLES},
}
"""The islands that give a badge of their own when full, with its name."""
_COLOURS = ("green", "blue", "purple", "red", "orange", "gold")


@dataclass(frozen=True)
class Badge:
    series: str
    needs: int
    has: int
    colour: str

    @property
    def key(self) -> str:
        return f"{self.series}:{self.needs}"

    @property
    def is_earned(self) -> bool:
        return self.has >= self.needs

    @property
    def art(self) -> str:
        return "table" if self._table else self.series

    @property
    def ribbon(self) -> str:
        """The text on the badge's ribbon."""
        if self.series in SERIES:
            return str(self.needs)
        return f"×{self._table}" if self._table else ""

    @property
    def name(self) -> str:
        return _(SERIES[self.series].name if self.series in SERIES else WHOLE_ISLANDS[self.series])

    @property
    def _table(self) -> str:
        return self.series.partition("times-")[2]

    @property
    def deed(self) -> str:
        """What a child must do to earn it, in words."""
        n = self.needs
        if self._table:
            return _("All of the %(number)s times table") % {"number": self._table}
        deeds = {
            "facts": ngettext("Find %(n)s fact", "Find %(n)s facts", n),
            "words": ngettext("Find %(n)s word", "Find %(n)s words", n),
            "days": ngettext("%(n)s day of play", "%(n)s days of play", n),
            "mended-facts": ngettext(
                "%(n)s fact missed, and later got right",
                "%(n)s facts missed, and later got right",
                n,
            ),
            "mended-words": ngettext(
                "%(n)s word missed, and later got right",
                "%(n)s words missed, and later got right",
                n,
            ),
            "islands": ngettext("%(n)s island filled", "%(n)s islands filled", n),
            "lists": ngettext("Every word of %(n)s list", "Every word of %(n)s lists", n),
            "alphabet": _("Every letter of the alphabet"),
            "bonds-10": _("Every way to make ten"),
            "doubles": _("Every double up to 12 + 12"),
        }
        return deeds[self.series] % {"n": n}


def badges_of(voyage: Voyage) -> list[Badge]:
    """The badges that the child has earned, followed by the next ones to aim for."""
    return sorted(_in_sight(voyage), key=lambda each: not each.is_earned)


def _in_sight(voyage: Voyage) -> Iterator[Badge]:
    finds = voyage.finds
    found, mended = (Counter(subject for subject, _item in e) for e in (finds.found, finds.mended))
    counts = {
        "facts": found["arithmetic"],
        "words": found["spelling"],
        "days": finds.days_played,
        "mended-facts": mended["arithmetic"],
        "mended-words": mended["spelling"],
        "islands": sum(each.is_full for each in voyage.skills),
        "lists": len({tuple(words) for words in voyage.whole_lists.values()}),
    }
    for key, series in SERIES.items():
        for needs, colour in zip(series.needs, _COLOURS, strict=False):
            yield Badge(key, needs, counts[key], "gold" if needs == series.needs[-1] else colour)
            if counts[key] < needs:
                break
    for island in voyage.skills:
        if island.key in WHOLE_ISLANDS and 2 * island.filled >= island.size:
            yield Badge(island.key, island.size, island.filled, "gold")


def celebrate(pupil: int, voyage: Voyage) -> list[Badge]:
    """Records new badges as shown, and returns the best of each series.

    The caller must show them.
    """
    logbook = voyage.finds.logbook
    new = [e for e in badges_of(voyage) if e.is_earned and e.key not in logbook.celebrated]
    if new or voyage.whole_lists.keys() - logbook.whole_lists.keys():
        celebrated = [*logbook.celebrated, *(each.key for each in new)]
        write_logbook(pupil, celebrated=celebrated, whole_lists=voyage.whole_lists)
    return list({each.series: each for each in new}.values())
