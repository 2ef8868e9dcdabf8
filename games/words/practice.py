"""The rule that a word must have a chosen feature or be on the list, and the words that do.

A real word without the skill is turned back, with no lock-out and nothing recorded. A child's word
gets the benefit of the doubt, so `shows` accepts more words than the reports' tags would.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from games.dice import Dice
from games.game import Refused
from games.inputs import MOST_LETTERS
from games.options import skill_keys
from games.words.dictionary import GRADES, MARKS, english
from games.words.exception_words import TAUGHT_AS_TRICKY
from games.words.feature_clues import EXAMPLES, is_typical, letters_shown, looks_right
from games.words.features import FEATURES, features_of
from games.words.index import WordIndex
from games.words.letters import shared_out
from games.words.lexicon import Lexicon

LIST = "list"
"""The key of the skill that means "this week's spelling list"."""
SKILLS = (*FEATURES, LIST)
ENOUGH_WORDS = 12
"""A grade that knows fewer short words with a feature borrows the next grade's."""
SHORT = 6
"""The most letters that a child can be expected to find among some cards."""
_BY_SOUND = ("short-vowels", "silent-e", "vowel-teams", "r-controlled", "other-vowels")

# For words with no tags. Letters only suggest a feature, so these give the benefit of the doubt.
_ENDING = "(ing|ed|er|est|y|able|ous|ish|en)s?$"
_LOOKS_LIKE = {
    "short-vowels": "(?<![aeiou])[aeiou]([^aeiouywr]($|[^aeiou]|[aeiou].)|rr)",
    "digraphs": "[cstwp]h|ck|ng|dg|^kn|^wr|mb$|gn",
    "blends": "[bcfgps]l|[bcdfgpt]r|[st]hr|s[ckmnptwq]|[dt]w|(n[cdkt]|mp|l[dfkpt]|[cfpx]t)s?$",
    "silent-e": "(?<![aeio])[aeiouy]([^aeiouwx]|th|st|ng)e(s|d|ly|ful|less|ness|ment)?$",
    "vowel-teams": "a[iy]|e[aeiwy]|ie|igh|o[aew]|u[ei]",
    "r-controlled": "[aeiouy]r",
    "other-vowels": "o[oiyuw]|a[uwl]|ea|[io](ld|nd)",
    "doubling": r"([^aeiou])\1",
    "dropping-e": "[aeiouy]([^aeiouwxy]|[^aeiou][cglsv])" + _ENDING,
    "y-to-i": "[^aeiou]i(es|ed|er|est|ly|ness|ful|less|ous)$",
    "affixes": "^(un|re|dis|mis|pre|non|over|under)...|...(s|ly|ful|ment|[st]ion)$|.." + _ENDING,
    "tricky": "ough|eau|augh|[ao]l[kfm]|que$|gue$|^ps|^rh",
}
# Letters that count even if the tags disagree: jumping's ng, sister's st and tries' ie.
_WHATEVER_THE_TAGS = {
    "digraphs": "[cstw]h|ck|ng",
    "blends": "s[cpt]|tr|nd|mp|[bcfgp][lr](?!e[sd]?$)|[bf]l",
    "vowel-teams": "^[^aeiou]+ie[sd]$",
    "r-controlled": "ure[sd]?$",
    "doubling": _LOOKS_LIKE["doubling"],
    "tricky": "^rh",
}


def shows(word: str, skills: str, words: Lexicon) -> bool:
    """Whether the word has one of the skills. With no skills, any word does."""
    return not skills or any(_shows(word, skill, words) for skill in skill_keys(skills))


def _shows(word: str, skill: str, words: Lexicon) -> bool:
    if skill == LIST:
        return word in words.listed
    if skill == "tricky" and word in TAUGHT_AS_TRICKY:
        return True
    if skill in _WHATEVER_THE_TAGS and re.search(_WHATEVER_THE_TAGS[skill], word):
        return True
    # The tags give "wiped" to dropping-e, but a child can see the i_e of "wipe" in it.
    if skill == "silent-e" and word.endswith(("ed", "er")) and "dropping-e" in features_of(word):
        return skill in features_of(word) + features_of(word[:-1])
    if tagged := features_of(word):
        return skill in tagged
    # Letters cannot show that a word is tricky, so accept the class's own untagged words.
    ours = word in words.listed or word in words.vocabulary.allowed
    return (skill == "tricky" and ours) or bool(re.search(_LOOKS_LIKE[skill], word))


def check_shows(word: str, skills: str, words: Lexicon) -> None:
    """Raises `Refused`, with the reason, if the word has none of the skills."""
    if shows(word, skills, words):
        return
    features = [skill for skill in skill_keys(skills) if skill != LIST]
    if any(looks_right(word, feature) for feature in features if feature in _BY_SOUND):
        raise Refused("refused.other-sound", word=word)
    if letters := [each for shown in letters_shown(features).values() for each in shown]:
        raise Refused("refused.use-pattern", word=", ".join(letters[:4]))
    raise Refused("refused.use-tricky" if features else "refused.use-list")


@dataclass(frozen=True, eq=False)
class WordPool:
    """Words that have the skills, that the grade knows, and that cards can spell."""

    words: tuple[str, ...]
    to_deal: dict[str, tuple[str, ...]]
    """For each skill that has any: the list's words, or a feature's shorter, typical ones."""

    @property
    def skills(self) -> str:
        return ",".join(self.to_deal)

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.words)

    @cached_property
    def dealt_index(self) -> WordIndex:
        return WordIndex(word for words in self.to_deal.values() for word in words)

    def letters(self, total: int) -> Counter[str]:
        """A deck of about `total` letters, in the words' proportions, that spells each word."""
        least, weights = self._needs
        return least + Counter(shared_out(weights, total - least.total(), 0))

    @cached_property
    def _needs(self) -> tuple[Counter[str], Counter[str]]:
        """Each letter's highest count in a word, and its frequency with skills weighted alike."""
        least: Counter[str] = Counter()
        weights: Counter[str] = Counter()
        for words in self.to_deal.values():
            for word in words:
                least |= Counter(word)
            text = "".join(words)
            weights.update({n: 10_000 * text.count(n) // len(text) for n in sorted(set(text))})
        return least, weights

    def pick(self, dice: Dice) -> str:
        """A word to deal. Each skill is equally likely, however many words it has."""
        return dice.pick(dice.pick(list(self.to_deal.values())))

    def some(self, count: int, dice: Dice) -> Iterator[str]:
        """Up to `count` different words for each skill, one skill after another."""
        for words in dice.shuffled(self.to_deal.values()):
            yield from dice.sample(words, min(count, len(words)))


@lru_cache(maxsize=256)
def pool_of(words: Lexicon, skills: str, fewest: int = 2, most: int = MOST_LETTERS) -> WordPool:
    """The pool of words with `fewest` to `most` letters. A skill that has none is left out."""
    found: list[str] = []
    to_deal = {}
    for skill in (each for each in skill_keys(skills) if each in SKILLS):
        fitting = [word for word in _words_for(words, skill, fewest) if len(word) <= most]
        if fitting:
            found += fitting
            to_deal[skill] = tuple(fitting if skill == LIST else _to_deal(fitting, skill, words))
    return WordPool(tuple(dict.fromkeys(found)), to_deal)


def _to_deal(fitting: list[str], feature: str, words: Lexicon) -> Iterator[str]:
    """The class's list words, and the shortest words that have the letters shown in the clue."""
    fresh = [word for word in fitting if word not in EXAMPLES] or fitting
    typical = list(filter(_typical(feature).__contains__, fresh))
    chosen = typical if len(typical) >= ENOUGH_WORDS else fresh
    longest = max(SHORT - 1, *sorted(map(len, chosen))[:ENOUGH_WORDS])
    listed = (word for word in words.listed if word in fitting)
    yield from dict.fromkeys([*listed, *(word for word in chosen if len(word) <= longest)])


@cache
def _typical(feature: str) -> frozenset[str]:
    known = (word for grade in GRADES for word in _by_grade()[feature, grade])
    return frozenset(word for word in known if is_typical(word, feature))


def _words_for(words: Lexicon, skill: str, fewest: int) -> list[str]:
    if skill != LIST and words.vocabulary.language:
        return []
    cards = words.alphabet + MARKS
    listed = [w for w in words.listed if len(w) >= fewest and not w.strip(cards)]
    if skill == LIST:
        return listed
    found = [word for word in listed if word.isalpha() and skill in features_of(word)]
    blocked = words.vocabulary.blocked
    for grade in GRADES:
        known = _spelled_with(skill, grade, words.spelling, words.alphabet)
        found += [word for word in known if len(word) >= fewest and word not in blocked]
        reached = GRADES.index(grade) >= GRADES.index(words.grade)
        if reached and sum(len(word) <= max(SHORT, fewest + 1) for word in found) >= ENOUGH_WORDS:
            break
    return list(dict.fromkeys(found))


@lru_cache(maxsize=512)
def _spelled_with(feature: str, grade: str, spelling: str, alphabet: str) -> list[str]:
    words = Lexicon(spelling=spelling)
    return [w for w in _by_grade()[feature, grade] if words.accepts(w) and not w.strip(alphabet)]


def prepare_pools() -> None:
    """Reads the tags now, so that the first deal of a seat's own skills does not wait for them."""
    for feature in FEATURES:
        _typical(feature)


@cache
def _by_grade() -> dict[tuple[str, str], list[str]]:
    """The suggest list, by feature and by the grade that first knows each word."""
    found: dict[tuple[str, str], list[str]] = {(f, g): [] for f in FEATURES for g in GRADES}
    for word, grade in english().suggest.items():
        for feature in features_of(word):
            found[feature, grade].append(word)
    return found
