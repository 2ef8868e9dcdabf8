"""Whom a lesson's present game, check or practice is for, and which skills they have in it."""

from collections.abc import Mapping

import msgspec
from msgspec import Struct

from competitions.lessons.models import Lesson
from competitions.roster.models import GroupMember


class LessonScope(Struct, frozen=True, omit_defaults=True):
    """It holds the ids of groups and none of children, so it follows a merge or an erasure."""

    group: int | None = None
    """The id of the only group that takes part, or None for the whole class."""
    skills: str = ""
    """The skills of those who take part: keys, with commas between."""
    group_skills: dict[int, str] = {}
    """By group, what its children have in place of `skills`."""

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonScope":
        return cls.read(lesson.scope)

    @classmethod
    def read(cls, stored: object) -> "LessonScope":
        return msgspec.convert(stored, cls, str_keys=True)

    def stored(self) -> dict[str, object]:
        return dict(msgspec.to_builtins(self, str_keys=True))

    def members(self) -> set[int] | None:
        """Those who take part, or None for the whole class."""
        return None if self.group is None else members_of(self.group)


WHOLE_CLASS = LessonScope()


def members_of(group: int) -> set[int]:
    return set(GroupMember.objects.filter(group=group).values_list("pupil", flat=True))


def taking_part(lesson: Lesson, tablets: Mapping[int, list[int]]) -> dict[int, list[int]]:
    """The tablets that take part. With a group, any that has a member, so partners play too."""
    members = LessonScope.of(lesson).members()
    return {
        device: pupils
        for device, pupils in tablets.items()
        if members is None or not members.isdisjoint(pupils)
    }
