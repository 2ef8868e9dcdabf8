"""Who plays for each entrant, as ids, since loading a whole school's rows is slow."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from competitions.roster.models import Enrolment


class LineUps(Mapping[int, list[Enrolment]]):
    """Each entrant's enrolments. All the rows are loaded together on first use."""

    def __init__(self, ids: dict[int, dict[int, int]]) -> None:
        self.ids = ids
        """By entrant and then by pupil, the id of the enrolment."""

    def pupils(self, entrant: int) -> Collection[int]:
        return self.ids.get(entrant, ())

    def only(self, entrants: Iterable[int]) -> "LineUps":
        return LineUps({each: self.ids.get(each, {}) for each in entrants})

    @cached_property
    def entrant_of(self) -> dict[int, int]:
        """Entrant ids by pupil id."""
        return {pupil: entrant for entrant, theirs in self.ids.items() for pupil in theirs}

    @cached_property
    def _enrolments(self) -> dict[int, Enrolment]:
        wanted = [pk for theirs in self.ids.values() for pk in theirs.values()]
        return Enrolment.objects.select_related("pupil__house", "school_class").in_bulk(wanted)

    def __getitem__(self, entrant: int) -> list[Enrolment]:
        ours = self.ids[entrant].values()
        return [self._enrolments[pk] for pk in ours if pk in self._enrolments]

    def __contains__(self, entrant: object) -> bool:
        return entrant in self.ids

    def __iter__(self) -> Iterator[int]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)
