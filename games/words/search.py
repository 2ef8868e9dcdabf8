"""The words that some cards spell, and the moves that play them. Bots and hints use these."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement

from msgspec.structs import replace

from games.cards import Cards, Face
from games.dice import Dice
from games.inputs import Spell
from games.views import BuildWord, Card
from games.words.index import Shelf, WordIndex
from games.words.lexicon import Lexicon
from games.words.practice import pool_of, shows


class Rack:
    """Cards to spell with, and `given` letters that every word must use."""

    def __init__(self, cards: Iterable[Card | Face], words: Lexicon, given: str = "") -> None:
        """A "?" in `given` is any vowel."""
        letters = "".join(card.letter for card in cards)
        self._wilds, self._longest = letters.count("?"), len(letters + given)
        self._alphabet = words.alphabet
        vowels = combinations_with_replacement(words.vowels, given.count("?"))
        givens = (given.replace("?", "") + "".join(each) for each in vowels)
        self._ways = [(each, Counter(letters + each)) for each in givens]

    def bits(self, shelf: Shelf) -> int:
        found = 0
        for given, held in self._ways:
            if holding := shelf.holding(given):
                found |= holding & shelf.spellable(held, self._wilds, self._alphabet)
        return found

    def shelves(self, index: WordIndex, fewest: int) -> dict[int, Shelf]:
        return {n: shelf for n, shelf in index.shelves.items() if fewest <= n <= self._longest}

    def words(self, index: WordIndex, fewest: int = 2) -> Iterator[str]:
        """The index's words that the rack spells, shortest first."""
        for shelf in self.shelves(index, fewest).values():
            yield from shelf.each(self.bits(shelf))


def answers_to(skills: str, fewest: int, words: Lexicon) -> WordIndex:
    """The words that the grade knows, and that have the skills if there are any."""
    return pool_of(words, skills, fewest).index if skills else words.known


def choices(rack: Rack, build: BuildWord, words: Lexicon, dice: Dice) -> Iterator[str]:
    """Known words, best first: those on the class's list, and then by length."""
    listed = rack.words(words.listed_index, build.fewest)
    yield from dice.shuffled(word for word in listed if shows(word, build.skills, words))
    shelves = rack.shelves(answers_to(build.skills, build.fewest, words), build.fewest)
    sizes = list(shelves)
    if build.longest_wins:
        sizes.sort(key=lambda size: -size if size <= build.most else size)
    for size in sizes:
        yield from dice.shuffled(shelves[size].each(rack.bits(shelves[size])))


def cards_for(word: str, cards: Sequence[Card]) -> list[Card] | None:
    """A card for each letter, with wild ones only where they are needed. Earlier cards go first."""
    left, chosen = list(cards), []
    for letter in word:
        fits = (c for wanted in (letter, "?") for c in left if c.letter == wanted)
        if (card := next(fits, None)) is None:
            return None
        left.remove(card)
        chosen.append(card)
    return chosen


def as_move(cue: int, word: str, cards: Sequence[Card]) -> Spell:
    named = "".join(letter for letter, card in zip(word, cards, strict=True) if card.wild)
    return Spell(cue, tuple(card.id for card in cards), named)


def spellings(
    cue: int, cards: Cards, given: Cards, build: BuildWord, words: Lexicon, dice: Dice
) -> Iterator[Spell]:
    rack = Rack(cards, words, "".join(card.letter for card in given))
    wild = [card for card in given if card.wild]
    for word in choices(rack, build, words, dice):
        for vowels in combinations_with_replacement(words.vowels, len(wild)):
            named = [replace(card, letter=vowel) for card, vowel in zip(wild, vowels, strict=True)]
            needed = [*(card for card in given if not card.wild), *named]
            chosen = cards_for(word, [*needed, *cards])
            if chosen and set(needed) <= set(chosen):
                yield as_move(cue, word, chosen)
                break
