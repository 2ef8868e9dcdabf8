"""Reading and filling a class's groups."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from competitions.roster.models import GroupMember, Pupil, PupilGroup, SchoolClass

MOST_GROUPS = 30
"""The most open groups in one class."""


def members_by_group(ours: SchoolClass, pupils: Sequence[Pupil]) -> dict[int, list[Pupil]]:
    """By group id, its members among `pupils`, in that order. Unused groups are left out."""
    places = GroupMember.objects.filter(group__school_class=ours)
    held = set(places.values_list("group", "pupil"))
    groups = {group for group, _pupil in held}
    return {group: [each for each in pupils if (group, each.pk) in held] for group in groups}


def objection_to_opening(group: PupilGroup, name: str) -> str:
    """Why the group cannot be opened, or "". Names are unique, as plans find groups by name."""
    others = group.school_class.pupil_groups.filter(closed_on=None).exclude(pk=group.pk)
    names = [each.casefold() for each in others.values_list("name", flat=True)]
    if name.casefold() in names:
        return _("The class already has a group called %(name)s.") % {"name": name}
    if len(names) >= MOST_GROUPS:
        return _("A class has at most %(most)s groups. Close one first.") % {"most": MOST_GROUPS}
    return ""


def fill(group: PupilGroup, pupils: Collection[int]) -> None:
    """Sets the members. A child who has left the class stays in, in case they come back."""
    members = group.pupil_ids()
    group.members.filter(pupil__in=members.difference(pupils)).delete()
    GroupMember.objects.bulk_create(
        GroupMember(group=group, pupil_id=each) for each in pupils if each not in members
    )
