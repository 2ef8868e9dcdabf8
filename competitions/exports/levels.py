"""Today's levels as a table, with a row for each pupil and subject."""

from collections.abc import Iterator

from competitions.matches.levels.models import SUBJECTS
from competitions.matches.levels.summary import summaries
from competitions.reports.period import Period
from competitions.sheets.cells import Cell

LEVEL_COLUMNS = ("subject", "level", "sureness", "answers", "working_on", "chosen_for")


def level_rows(period: Period) -> Iterator[tuple[Cell, ...]]:
    """Rows for the class's current pupils, whatever the period's dates."""
    ours = period.school_class
    enrolled = ours.enrolled().order_by("pupil")
    pupils = [each.pupil for each in enrolled if period.pupil in (None, each.pupil)]
    for subject in SUBJECTS:
        found = summaries(ours, subject, [each.pk for each in pupils])
        for pupil in pupils:
            summary = found[pupil.pk]
            yield (
                *(ours.name, pupil.pk, pupil.source_id, pupil.given, pupil.family, subject),
                summary.level.grade if summary.is_placed else "",
                *(summary.state, summary.learned.answers, summary.skills.replace(",", " ")),
                "pupil" if summary.is_own else "class" if summary.chosen else "",
            )
