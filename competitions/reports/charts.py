"""Charts as SVG. None depends on colour: lines differ in shape, and cells carry their counts."""

from collections.abc import Collection, Mapping, Sequence
from html import escape
from itertools import count
from math import ceil

from django.utils.safestring import SafeString, mark_safe

from competitions.reports.wording import percent
from competitions.skills.findings import Score, State

WIDTH = 480
LETTER = 7
"""The rough width of a letter, to make room for labels in any language."""
CELL = 36
MARKS = {
    "needs-work": "!",
    "accurate": "✓",
    "fluent": "★",
    "doubtful": "?",
    "few": "",
    "unseen": "",
}


def _svg(label: str, width: float, height: float, parts: Sequence[str]) -> SafeString:
    return mark_safe(
        f'<svg class="chart" role="img" aria-label="{escape(label)}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}">{"".join(parts)}</svg>'
    )


def _text(x: float, y: float, text: object, look: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{look}">{escape(str(text))}</text>'


def lines(
    label: str,
    steps: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    top: float = 0,
    breaks: Collection[int] = (),
    break_name: str = "",
) -> SafeString:
    """A line chart of one or two series. A dashed line is drawn before each step in `breaks`."""
    left, right, above, below = 42, WIDTH - 26, 38, 190
    values = [value for each in series.values() for value in each if value is not None]
    steps_up = (step * 10**power for power in count() for step in (1, 2, 5))
    top = top or 4 * next(each for each in steps_up if 4 * each >= max(values, default=0))

    def x(step: float) -> float:
        return left + (right - left) * (step + 0.5) / len(steps)

    def y(value: float) -> float:
        return below - (below - above) * value / top

    parts = []
    for level in (top * n / 4 for n in range(5)):
        parts.append(f'<path class="rule" d="M{left} {y(level):.0f}H{right}"/>')
        parts.append(_text(left - 6, y(level) + 4, f"{level:g}", "end"))
    room = LETTER * max(map(len, steps), default=0)
    whole = [n for n in range(len(steps)) if room / 2 <= x(n) <= WIDTH - room / 2]
    every = max(1, ceil(len(steps) * (room + LETTER) / (right - left)))
    parts += [_text(x(n), below + 20, steps[n], "middle") for n in whole[::every]]
    for step in breaks:
        parts.append(f'<path class="break" d="M{x(step - 0.5):.0f} {above - 6}V{below}"/>')
    if breaks:
        start = WIDTH - LETTER * len(break_name) - 16
        parts.append(f'<path class="break" d="M{start} 4v16"/>{_text(start + 8, 17, break_name)}')
    drawn = [(name, each) for name, each in series.items() if any(v is not None for v in each)]
    for place, (name, each) in enumerate(drawn):
        kind = list(series).index(name)
        points = [(x(n), y(value)) for n, value in enumerate(each) if value is not None]
        path = " ".join(f"{px:.1f},{py:.1f}" for px, py in points)
        parts.append(f'<polyline class="series-{kind}" points="{path}"/>')
        key = left + 6 + 150 * place
        for px, py in [*points, (key, 12)]:
            box = f'x="{px - 4:.1f}" y="{py - 4:.1f}" width="8" height="8"'
            parts.append(f'<rect class="point-{kind}" {box} rx="{0 if kind else 4}"/>')
        parts.append(_text(key + 10, 17, name))
    return _svg(label, WIDTH, below + 28, parts)


def bars(label: str, rows: Sequence[tuple[str, float, str, bool]]) -> SafeString:
    """A bar chart. Each row is (name, share of the width, text to write, whether to flag it)."""
    longest = max((len(name) for name, *_rest in rows), default=0)
    left = min(max(180, LETTER * longest + 8), 300)
    span, step, parts = 380 - left, 27, []
    for place, (name, share, written, low) in enumerate(rows):
        y = place * step + 4
        parts += [
            _text(left - 8, y + 14, name, "end"),
            f'<rect class="track" x="{left}" y="{y}" width="{span}" height="18" rx="4"/>',
            f'<rect class="{"low" if low else "bar"}" x="{left}" y="{y}" '
            f'width="{span * share:.0f}" height="18" rx="4"/>',
            _text(left + span + 8, y + 14, f"{written} !" if low else written),
        ]
    return _svg(label, WIDTH, len(rows) * step + 4, parts)


def columns(label: str, steps: Sequence[tuple[str, int, int]]) -> SafeString:
    """A stacked chart of (name, solid part, hollow part). Only the first and last are labelled."""
    width, floor, tallest = 300, 104, 84
    room = min(50, width / len(steps))
    left, scale = (width - room * len(steps)) / 2, tallest / max(a + b for _name, a, b in steps)
    parts = [f'<path class="floor" d="M0 {floor}H{width}"/>']
    for place, (_name, solid, hollow) in enumerate(steps):
        x, top = left + place * room, floor - (solid + hollow) * scale
        for look, y, size in (("hollow", top, hollow), ("bar", top + hollow * scale, solid)):
            box = f'x="{x + 3:.1f}" y="{y:.1f}" width="{room - 6:.1f}" height="{size * scale:.1f}"'
            parts.append(f'<rect class="{look}" {box}/>' if size else "")
        parts.append(_text(x + room / 2, top - 5, solid + hollow, "middle"))
    if len(steps) == 1:
        parts.append(_text(width / 2, floor + 16, steps[0][0], "middle"))
    else:
        edge = min(left, width / 2 - LETTER * max(len(steps[0][0]), len(steps[-1][0])))
        parts.append(_text(max(0, edge), floor + 16, steps[0][0]))
        parts.append(_text(width - max(0, edge), floor + 16, steps[-1][0], "end"))
    return _svg(label, width, floor + 22, parts)


def trend(label: str, values: Sequence[int], top: int) -> SafeString:
    """A sparkline for a table's cell, from zero to `top`. It needs at least two values."""
    width, height, edge = 120, 32, 3
    step, scale = (width - 2 * edge) / (len(values) - 1), (height - 2 * edge) / top
    points = (
        f"{edge + n * step:.1f},{height - edge - v * scale:.1f}" for n, v in enumerate(values)
    )
    track = f'<rect class="track" width="{width}" height="{height}" rx="4"/>'
    line = f'<polyline class="series-0" points="{" ".join(points)}"/>'
    return _svg(label, width, height, [track, line])


def heatmap(
    label: str,
    corner: str,
    heads: Sequence[int],
    cells: Mapping[tuple[int, int], tuple[str, State, Score]],
) -> SafeString:
    """A grid of facts. `cells` maps (row, column) to each seen fact, its verdict and its score."""
    size = CELL * (len(heads) + 1)
    parts = [_text(CELL / 2, CELL - 12, corner, "middle head")]
    squares = []
    for place, head in enumerate(heads, 1):
        parts.append(_text(CELL * (place + 0.5), CELL - 12, head, "middle head"))
        parts.append(_text(CELL / 2, CELL * (place + 0.5) + 5, head, "middle head"))
        for column, other in enumerate(heads, 1):
            x, y = column * CELL, place * CELL
            if (cell := cells.get((head, other))) is None:
                squares.append(f"M{x} {y}h{CELL - 2}v{CELL - 2}H{x}z")
                continue
            fact, state, score = cell
            middle, counts = x + CELL // 2 - 1, f"{score.right}/{score.total}"
            counts = counts if len(counts) < 6 else percent(score.percent or 0)
            parts.append(
                f'<g class="{state}" data-fact="{escape(fact)}">'
                f'<rect x="{x}" y="{y}" width="{CELL - 2}" height="{CELL - 2}" rx="4"/>'
                f'<text x="{middle}" y="{y + 14}">{MARKS[state]}</text>'
                f'<text x="{middle}" y="{y + 28}">{counts}</text></g>'
            )
    return _svg(label, size, size, [f'<path class="unseen-facts" d="{"".join(squares)}"/>', *parts])
