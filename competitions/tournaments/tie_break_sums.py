"""How one side's Buchholz and Sonneborn-Berger add up, round by round."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

from django.utils.translation import gettext as _

from competitions.formats.standings import ZERO, Term
from competitions.tournaments import labels
from competitions.tournaments.names import Named
from competitions.tournaments.showing import Showing, StandingsRow, figure


@dataclass(frozen=True)
class TieBreakSums:
    who: Named
    columns: list[str]
    rows: list[tuple[int, list[str], str, list[str]]]
    """A round's number, what it is counted against, the points won in it, and what it adds."""
    points: str
    totals: list[str]
    shares_tables: bool
    is_rounded: bool


def tie_break_sums_of(showing: Showing, line: StandingsRow) -> TieBreakSums:
    standing = line.standing
    terms = standing.book.working(standing.entrant) if standing.book else []
    values = {
        "buchholz": [each.buchholz for each in terms],
        "buchholz-cut": [ZERO if each.cut else each.buchholz for each in terms],
        "sonneborn-berger": [each.sonneborn_berger for each in terms],
    }
    names = [each for each in showing.event.tie_breaks if each in values]
    points = [each.points for each in terms]
    won, added = _to_add_up(points), {name: _to_add_up(values[name]) for name in names}
    rows = []
    for n, term in enumerate(terms):
        cells = [_("Left out") if term.cut and e == "buchholz-cut" else added[e][n] for e in names]
        rows.append((term.round, _against(showing, line, term), won[n], cells))
    exact = [*points, *(each for name in names for each in values[name])]
    return TieBreakSums(
        line.who,
        [str(labels.TIE_BREAKS[name]) for name in names],
        rows,
        figure(standing.figures["points"]),
        [figure(standing.figures[name]) for name in names],
        shares_tables=any(len(each.opponents) > 1 for each in terms),
        is_rounded=any(each != round(each, 2) for each in exact),
    )


def _to_add_up(values: Sequence[Fraction]) -> list[str]:
    """Rounds values so that they still add up: three thirds become 0.33, 0.34 and 0.33."""
    totals = (round(each, 2) for each in accumulate(values, initial=ZERO))
    return [figure(after - before) for before, after in pairwise(totals)]


def _against(showing: Showing, line: StandingsRow, term: Term) -> list[str]:
    if not term.opponents:
        why = _("Bye, or won by forfeit") if term.kind == "given" else _("Away")
        if not line.standing.played:
            return [why, _("It counts for nothing until they have played a game.")]
        own = {"points": figure(line.standing.figures["points"])}
        return [why, _("It counts as a game against their own points: %(points)s") % own]
    lines = []
    for entrant, (points, counted) in term.opponents.items():
        text = _("%(name)s: %(points)s")
        if counted != points:
            text = _("%(name)s: %(points)s, or %(counted)s with their last absences as ties")
        name = showing.names[entrant].name
        lines.append(text % {"name": name, "points": figure(points), "counted": figure(counted)})
    return lines
