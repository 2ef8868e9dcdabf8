"""Dealing letters: favouring certain words, and never so that a row spells a blocked word."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.cards import Cards, Places, sifted
from games.dice import Dice
from games.words.letters import WILD
from games.words.lexicon import Lexicon
from games.words.practice import WordPool
from games.words.search import Rack

LIST_CHANCE = 0.5
WORDS_TRIED = 20
MOST_SWAPS = 200


def towards_list(stock: Cards, held: Cards, count: int, words: Lexicon, dice: Dice) -> Cards:
    """Half the time, brings to the top the cards that would give the holder a word on the list."""
    if not (words.listed and dice.chance(LIST_CHANCE)):
        return stock
    have, there = (Counter(card.letter for card in cards) for cards in (held, stock))
    for word in dice.shuffled(words.listed)[:WORDS_TRIED]:
        missing = Counter(word) - have
        if count == 1 and not missing:
            # One card may be a target, which the word must have in it.
            missing = Counter(dice.pick(word))
        if missing and missing.total() <= count and missing <= there:
            return on_top(stock, missing, count, dice)
    return stock


def on_top(stock: Cards, missing: Counter[str], count: int, dice: Dice) -> Cards:
    """The stock, with any `missing` letters that it has shuffled into its first `count` cards."""
    wanted, rest = sifted(stock, missing, lambda card: card.letter)
    spare = max(0, count - len(wanted))
    return (*dice.shuffled([*wanted, *rest[:spare]]), *rest[spare:])


def still_possible(cards: Cards, pool: WordPool, words: Lexicon, dice: Dice) -> Iterator[str]:
    """Pool words that these cards spell: preferred ones, then others, then using OY! cards."""
    there = Counter(card.letter for card in cards)
    yield from (word for word in pool.some(WORDS_TRIED, dice) if Counter(word) <= there)
    for usable in ([card for card in cards if not card.wild], cards):
        yield from dice.shuffled(Rack(usable, words).words(pool.index))[:WORDS_TRIED]


def lacking(
    stock: Cards, held: Cards, count: int, pool: WordPool, words: Lexicon, dice: Dice
) -> Counter[str]:
    """The letters that `held` needs from the stock for a word: at most `count`, or else fewest."""
    have, there = (Counter(card.letter for card in cards) for cards in (held, stock))
    needs = []
    for word in still_possible(held + stock, pool, words, dice):
        missing = Counter(word) - have
        wilds = Counter({WILD.letter: (missing - there).total() - have[WILD.letter]})
        needs.append((missing & there) + wilds)
        if needs[-1].total() <= count:
            break
    return min(needs, key=Counter.total, default=Counter())


def unspelled(places: Places, words: Lexicon, strides: Sequence[int] = (1,)) -> Places:
    """The cards, reordered if they spell a blocked word. A stride of 9 reads down 9 columns."""
    row, dice = list(places), None
    filled = [place for place, card in enumerate(row) if card]
    for _ in range(MOST_SWAPS):
        text = "".join(card.letter if card else " " for card in row)
        found = (
            first + stride * span[1]
            for stride in strides
            for first in range(stride)
            for span in words.shocks(text[first::stride])
        )
        if not (shocking := list(found)):
            break
        dice = dice or Dice(text)
        for place in shocking:
            other = dice.pick(filled)
            row[place], row[other] = row[other], row[place]
    return tuple(row)
