"""School years of several countries as US grades, which go by the same ages.

England's Year 3, Scotland's P3 and France's CE1 are all grade 2. A bare number under a header such
as "Year Group" is read as in England. Reception is kept as K, the nearest grade.
"""

import re
from functools import lru_cache

from competitions.roster_files.headers import fold, spellings

_BY_NAME = {"k": 0, "kg": 0, "kf": 0, "kindergarten": 0, "kinder": 0, "reception": 0, "r": 0}
_BY_NAME |= {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_BY_NAME |= {"gs": 0, "cp": 1, "ce1": 2, "ce2": 3, "cm1": 4, "cm2": 5, "6e": 6, "6eme": 6}
# England's Year 1 and Scotland's P1 are the age of kindergarten.
_BRITISH = re.compile(r"(?:(?:nc|curriculum)?year|yr|y|p|primary)(\d\d?)")
_BRITISH_HEADER = re.compile(r"year(?!level)")
_PLAIN = re.compile(
    r"(?:grade|gr|g|klasse|grado)?(\d\d?)(?:st|nd|rd|th|o)?(?:grade|klasse|grado)?"
    r"|(\d)o?(?:de)?(?:ed|educ|educacion)?(?:prima|primaria|ep|pri)"
)
_MARK = re.compile(r"[A-F][+-]?|\d+[.,]\d*[1-9]\d*|\d+ ?%|1[4-9]|[2-9]\d|100")


@lru_cache(maxsize=1024)
def grade(value: str, title: str = "") -> str:
    """The US grade, or "" for a year outside K to 6 or a list of several years."""
    value = re.sub(r"[.,]0+([eE]\+0+)?$|[eE]\+0+$", "", value)
    if re.search(r"^-|\d\W+\d", value):
        return ""
    text = fold(value)
    number = _BY_NAME.get(text.removesuffix("grade").removeprefix("grade"))
    if british := _BRITISH.fullmatch(text):
        number = int(british[1]) - 1
    elif plain := _PLAIN.fullmatch(text):
        in_years = text.isdecimal() and any(map(_BRITISH_HEADER.search, _names(title)))
        number = int(plain[1] or plain[2]) - in_years
    return "K123456"[number] if number is not None and 0 <= number <= 6 else ""


def _names(title: str) -> tuple[str, ...]:
    return fold(title), *spellings(title)


def are_marks(values: list[str]) -> bool:
    """Whether a column called "Grade" holds marks, such as B+ or 85."""
    return 3 * sum(bool(_MARK.fullmatch(value[:20])) for value in values) > len(values)
