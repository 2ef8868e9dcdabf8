"""Import helpers shared by the `roster` command and the API, which have no preview page."""

from collections.abc import Mapping
from dataclasses import asdict, replace

from competitions.enrolling.matching import Doubt
from competitions.enrolling.plan import ImportPlan
from competitions.roster.models import School
from competitions.roster_files.reader import Listed, Roster
from competitions.roster_files.year_groups import by_year

_DOUBTS_SHOWN = 10


class NoSuchClass(Exception):
    def __init__(self, name: str) -> None:
        super().__init__(f"The file has no class of several years called {name!r}.")
        self.name = name


def with_classes(
    roster: Roster, school: School, splits: Mapping[str, bool], fallback: str | None
) -> Roster:
    """`splits` is as for `by_year`, and `fallback` takes the pupils whose row names no class."""
    roster = by_year(roster, splits, list(school.classes.current().values_list("name", flat=True)))
    if unknown := splits.keys() - {each.name for each in roster.mixed}:
        raise NoSuchClass(min(unknown))
    if fallback:
        roster.pupils = [replace(p, classes=p.classes or (fallback,)) for p in roster.pupils]
    return roster


def name_in(row: Listed) -> str:
    return f"{row.given} {row.family}".strip()


def disagreements(doubts: list[Doubt]) -> str:
    cases = [
        f"row {each.row.row}, {name_in(each.row)} ({each.listed_id}), is "
        f"{each.by_id.name if each.by_id else 'a new pupil'} by id and "
        f"{each.by_name.name if each.by_name else 'a new pupil'} by name"
        for each in doubts[:_DOUBTS_SHOWN]
    ]
    more = f"; and {len(doubts) - len(cases)} more" if len(doubts) > len(cases) else ""
    return f"Ids and names disagree, so nothing was imported: {'; '.join(cases)}{more}."


def report(roster: Roster, plan: ImportPlan) -> dict[str, object]:
    return {
        "pupils": [
            {"given": each.given, "family": each.family, "classes": each.classes}
            for each in roster.pupils
        ],
        "skipped": [asdict(each) for each in roster.skipped],
        "missing": [
            {"given": pupil.given, "family": pupil.family, "class": ours.name}
            for ours, pupil in plan.missing
        ],
        "moved": [
            {"given": pupil.given, "family": pupil.family, "from": ours.name, "to": to}
            for ours, pupil, to in plan.moved
        ],
        "notes": roster.notes,
    }
