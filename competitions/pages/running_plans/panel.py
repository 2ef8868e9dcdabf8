"""The plan as the teacher's page shows it: its steps, and where each button leads."""

from dataclasses import dataclass

from competitions.lessons.models import Lesson
from competitions.pages.plans.outline import Outline, StepOutline
from competitions.pages.shortlist import with_way
from competitions.plans.progress import turn_of
from competitions.plans.run import Run


@dataclass(frozen=True)
class StepRow:
    place: int
    line: StepOutline
    state: str
    """`now`, `done`, `skipped`, or nothing for one that is still to come."""

    @property
    def title(self) -> str:
        return with_way(self.line.name, self.line.step.values)


class Panel:
    def __init__(self, lesson: Lesson, run: Run) -> None:
        assert lesson.school_class is not None
        self.run, self.turn, self.set_aside = run, turn_of(lesson), run.set_aside(lesson)
        lines = map(Outline(lesson.school_class).line, run.steps)
        self.rows = [StepRow(place, line, self._state(place)) for place, line in enumerate(lines)]
        self.present, self.previous = self._row(run.place), self._row(run.place - 1)
        self.coming, self.after_that = self._row(run.coming), self._row(run.coming + 1)

    def _row(self, place: int) -> StepRow | None:
        return self.rows[place] if 0 <= place < len(self.rows) else None

    def _state(self, place: int) -> str:
        if place == self.run.place:
            return "now"
        if place in self.run.began:
            return "done"
        return "skipped" if place < self.run.place else ""


def panel_of(lesson: Lesson) -> Panel | None:
    return Panel(lesson, run) if (run := Run.of(lesson)) else None
