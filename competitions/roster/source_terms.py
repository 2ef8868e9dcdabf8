"""A class's terms in the school's own office system, whose ids a gradebook export must quote."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from competitions.roster.models import SchoolClass


class SourceTerm(NamedTuple):
    id: str
    first: str = ""
    last: str = ""
    """Days such as "2027-03-31", or both empty if the roster did not say."""

    @property
    def days(self) -> tuple[date, date] | None:
        return (
            (date.fromisoformat(self.first), date.fromisoformat(self.last)) if self.last else None
        )


def terms_of(ours: SchoolClass) -> list[SourceTerm]:
    """A class that an earlier version imported has one term's id, and no dates."""
    terms = [SourceTerm(*each) for each in ours.source_terms]
    return terms or ([SourceTerm(ours.term_source_id)] if ours.term_source_id else [])


def term_on(terms: Sequence[SourceTerm], day: date) -> str:
    """The id of the shortest term that holds the day, or else of the nearest."""

    def fit(term: SourceTerm) -> tuple[int, int]:
        # An undated term might hold the day, so it beats a dated term that does not.
        first, last = term.days or (date.min, date.max)
        return max((first - day).days, (day - last).days, 0), (last - first).days

    return min(terms, key=fit).id if terms else ""


def updated(known: Sequence[SourceTerm], listed: Sequence[SourceTerm]) -> list[SourceTerm]:
    """Merges imported terms with stored ones, keeping dates and past terms that a roster omits."""
    dated = {each.id: each for each in known if each.last}
    terms = [each if each.last else dated.get(each.id, each) for each in listed]
    start, ids = min(each.first for each in terms), {each.id for each in terms}
    return [*terms, *(each for each in dated.values() if each.last < start and each.id not in ids)]
