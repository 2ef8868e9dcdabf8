"""Decides if a class name used in several years is one mixed-age class, or one class a year."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import combinations

from competitions.roster.models.classes import LONGEST_NAME
from competitions.roster_files.headers import fold
from competitions.roster_files.listed import Listed, MixedClass, Roster

_RECEPTION = "R"
_GRADES = _RECEPTION + "K123456"
_MOST_YEARS = 20
"""With more distinct years than this, the column holds something else."""

Years = dict[str, str]
"""A class's years, each as the file first spells it."""


def by_year(
    roster: Roster, answers: Mapping[str, bool] | None = None, existing: Collection[str] = ()
) -> Roster:
    """Splits a class such as "A" into "2A" and "5A". It can be run again on its own result.

    `answers` say, by name, whether to split. Without one, the school's `existing` classes decide,
    and then the look of the file.
    """
    pupils = [_renamed(each, roster.split_from) for each in roster.pupils]
    years: dict[str, Years] = defaultdict(dict)
    for pupil in pupils:
        for name in pupil.classes if pupil.year else ():
            years[name].setdefault(_year(pupil), pupil.year)
    years = {
        name: theirs
        for name, theirs in years.items()
        if name not in roster.classes and len(theirs) <= _MOST_YEARS
    }
    look, known = _Look(years), {name.casefold() for name in existing}

    def usual(name: str, guess: bool) -> bool:
        if any(_joined(year, name).casefold() in known for year in years[name].values()):
            return len(years[name]) > 1 or name.casefold() not in known
        return guess and name.casefold() not in known

    mixed = []
    for name in sorted(each for each in years if len(years[each]) > 1):
        split = (answers or {}).get(name, usual(name, look.like_a_section(name)))
        if split or look.unclear(name) or name in (answers or ()):
            mixed.append(MixedClass(name, tuple(years[name].values()), split))
    apart = {each.name for each in mixed if each.split}
    # Beside 2A and 5A, a C that only the second year has is 2C.
    lettered = any(map(_is_letter, apart))
    apart |= {n for n in years if len(years[n]) == 1 and usual(n, lettered and _is_letter(n))}

    split_from: dict[str, str] = {}
    for place, pupil in enumerate(pupils):
        if pupil.year and (theirs := apart.intersection(pupil.classes)):
            names = {name: _joined(years[name][_year(pupil)], name) for name in theirs}
            pupils[place] = _renamed(pupil, names)
            split_from |= {new: old for old, new in names.items()}
    # If the file itself also has a "2A", a later run must not rename that back to "A".
    split_from = {new: old for new, old in split_from.items() if new not in years}
    return replace(roster, pupils=pupils, mixed=mixed, split_from=split_from)


class _Look:
    """Guesses whether a class name is used once a year, by comparing the file's other classes."""

    def __init__(self, years: dict[str, Years]) -> None:
        self._years = years
        self._of_letters = {year for name in filter(_is_letter, years) for year in years[name]}
        self._pairs = Counter(pair for name in years for pair in self._pairs_of(name))

    def like_a_section(self, name: str) -> bool:
        """Whether each year has a class of this name. Not if A has years 1-2 and B years 3-4."""
        theirs = self._years[name].keys()
        if _is_letter(name):
            return self._has_twin(name) or not self._is_a_run(name) or theirs >= self._of_letters
        return _is_short(name) and self._has_twin(name)

    def unclear(self, name: str) -> bool:
        two_together = len(self._years[name]) == 2 and self._is_a_run(name)
        return _is_short(name) or self._has_twin(name) or not two_together

    def _pairs_of(self, name: str) -> list[tuple[bool, str, str]]:
        return [(_is_short(name), *two) for two in combinations(sorted(self._years[name]), 2)]

    def _has_twin(self, name: str) -> bool:
        """Whether another class with a name of its kind has two of the same years."""
        return any(self._pairs[pair] > 1 for pair in self._pairs_of(name))

    def _is_a_run(self, name: str) -> bool:
        """Whether its years follow one another."""
        theirs = self._years[name]
        return "".join(grade for grade in _GRADES if grade in theirs) in _GRADES and all(
            year in _GRADES for year in theirs
        )


def _year(pupil: Listed) -> str:
    """A key for the pupil's year. Reception has its own, though it shares Year 1's grade."""
    text = fold(pupil.year)
    return _RECEPTION if text in ("r", "reception") else pupil.grade or f"({text})"


def _is_letter(name: str) -> bool:
    return len(name) == 1 and name.isalpha()


def _is_short(name: str) -> bool:
    return len(name) == 1


def _joined(year: str, name: str) -> str:
    if year.isdecimal():
        year = year.lstrip("0") or "0"
    gap = "" if year.isdecimal() and _is_letter(name) else " "
    return f"{year}{gap}{name}"[:LONGEST_NAME].strip()


def _renamed(pupil: Listed, names: Mapping[str, str]) -> Listed:
    if names.keys().isdisjoint(pupil.classes):
        return pupil
    return replace(pupil, classes=tuple(dict.fromkeys(names.get(n, n) for n in pupil.classes)))
