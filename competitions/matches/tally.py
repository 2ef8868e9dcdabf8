"""A match's right answers, counted from its log. Unlike attempts, a rehearsal has them too."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from games.events import Attempt, Event, Voided
from games.inputs import Input, Join


class RightAnswers:
    def __init__(self) -> None:
        self.changes = 0
        """A counter of changes, by which a reader can tell that the tally is unchanged."""
        self.joined: list[int] = []
        """When each late seat came, in match time."""
        self._right: dict[int, list[tuple[int, int]]] = defaultdict(list)
        """By seat, each answer's time and cue, in order."""

    def note(self, given: Input, events: Iterable[Event]) -> None:
        if isinstance(given, Join):
            self.joined.append(given.at)
            self.changes += 1
        for event in events:
            if isinstance(event, Attempt) and event.correct and event.round:
                self._right[event.seat].append((given.at, event.cue))
                self.changes += 1
            elif isinstance(event, Voided):
                for answers in self._right.values():
                    answers[:] = [(at, cue) for at, cue in answers if cue < event.cue]
                self.changes += 1

    def right(self, seat: int, since: int = 0) -> int:
        answers = self._right.get(seat, ())
        return len(answers) - bisect_left(answers, (since, 0))
