"""Saving a class's spelling list, with its capitals and its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from competitions.roster.models import PupilGroup, SchoolClass
from competitions.web.errors import Cannot
from competitions.words.capitals import meant_capitals
from competitions.words.models import ListWord, SpellingList
from competitions.words.reading import Read
from games.words.dictionary import MARKS, unaccented
from games.words.lexicon import Lexicon

MOST_LISTS = 500
"""For one class, with its groups'."""


def on_cards(word: str, lexicon: Lexicon) -> str:
    """English cards spell café as cafe."""
    english = lexicon.vocabulary.language is None
    return unaccented(word) if english and word.strip(lexicon.alphabet + MARKS) else word


def keep_playable(read: Read, lexicon: Lexicon) -> None:
    """Leaves out blocked words, with the reason. A word that the deck cannot spell stays, to be
    learned and tested, but is never dealt."""

    def fault(word: str) -> str | None:
        blocked = lexicon.blocks(word)
        return _("This word is blocked. To use it, allow it first.") if blocked else None

    def played(word: str) -> str:
        return on_cards(word, lexicon)

    read.words = {played(word): line for word, line in read.words.items()}
    read.sentences = {played(word): each for word, each in read.sentences.items()}
    read.typed = {
        played(word): each if played(word) == word else unaccented(each)
        for word, each in read.typed.items()
    }
    read.keep_only(fault)
    read.offer_only(lambda word: None if fault(played(word)) else played(word))


def entries_of(read: Read, lexicon: Lexicon, words: Sequence[str] | None = None) -> list[ListWord]:
    """The entries to save: for all the words that were read, or for the teacher's choice of
    `words`."""
    typed = {word: read.typed.get(word, word) for word in (read.words if words is None else words)}
    written = meant_capitals(typed, read.sentences, lexicon.vocabulary.language is None)
    return [ListWord(word, written[word], read.sentences.get(word, "")) for word in typed]


def as_text(entries: Sequence[ListWord]) -> str:
    """As a teacher might have typed them."""
    return "\n".join(" - ".join(filter(None, (each.written, each.sentence))) for each in entries)


@dataclass(frozen=True)
class ListSlot:
    """Whose a list is, and its first day. If several lists share a slot, the newest is used."""

    school_class: SchoolClass
    day: date
    group: PupilGroup | None = None

    def taken_by(self) -> SpellingList | None:
        lists = self.school_class.spelling_lists.filter(starts_on=self.day, group=self.group)
        return lists.order_by("pk").last()


def save_list(
    place: ListSlot, entries: Sequence[ListWord], changing: SpellingList | None = None
) -> SpellingList:
    """Adds a list, unless it is given one to change."""
    ours = place.school_class
    if changing is None and ours.spelling_lists.count() >= MOST_LISTS:
        text = _("A class can have %(most)s lists. Delete some old ones first.")
        raise Cannot(text % {"most": MOST_LISTS})
    listed = changing or SpellingList(school_class=ours)
    listed.starts_on, listed.group = place.day, place.group
    listed.set_entries(entries)
    listed.save()
    return listed
