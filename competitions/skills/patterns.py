"""A word's spelling patterns, divided as finely as the curricula divide them.

A spelling feature is too coarse for the standards report: the double letters of "bell", "hopping"
and "beginning" are one feature, but three different years' work in England. The years are those of
*English Appendix 1: Spelling*. Its soft g before a vowel, its endings -el, -al and -il, homophones,
apostrophes and the Years 3-4 word list are not recognised.
"""

import re
from functools import lru_cache
from typing import Literal

from competitions.skills.items import SPELLED_NOTHING
from games.words.dictionary import english, wide_list
from games.words.exception_words import FIRST_EXCEPTIONS, LATER_EXCEPTIONS
from games.words.features import Tag, missed_tags, tags_of

Pattern = Literal[
    "sounds",  # cat, ship, stop, and a double letter inside a root: bell, rabbit
    "first-exceptions",  # said, was
    "vowels",  # rain, cake, car
    "plain-endings",  # cats, jumped
    "un",  # unlock
    "later-sounds",  # badge, knock, city, table, cry, ball, word, monkey
    "later-exceptions",  # people, door
    "changed-roots",  # hopping, making, cried
    "suffixes",  # sadness, careful, station
    "longer-words",  # forgetting, disagree, poisonous
    "other-sounds",  # myth, scheme, lamb
    "other-vowels",  # eight, fruit
    "other-affixes",  # horrible, overcook
    "other-exceptions",  # young, island
]

_EXCEPTIONS: dict[str, Pattern] = {
    **dict.fromkeys(FIRST_EXCEPTIONS.split(), "first-exceptions"),
    **dict.fromkeys(LATER_EXCEPTIONS.split(), "later-exceptions"),
}
_FIRST_VOWELS = "[aeo]r|[iu]r|[ao]re|air|ear|igh|a[iyuw]|e[eaw]|ie|o[aeiouwy]|ue|[eu]rr"
_CH_AS_K_OR_SH = "sch|chr|chem|chef|chor[du]|chara|chalet|echo|machin|ochur|chute|stomach|anchor"
_AFFIXES: tuple[tuple[str, Pattern], ...] = (
    ("s|es|ing|ed|er|est|y", "plain-endings"),
    ("un", "un"),
    ("ment|ness|ful|less|ly|tion", "suffixes"),
    ("dis|mis|re|in|im|i?ous|sion|sure|ture", "longer-words"),
)
# Affixes of Years 3 and 4 that the dictionary's tags leave out.
_UNTAGGED_PREFIX = "sub|inter|super|anti|auto|il(?=l)|im(?=[mp])|ir(?=r)"
_UNTAGGED_ENDING = "cian$|(?<=ic)ally$"
# Year 2 sounds that the tags leave out: c in "city", the ends of "huge" and "table", y in "cry".
_UNTAGGED_SOUND = "(?<![csx])c(?=e|y|i(?![aeo]))|(?<!d)ge$|(?<=[^aeiouyl])le$|(?<=^[^aeiou]{2})y$"
_SHORTEST_ROOT = 4


@lru_cache(maxsize=16_384)
def patterns_in(word: str) -> dict[Tag, Pattern]:
    """Each part of the word that shows a pattern."""
    if word in _EXCEPTIONS:
        return {Tag("tricky", 0, len(word)): _EXCEPTIONS[word]}
    tags, extra = tags_of(word), _untagged_affixes(word)
    # Drop tags that overlap such an affix: the "ll" of "illegal" comes from its prefix.
    tags = [t for t in tags if not any(t.start < e.end and e.start < t.end for e in extra)]
    changes = [tag for tag in tags if _changes_root(word, tag, tags)]
    found: dict[Tag, Pattern] = dict.fromkeys(extra, "longer-words")
    for tag in tags:
        if tag in changes:
            long = tag.feature == "doubling" and _syllables(word[: tag.end]) > 1
            found[tag] = "longer-words" if long else "changed-roots"
        elif tag.feature != "affixes" and not _in_affix(tag, tags):
            found[tag] = _sound(word, tag)
    for tag in (each for each in tags if each.feature == "affixes"):
        change = next((found[each] for each in changes if each.end == tag.start), None)
        found[tag] = _affix(word, tag, change)
    for sound in re.finditer(_UNTAGGED_SOUND, word) if word in english().accept else ():
        found[Tag("", *sound.span())] = "later-sounds"
    return found


def judged_patterns(word: str, correct: bool, slip: str, spelled: str) -> dict[Pattern, bool]:
    """The patterns that an answer got right or wrong.

    A misspelling counts against the patterns whose letters were wrong, and gives no credit to the
    rest. When `spelled` is empty, `slip` says which features were wrong.
    """
    parts = patterns_in(word)
    if correct:
        return dict.fromkeys(parts.values(), True)
    if slip in SPELLED_NOTHING:
        return {}
    named = [tag for tag in parts if tag.feature in slip.split(",")]
    wrong = missed_tags(spelled, word, parts) if spelled else named
    return {parts[tag]: False for tag in parts if tag in wrong or tag.feature == "tricky"}


def _syllables(letters: str) -> int:
    return len(re.findall("[aeiouy]+", letters))


def _in_affix(tag: Tag, tags: list[Tag]) -> bool:
    """Whether these letters are also an affix, as the "er" of "teacher" is."""
    return Tag("affixes", tag.start, tag.end) in tags


def _untagged_affixes(word: str) -> list[Tag]:
    prefix, ending = re.match(_UNTAGGED_PREFIX, word), re.search(_UNTAGGED_ENDING, word)
    root = word[prefix.end() :] if prefix else ""
    known = len(root) >= _SHORTEST_ROOT and root in wide_list()
    return [Tag("affixes", *each.span()) for each in (prefix if known else None, ending) if each]


def _changes_root(word: str, tag: Tag, tags: list[Tag]) -> bool:
    if tag.feature != "doubling":
        return tag.feature in ("dropping-e", "y-to-i")
    if not any(each.feature == "affixes" and each.start == tag.end for each in tags):
        return False
    # "Hummed" comes from "hum", but "buzzed" from "buzz" and "added" from "add".
    start = max((t.end for t in tags if t.feature == "affixes" and t.end < tag.start), default=0)
    doubled, single, sizes = word[start : tag.end], word[start : tag.end - 1], wide_list()
    if single not in sizes or word[tag.end] not in "aeiouy":
        return False
    if doubled not in sizes:
        return True
    return len(single) > 2 and single[-1] not in "flsz" and sizes[single] < sizes[doubled]


def _affix(word: str, tag: Tag, change: Pattern | None) -> Pattern:
    letters, root = word[tag.start : tag.end], word[: tag.start]
    kinds = (pattern for affixes, pattern in _AFFIXES if re.fullmatch(affixes, letters))
    kind: Pattern = next(kinds, "other-affixes")
    if change and (kind == "plain-endings" or letters == "en"):
        return change
    if letters in ("ing", "ed", "er", "est") and not change:
        if re.search("[^aeiou]y$", root):
            return "changed-roots"  # "Copying" is taught beside "copied", as its exception.
        if _syllables(root) > 1 and re.search("[^aeiou][aeiou][^aeiouwxy]$", root):
            return "longer-words"  # "Gardening" is taught beside "beginning", likewise.
    if letters == "tion" and _syllables(root) > 1:
        return "longer-words"
    if re.search("[ctx]ious$", word[: tag.end]):
        return "other-affixes"
    if letters == "ment" and not (change or root in english().accept):
        return "other-affixes"
    return kind


def _sound(word: str, tag: Tag) -> Pattern:
    letters, before, after = word[tag.start : tag.end], word[: tag.start], word[tag.end :]
    match tag.feature:
        case "tricky":
            as_in_mother = letters == "o" and after.startswith(("th", "n", "m", "v"))
            return "later-sounds" if as_in_mother else "other-exceptions"
        case "digraphs" if letters in ("kn", "gn", "wr") or letters.startswith("dg"):
            return "other-sounds" if letters == "gn" and before else "later-sounds"
        case "digraphs" if letters == "mb" or (letters == "ch" and re.search(_CH_AS_K_OR_SH, word)):
            return "other-sounds"
        case "short-vowels" if letters == "y":
            return "other-sounds"
        case "short-vowels" | "digraphs" | "blends" | "doubling":
            return "sounds"
        case "silent-e":
            return "vowels"
    after_w = before.endswith(("w", "qu"))
    if (after_w and letters in ("a", "ar", "or")) or letters == "ey":
        return "later-sounds"
    if letters == "a" and after.startswith("l"):
        return "later-sounds"
    return "vowels" if re.fullmatch(_FIRST_VOWELS, letters) else "other-vowels"
