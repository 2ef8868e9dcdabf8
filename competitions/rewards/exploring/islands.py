"""The places on a child's map: an island for each skill and word list, which grows as it fills."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from string import ascii_lowercase

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.matches.levels.wording import skill_name
from competitions.rewards.exploring.finds import Found, Item
from competitions.roster.models import School
from games.numbers.facts import Fact
from games.numbers.skills import FACTS, TABLES
from games.words.features import FEATURES, features_of

STAGES = 8
"""How many times an island grows. Each stage adds a part to its picture."""
MOST_FACTS, MOST_WORDS = 30, 20
"""The most finds that an island needs to be full, so that no skill takes a year to fill."""
MORE_FACTS, MORE_WORDS = "more-facts", "more-words"
"""The islands for items in no skill, such as 14 * 7 or a word in another language."""

SIGNS = {
    "comparing": "<",
    "adding-to-ten": "+",
    "subtracting-to-ten": "−",
    "bonds-10": "10",
    "doubles": "4+4",
    "crossing-ten": "8+5",
    "teens": "12+4",
    "bonds-20": "20",
    "past-twenty": "14+9",
    **{f"times-{n}": f"×{n}" for n in TABLES},
    **{f"divide-{n}": f"÷{n}" for n in TABLES},
    MORE_FACTS: "=",
    "alphabet": "abc",
    "short-vowels": "a e i",
    "digraphs": "sh",
    "blends": "st",
    "silent-e": "a–e",
    "vowel-teams": "ai",
    "r-controlled": "ar",
    "other-vowels": "oi",
    "doubling": "pp",
    "dropping-e": "ing",
    "y-to-i": "ies",
    "affixes": "un",
    "tricky": "said",
    MORE_WORDS: "a–z",
}
"""Every skill's island, with what is on its signpost for a child who cannot read its name."""


@dataclass(frozen=True)
class Island:
    key: str
    subject: str
    items: tuple[str, ...]
    """Every item that can be found on it. Empty if it is open-ended, like a spelling feature."""
    size: int
    """How many finds make it full."""
    found: dict[str, Found]
    starts_on: date | None = None
    """The list's first day, if this is a word list's island."""

    @property
    def filled(self) -> int:
        return min(len(self.found), self.size)

    @property
    def is_full(self) -> bool:
        return self.filled == self.size

    @property
    def stage(self) -> int:
        return bisect_right(_marks(self.size), self.filled)

    @property
    def next_mark(self) -> int:
        """The number of finds at which the island next grows."""
        return _marks(self.size)[min(self.stage, STAGES - 1)]

    @property
    def reached(self) -> Found:
        """The first find here, but for a word list no earlier than the list's first day."""
        return max(min(self.found.values()), Found(self.starts_on or date.min, 0))

    @property
    def latest(self) -> Found:
        return max(self.found.values())

    @property
    def sign(self) -> str:
        return SIGNS.get(self.key, "")

    def name(self, school: School) -> str:
        if self.starts_on:
            return _("Words of %(date)s") % {
                "date": date_format(self.starts_on, "MONTH_DAY_FORMAT")
            }
        others = {MORE_FACTS: _("More facts"), MORE_WORDS: _("More words")}
        return others.get(self.key) or skill_name(self.key, school)


@cache
def _marks(size: int) -> tuple[int, ...]:
    """The number of finds for each stage. Early stages are close together, for quick rewards."""
    stages = range(1, STAGES + 1)
    return tuple(min(size, max(n, round(size * (n / STAGES) ** 1.6))) for n in stages)


def skill_islands(found: Mapping[Item, Found], in_english: bool) -> list[Island]:
    """Every skill's island. Outside English, spelling features with no finds are left out."""
    by_skill = defaultdict[str, dict[str, Found]](dict)
    for (subject, item), when in found.items():
        for key in _skills_of(subject, item):
            by_skill[key][item] = when
    keys = (key for key in SIGNS if in_english or key not in FEATURES or key in by_skill)
    return [Island(key, *_contents(key), by_skill[key]) for key in keys]


@cache
def _contents(key: str) -> tuple[str, tuple[str, ...], int]:
    if key == "alphabet":
        return "alphabet", tuple(ascii_lowercase), len(ascii_lowercase)
    if key in (*FEATURES, MORE_WORDS):
        return "spelling", (), MOST_WORDS
    facts = tuple(map(str, FACTS.get(key, ())))
    return "arithmetic", facts, min(len(facts), MOST_FACTS) or MOST_FACTS


@cache
def _skills_by_fact() -> dict[str, list[str]]:
    found = defaultdict(list)
    for key in SIGNS:
        for fact in FACTS.get(key, ()):
            found[str(fact)].append(key)
    return dict(found)


@lru_cache(maxsize=16_384)
def _skills_of(subject: str, item: str) -> tuple[str, ...]:
    if subject == "alphabet":
        return ("alphabet",)
    if subject == "spelling":
        return features_of(item) or (MORE_WORDS,)
    return tuple(_skills_by_fact().get(item, [MORE_FACTS if Fact.read(item) else "comparing"]))
