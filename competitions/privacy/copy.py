"""Everything that is stored of one child, and nothing of any other, as a zip.

It holds `pupil.json`, and `results.csv`, `attempts.csv`, `voided-attempts.csv` and `practice.csv`
with the exports' columns. The card, the picture password and the home link are left out.
"""

import json
from collections.abc import Callable
from functools import cache
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from competitions.exports.datasets import DATASETS, attempt_rows, result_rows
from competitions.exports.practice import practice_rows
from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.reading import learned_levels
from competitions.matches.levels.stored_work import work_of
from competitions.privacy.mentions import names_around
from competitions.privacy.name_search import whole_names
from competitions.reports.blocked import blocked_for
from competitions.rewards.exploring.finds import copy_of_map
from competitions.rewards.outfits import copy_of_wardrobe
from competitions.rewards.totals import earned
from competitions.roster.models import Pupil, Separation
from competitions.sheets.cells import Rows
from competitions.sheets.csv_file import write_csv
from games.levels.difficulty import Subject

_DETAILS = (
    *("given", "family", "source_id", "merged_source_ids", "login", "canvas_id", "national_id"),
    *("merged_names", "never_display", "thinking_time", "extra_cards", "longer_answers"),
    *(*Pupil.SUPPORTS, "inputs_met", "archived_on", "held"),
)


def _hiding_others(pupil: Pupil) -> Callable[[str], str]:
    """Filters teachers' text: hides any part of a classmate's name, and others' full names."""
    classes = pupil.enrolments.values("school_class")
    search = names_around(pupil, Pupil.objects.filter(enrolments__school_class__in=classes))
    others = set(pupil.school.pupils.filter(erased=False).exclude(pk=pupil.pk))
    for each in others:
        search.add(each, whole_names(each))
    return cache(lambda text: search.without(text, others, about=pupil))


def _level(pupil: Pupil, subject: Subject) -> dict[str, Any] | None:
    level = learned_levels([pupil.pk], subject, grade="")[pupil.pk]
    plain = {"grade": level.grade, "sureness": level.sureness}
    return plain | {"model": msgspec.to_builtins(level)} if level.answers else None


def _practice_rows(pupil: Pupil) -> Rows:
    sessions = pupil.practice_sessions.all()
    for ours in pupil.school.classes.filter(pk__in=sessions.values("school_class")).order_by("pk"):
        yield from practice_rows(ours, sessions.filter(school_class=ours))


def _without(hidden: frozenset[str], activity: dict[str, Any]) -> dict[str, Any]:
    """A game or check of their practice, less any word that has since been blocked."""
    items = [each for each in activity.get("items", ()) if each not in hidden]
    return {"game": activity["game"], "items": items}


def write_copy(out: IO[bytes], pupil: Pupil) -> None:
    theirs = _hiding_others(pupil)
    zone, team = pupil.school.zone, DATASETS["results"].header.index("team")
    results = result_rows(pupil.credits.all(), zone)
    hidden = blocked_for(pupil)
    tables: dict[str, tuple[str, Rows]] = {
        "results": (
            "results",
            ((*r[:team], theirs(str(r[team])), *r[team + 1 :]) for r in results),
        ),
        "attempts": ("attempts", attempt_rows(pupil.attempts.filter(voided=False), zone, hidden)),
        "voided-attempts": (
            "attempts",
            attempt_rows(pupil.attempts.filter(voided=True), zone, hidden),
        ),
        "practice": ("practice", _practice_rows(pupil)),
    }
    about = {name: getattr(pupil, name) for name in _DETAILS} | {
        "school": pupil.school.name,
        "picture": pupil.alias,
        "house": pupil.house and pupil.house.name,
        "classes": [
            {"class": e.school_class.name, "joined_on": e.joined_on, "left_on": e.left_on}
            | {"stays_at": e.stays_at and [e.fixed_row, e.fixed_desk]}
            for e in pupil.enrolments.select_related("school_class").order_by("pk")
        ],
        "teams": [
            {"team": theirs(e.team.name), "joined_on": e.joined_on, "left_on": e.left_on}
            for e in pupil.memberships.select_related("team").order_by("pk")
        ],
        "groups": [
            {"group": theirs(e.group.name), "class": e.group.school_class.name}
            for e in pupil.group_places.select_related("group__school_class").order_by("pk")
        ],
        "set_work": [
            {"class": e.school_class.name, "check": e.check_slug, "skills": e.skills}
            | {"first_day": e.first_day, "last_day": e.last_day}
            for e in pupil.assignments.select_related("school_class").order_by("pk")
        ],
        "practice": [
            {"started_at": e.started_at, "finished_at": e.finished_at, "at_home": e.at_home}
            | {"activities": [_without(hidden, each) for each in e.activities]}
            for e in pupil.practice_sessions.order_by("pk")
        ],
        "tournaments": [
            theirs(e.entrant.tournament.title)
            for e in pupil.entries.select_related("entrant__tournament")
        ],
        "lessons_joined": [e.lesson.started_at for e in pupil.attendances.select_related("lesson")],
        "absences": list(pupil.absences.order_by("day").values_list("day", flat=True)),
        "tables_checks_on_paper": list(pupil.paper_scores.order_by("day").values("day", "right")),
        "comments": [theirs(each.text) for each in pupil.comments.exclude(text="")],
        "levels": {subject: _level(pupil, subject) for subject in SUBJECTS},
        "pins": [
            {"subject": e.subject, "grade": e.grade, "class": e.school_class.name}
            for e in pupil.pins.select_related("school_class").order_by("pk")
        ],
        "chosen_skills": [
            {"subject": e.subject, "skills": e.skills, "class": e.school_class.name}
            for e in pupil.chosen_skills.select_related("school_class").order_by("pk")
        ],
        "stars_earned": earned([pupil.pk])[pupil.pk],
        "character": copy_of_wardrobe(pupil),
        "map": copy_of_map(pupil, hidden),
        "work": list(work_of(pupil)),
        "children_kept_apart_from": Separation.of(pupil).count(),
    }
    with ZipFile(out, "w", ZIP_DEFLATED) as package:
        package.writestr("pupil.json", json.dumps(about, ensure_ascii=False, indent=2, default=str))
        for name, (table, rows) in tables.items():
            with package.open(f"{name}.csv", "w") as file:
                write_csv(file, DATASETS[table].header, rows)
