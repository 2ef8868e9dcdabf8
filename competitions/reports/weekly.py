"""Charts by week."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from competitions.matches.results import monday_of
from competitions.reports import charts
from competitions.reports.evidence import DECK, WEEK, Evidence, Row, count, not_known, scores
from competitions.reports.figures import Figure
from competitions.reports.wording import pretty, with_not_known
from competitions.skills.findings import Score

MOST_WEEKS = 60


def by_week(rows: Sequence[Row], measure: Callable[[list[Row]], float]) -> dict[int, float]:
    weeks = defaultdict(list)
    for row in rows:
        weeks[row.week].append(row)
    return {week: measure(theirs) for week, theirs in weeks.items()}


class Weeks:
    """A report's weeks, including empty ones, and the usual deck in each."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        played = count(evidence.rows, WEEK)
        last = max(played, default=0)
        self.numbers = range(max(min(played, default=1), last - MOST_WEEKS + 1), last + 1)
        self._mondays = [monday_of(each) for each in self.numbers]
        self._names = [date_format(each, "MONTH_DAY_FORMAT") for each in self._mondays]
        decks: dict[int, Counter[str]] = defaultdict(Counter)
        for (week, deck), times in count(evidence.played, WEEK, DECK).items():
            decks[week][deck] += times
        self._decks = {week: ours.most_common(1)[0][0] for week, ours in sorted(decks.items())}

    def _breaks(self) -> list[int]:
        """A harder deck lowers scores, so the chart marks each week whose usual deck is new."""
        weeks = [each for each in self._decks if each in self.numbers]
        pairs = pairwise(weeks)
        return [self.numbers.index(b) for a, b in pairs if self._decks[a] != self._decks[b]]

    def figure(
        self, key: str, title: str, note: str, series: Mapping[str, Mapping[int, float]]
    ) -> Figure:
        values = {name: [each.get(week) for week in self.numbers] for name, each in series.items()}
        rows = list(zip(self._mondays, *values.values(), strict=True))
        svg = charts.lines(title, self._names, values, 0, self._breaks(), _("New deck"))
        return Figure(key, title, note, [_("Week of"), *series], rows, svg)

    def accuracy(self) -> Figure:
        title, evidence = _("Accuracy by week"), self._evidence
        games, checks = _("Games"), _("Checks")
        sources = {games: evidence.played, checks: evidence.checked}
        found = {name: scores(rows, WEEK) for name, rows in sources.items()}
        series = {n: [s.get(week, Score()) for week in self.numbers] for n, s in found.items()}
        percents = {name: [each.percent for each in ours] for name, ours in series.items()}
        columns = [_("Week of"), _("Games: right"), _("Games: answers"), f"{games}: %"]
        columns += [_("Checks: right"), _("Checks: answers"), f"{checks}: %"]
        rows = []
        for place, week in enumerate(self.numbers):
            cells = [
                cell for each in series.values() for cell in (*each[place], each[place].percent)
            ]
            rows.append([self._mondays[place], *cells, _deck(self._decks.get(week, ""))])
        svg = charts.lines(title, self._names, percents, 100, self._breaks(), _("New deck"))
        note = _("Right answers in 100. A check asks about what looks weak, so it runs lower.")
        note = with_not_known(
            note, not_known(r for r in evidence.checked if r.week in self.numbers)
        )
        return Figure("accuracy", title, note, [*columns, _("Deck")], rows, svg)


def _deck(deck: str) -> str:
    signs = deck.lstrip("0123456789")
    named = {"highest": deck.removesuffix(signs), "signs": pretty(" ".join(signs))}
    return deck and (_("To %(highest)s %(signs)s") % named).strip()
