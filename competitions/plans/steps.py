"""One step of a lesson plan. It holds no database ids, so a plan can be used with any class."""

from typing import Any, Literal

from msgspec import Struct


class PlanStep(Struct, frozen=True, omit_defaults=True):
    kind: Literal["game", "check", "practice"]
    slug: str = ""
    """The slug of the game or the check."""
    minutes: int = 5
    skills: str = ""
    """Comma-separated skill keys. If empty, each child has their usual work."""
    values: dict[str, Any] = {}
    """The fields of the game's form that differ from the usual, as in `Lesson.choices`."""
    group: str = ""
    """The name of the only group that takes part. The rest of the class practises meanwhile."""
    group_skills: dict[str, str] = {}
    """By a group's name, the skills that its children have in place of `skills`."""
