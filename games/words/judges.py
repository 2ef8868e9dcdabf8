"""Judges of words in letter games, and the distance between two letters."""

from collections.abc import Sequence

from games.cards import Cards
from games.flow.state import put
from games.game import Refused
from games.inputs import Spell
from games.verdicts import Verdict
from games.views import BuildWord, Card
from games.words.practice import check_shows
from games.words.rules import SpellingRules


def letters_of(cards: Sequence[Card], named: str, alphabet: str) -> str:
    """What the cards spell, once the wild ones have been named."""
    if len(named) != sum(card.wild for card in cards) or named.strip(alphabet):
        raise Refused("refused.not-a-word")
    names = iter(named)
    return "".join(next(names) if card.wild else card.letter for card in cards)


def judge_spelling(
    move: Spell, cards: Cards, given: Cards, build: BuildWord, rules: SpellingRules
) -> Verdict:
    """The verdict on a word. A move that misuses the cards is refused before it is looked up."""
    by_id = {card.id: card for card in cards}
    if not by_id.keys() >= set(move.cards):
        raise Refused("refused.card-gone")
    if len(set(move.cards)) != len(move.cards):
        raise Refused("refused.not-a-word")
    used = tuple(by_id[each] for each in move.cards)
    word = letters_of(used, move.letters, rules.words.alphabet)
    for target in (card for card in given if card not in used):
        # A child who spelled it with a card from the hand has still used that letter.
        fits = rules.words.vowels if target.wild else target.letter
        place = next((n for n, c in enumerate(used) if word[n] in fits and c not in given), None)
        if place is None:
            raise Refused("refused.use-target", count=len(given))
        used = put(used, place, target)
    if any(card.wild and word[used.index(card)] not in rules.words.vowels for card in given):
        raise Refused("refused.target-vowel")
    if len(word) < build.fewest:
        raise Refused("refused.too-few-letters", count=build.fewest)
    return judge_word(word, rules, used, "".join(card.letter for card in given), build.skills)


def judge_word(
    word: str, rules: SpellingRules, cards: Cards = (), target: str = "", skills: str = ""
) -> Verdict:
    """A misspelling is always an error. A real word without the skills is turned back instead."""
    words = rules.words
    if words.blocks(word):
        return Verdict("blocked-word", "", None, target, "", cards, "spelling")
    if not words.accepts(word):
        return Verdict("unknown-word", word, None, target, "", cards, "spelling")
    if rules.inventing == "only" and word not in rules.vocabulary.accepted:
        raise Refused("refused.real-word")
    check_shows(word, skills, words)
    if word in words.listed:
        return Verdict("listed-word", word, None, target, "", cards, "spelling", rules.list_bonus)
    return Verdict("word", word, None, target, "", cards, "spelling")


def check_typed(word: str, keys: str, fewest: int, most: int) -> None:
    if word.strip(keys):
        raise Refused("refused.not-a-word")
    if len(word) < fewest:
        raise Refused("refused.too-few-letters", count=fewest)
    if len(word) > most:
        raise Refused("refused.too-many-letters", count=most)


def steps(alphabet: str, start: str, end: str) -> tuple[int, int]:
    """How far it is forwards, and how far backwards. The alphabet wraps."""
    forwards = (alphabet.index(end) - alphabet.index(start)) % len(alphabet)
    return forwards, -forwards % len(alphabet)
