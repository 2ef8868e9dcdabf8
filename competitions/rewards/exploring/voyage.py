"""`Voyage`: one child's finds and islands, from which their map, badges and next goal are drawn."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from competitions.rewards.exploring.finds import Finds, finds_of
from competitions.rewards.exploring.islands import Island, skill_islands
from competitions.rewards.exploring.lists import Lists, lists_of
from competitions.roster.models import Pupil, SchoolClass
from competitions.words.models import SpellingList, plays_in_english


@dataclass(frozen=True)
class Voyage:
    finds: Finds
    lists: Lists
    in_english: bool

    @cached_property
    def skills(self) -> list[Island]:
        return skill_islands(self.finds.found, self.in_english)

    @cached_property
    def word_lists(self) -> dict[int, Island]:
        """Islands by list id: the current list, and any other in which a word is found."""
        islands = {each: self._island(each) for each in self.lists.had if each.unblocked_words}
        return {e.pk: it for e, it in islands.items() if it.found or e == self.lists.present}

    @cached_property
    def visited(self) -> list[Island]:
        """The islands with finds, in the order reached, so every map starts in the same corner."""
        islands = (each for each in (*self.skills, *self.word_lists.values()) if each.found)
        return sorted(islands, key=lambda each: each.reached)

    @cached_property
    def whole_lists(self) -> dict[str, list[str]]:
        """Completed lists, by id.

        A changed or deleted list counts while all its words stay found.
        """
        kept = {
            pk: words
            for pk, words in self.finds.logbook.whole_lists.items()
            if all(("spelling", word) in self.finds.found for word in words)
        }
        full = {str(pk): sorted(e.items) for pk, e in self.word_lists.items() if e.is_full}
        return full | kept

    def _island(self, listed: SpellingList) -> Island:
        words, found = tuple(listed.unblocked_words), self.finds.found
        theirs = {word: found["spelling", word] for word in words if ("spelling", word) in found}
        return Island(f"list-{listed.pk}", "spelling", words, len(words), theirs, listed.starts_on)


def voyage_of(pupil: Pupil, ours: SchoolClass) -> Voyage:
    return voyages_of([pupil.pk], ours)[pupil.pk]


def voyages_of(pupils: Collection[int], ours: SchoolClass) -> dict[int, Voyage]:
    finds, lists = finds_of(pupils), lists_of(pupils, ours, ours.school.today())
    in_english = plays_in_english(ours.pk)
    return {pupil: Voyage(finds[pupil], lists[pupil], in_english) for pupil in pupils}
