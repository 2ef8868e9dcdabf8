"""Standings from an ordered list of tie-breaks. Unplayed rounds follow FIDE's rules of 2023."""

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


@dataclass(frozen=True)
class Standing:
    entrant: int
    place: int
    decided_by: str = ""
    """The last tie-break that it took to part this entrant from another, or "shared", or
    UNPLAYED for one who is below the rest for having played no game."""
    played: int = 0
    figures: Mapping[str, Fraction] = field(default_factory=dict)
    book: "Scorebook | None" = field(default=None, compare=False, repr=False)
    """Where its figures came from."""


@dataclass(frozen=True)
class Term:
    """What one round adds to an entrant's Buchholz and Sonneborn-Berger."""

    round: int
    kind: Kind
    points: Fraction
    opponents: Mapping[int, tuple[Fraction, Fraction]]
    """Each one's points, and what those count as here."""
    buchholz: Fraction
    sonneborn_berger: Fraction
    cut: bool
    """It is the one that "less the lowest" leaves out."""


@dataclass(frozen=True)
class _Game:
    kind: Kind
    points: Fraction
    against: Mapping[int, Fraction] = field(default_factory=dict)
    """1 for each opponent beaten, and a half for each tied with."""
    cards: int = 0


def _total(values: Sequence[Fraction], divisor: int = 1) -> Fraction:
    """Their sum over the divisor. It adds whole numbers, since adding fractions is slow."""
    if len(values) == divisor == 1:
        return values[0]
    top, bottom = 0, 1
    for each in values:
        numerator, denominator = each.as_integer_ratio()
        common = lcm(bottom, denominator)
        top, bottom = top * (common // bottom) + numerator * (common // denominator), common
    return Fraction(top, bottom * divisor)


class Scorebook:
    """With `rounds`, an entrant who has no meeting in one of them missed it."""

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
        """Of the games really played, so neither a bye nor an absence moves it."""
        points = [game.points for game in self._games(entrant) if game.kind == "played"]
        return _total(points, max(1, len(points)))

    def cards(self, entrant: int) -> Fraction:
        return Fraction(sum(game.cards for game in self._games(entrant)))

    def buchholz(self, entrant: int) -> Fraction:
        return _total(self._opposition(entrant))

    def buchholz_cut(self, entrant: int) -> Fraction:
        """Less the lowest of the rounds that they stayed away from, or else the lowest of all."""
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
        """For each round, the opponents' mean score. An unplayed one is against one's own."""
        # A bye alone must not lift anyone over those who won a game.
        own, values = self.points(entrant) if self.played(entrant) else ZERO, []
        for game in self._games(entrant):
            scores = [(self._as_opponent(other), won) for other, won in game.against.items()]
            scores = scores or [(own, game.points)]
            values.append(_total([s * won if weighted else s for s, won in scores], len(scores)))
        return values

    def _as_opponent(self, entrant: int) -> Fraction:
        """Rounds missed at the end count as draws, so that leaving harms no earlier opponent."""
        if entrant not in self._adjusted:
            games, drawn = self._games(entrant), []
            while games and games[-1].kind == "missed":
                games.pop()
                drawn.append(HALF)
            self._adjusted[entrant] = _total([*(game.points for game in games), *drawn])
        return self._adjusted[entrant]

    def head_to_head(self, tied: Sequence[int]) -> dict[int, Fraction]:
        """A league of the tied alone. It parts nobody unless they have all met."""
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
    """Those whom nothing parts share a place, and stay in the order given."""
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
    """One table from several, each wholly above the next. Each has its own places, from any
    number; an entrant counts in the first that has them."""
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
    """Byes, forfeits and excused absences lift nobody above a side that has played."""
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
