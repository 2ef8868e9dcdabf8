"""The word that a child probably meant. Children spell by ear, and leave letters out.

Candidates are ranked by how near they are in letters and in sound, by how early children know them,
and by whether they are tricky. The sounds are English, so other languages are ranked more roughly.
The weights were tuned on half of KidSpell, with `tests.tools.meant`.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from math import inf
from string import ascii_lowercase
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel, Prefix

from games.words.dictionary import GRADES, Dictionary, blocked_words, english, wide_list
from games.words.features import features_of
from games.words.lexicon import Lexicon

MOST_OFFERED = 4
MOST_MEANT = 5
SHORTLIST = 60

# For clearly_meant: its shortlist, its longest spelling, and two limits on costs.
FEW = 4
LONGEST = 30
NEAR_ENOUGH = 7.0
CLEAR_LEAD = 3.0

# English spellings of one sound, in the order that they must be tried. Capitals are sounds.
_SOUNDS = [
    (re.compile(pattern, re.MULTILINE), sound)
    for pattern, sound in (
        (r"[-']", ""),
        (r"^[kg]n", "n"),
        (r"^wr", "r"),
        (r"wh", "w"),
        (r"mb$", "m"),
        (r"ph", "f"),
        (r"(?<=[cwh])ould", "ud"),
        (r"al(?=k)", "o"),
        (r"(?<=^en|^..)ough$|(?<=la)ugh", "uf"),
        (r"(?<=[aeiou])gh", ""),
        (r"[cst]i(?=[ao])|sh", "S"),
        (r"(?<=.)ture", "Cur"),
        (r"(?<=^s)ch", "k"),
        (r"t?ch", "C"),
        (r"th", "T"),
        (r"d?g(?=e$|es$|ed$|y$)|dg", "j"),
        (r"c(?=[eiy])|z", "s"),
        (r"qu?", "kw"),
        (r"x", "ks"),
        (r"c", "k"),
        (r"(?<=[aeiou])[wy](?![aeiou])", "u"),
        (r"(?<=.)y", "i"),
        (r"(?<=[^aeiou\n])le$", "ul"),
        (r"(?<=[^\n][^aeiou\n])e(?=s?$)|(?<=..[^aeioudt\n])e(?=d$)", ""),
        (r"(.)\1+", r"\1"),
    )
]


# Sounds that children write one for the other, mostly the voiced and unvoiced of a pair.
_ALIKE = str.maketrans("dbgvTjSm", "tpkffCCn")
# First letters that can make the same sound.
_OPENINGS = ("aeiou", "ckq", "cs", "gj", "fp", "kn", "rw", "hw", "sz")


class _Key(NamedTuple):
    sound: str
    beats: str
    """The sound with every vowel the same, and without those that r, l, m or n can stand for."""
    consonants: str


def _keys(text: str) -> list[_Key]:
    """The sound keys of each line of the text."""
    for pattern, sound in _SOUNDS:
        text = pattern.sub(sound, text)
    vowelled = re.sub("[aeiou]+", "a", text)
    beats = re.sub("(?<=.)a(?=[rlnm](?!a))", "", vowelled)
    consonants = re.sub("(?<=.)a", "", vowelled).translate(_ALIKE)
    return list(map(_Key, *(each.split("\n") for each in (text, beats, consonants))))


def _readings(spelled: str) -> list[_Key]:
    """A child's c may be hard even before e or i: "cicin" for chicken."""
    hard = re.sub("c(?=[eiy])", "k", spelled)
    return _keys(spelled if hard == spelled else f"{spelled}\n{hard}")


class Ranker:
    def __init__(self, rarity: Mapping[str, float]) -> None:
        """`rarity` rates each word, from 0 if every child writes it to 1 if none would."""
        self._words = sorted(rarity, key=rarity.__getitem__)
        self._rarity = rarity
        self._keys = _keys("\n".join(self._words)) if rarity else []
        self._sounds = [key.sound for key in self._keys]
        self._consonants = [key.consonants for key in self._keys]

    def rank(self, spelled: str, most: int, fits: Callable[[str], bool] = bool) -> list[str]:
        costs = self.costs(spelled, _readings(spelled), SHORTLIST)
        return [word for _, word in sorted(costs) if word != spelled and fits(word)][:most]

    def costs(self, spelled: str, readings: list[_Key], shortlist: int) -> list[tuple[float, str]]:
        """(cost, word) for the nearest words. 1 more of cost is about a third as likely."""
        searches = [
            (spelled, self._words, Indel.normalized_similarity),
            *((key.sound, self._sounds, Indel.normalized_similarity) for key in readings),
            (readings[0].consonants, self._consonants, OSA.normalized_similarity),
        ]
        near = {
            self._words[place]: self._keys[place]
            for ours, theirs, scorer in searches
            for _, _, place in process.extract(
                ours, theirs, scorer=scorer, limit=shortlist, score_cutoff=0.5
            )
        }
        return [
            (
                _by_eye(spelled, word)
                + min(_by_ear(reading, key) for reading in readings)
                + 4.5 * self._rarity[word]
                # Words that break the rules are the ones that get misspelled.
                - ("tricky" in features_of(word)),
                word,
            )
            for word, key in near.items()
        ]


def _by_eye(spelled: str, word: str) -> float:
    return (
        0.75 * OSA.distance(spelled, word)
        + 0.6 * _strays(spelled, word)
        + 0.65 * (len(spelled) - len(word))
        + 1.3 * (word.endswith("s") and not spelled.endswith(("s", "z")))
        # Children take most care over how a word starts.
        + max(0, min(3, len(spelled)) - Prefix.similarity(spelled, word))
    )


def _by_ear(written: _Key, word: _Key) -> float:
    return (
        1.4 * OSA.distance(written.beats.translate(_ALIKE), word.beats.translate(_ALIKE))
        + 0.9 * _strays(written.beats, word.beats)
        + Indel.distance(written.consonants, word.consonants)
        + 0.5 * (written.sound != word.sound)
    )


def _strays(written: str, word: str) -> int:
    """How many written letters the word lacks. They count against it more than omitted ones."""
    return (Indel.distance(written, word) + len(written) - len(word)) // 2


def _by_grade(grade: str) -> float:
    return GRADES.index(grade) / 12


@cache
def _wide() -> Ranker:
    sizes = wide_list()
    rarity = {word: {10: 0.55, 20: 0.75}.get(size, 1.0) for word, size in sizes.items()}
    rarity |= {word: _by_grade(grade) for word, grade in english().suggest.items()}
    return Ranker({word: each + 0.2 * (sizes.get(word) != 10) for word, each in rarity.items()})


def meant_by(spelled: str) -> list[str]:
    """The likeliest words from the wide list, which only teachers may be shown."""
    return _wide().rank(spelled, MOST_MEANT)


@lru_cache(maxsize=16)
def _for_children(dictionary: Dictionary, listed: tuple[str, ...]) -> Ranker:
    graded = {word: _by_grade(grade) for word, grade in dictionary.suggest.items()}
    return Ranker(graded | dict.fromkeys(listed, -0.3))


def offers_for(spelled: str, words: Lexicon) -> list[str]:
    """What a child may pick from: words of the suggest list, and of the class's."""
    if not spelled:
        return []
    ranker = _for_children(words.vocabulary.dictionary, words.listed)
    return ranker.rank(spelled, MOST_OFFERED, words.accepts)


@cache
def _starting_with(letter: str) -> Ranker:
    suggest = english().suggest.items()
    return Ranker({word: _by_grade(grade) for word, grade in suggest if word[0] == letter})


@lru_cache(maxsize=64)
def _on_list(listed: tuple[str, ...]) -> Ranker:
    # Enough for a listed word to lead clearly over any other that is as near.
    return Ranker(dict.fromkeys(listed, -0.75))


def clearly_meant(spelled: str, listed: tuple[str, ...] = ()) -> str:
    """The word of the suggest list or the class's that is near, and far nearer than any other.

    Nothing if there is none, or if what was spelled is a word. To be quick, it searches only the
    class's list and the words that start with the same sound.
    """
    if not 2 < len(spelled) <= LONGEST or not spelled.isalpha():
        return ""
    if spelled in english().accept or spelled in listed or spelled in blocked_words():
        return ""
    letters = {spelled[0]}.union(*(group for group in _OPENINGS if spelled[0] in group))
    rankers = [_on_list(listed), *map(_starting_with, letters & set(ascii_lowercase))]
    readings = _readings(spelled)
    costs = sorted(cost for each in rankers for cost in each.costs(spelled, readings, FEW))
    if not costs:
        return ""
    least, word = costs[0]
    rival = next((cost for cost, other in costs if other != word), inf)
    return word if least <= NEAR_ENOUGH and rival - least >= CLEAR_LEAD else ""
