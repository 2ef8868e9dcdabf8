"""A child's map, laid out: the islands that they have reached, and then the nearest others."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.reading import levels_of
from competitions.reports.blocked import hidden_words
from competitions.rewards.exploring.islands import MORE_FACTS, MORE_WORDS, Island
from competitions.rewards.exploring.voyage import Voyage
from competitions.roster.models import Pupil, SchoolClass
from competitions.words.lists import ClassLists
from games.levels.pools import difficulty_of, skills_in
from games.numbers.facts import Fact
from games.options import skill_keys

IN_SIGHT = 3
"""How many unvisited islands are drawn clearly. The rest are under cloud."""
MOST_SHOWN = 60
"""How many of an island's latest finds are listed."""
_PRINTED_SIGNS = str.maketrans("*/-", "×÷−")


class Chip(NamedTuple):
    text: str
    """Empty for a space that any word can fill."""
    is_found: bool


@dataclass(frozen=True)
class IslandSpot:
    island: Island
    name: str
    chips: list[Chip]
    is_far: bool
    has_boat: bool


def chart_of(pupil: Pupil, ours: SchoolClass, voyage: Voyage, in_a_test: bool) -> list[IslandSpot]:
    """The islands in map order.

    During a spelling test the words are blanked, to prevent copying.
    """
    visited, ahead = voyage.visited, _ahead(pupil, ours, voyage)
    here = max(visited, key=lambda each: each.latest) if visited else ahead[0]
    hidden, lists = hidden_words(ours.pk, pupil), ClassLists(ours)

    def text(island: Island, item: str) -> str:
        if island.subject == "spelling":
            return "" if in_a_test or item in hidden else lists.entry(item).written
        fact = Fact.read(item)
        answer = f" = {fact.value}" if fact and item in island.found else ""
        return item.translate(_PRINTED_SIGNS) + answer

    return [
        IslandSpot(
            island,
            island.name(ours.school),
            [Chip(item and text(island, item), item in island.found) for item in _shown(island)],
            is_far=place >= len(visited) + IN_SIGHT,
            has_boat=island is here,
        )
        for place, island in enumerate([*visited, *ahead])
    ]


def _shown(island: Island) -> list[str]:
    """The items to list: all of a small island's, or else the finds and enough to fill it."""
    if len(island.items) == island.size and island.found.keys() <= set(island.items):
        return list(island.items)
    found = sorted(island.found, key=island.found.__getitem__)[-MOST_SHOWN:]
    others = [each for each in island.items if each not in island.found] or [""] * island.size
    return found + others[: island.size - island.filled]


def _ahead(pupil: Pupil, ours: SchoolClass, voyage: Voyage) -> list[Island]:
    """Unvisited islands: this week's list, then chosen skills, then those nearest in level."""
    distances = {MORE_FACTS: inf, MORE_WORDS: inf}
    for subject, first in zip(SUBJECTS, ("comparing", "alphabet"), strict=True):
        level = levels_of([pupil.pk], subject, ours.grade)[pupil.pk].value
        distances[first] = max(level, 0)
        distances |= {k: abs(difficulty_of(subject, k) - level) for k in skills_in(subject)}
        distances |= dict.fromkeys(skill_keys(chosen_skills(ours, subject).of(pupil.pk)), -1)
    islands = (each for each in (*voyage.word_lists.values(), *voyage.skills) if not each.found)
    return sorted(islands, key=lambda each: distances.get(each.key, -inf))
