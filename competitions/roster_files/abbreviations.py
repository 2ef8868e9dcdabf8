"""Headers as office systems shorten them, such as "Stu Legal First" or "Grd Lvl"."""

import re
from collections.abc import Container

_OWNERS = ("student", "pupil")
_QUALIFIERS = ("legal", "preferred", "current", "official")
# If an abbreviation fits two words, the one listed first wins.
_WORDS = (
    *("first", "last", "given", "family", "full", "name", "surname", "forename", "number"),
    *("grade", "level", "year", "class", "group", "home", "room", "homeroom", "section"),
    *("registration", "admission", "local", "firstname", "lastname"),
    *_OWNERS,
    *_QUALIFIERS,
)
_TOKEN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]|#")
_SHORTEST_START = 3


def written_out(header: str, known: Container[str]) -> str:
    """The known header that this stands for, if any.

    Every word must count, so "Par First" is not taken for "First".
    """
    tokens = [each.lower() for each in _TOKEN.findall(header)]
    words = [_word(each, alone=len(tokens) == 1) for each in tokens]
    if len(words) == 1 and words[0] in _OWNERS:
        return ""
    unowned = words[1:] if words and words[0] in (*_OWNERS, "child", "learner") else words
    plain = [each for each in unowned if each not in _QUALIFIERS]
    tries = ["".join(each) for each in (words, unowned, plain)]
    # "Legal First" must outrank "Preferred First", as their longer forms do.
    if plain in (["first"], ["last"]):
        tries.insert(2, tries[1] + "name")
    return next((each for each in tries if each in known), "")


def _word(token: str, alone: bool) -> str:
    """Expands an abbreviation, which is a word's start ("Stu") or its consonants ("Grd").

    A token that is alone in its cell could be a name, such as Stu or Sr, so fewer are expanded.
    """
    if token == "#":
        return "number"
    if token in _WORDS or len(token) < 2:
        return token
    if not alone and len(token) >= _SHORTEST_START:
        for word in _WORDS:
            if word.startswith(token):
                return word
    if re.search("[aeiou]", token[1:]):
        return token
    choices = ("grade", "year") if alone and len(token) == 2 else _WORDS
    return next((word for word in choices if re.match(".*".join(token), word)), token)
