"""Tells the capitals that a teacher meant from those that a keyboard or a title's style added.

    february, mr, i                February, Mr, I   (the dictionary's capitals)
    planet, Earth, NASA            as typed
    SAID, KING or Said, King       said, king        (the whole list's style)
    Said, friend                   said              (a tablet added it)
    Turkey - We flew to Turkey.    Turkey            (its sentence decides)

A word that can be either, such as Turkey, may lose its capital if it comes first or the whole list
has capitals. The teacher can correct it in `list_forms.EntriesForm`.
"""

from collections.abc import Mapping

from competitions.words.layout import cues
from games.words.capitals import may_be_a_name, with_capitals
from games.words.dictionary import english, plain

LONGEST_INITIALS = 4
"""An unknown word of up to this many capitals is kept as an acronym, such as NASA."""


def meant_capitals(
    typed: Mapping[str, str], sentences: Mapping[str, str], in_english: bool
) -> dict[str, str]:
    """By word, how it is to be shown. `typed` has each word as it came, in the list's order."""
    usual = {word: with_capitals(word, typed) if in_english else word for word in typed}
    free = [word for word in typed if usual[word] == word]
    # These show what the list does to a word that has no claim to a capital.
    ordinary = [word for word in free if not in_english or _is_ordinary(word)]
    raised = [word for word in ordinary if typed[word][0].isupper()]
    # If no word is plainly ordinary, the capitals are style only if every word has one and none is
    # a definite name: "King, Queen, Knight", but not "China, Turkey, France".
    styled = 2 * len(raised) > len(ordinary) if ordinary else _all_raised(free, typed)
    shouted = 2 * sum(each.isupper() for each in typed.values()) > len(typed)
    # A tablet gives the first word a capital unasked.
    opener = next(iter(typed), "")
    alone = sum(typed[word] != word for word in typed) == 1

    def meant(word: str) -> str:
        given = typed[word]
        if usual[word] != word:
            return usual[word]
        if within := _within(sentences.get(word, ""), word):
            return within
        if in_english and word not in english().accept:
            return _unknown(word, given, shouted)
        if styled or (word == opener and (alone or (in_english and _is_ordinary(word)))):
            return word
        if given.isupper():
            return given.capitalize() if shouted else word
        return given

    return {word: meant(word) for word in typed}


def _all_raised(free: list[str], typed: Mapping[str, str]) -> bool:
    return len(free) == len(typed) and all(each[0].isupper() for each in typed.values())


def _is_ordinary(word: str) -> bool:
    return word in english().accept and not may_be_a_name(word)


def _unknown(word: str, given: str, shouted: bool) -> str:
    """A word that the dictionary lacks is probably a name, so it keeps its capital, unless the
    whole list is in capitals."""
    if not given.isupper():
        return given
    return word if shouted else given if len(word) <= LONGEST_INITIALS else given.capitalize()


def _within(sentence: str, word: str) -> str:
    """The word's capitals as used in the middle of its own sentence, or "" if that tells
    nothing."""
    later = cues.WORD.findall(sentence)[1:]
    if not any(map(str.islower, later)):
        return ""
    for found in cues.WORD.finditer(sentence):
        mid_sentence = sentence[: found.start()].rstrip()[-1:].isalpha()
        if mid_sentence and plain(found[0]) == word and not found[0].isupper():
            return found[0]
    return ""
