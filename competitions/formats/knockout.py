"""A knockout, seeded so that the best meet as late as they can. Losers play on for places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from competitions.formats.event import Event, Meeting, Table
from competitions.formats.format import Format, Progress, Prospect
from competitions.formats.rounds import Round
from competitions.formats.standings import Scorebook, Standing, players_first, rank, stacked

EMPTY = -1
"""A bracket slot with no entrant. Its opponent has a bye."""
UNKNOWN = 0
"""A bracket slot whose entrant depends on a result that is not in yet."""


def bracket(entrants: int) -> list[int]:
    """The seeds from top to bottom, padded to a power of two. Neighbours meet first."""
    slots = [1]
    while len(slots) < entrants:
        slots = [seed for each in slots for seed in (each, 2 * len(slots) + 1 - each)]
    return slots


def first_round(entrants: int) -> Round:
    """The byes fall to the top seeds."""
    slots = bracket(entrants)
    return Round.of_pairs(zip(slots[::2], slots[1::2], strict=True), entrants)


@dataclass(frozen=True)
class Tie:
    """Two neighbours in the bracket. Either may be EMPTY, or UNKNOWN until a result is in."""

    pair: tuple[int, int]
    places: tuple[int, int]
    """The best and worst places that these two can still finish in."""
    meeting: Meeting | None
    through: int
    """The entrant who advances, or UNKNOWN."""
    by_seed: bool
    """The result did not separate them, so the higher seed advances. A tied final is shared."""


class Bracket:
    """After each round, every block of slots splits: its winners above, and its losers below."""

    def __init__(self, event: Event, seeds: Sequence[int], size: int, first: int = 1) -> None:
        """`size` is rounded up to a power of two. `first` is the first round's number."""
        self._seed = {entrant: number for number, entrant in enumerate(seeds)}
        self._meetings = {(m.round, frozenset(m.table.rivals)): m for m in event.within("places")}
        self._event = event
        slots = [seeds[seed - 1] if seed <= len(seeds) else EMPTY for seed in bracket(size)]
        self.rounds: dict[int, list[Tie]] = {}
        self._blocks = [slots]
        while len(self._blocks[0]) > 1:
            self._play(first + len(self.rounds))

    def _play(self, number: int) -> None:
        ties = self.rounds[number] = []
        blocks, above = [], 0
        for block in self._blocks:
            count = len(block) - block.count(EMPTY)
            places, above = (above + 1, above + count), above + count
            pairs = zip(block[::2], block[1::2], strict=True)
            ours = [self._tie(number, pair, places) for pair in pairs]
            blocks += [[tie.through for tie in ours], [_other(tie) for tie in ours]]
            ties += ours
        self._blocks = blocks

    def _tie(self, number: int, pair: tuple[int, int], places: tuple[int, int]) -> Tie:
        if EMPTY in pair:
            return Tie(pair, places, None, max(pair), False)
        meeting = self._meetings.get((number, frozenset(pair)))
        field = self._event.fields.get(number)
        if meeting is None and field and UNKNOWN not in pair and not field.issuperset(pair):
            # One of them entered late, and their slot was empty when this round was drawn.
            return Tie(pair, places, None, min(pair, key=self._seed.__getitem__), False)
        if meeting is None or meeting.state == "pending":
            return Tie(pair, places, meeting, UNKNOWN, False)
        marks = {each: meeting.mark(each) for each in pair}
        order = {
            e: (not mark.place, mark.place, mark.withdrawn, self._is_unproven(e, number))
            for e, mark in marks.items()
        }
        through = min(pair, key=lambda each: (order[each], self._seed[each]))
        return Tie(pair, places, meeting, through, order[pair[0]] == order[pair[1]])

    def _is_unproven(self, entrant: int, number: int) -> bool:
        """Whether the entrant has played no game by this round. If both sides of a tie are absent,
        one who has played advances ahead of one who has not."""
        unplayed = self._event.first_games.get(entrant, number + 1) > number
        return unplayed and number + 1 not in self._event.admits_absent

    def final_places(self, standings: Sequence[Standing]) -> list[Standing]:
        """Once every tie is settled, moves entrants who never played a game to the bottom."""
        ties = (tie for each in self.rounds.values() for tie in each)
        if any(tie.through == UNKNOWN for tie in ties):
            return list(standings)
        return players_first(standings, self._event.first_games)

    def tables(self, number: int) -> list[Table]:
        ties = (tie for tie in self.rounds[number] if min(tie.pair) > UNKNOWN)
        return [Table(tie.pair, "places", tie.places) for tie in ties]

    def standings(self, book: Scorebook) -> list[Standing]:
        """Each entrant's place, or until that is settled the best that they can still reach."""
        place = {}
        for number, tie, entrant in self._appearances():
            place[entrant] = tie.places[0]
            if number == max(self.rounds) and tie.through != UNKNOWN:
                # Nobody advances from the last round, so a drawn game shares the place.
                place[entrant] += entrant != tie.through and not tie.by_seed
        figures = {each.entrant: each for each in rank(list(place), book, ())}
        standings = [replace(figures[e], place=place[e], decided_by="") for e in place]
        return sorted(standings, key=lambda each: each.place)

    def prospects(self) -> dict[int, Prospect]:
        """The range of possible places, for each entrant whose place is not settled."""
        latest = {entrant: tie for _number, tie, entrant in self._appearances()}
        return {e: Prospect(*tie.places) for e, tie in latest.items() if tie.through == UNKNOWN}

    def _appearances(self) -> Iterator[tuple[int, Tie, int]]:
        for number, ties in self.rounds.items():
            for tie in ties:
                yield from ((number, tie, each) for each in tie.pair if each > UNKNOWN)


def _other(tie: Tie) -> int:
    if EMPTY in tie.pair or tie.through == UNKNOWN:
        return min(*tie.pair, UNKNOWN)
    return tie.pair[tie.pair[0] == tie.through]


class Knockout(Format):
    """A late entrant fills an empty slot and counts as having lost its earlier ties. With no empty
    slot, they play friendlies."""

    def bracket(self, event: Event) -> Bracket:
        return Bracket(event, event.order, len(event.starters))

    def rounds(self, event: Event) -> int:
        return (len(event.starters) - 1).bit_length()

    def tables(
        self, event: Event, number: int, here: frozenset[int], progress: Progress
    ) -> list[Table]:
        return self.bracket(event).tables(number)

    def standings(self, event: Event) -> list[Standing]:
        book, drawn = Scorebook(event.within("places")), self.bracket(event)
        return drawn.final_places(stacked(drawn.standings(book), rank(event.order, book, ())))

    def prospects(self, event: Event) -> dict[int, Prospect]:
        return super().prospects(event) | self.bracket(event).prospects()

    def needs_results(self, event: Event, number: int) -> bool:
        return number > 1
