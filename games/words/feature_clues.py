"""Each spelling feature as a child is shown it: some of its letters, and an example."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from games.cards import Cards
from games.views import Pattern
from games.words.features import tags_of
from games.words.lexicon import Lexicon

MOST_PATTERNS = 4
MOST_LETTERS_SHOWN = 8
"""The most groups of letters on show, for all features together."""


class FeatureClue(NamedTuple):
    letters: str
    """Space-separated groups. `_` is any consonant, `-` the rest of a word, and `→` a change."""
    examples: str
    """Example words, with the feature's letters in brackets. Deals avoid them."""


SHOWN = {
    "short-vowels": FeatureClue("a e i o u", "c[a]t p[i]g j[u]g b[o]x"),
    "digraphs": FeatureClue("sh ch th ck ng wh", "fi[sh] [ch]ip du[ck] mo[th]"),
    "blends": FeatureClue("st tr nd bl sp gr mp fl", "[fl]ag ju[mp] [st]op [gr]in"),
    "silent-e": FeatureClue("a_e i_e o_e u_e", "c[a]k[e] f[i]v[e] h[o]m[e] c[u]b[e]"),
    "vowel-teams": FeatureClue("ai ee oa ay ea igh", "r[ai]n f[ee]t b[oa]t pl[ay]"),
    "r-controlled": FeatureClue("ar or ir ur er", "c[ar] f[or]k b[ir]d t[ur]n"),
    "other-vowels": FeatureClue("oo ou oy ow oi aw", "m[oo]n c[ow] b[oy] p[aw]"),
    "doubling": FeatureClue("ll ss tt pp ff nn", "be[ll] pu[pp]y me[ss] ki[tt]en"),
    "dropping-e": FeatureClue("e→ing e→ed e→er", "make→mak[ing] hope→hop[ed] drive→driv[er]"),
    "y-to-i": FeatureClue("y→ies y→ied y→ier", "baby→bab[ies] cry→cr[ied] puppy→pupp[ies]"),
    "affixes": FeatureClue("-ing -ed -s -er -ly un-", "jump[ing] look[ed] [un]do slow[ly]"),
    "tricky": FeatureClue("", "s[ai]d c[o]m[e] w[a]s c[oul]d"),
}


def plain_example(example: str) -> str:
    return re.sub(r".*→|[\[\]]", "", example)


EXAMPLES = frozenset(
    plain_example(each) for shown in SHOWN.values() for each in shown.examples.split()
)


def letters_shown(features: Iterable[str]) -> dict[str, list[str]]:
    """By feature, the groups of letters to show. With more features, each gets fewer."""
    first = list(features)[:MOST_PATTERNS]
    return {f: SHOWN[f].letters.split()[: MOST_LETTERS_SHOWN // len(first)] for f in first}


def patterns(features: Iterable[str], cards: Cards, words: Lexicon) -> Iterator[Pattern]:
    """A `Pattern` for each feature, with an example that the cards cannot spell if possible."""
    held = "".join(card.letter for card in cards)

    def spellable(example: str) -> bool:
        word = plain_example(example)
        return sum(max(0, word.count(n) - held.count(n)) for n in set(word)) <= held.count("?")

    for feature, letters in letters_shown(features).items():
        examples = (
            e for e in SHOWN[feature].examples.split() if not words.blocks(plain_example(e))
        )
        yield Pattern(feature, tuple(letters), min(examples, key=spellable, default=""))


def clue(word: str) -> str:
    """Enough to call a list word to mind, and too little to copy."""
    return word[0] + "_" * (len(word) - 1)


def _found(feature: str, word: str) -> Iterator[range]:
    """Where the word has letters that are shown for the feature."""
    return (range(*found.span()) for found in _search(feature).finditer(word))


@cache
def _search(feature: str) -> re.Pattern[str]:
    endings = (re.sub("^(.→|-)(.*)", r"\2$", each) for each in SHOWN[feature].letters.split())
    either = "|".join(re.sub("(.*)-$", r"^\1", each) for each in endings)
    return re.compile(either.replace("_", "[^aeiou]"))


def looks_right(word: str, feature: str) -> bool:
    """Whether the word has the feature's letters, whatever its sounds: "have" has a_e."""
    return any(_found(feature, word))


def is_typical(word: str, feature: str) -> bool:
    """Whether it has the feature in the letters that a child is shown."""
    starts = [tag.start for tag in tags_of(word) if tag.feature == feature]
    return any(start in span for span in _found(feature, word) for start in starts)
