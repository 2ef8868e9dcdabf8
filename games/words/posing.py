"""Deals target letters and a hand for one chosen word."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from games.cards import Face, cards_in, numbered
from games.dice import Dice
from games.words.deals import unspelled
from games.words.dictionary import MARKS
from games.words.index import WordIndex
from games.words.letters import MARK_BLANKS, Letters, faces_of
from games.words.lexicon import Lexicon
from games.words.practice import SHORT, pool_of

MOST_ADDED = 3
"""The most letters that are added to the hand so that it spells a second word too."""


def can_pose(word: str, hand: int, targets: int, words: Lexicon) -> bool:
    """Whether the word can be dealt as `targets` letters and at least one card of the hand."""
    sized = targets < len(word) <= hand + targets and sum(map(str.isalpha, word)) >= targets
    return sized and not word.strip(words.alphabet + MARKS) and words.accepts(word)


def pose(
    word: str,
    hand: int,
    targets: int,
    words: Lexicon,
    dice: Dice,
    skills: str = "",
    fewest: int = 2,
) -> tuple[list[Face], list[Face]] | None:
    """The target letters, and a hand that spells the word with them. None if it cannot be posed.

    Where there is room, the hand also spells a second word with the skills, of `fewest` letters or
    more. It has no OY! card, which would stand in for the letters that are being practised.
    """
    if not can_pose(word, hand, targets, words):
        return None
    deck, faces = _cards((*words.vocabulary.letters, *words.blanks))
    given = "".join(dice.sample(filter(str.isalpha, word), targets))
    letters = Counter(word)
    index = pool_of(words, skills, fewest, hand + targets).dealt_index if skills else words.known
    sizes = range(max(fewest, targets + 1), max(SHORT, len(word)) + 1)
    room = min(MOST_ADDED, hand + targets - len(word))
    if others := [w for w in _within(index, sizes, letters, given, room, words) if w != word]:
        letters |= Counter(dice.pick(others))
    held = [faces[letter] for letter in (letters - Counter(given)).elements()]
    held += (dice.pick(deck) for _ in range(hand - len(held)))
    return _reordered_if_blocked([faces[letter] for letter in given], words), _reordered_if_blocked(
        dice.shuffled(held), words
    )


def _within(
    index: WordIndex, sizes: range, letters: Counter[str], given: str, room: int, words: Lexicon
) -> Iterator[str]:
    """Words of the shortest size that has any, that need at most `room` more letters."""
    for shelf in (index.shelves[size] for size in sizes if size in index.shelves):
        bits = shelf.holding(given) & shelf.spellable(letters, room, words.alphabet)
        yield from shelf.each(bits)
        if bits.bit_count() > 1:
            return


def _reordered_if_blocked(faces: list[Face], words: Lexicon) -> list[Face]:
    cards = cards_in(unspelled(numbered(faces), words))
    return [faces[card.id] for card in cards]


@lru_cache(maxsize=16)
def _cards(letters: Letters) -> tuple[list[Face], dict[str, Face]]:
    """The letter cards that fill up a hand, and a card for each letter and mark."""
    faces = {face.letter: face for face in faces_of((*MARK_BLANKS, *letters))}
    faces |= {e.letter: Face(e.points, letter=e.letter) for e in letters if e.letter not in faces}
    return [face for face in faces_of(letters) if face.letter not in MARKS], faces
