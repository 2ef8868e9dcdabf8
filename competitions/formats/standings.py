"""Standings from an ordered list of tie-breaks.

A win is 1 point and a tie is half. At a larger table, an entrant earns the share of the others that
they beat. Buchholz adds up the opponents' points, and Sonneborn-Berger weights each by the result
against them. Both use the opponents' mean at a larger table.

Unplayed rounds follow FIDE's rules of 2023: an entrant's own counts as a game against their own
final score, and an opponent's absences at the end count as draws.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations, groupby
from math import lcm
from typing import Literal

from competitions.formats.event import Meeting

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
HEAD_TO_HEAD = "head-to-head"
UNPLAYED = "unplayed"
Kind = Literal["played", "given", "forfeited", "missed"]
"""How a round went for an entrant. "given" is a bye or a win by forfeit."""


@dataclass(frozen=True)
class Standing:
    """One entrant's row in the standings."""

    entrant: int
    place: int
    """From 1. Entrants whom no tie-break separates share a place."""
    decided_by: str = ""
    """The last tie-break needed to separate this entrant from another. It is "shared" if none
    could, UNPLAYED if they are ranked last for having played no game, and empty if none was
    used."""
    played: int = 0
    """How many games they really played, not counting byes and forfeits."""
    figures: Mapping[str, Fraction] = field(default_factory=dict)
    """By name, the value of "points", "mean" and each tie-break used, except head-to-head."""
    book: "Scorebook | None" = field(default=None, compare=False, repr=False)
    """The scorebook that `figures` came from, whose `working` explains them."""


@dataclass(frozen=True)
class Term:
    """What one round adds to an entrant's Buchholz and Sonneborn-Berger."""

    round: int
    kind: Kind
    points: Fraction
    opponents: Mapping[int, tuple[Fraction, Fraction]]
    """By opponent: their points, and those points with final absences counted as draws."""
    buchholz: Fraction
    sonneborn_berger: Fraction
    cut: bool
    """Whether this is the round that "buchholz-cut" leaves out."""


@dataclass(frozen=True)
class _Game:
    kind: Kind
    points: Fraction
    against: Mapping[int, Fraction] = field(default_factory=dict)
    """1 for each opponent beaten, and a half for each tied with."""
    cards: int = 0


def _total(values: Sequence[Fraction], divisor: int = 1) -> Fraction:
    """sum(values) / divisor, worked out in integers because adding Fractions is slow."""
    if len(values) == divisor == 1:
        return values[0]
    top, bottom = 0, 1
    for each in values:
        numerator, denominator = each.as_integer_ratio()
        common = lcm(bottom, denominator)
        top, bottom = top * (common // bottom) + numerator * (common // denominator), common
    return Fraction(top, bottom * divisor)


class Scorebook:
    """Each entrant's games by round, and the tie-break figures that follow from them.

    An entrant who has no meeting in one of `rounds` counts as having missed it.
    """

    def __init__(self, meetings: Iterable[Meeting], rounds: Collection[int] = ()) -> None:
        self._missed = dict.fromkeys(rounds, _Game("missed", ZERO))
        self._rounds: dict[int, dict[int, _Game | None]] = defaultdict(dict)
        for meeting in meetings:
            for entrant in meeting.table.rivals:
                self._rounds[entrant][meeting.round] = _game(meeting, entrant)
        self._adjusted: dict[int, Fraction] = {}
        self._points: dict[int, Fraction] = {}

    def _games(self, entrant: int) -> list[_Game]:
        return [game for _, game in self._numbered(entrant) if game]

    def _numbered(self, entrant: int) -> list[tuple[int, _Game | None]]:
        return sorted({**self._missed, **self._rounds[entrant]}.items())

    def played(self, entrant: int) -> int:
        return sum(game.kind == "played" for game in self._games(entrant))

    def points(self, entrant: int) -> Fraction:
        if entrant not in self._points:
            self._points[entrant] = _total([game.points for game in self._games(entrant)])
        return self._points[entrant]

    def mean(self, entrant: int) -> Fraction:
        """Mean points in the games really played, so neither a bye nor an absence changes it."""
        points = [game.points for game in self._games(entrant) if game.kind == "played"]
        return _total(points, max(1, len(points)))

    def cards(self, entrant: int) -> Fraction:
        return Fraction(sum(game.cards for game in self._games(entrant)))

    def buchholz(self, entrant: int) -> Fraction:
        return _total(self._opposition(entrant))

    def buchholz_cut(self, entrant: int) -> Fraction:
        """Buchholz without its lowest round. If the entrant missed or forfeited any rounds, the
        lowest of those is the one left out."""
        values = self._opposition(entrant)
        return _total(values) - values[self._cut(entrant, values)] if values else ZERO

    def _cut(self, entrant: int, values: Sequence[Fraction]) -> int:
        games = enumerate(self._games(entrant))
        away = [n for n, game in games if game.kind in ("forfeited", "missed")]
        return min(away or range(len(values)), key=values.__getitem__, default=0)

    def working(self, entrant: int) -> list[Term]:
        plain, weighted = self._opposition(entrant), self._opposition(entrant, weighted=True)
        games = [(number, game) for number, game in self._numbered(entrant) if game]
        cut, terms = self._cut(entrant, plain), []
        for n, (number, game) in enumerate(games):
            met = {each: (self.points(each), self._as_opponent(each)) for each in game.against}
            terms.append(Term(number, game.kind, game.points, met, plain[n], weighted[n], n == cut))
        return terms

    def sonneborn_berger(self, entrant: int) -> Fraction:
        return _total(self._opposition(entrant, weighted=True))

    def _opposition(self, entrant: int, weighted: bool = False) -> list[Fraction]:
        """For each round, the opponents' mean score. An unplayed round uses the entrant's own."""
        # A bye alone must not lift anyone over those who won a game.
        own, values = self.points(entrant) if self.played(entrant) else ZERO, []
        for game in self._games(entrant):
            scores = [(self._as_opponent(other), won) for other, won in game.against.items()]
            scores = scores or [(own, game.points)]
            values.append(_total([s * won if weighted else s for s, won in scores], len(scores)))
        return values

    def _as_opponent(self, entrant: int) -> Fraction:
        """The entrant's points as used in others' tie-breaks. Rounds missed at the end count as
        draws, so that leaving early harms no earlier opponent."""
        if entrant not in self._adjusted:
            games, drawn = self._games(entrant), []
            while games and games[-1].kind == "missed":
                games.pop()
                drawn.append(HALF)
            self._adjusted[entrant] = _total([*(game.points for game in games), *drawn])
        return self._adjusted[entrant]

    def head_to_head(self, tied: Sequence[int]) -> dict[int, Fraction]:
        """Points from the games among `tied` alone. All are zero unless every pair has met."""
        results: dict[tuple[int, int], list[Fraction]] = defaultdict(list)
        for entrant in tied:
            for game in self._games(entrant):
                for other, won in game.against.items():
                    results[entrant, other].append(won)
        if not all(pair in results for pair in combinations(tied, 2)):
            return dict.fromkeys(tied, ZERO)
        means = {pair: sum(each, ZERO) / len(each) for pair, each in results.items()}
        return {a: sum((means[a, b] for b in tied if b != a), ZERO) for a in tied}


FIGURES: dict[str, Callable[[Scorebook, int], Fraction]] = {
    "points": Scorebook.points,
    "mean": Scorebook.mean,
    "buchholz": Scorebook.buchholz,
    "buchholz-cut": Scorebook.buchholz_cut,
    "sonneborn-berger": Scorebook.sonneborn_berger,
    "cards": Scorebook.cards,
}


def _game(meeting: Meeting, entrant: int) -> _Game | None:
    mark = meeting.mark(entrant)
    if meeting.state in ("pending", "void"):
        return None
    if meeting.table.part == "half-bye":
        return _Game("missed", HALF)
    if mark.place is None:
        return _Game("forfeited", ZERO)
    against = {
        other: ONE if mark.place < place else HALF if mark.place == place else ZERO
        for other in meeting.table.rivals
        if other != entrant and (place := meeting.mark(other).place)
    }
    if meeting.state == "forfeit" or not against:
        return _Game("given", ONE)
    return _Game("played", _total([*against.values()], len(against)), against, mark.cards)


def rank(entrants: Sequence[int], book: Scorebook, tie_breaks: Sequence[str]) -> list[Standing]:
    """Ranks by each tie-break in turn. Entrants still level share a place, in the order given."""
    wanted = {"points", "mean", *tie_breaks} - {HEAD_TO_HEAD}
    figures = {each: {name: FIGURES[name](book, each) for name in wanted} for each in entrants}

    def part(tied: list[int], left: Sequence[str], by: str) -> Iterator[tuple[list[int], str]]:
        if len(tied) < 2 or not left:
            yield tied, by if len(tied) < 2 else "shared"
            return
        name, direct = left[0], left[0] == HEAD_TO_HEAD
        value = book.head_to_head(tied) if direct else {e: figures[e][name] for e in tied}
        ordered = sorted(tied, key=value.__getitem__, reverse=True)
        levels = [list(same) for _, same in groupby(ordered, value.__getitem__)]
        for level in levels:
            # Those still level after a head-to-head get one among themselves.
            again = direct and len(levels) > 1
            yield from part(level, left if again else left[1:], name)

    standings: list[Standing] = []
    for level, by in part(list(entrants), tie_breaks, ""):
        place = len(standings) + 1
        standings += [Standing(e, place, by, book.played(e), figures[e], book) for e in level]
    return standings


def stacked(*tiers: Sequence[Standing]) -> list[Standing]:
    """Joins several rankings into one, each wholly above the next, and renumbers the places. An
    entrant who is in several keeps only their first."""
    standings: dict[int, Standing] = {}
    for tier in tiers:
        new = [each for each in tier if each.entrant not in standings]
        for _, same in groupby(new, lambda each: each.place):
            place, level = len(standings) + 1, list(same)
            for each in level:
                alone = "" if each.decided_by == "shared" else each.decided_by
                by = "shared" if len(level) > 1 else alone
                standings[each.entrant] = replace(each, place=place, decided_by=by)
    return list(standings.values())


def players_first(standings: Sequence[Standing], players: Collection[int]) -> list[Standing]:
    """Moves everyone who is not in `players` to the bottom, so that byes, forfeits and absences
    lift nobody above an entrant who has played."""
    theirs = [each for each in standings if each.entrant in players]
    if len(theirs) in (0, len(standings)):
        return list(standings)
    return [
        each if each.entrant in players else replace(each, decided_by=UNPLAYED)
        for each in stacked(theirs, standings)
    ]


def rank_players(
    entrants: Sequence[int], book: Scorebook, tie_breaks: Sequence[str]
) -> list[Standing]:
    """Like `rank`, but those who have played are ranked among themselves, above the rest."""
    players = [each for each in entrants if book.played(each)]
    others = [each for each in entrants if not book.played(each)]
    both = stacked(rank(players, book, tie_breaks), rank(others, book, tie_breaks))
    return players_first(both, set(players))
