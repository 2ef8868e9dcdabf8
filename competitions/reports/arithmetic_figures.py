"""The arithmetic report's charts: facts, weekly progress, cards and signs used, and slips."""

from collections import Counter
from collections.abc import Mapping
from statistics import median
from urllib.parse import quote

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from competitions.reports import charts
from competitions.reports import evidence as e
from competitions.reports.arithmetic import OPERATIONS
from competitions.reports.figures import Figure
from competitions.reports.weekly import Weeks, by_week
from competitions.reports.wording import SLIPS, STATES, percent, pretty, with_not_known
from competitions.sheets.cells import Cell
from competitions.skills.findings import ENOUGH_FOR_A_FACT, FLUENT_MS
from competitions.skills.subskills import AIMED_AT
from games.numbers.facts import Fact

GRIDS = {"+": range(13), "-": range(13), "*": range(1, 13), "/": range(1, 13)}
MOST_CARDS = 6
EXAMPLES_READ = 400
EXAMPLES_SHOWN = 4


def heatmaps(evidence: e.Evidence, address: str) -> list[Figure]:
    """A grid of facts for each operation. Each fact links to `address` plus a `fact` parameter."""
    seen = evidence.grounds(lambda _, item, right, _slip: [(item, right)], ENOUGH_FOR_A_FACT)
    for row in evidence.checked:
        grounds = seen[row.item]
        grounds.checked += 1
        if row.correct and row.ms <= FLUENT_MS:
            grounds.quick += 1
            grounds.who_quick.add(row.pupil)
    facts = sorted(filter(None, map(Fact.read, seen)))
    notes = {
        "-": _("Rows are the number taken away, and columns the answer."),
        "/": _("Rows are the number divided by, and columns the answer."),
    }
    columns = [
        _("Fact"),
        _("State"),
        pgettext("answers", "Right"),
        _("Answers"),
        pgettext("answers", "Shared"),
        _("Quick in checks"),
        _("“I don’t know”"),
        _("Children"),
    ]
    figures, states = [], {state: str(name) for state, name in STATES.items()}
    for sign, heads in GRIDS.items():
        cells, links, not_known = {}, [], 0
        rows: list[list[Cell]] = []
        for fact in (each for each in facts if each.sign == sign):
            item = str(fact)
            grounds = seen[item]
            score, state = grounds.score, grounds.state
            counts = (grounds.shared, grounds.quick, grounds.not_known, grounds.children)
            rows.append([pretty(item), states[state], *score, *counts])
            not_known += grounds.not_known
            links.append(f"{address}&fact={quote(item)}")
            if sign in notes:
                cells[fact.right, fact.value] = (item, state, score)
            else:
                cells[fact.left, fact.right] = cells[fact.right, fact.left] = (item, state, score)
        name, title = OPERATIONS[sign].name, str(OPERATIONS[sign].label)
        if rows:
            svg = charts.heatmap(title, pretty(sign), heads, cells)
            note = with_not_known(notes.get(sign, ""), not_known)
            figures.append(Figure(name, title, note, columns, rows, svg, links))
    return figures


def progress(evidence: e.Evidence) -> list[Figure]:
    weeks = Weeks(evidence)
    times = {
        name: by_week(
            [row for row in rows if row.correct],
            lambda rows: round(median(row.ms for row in rows) / 1000, 1),
        )
        for name, rows in ((_("Games"), evidence.played), (_("Checks"), evidence.checked))
    }
    note = _("The median seconds to a right answer. In a game, that includes searching the hand.")
    return [weeks.accuracy(), weeks.figure("time", _("Solve time by week"), note, times)]


def richness(evidence: e.Evidence) -> list[Figure]:
    kinds = e.count((r for r in evidence.played if r.correct), e.CARDS, e.OPERATIONS)
    cards: Counter[int] = Counter()
    signs: Counter[str] = Counter()
    for (size, operations), times in kinds.items():
        if size > 1 and operations.strip(">"):
            cards[min(size, MOST_CARDS)] += times
            signs.update(dict.fromkeys([*operations, *["mixed"] * (len(operations) > 1)], times))
    if not cards:
        return []
    sizes = {
        n: ngettext("%(count)s card", "%(count)s cards", n) % {"count": n}
        for n in range(2, MOST_CARDS)
    }
    sizes[MOST_CARDS] = _("%(count)s or more") % {"count": MOST_CARDS}
    names = {sign: str(each.label) for sign, each in OPERATIONS.items() if signs[sign]}
    names["mixed"] = _("More than one")
    note = _("Of the right answers in games.")
    return [
        _shares("cards", _("Cards used"), note, {sizes[n]: cards[n] for n in sizes}, cards.total()),
        _shares(
            "signs", _("Operations used"), note, {names[s]: signs[s] for s in names}, cards.total()
        ),
    ]


def _shares(key: str, title: str, note: str, counts: Mapping[str, int], whole: int) -> Figure:
    rows = [(name, times, round(100 * times / whole)) for name, times in counts.items()]
    svg = charts.bars(
        title, [(n, times / whole, f"{percent(p)} ({times})", False) for n, times, p in rows]
    )
    return Figure(key, title, note, [title, _("Answers"), "%"], rows, svg)


def slips(evidence: e.Evidence, names: Mapping[int, str]) -> list[Figure]:
    """The kinds of slip that came up more than once. Any single one may be a coincidence."""
    kinds = Counter(row.slip.split(AIMED_AT)[0] for row in evidence.rows if not row.correct)
    examples = evidence.examples(EXAMPLES_READ)
    rows: list[list[Cell]] = []
    for slip, times in kinds.most_common():
        written = dict.fromkeys(_written(each, names) for each in examples if each.slip == slip)
        if slip in SLIPS and times > 1:
            share = round(100 * times / kinds.total())
            rows.append([str(SLIPS[slip]), times, share, "; ".join(list(written)[:EXAMPLES_SHOWN])])
    columns = [
        _("Slip"),
        pgettext("how often", "Times"),
        _("Of wrong answers (%)"),
        _("Examples, as given"),
    ]
    note = _("Kinds that came up more than once. They are told from the numbers, so ask the child.")
    return [Figure("slips", _("Recurring slips"), note, columns, rows)] if rows else []


def _written(example: e.Example, names: Mapping[int, str]) -> str:
    notes = [names.get(example.pupil, ""), pgettext("work", "shared") if example.shared else ""]
    who = ", ".join(filter(None, notes))
    return f"{pretty(example.answer)} = {example.target or '?'}" + (f" ({who})" if who else "")
