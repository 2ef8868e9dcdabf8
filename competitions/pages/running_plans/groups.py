"""Matches the group names in a plan to the groups of the class that is being taught."""

from functools import cached_property

from django.utils.translation import gettext as _

from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.lessons.scope import LessonScope
from competitions.plans.steps import PlanStep
from competitions.roster.models import PupilGroup
from competitions.web.errors import Cannot


class Groups:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    @cached_property
    def _by_name(self) -> dict[str, PupilGroup]:
        ours = PupilGroup.objects.filter(school_class=self._lesson.school_class_id, closed_on=None)
        return {each.name.casefold(): each for each in ours}

    def named(self, name: str) -> PupilGroup | None:
        return self._by_name.get(name.casefold()) if name else None

    def scope_for(self, step: PlanStep) -> LessonScope:
        """The step's groups and skills by id.

        Skills for a group that the class lacks are dropped.
        """
        skills = {
            group.pk: keys
            for name, keys in step.group_skills.items()
            if keys and (group := self.named(name))
        }
        return LessonScope(self._only(step.group) if step.group else None, step.skills, skills)

    def _only(self, name: str) -> int:
        if (group := self.named(name)) is None:
            raise Cannot(_("This class has no group called “%(group)s”.") % {"group": name})
        here = {pupil for pupils in tablet_groups(self._lesson).values() for pupil in pupils}
        if here.isdisjoint(group.pupil_ids()):
            raise Cannot(_("Nobody in “%(name)s” is on a tablet.") % {"name": group.name})
        return group.pk
