"""Reads the classes in a set of files, and gives each a unique name.

Two classes with one title are told apart by code, period, course, school or id: "Maths (M1)". The
ids of a class, its school and its terms are kept, for the OneRoster gradebook to quote.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date
from hashlib import sha256

from competitions.roster.models.classes import LONGEST_ID, LONGEST_NAME
from competitions.roster.source_terms import SourceTerm
from competitions.roster_files.grades import grade
from competitions.roster_files.headers import fold
from competitions.roster_files.layout import Layout
from competitions.roster_files.listed import ListedClass
from competitions.roster_files.pupils import ids_in, plain_id

MOST_TERMS = 100
Records = dict[str, dict[str, str]]
"""The rows of a file, by id."""


def by_id(layouts: list[Layout]) -> Records:
    found: Records = {}
    for layout in layouts:
        for _line, values in layout.records():
            if 0 < len(values.get("id", "")) <= LONGEST_ID:
                found.setdefault(plain_id(values["id"]), values)
    return found


def titles(layouts: list[Layout]) -> dict[str, str]:
    return {key: row.get("title", "")[:LONGEST_NAME] for key, row in by_id(layouts).items()}


def likeliest_first(layouts: list[Layout], wanted: Collection[str]) -> list[Layout]:
    """Sorts the likeliest class file first, since a course file can have the same headers."""

    def fit(layout: Layout) -> tuple[int, int, bool]:
        named = any(word in fold(layout.table.name) for word in ("class", "section"))
        return sum(key in wanted for key in by_id([layout])), len(layout.fields), named

    return sorted(layouts, key=fit, reverse=True)


def details(key: str, row: Mapping[str, str], sessions: Records | None = None) -> ListedClass:
    school = next(iter(ids_in(row.get("school", ""))), "")[:LONGEST_ID]
    ids = list(dict.fromkeys(each[:LONGEST_ID] for each in ids_in(row.get("term", ""))))
    terms = tuple(_term(each, (sessions or {}).get(each, {})) for each in ids[:MOST_TERMS])
    return ListedClass(key, school, ids[0] if ids else "", grade(row.get("grade", "")[:40]), terms)


def _term(key: str, session: Mapping[str, str]) -> SourceTerm:
    """Reads only ISO dates, since 01/02/2027 could be either of two days."""
    try:
        first, last = (date.fromisoformat(session.get(end, "")[:10]) for end in ("first", "last"))
    except ValueError:
        return SourceTerm(key)
    return (
        SourceTerm(key, first.isoformat(), last.isoformat()) if first <= last else SourceTerm(key)
    )


def names(
    classes: Records, courses: Mapping[str, str], schools: Mapping[str, str]
) -> dict[str, str]:
    """Unique class names by id. They do not depend on row order, or on the school chosen."""
    alike: dict[str, Records] = defaultdict(dict)
    for key, row in classes.items():
        course = row.get("course name") or courses.get(row.get("course", ""), "")
        title = (row.get("title") or course or row.get("code") or key)[:LONGEST_NAME].strip()
        school = schools.get(row.get("school", ""), "")
        alike[title.casefold()][key] = row | {"title": title, "of": course, "at": school, "id": key}
    found = {}
    for group in alike.values():
        mark = next(m for m in ("code", "period", "of", "at", "id") if _tells_apart(group, m))
        for key, row in group.items():
            found[key] = _marked(row["title"], row[mark]) if len(group) > 1 else row["title"]
    uses = Counter(name.casefold() for name in found.values())
    return {
        key: name if uses[name.casefold()] == 1 else _marked(name, _digest(key))
        for key, name in found.items()
    }


def _tells_apart(group: Records, mark: str) -> bool:
    marks = {row.get(mark, "").casefold() for row in group.values()} - {""}
    return mark == "id" or len(marks) == len(group)


def _marked(title: str, mark: str) -> str:
    mark = mark if len(mark) <= LONGEST_NAME // 2 else _digest(mark)
    return f"{title[: LONGEST_NAME - len(mark) - 3].strip()} ({mark})"


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:8]
