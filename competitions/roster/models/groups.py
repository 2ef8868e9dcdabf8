"""Groups: children of one class who are taught together, such as "Green words"."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.roster.models.classes import Pupil, SchoolClass

LONGEST_GROUP_NAME = 40


class PupilGroup(models.Model):
    """For work, lists and plans. Unlike a team it never competes, and no child sees its name."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupil_groups")
    name = models.CharField(_("name"), max_length=LONGEST_GROUP_NAME)
    closed_on = models.DateField(null=True, blank=True)
    """A closed group is no longer offered, but keeps its spelling lists and set work."""

    class Meta:
        ordering = ["name"]

    def pupil_ids(self) -> set[int]:
        """Its members who are still in the class."""
        here = self.members.filter(pupil__in=self.school_class.enrolled().values("pupil"))
        return set(here.values_list("pupil", flat=True))


class GroupMember(models.Model):
    """A child may be in several groups."""

    group = models.ForeignKey(PupilGroup, models.CASCADE, related_name="members")
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="group_places")

    class Meta:
        constraints = [models.UniqueConstraint("group", "pupil", name="in_a_group_once")]
