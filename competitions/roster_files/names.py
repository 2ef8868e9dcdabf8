"""Recognises names, and splits them into given and family names.

"Smith, Jo" and "DUPONT Léa" have the family name first. "Jo van der Berg" is cut before its
particle, and any other name at its last space. A number before a name is dropped, and so is a note
after it, in brackets or after a dash.
"""

import html
import re

_LIST_MARK = re.compile(r"^(\(?#?\d{1,5}[.):]\s*|#?\d{1,9}\s+([-–]\s+)?|[-•·–◦▪●☐]\s*|\*\s+)")
# A teacher's note after a name, such as "(EAL)", must never reach the children's screens.
_REMARK = re.compile(r"(?<=\S) ?(\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）|<[^<>@]*@[^<>]*>)")
_TAG = re.compile(r"</?(b|i|u|em|strong|span|br)\b[^<>]*>")
_AFTERTHOUGHT = re.compile(r" [-–—] .*| \S+@\S+\.\S+|\*+$")
_PARTICLES = {"al", "bin", "da", "de", "del", "della", "der", "di", "dos", "du", "el", "la"}
_PARTICLES |= {"las", "le", "los", "ten", "ter", "van", "von"}
SUFFIXES = {"jr", "jr.", "sr", "sr.", "ii", "iii", "iv"}
_NOT_IN_NAMES = re.compile(r"[{}<>=;:_/\\@$€£%!?#|^~。！？]|\d{6}|\d[.,-]\d|\w\.[a-z]{2}|\w\($")
_PROSE_WORD = re.compile(
    r"(?<!\S)(the|is|are|was|were|will|be|of|for|with|that|this|you|your|we|our|"
    r"from|have|has|not|import|return|und|ist|das|les|est|une|pour|que|una|por)(?!\S)"
)
_HEADING = re.compile(
    r"(?i)^(class|year|grade|room|form|group|period|table|team|page|klasse|classe|clase|grupo)"
    r"( ?\d|:)|^(class|room|group|team|klasse|classe|clase|grupo) \w+$|^(boys|girls)$"
    r"|^\d+(st|nd|rd|th) grade|^\d{1,2}[a-z]{0,2}$|:$|^#|^(teacher|date|school):"
    r"|\b(class ?list|roster|register|pupils|students|klassenliste|liste des|lista de|"
    r"(primary|elementary) school|exported|printed|generated)\b|['’]s class\b"
)


def clean(name: str) -> str:
    if name.isalpha():
        return name
    if "<" in name or "&" in name:
        name = " ".join(html.unescape(_TAG.sub("", name)).split())
    return _REMARK.sub("", _LIST_MARK.sub("", name)).strip(" ,;")


def halves(name: str, family_first: bool = False) -> tuple[str, str]:
    """The given name and the family name."""
    name = _AFTERTHOUGHT.sub("", clean(name)).strip(" ,")
    pieces = [piece.strip() for piece in name.split(",")]
    suffix = [piece for piece in pieces[1:] if piece.casefold() in SUFFIXES]
    pieces = [piece for piece in pieces if piece and piece not in suffix]
    if len(pieces) > 1:
        return " ".join(pieces[1:]), " ".join([pieces[0], *suffix])
    words = " ".join([*pieces, *suffix]).split()
    if cut := _capitals_first(words) or (family_first and _particles_first(words)):
        return " ".join(words[cut:]), " ".join(words[:cut])
    last = len(words) - 1 - (len(words) > 2 and words[-1].casefold() in SUFFIXES)
    starts = (at for at in range(1, last) if words[at].casefold() in _PARTICLES)
    cut = next(starts, len(words) - _capitals_first(words[::-1]))
    cut = cut if cut < len(words) else max(1, last)
    return " ".join(words[:cut]), " ".join(words[cut:])


def _capitals_first(words: list[str]) -> int:
    """French lists write "LE GALL Léa". The "AJ" of "AJ Brown" is too short to count."""
    count = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    capitals = "".join(words[:count])
    return count if len(capitals) > 2 and "." not in capitals and capitals != "III" else 0


def _particles_first(words: list[str]) -> int:
    ends = (at + 1 for at, word in enumerate(words[:-1]) if word.casefold() not in _PARTICLES)
    return next(ends, 0)


def name_words(given: str, family: str) -> tuple[str, ...]:
    """A name's words, sorted, since lists disagree on their order and on where to split them."""
    return tuple(sorted(re.split(r"[\s-]+", f"{given} {family}".strip().casefold())))


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_heading(text: str) -> bool:
    """Whether this is a heading above a list, such as "Class 3B" or "Mrs Li's class"."""
    return bool(_HEADING.search(_LIST_MARK.sub("", text[:200])))


def is_adults(name: str) -> bool:
    return bool(re.match(r"(Mr|Mrs|Ms|Mx|Dr|Mme|Herr|Frau)\.? ", name))


def is_prose(text: str) -> bool:
    text = _AFTERTHOUGHT.sub("", clean(text[:200]))
    words = text.split()
    lower = sum(word.islower() and word not in _PARTICLES for word in words)
    if len(words) > 8 or (lower > 2 and (lower > 4 or not text.islower())):
        return True
    if lower > 1 and text.endswith(".") and len(words[-1]) > 3:
        return True
    return len(words) > 1 and bool(_PROSE_WORD.search(text)) and lower > 1 and len(words[-1]) > 1


def could_be_name(text: str) -> bool:
    if text.isalpha():
        return True
    if re.search(r"^[a-z]\w*\(|\(\)", text[:200]):
        return False
    name = _AFTERTHOUGHT.sub("", clean(text[:200]))
    return has_letters(name) and not (_NOT_IN_NAMES.search(name) or is_prose(name))
