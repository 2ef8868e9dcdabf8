"""What a class is likely to be called next year: 3A is 4A, Reception is Year 1, and Oak is Oak."""

import re
from collections.abc import Callable
from itertools import pairwise

from competitions.roster.models.classes import LONGEST_NAME, Grade

# Each entry is a name pattern, next year's name, and next year's grade. K is the lowest grade, and
# is England's Year 1, so all earlier years are stored as K too.
_EARLY_YEARS = [
    (r"nursery", "Reception", Grade.K),
    (r"fs ?1", "FS2", Grade.K),
    (r"reception|fs ?2|eyfs|(?:year|yr) r", "Year 1", Grade.K),
    (r"pre[- ]?school", "Pre-K", Grade.K),
    (r"pre[- ]?k[íi]nder", "Kínder", Grade.K),
    (r"pre[- ]?k(?:indergarten)?|transitional kindergarten", "Kindergarten", Grade.K),
    (r"kindergarten|grade k", "Grade 1", Grade.ONE),
    (r"(?:infantil (?:de )?)?5 años|infantil 5|3\.?[ºo°] (?:de )?infantil", "1.º", Grade.ONE),
    (r"3\.?[ºo°] (?:de )?(?:preescolar|k[íi]nder)", "1.º", Grade.ONE),
]
# These could be a teacher's initials or a room, so they count only in a class of grade K.
_SHORT_EARLY_YEARS = [
    (r"^tk\b", "K", Grade.K),
    (r"^yr\b(?! ?\d)", "Y1", Grade.K),
    (r"^rec\b", "Year 1", Grade.K),
    (r"^kinder\b", "Grade 1", Grade.ONE),
    (r"^(?:kínder|preescolar|infantil)\b(?!.*\d)", "1.º", Grade.ONE),
    (r"^r(?=[a-z]?$|[- ][a-z])", "1", Grade.K),
    (r"^(?:kg\b|k(?=[a-z]?$|[- ][a-z]))", "1", Grade.ONE),
]
_COUNTING = [
    "1st 2nd 3rd 4th 5th 6th 7th",
    "first second third fourth fifth sixth seventh",
    "one two three four five six seven",
    "primero segundo tercero cuarto quinto sexto séptimo",
    "primer segundo tercer cuarto",
    "1ro 2do 3ro 4to 5to 6to 7mo",
    "1er 2do 3er 4to",
    "0 1 2 3 4 5 6 7 8",
]
_NEXT = {word: after for line in reversed(_COUNTING) for word, after in pairwise(line.split())}
_WORDS = "|".join(each for each in _NEXT if not each.isdigit())
_COUNT = re.compile(rf"\b(?:{_WORDS})\b|(?<!\d)[0-7](?!\d)", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:year|grade|class|grado|curso|primaria)\b", re.IGNORECASE)
_BEFORE_SCHOOL = re.compile(r"infantil|preescolar|k[íi]nder|años", re.IGNORECASE)
_ROOM = re.compile(r"\b(?:room|rm|aula|sala|salón)\W*$", re.IGNORECASE)


def next_class(name: str, grade: str) -> tuple[str, str]:
    """Next year's name and grade. A mixed class such as "Year 3/4" has both years moved up."""
    parts = re.split(r"(/)", name)
    moved = [_next_part(each, grade) for each in parts]
    usual = Grade.values[min(Grade.values.index(grade) + 1, len(Grade.values) - 1)]
    new_name = "".join(part for part, _grade in moved)
    _first_part, named_grade = moved[0]
    return new_name[:LONGEST_NAME], str(named_grade or usual)


def _next_part(name: str, grade: str) -> tuple[str, str | None]:
    """Next year's name, and its grade if that is not simply one higher."""
    known = [(rf"\b(?:{pattern})\b", *rest) for pattern, *rest in _EARLY_YEARS]
    for pattern, becomes, new_grade in (*known, *(_SHORT_EARLY_YEARS if grade == Grade.K else ())):
        if found := re.search(pattern, name, re.IGNORECASE):
            # "Reception 2" is the second of several, and "Year 1 2" would be hard to read.
            rest = re.sub(r"^[ -]*(\d+)$", r" (\1)", name[found.end() :])
            return name[: found.start()] + becomes + rest, new_grade
    stays_young = Grade.K if _BEFORE_SCHOOL.search(name) else None
    for found in _COUNT.finditer(name):
        # "Year Four" and "Cuarto B" count up, and "Four Oaks" does not.
        counts = found[0][0].isdigit() or _YEAR.search(name) or len(name) <= len(found[0]) + 2
        if counts and not _ROOM.search(name[: found.start()]):
            following = _in_case_of(found[0])(_NEXT[found[0].lower()])
            return name[: found.start()] + following + name[found.end() :], stays_young
    return name, None


def _in_case_of(word: str) -> Callable[[str], str]:
    return str.upper if word.isupper() else str.capitalize if word[0].isupper() else str.lower
