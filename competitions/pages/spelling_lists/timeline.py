"""A class's lists in order: this week's, those to come, and those that are past."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from competitions.roster.models import SchoolClass
from competitions.words.lists import ClassLists
from competitions.words.models import ListWord
from competitions.words.reading import ONE_LETTER_WORDS
from competitions.words.vocabulary import vocabulary_of
from games.words.capitals import with_capitals
from games.words.dictionary import MARKS
from games.words.lexicon import Lexicon
from games.words.meant import meant_by

DOUBTS_EXPLAINED = 20


class Timeline:
    def __init__(self, ours: SchoolClass) -> None:
        lists, self.today = ClassLists(ours), ours.school.today()
        self.current = lists.on(self.today)
        latest = {(each.starts_on, each.group_id): each for each in lists.all}
        self.replaced = set(lists.all) - set(latest.values())
        others = [each for each in lists.all if each not in self.current and each.words]
        self.coming = [each for each in others if each.starts_on > self.today]
        self.past = [each for each in reversed(others) if each.starts_on <= self.today]
        self._days = [each.starts_on for each in lists.all if each.words and not each.group_id]

    def next_free_day(self) -> date:
        """The Monday after the class's last list, or today if that has gone by."""
        if not self._days:
            return self.today
        # A list that is set at a weekend is for the week that follows.
        last = self._days[-1] + timedelta(days=2)
        monday = last - timedelta(days=last.weekday())
        return max(self.today, monday + timedelta(weeks=1))


def lexicon_of(ours: SchoolClass) -> Lexicon:
    vocabulary = vocabulary_of(ours)
    return Lexicon(vocabulary, names=True, blanks=vocabulary.blanks)


@dataclass(frozen=True)
class Notes:
    """Warnings for the teacher about a list's words."""

    doubtful: list[tuple[str, str]]
    """Words that are not in the dictionary, each with a guess at what was meant."""
    marked: list[str]
    """Words with a hyphen or an apostrophe."""
    cardless: list[str]
    """Words that the class's letter cards cannot spell."""

    @classmethod
    def on(cls, entries: Iterable[ListWord], lexicon: Lexicon) -> "Notes":
        ours, written = lexicon.vocabulary, {each.word: each.written for each in entries}
        known = (ours.dictionary.accept, ours.dictionary.names, ours.allowed, ONE_LETTER_WORDS)
        unknown = [w for w in written if with_capitals(w) == w and not any(w in e for e in known)]
        explained = () if ours.language else unknown[:DOUBTS_EXPLAINED]
        guesses = {word: "".join(meant_by(word)[:1]) for word in explained}
        cardless = [w for w in written if len(w) < 2 or w.strip(lexicon.alphabet + MARKS)]
        return cls(
            [(written[word], guesses.get(word, "")) for word in unknown],
            [written[word] for word in written if not word.isalpha() and word not in cardless],
            [written[word] for word in cardless],
        )
