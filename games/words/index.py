"""An index of words by letter. A set of words is a bitset, so a search takes a few ANDs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

ANY = "."


class Shelf:
    """The words of one length. In each bitset, bit n stands for `words[n]`."""

    def __init__(self, words: list[str], length: int) -> None:
        self.words, self.all = words, (1 << len(words)) - 1
        text = "".join(reversed(words))
        self.at = [_bits_by_letter(text[place::length]) for place in range(length)]

    @cached_property
    def needs(self) -> dict[str, list[int]]:
        """For each letter, the words with one of it or more, with two or more, and so on."""
        needs: dict[str, list[int]] = defaultdict(list)
        for place in self.at:
            for letter, here in place.items():
                tiers = needs[letter]
                fewer = [self.all, *tiers]
                more = (had | (below & here) for had, below in zip([*tiers, 0], fewer, strict=True))
                needs[letter] = [bits for bits in more if bits]
        return dict(needs)

    def holding(self, letters: str) -> int:
        """The bitset of the words that contain all these letters."""
        bits = self.all
        for letter in letters:
            tiers, count = self.needs.get(letter, []), letters.count(letter)
            bits &= tiers[count - 1] if count <= len(tiers) else 0
        return bits

    def spellable(self, held: Mapping[str, int], wilds: int, alphabet: str) -> int:
        """The bitset of the words that `held` spells. A wild card is any letter of `alphabet`."""
        if not wilds:
            lacking = 0
            for letter, tiers in self.needs.items():
                if (count := held.get(letter, 0)) < len(tiers):
                    lacking |= tiers[count]
            return self.all & ~lacking
        # short[n] has the words for which the cards lack at least n letters.
        short = [self.all] + [0] * (wilds + 1)
        for letter, tiers in self.needs.items():
            for bits in tiers[held.get(letter, 0) :]:
                if letter not in alphabet:
                    short[-1] |= bits
                    break
                for count in range(wilds + 1, 0, -1):
                    short[count] |= short[count - 1] & bits
        return self.all & ~short[-1]

    def each(self, bits: int) -> Iterator[str]:
        while bits:
            place = bits.bit_length() - 1
            yield self.words[place]
            bits ^= 1 << place


def _bits_by_letter(column: str) -> dict[str, int]:
    letters = sorted(set(column))
    if len(letters) > 256:
        return {n: int("".join("01"[each == n] for each in column), 2) for n in letters}
    codes = column.translate({ord(letter): code for code, letter in enumerate(letters)})
    coded = codes.encode("latin-1")
    return {
        letter: int(coded.translate(b"0" * code + b"1" + b"0" * (255 - code)), 2)
        for code, letter in enumerate(letters)
    }


class WordIndex:
    def __init__(self, words: Iterable[str]) -> None:
        by_length: dict[int, list[str]] = defaultdict(list)
        for word in sorted(set(words), reverse=True):
            by_length[len(word)].append(word)
        self.shelves = {size: Shelf(by_length[size], size) for size in sorted(by_length)}

    def matching(self, pattern: str) -> Iterator[str]:
        """The words that fit the pattern, in alphabetical order. A dot is any letter."""
        shelf = self.shelves.get(len(pattern))
        if shelf is None:
            return iter(())
        bits = shelf.all
        for letter, place in zip(pattern, shelf.at, strict=True):
            if letter != ANY and not (bits := bits & place.get(letter, 0)):
                return iter(())
        return shelf.each(bits)

    def has_part(self, letters: str) -> bool:
        """Whether some word has these letters together."""
        return letters in self._text

    @cached_property
    def _text(self) -> str:
        return " ".join(word for shelf in self.shelves.values() for word in shelf.words)
