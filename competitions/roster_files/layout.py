"""Where a table's header is, and what each column holds."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from django.utils.translation import gettext as _

from competitions.roster_files.grades import are_marks
from competitions.roster_files.grid import Grid
from competitions.roster_files.headers import HEADER_WITHIN, columns, fold, is_secret, words
from competitions.roster_files.listed import FIELDS, Column
from competitions.roster_files.names import could_be_name
from competitions.roster_files.row_status import not_a_pupil
from competitions.roster_files.text import Rows

SAMPLE_ROWS = 200
_NAME_FIELDS = {"given", "family", "whole"}
_NOTHING = {"null", "NULL", "N/A", "n/a", "#N/A", "NaN", "nan", "\\N", "-", "--", "–", "—", "?"}


@dataclass(frozen=True)
class Layout:
    table: Grid
    rows: Rows
    """The rows below the header."""
    fields: dict[str, int]
    titles: list[str] = field(default_factory=list)
    above: list[int] = field(default_factory=list)
    doubt: str = ""
    """Why a person must choose the columns."""

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        fields = self.fields.items()
        for line, cells in self.rows:
            size = len(cells)
            yield line, {name: _value(cells[at]) for name, at in fields if at < size and cells[at]}

    def title(self, name: str) -> str:
        at = self.fields.get(name, len(self.titles))
        return self.titles[at] if at < len(self.titles) else ""

    def sample(self, at: int) -> list[str]:
        return list(islice(_filled(self.rows, at), SAMPLE_ROWS))

    @property
    def width(self) -> int:
        return len(self.titles) or max((len(cells) for _line, cells in self.rows), default=0)

    def columns(self) -> list[Column]:
        kinds = {at: name for name, at in self.fields.items() if name in FIELDS}
        # Canvas and Classroom have rows of dates and points above the first pupil.
        names = [at for at, name in kinds.items() if name in ("given", "whole")]
        rows = [
            row for row in self.rows[:SAMPLE_ROWS] if any(any(_filled([row], n)) for n in names)
        ]
        found = []
        for at in range(self.width):
            title = self.titles[at] if self.titles else ""
            cells = () if is_secret(title) else dict.fromkeys(_filled(rows or self.rows[:20], at))
            title = title[:80] or _("Column %(number)s") % {"number": at + 1}
            found.append(Column(title, kinds.get(at, ""), tuple(c[:80] for c in islice(cells, 3))))
        return found


def _filled(rows: Rows, at: int) -> Iterator[str]:
    return (cells[at] for _line, cells in rows if at < len(cells) and cells[at])


def _value(cell: str) -> str:
    """Strips the ="..." or apostrophe that people add to stop a spreadsheet changing a value."""
    if cell[0] in "='":
        if cell.startswith('="') and cell.endswith('"'):
            return cell[2:-1]
        if cell[0] == "'" and not cell[1:2].isalpha():
            return cell[1:]
    return "" if cell in _NOTHING else cell


def under_header(table: Grid) -> Layout | None:
    place = _find_header(table.rows)
    if place is None:
        return None
    (_line, titles), *rows = table.rows[place:]
    fields = columns(titles, lambda at: any(_filled(rows, at)))
    layout = Layout(table, rows, fields, titles, [line for line, _cells in table.rows[:place]])
    if "grade" in fields and are_marks(layout.sample(fields["grade"])):
        del fields["grade"]
    if fold(layout.title("role")) == "type" and all(
        map(not_a_pupil, layout.sample(fields["role"]))
    ):
        del fields["role"]
    if titles[:3] == ["class", "pupil_id", "source_id"]:
        # One of oyclass's own exports: use source_id as the id, and only each pupil's first row.
        fields["id"] = titles.index("source_id")
        firsts = {tuple(cells[:5]): (line, cells) for line, cells in reversed(rows)}
        layout = replace(layout, rows=sorted(firsts.values()))
    if is_canvas(layout):
        _set_canvas_id_apart(layout)
    if table.typed and "whole" in fields:
        layout = replace(layout, rows=_names_rejoined(layout))
    names = [fields[name] for name in ("given", "whole") if name in fields]
    if not names or (rows and not any(map(layout.sample, names))):
        return replace(layout, doubt=_("No column holds given names. Choose the columns."))
    return replace(layout, doubt=_repeated_name(layout))


def _find_header(rows: Rows) -> int | None:
    """The row that names the most fields. A title such as "Pupils" may stand above it."""
    scores = {}
    for place, (_line, cells) in enumerate(rows[:HEADER_WITHIN]):
        fields = columns(cells)
        # A single header word in the middle of a table is data, such as the role "student".
        _line_above, above = rows[place - 1]
        alone = place == 0 or not _same_shape(above, cells)
        if len(fields) > 1 or (fields.keys() & _NAME_FIELDS and alone):
            scores[place] = (bool(fields.keys() & _NAME_FIELDS), len(fields))
    return max(scores, key=scores.__getitem__, default=None)


def _same_shape(above: list[str], cells: list[str]) -> bool:
    return sum(map(bool, cells)) > 1 and sum(map(bool, above)) > 1


def is_canvas(layout: Layout) -> bool:
    return bool(words(layout.titles) & {"sisuserid", "sisloginid"}) or any(
        fold(cells[0]) == "pointspossible" for _line, cells in layout.rows[:3]
    )


def _set_canvas_id_apart(layout: Layout) -> None:
    for at, title in enumerate(layout.titles):
        if fold(title) == "id":
            layout.fields.setdefault("canvas", at)
            if layout.fields.get("id") == at:
                del layout.fields["id"]


def _names_rejoined(layout: Layout) -> Rows:
    """Mends "Smith, Jo" where it was typed without quotation marks under one header."""
    at, width = layout.fields["whole"], len(layout.titles)
    cut = {
        n for n, cells in layout.rows if len(cells) == width + 1 and could_be_name(cells[at + 1])
    }
    if width > 1 and 2 * len(cut) <= len(layout.rows):
        return layout.rows
    return [
        (line, [*cells[:at], ", ".join(cells[at : at + 2]), *cells[at + 2 :]])
        if line in cut
        else (line, cells)
        for line, cells in layout.rows
    ]


def _repeated_name(layout: Layout) -> str:
    """Two columns called "First name" may be a child and a parent, or two lists side by side."""
    at = layout.fields.get("given", layout.fields.get("whole", 0))
    same = [n for n, title in enumerate(layout.titles) if fold(title) == fold(layout.titles[at])]
    if len({tuple(sample) for n in same if (sample := layout.sample(n))}) < 2:
        return ""
    return _("Several columns are called “%(title)s”. Choose the one with the pupils' names.") % {
        "title": layout.titles[at]
    }


def spread_merged(layout: Layout) -> Layout:
    """A class or a grade in a merged cell belongs to every row beside it."""
    wanted = {layout.fields.get("class"), layout.fields.get("grade")}
    rows, reached = list(layout.rows), dict.fromkeys(wanted, 0)
    lines = [line for line, _cells in rows]
    for first, last, at in sorted(layout.table.merged):
        if at not in wanted:
            continue
        start = bisect_left(lines, first)
        if first <= reached[at] or start == len(rows) or lines[start] != first:
            continue
        reached[at], value = last, next(_filled([rows[start]], at), "")
        for place in range(start, bisect_left(lines, last + 1)):
            line, cells = rows[place]
            rows[place] = line, [*(cells + [""] * at)[:at], value, *cells[at + 1 :]]
    return replace(layout, rows=rows)
