"""The teams, houses or classes that can be the runners on the projector's track."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.roster.models import Enrolment, House, Membership
from competitions.roster.models.badges import Badged
from competitions.tournaments.entrants import CLASS_EMOJI


class Runner(NamedTuple):
    name: str
    emoji: str
    colour: str


Grouping = dict[int, Runner]
"""By pupil id, whom they run for."""


def groupings_of(lesson: Lesson, enrolments: Sequence[Enrolment]) -> list[Grouping]:
    """In order of preference: a class's teams and then its houses, or a lobby's classes."""
    if not lesson.school_class_id:
        if not all(each.school_class.show_standings for each in enrolments):
            return []
        return [{e.pupil_id: Runner(e.school_class.name, CLASS_EMOJI, "") for e in enrolments}]
    members = Membership.objects.filter(
        team__school_class=lesson.school_class_id, team__disbanded_on=None, left_on=None
    )
    housed = {each.pupil_id: each.pupil.house_id for each in enrolments if each.pupil.house_id}
    houses = House.objects.in_bulk({*housed.values()})
    return [
        {each.pupil_id: _runner(each.team) for each in members.select_related("team")},
        {pupil: _runner(houses[house]) for pupil, house in housed.items()},
    ]


def crews() -> list[Runner]:
    """Made-up runners, for pairs with no team or house. None looks like a team's mascot."""
    return [
        Runner(_("Comets"), "☄️", "purple"),
        Runner(_("Waves"), "🌊", "blue"),
        Runner(_("Flames"), "🔥", "orange"),
        Runner(_("Leaves"), "🍃", "green"),
    ]


def _runner(badged: Badged) -> Runner:
    return Runner(badged.name, badged.emoji, badged.colour)
