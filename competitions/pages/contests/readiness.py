"""Whether a school has the teams, classes or houses for a contest, and what to do if not."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.contests.models import Contest
from competitions.roster.access import classes_of
from competitions.roster.models import Enrolment, SchoolClass, Staff, Team
from competitions.tournaments.access import enterable_classes

Between = Contest.Between


class Advice(NamedTuple):
    text: str
    link: str = ""
    label: str = ""


def children_with_no_house(staff: Staff, classes: QuerySet[SchoolClass]) -> Advice | None:
    enrolled = Enrolment.objects.filter(school_class__in=classes, left_on=None, pupil__house=None)
    if not (count := enrolled.values("pupil").distinct().count()):
        return None
    text = ngettext(
        "%(count)s child has no house, so their stars count for nobody.",
        "%(count)s children have no house, so their stars count for nobody.",
        count,
    ) % {"count": count}
    if staff.coordinates:
        return Advice(text, reverse("houses"), _("Give them houses"))
    if ours := classes_of(staff).filter(pk__in=enrolled.values("school_class")).first():
        return Advice(text, reverse("teams", args=[ours.pk]), _("Give them houses"))
    return Advice(text)


class Readiness:
    def __init__(self, staff: Staff) -> None:
        self._staff, self._ours = staff, enterable_classes(staff)
        school = staff.school
        with_pupils = Enrolment.objects.filter(school_class__school=school, left_on=None)
        teams = Team.objects.filter(school_class__in=self._ours, disbanded_on=None)
        self.has_pupils = with_pupils.filter(school_class__in=self._ours).exists()
        self._counts: dict[str, int] = {
            Between.CLASSES: with_pupils.values("school_class").distinct().count(),
            Between.HOUSES: school.houses.filter(closed_on=None).count(),
            Between.TEAMS: teams.count(),
        }

    def allows(self, between: str) -> bool:
        return self._counts.get(between, 2) >= 2

    def about(self, between: str) -> str:
        """A few words under each choice of who competes."""
        words: dict[str, tuple[str, str]] = {
            Between.TEAMS: (_("The teams within each class"), _("There are no teams yet")),
            Between.CLASSES: (_("Of any age and size"), _("There is only one class")),
            Between.HOUSES: (_("Each child plays for their house"), _("There are no houses yet")),
            Between.SCHOOLS: (_("You invite the others next"), ""),
        }
        return words[between][not self.allows(between)]

    def advice(self, between: str) -> Iterator[Advice]:
        staff = self._staff
        if between == Between.HOUSES and self.allows(between):
            yield from filter(None, [children_with_no_house(staff, self._ours)])
        elif self.allows(between):
            return
        elif between == Between.HOUSES and staff.coordinates:
            text = _("The school needs at least two houses first.")
            yield Advice(text, reverse("houses"), _("Set up houses"))
        elif between == Between.HOUSES:
            yield Advice(
                _("The school needs at least two houses first. Ask a coordinator to set them up.")
            )
        elif between == Between.CLASSES:
            yield Advice(_("Only one class has pupils. Let its teams compete instead."))
        elif ours := classes_of(staff).current().first():
            text = _("It needs at least two teams first.")
            yield Advice(text, reverse("teams", args=[ours.pk]), _("Make teams"))
        else:
            yield Advice(_("It needs at least two teams first."))
