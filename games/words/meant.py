"""The word that a child probably meant. Children spell by ear, and leave letters out."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel

from games.words.dictionary import GRADES, Dictionary, english, wide_list
from games.words.lexicon import Lexicon

MOST_OFFERED = 4
MOST_MEANT = 5
SHORTLIST = 60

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


def _keys(text: str) -> tuple[list[str], list[str]]:
    """For each line of the text, how it sounds, and its consonant sounds alone."""
    for pattern, sound in _SOUNDS:
        text = pattern.sub(sound, text)
    consonants = re.sub("(?<=.)[aeiou]+", "", re.sub("(?m)^[aeiou]+", "a", text))
    return text.split("\n"), consonants.split("\n")


class Ranker:
    def __init__(self, rarity: Mapping[str, float]) -> None:
        """Each word, from 0 for one that every child writes to 1 for one that none would."""
        self._words, self._rarity = list(rarity), list(rarity.values())
        self._sounds, self._consonants = _keys("\n".join(self._words)) if rarity else ([], [])

    def rank(self, spelled: str, most: int, fits: Callable[[str], bool] = bool) -> list[str]:
        (sound,), (consonants,) = _keys(spelled)
        near = {
            place
            for ours, theirs, scorer in (
                (spelled, self._words, Indel.normalized_similarity),
                (sound, self._sounds, Indel.normalized_similarity),
                (consonants, self._consonants, OSA.normalized_similarity),
            )
            for _, _, place in process.extract(
                ours, theirs, scorer=scorer, limit=SHORTLIST, score_cutoff=0.5
            )
        }

        def cost(place: int) -> tuple[float, str]:
            word, its_sound = self._words[place], self._sounds[place]
            return (
                0.5 * OSA.distance(spelled, word)
                + _strays(spelled, word)
                + _strays(consonants, self._consonants[place])
                + 0.25 * OSA.distance(sound, its_sound)
                + 1.25 * OSA.distance(_any_vowel(sound), _any_vowel(its_sound))
                + 0.5 * Indel.distance(consonants, self._consonants[place])
                + (sound[:1] != its_sound[:1])
                + 1.5 * (word.endswith("s") and not spelled.endswith(("s", "z")))
                + 0.15 * (len(spelled) - len(word))
                + 5 * self._rarity[place],
                word,
            )

        ranked = (word for _, word in sorted(map(cost, near)))
        return [word for word in ranked if word != spelled and fits(word)][:most]


def _strays(written: str, word: str) -> int:
    """A letter that the word lacks says more against it than one that was left out."""
    return (Indel.distance(written, word) + len(written) - len(word)) // 2


def _any_vowel(sound: str) -> str:
    return re.sub("[aeiou]+", "a", sound)


def _by_grade(grade: str) -> float:
    return GRADES.index(grade) / 12


@cache
def _wide() -> Ranker:
    rarity = {word: {10: 0.55, 20: 0.75}.get(size, 1.0) for word, size in wide_list().items()}
    graded = {word: _by_grade(grade) for word, grade in english().suggest.items()}
    return Ranker(dict(sorted((rarity | graded).items(), key=lambda each: each[1])))


def meant_by(spelled: str) -> list[str]:
    """From the wide list, so for teachers only."""
    return _wide().rank(spelled, MOST_MEANT)


@lru_cache(maxsize=16)
def _for_children(dictionary: Dictionary, listed: tuple[str, ...]) -> Ranker:
    graded = {word: _by_grade(grade) for word, grade in dictionary.suggest.items()}
    rarity = graded | dict.fromkeys(listed, -0.3)
    return Ranker(dict(sorted(rarity.items(), key=lambda each: each[1])))


def offers_for(spelled: str, words: Lexicon) -> list[str]:
    """What a child may pick from: words of the suggest list, and of the class's."""
    if not spelled:
        return []
    ranker = _for_children(words.vocabulary.dictionary, words.listed)
    return ranker.rank(spelled, MOST_OFFERED, words.accepts)
