"""Setting a season up, and changing it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.contests.seasons.models import Season
from competitions.roster.models import School
from competitions.web.fields import day_field

LONGEST = timedelta(days=366)
FURTHEST = timedelta(days=5 * 366)
USUAL_LENGTH = timedelta(weeks=12)


def has_houses(school: School) -> bool:
    return school.houses.filter(closed_on=None).count() > 1


def usual_season(school: School) -> Season:
    """An unsaved season with the defaults, covering this term or else the next."""
    today = school.today()
    sides = Season.Sides.HOUSES if has_houses(school) else Season.Sides.CLASSES
    season = Season(school=school, sides=sides, first_day=today, last_day=today + USUAL_LENGTH)
    season.name = gettext("The School Cup")
    if term := school.terms.filter(last_day__gte=today).order_by("first_day").first():
        season.first_day = term.first_day
        season.last_day = min(term.last_day, term.first_day + LONGEST - timedelta(days=1))
    return season


class SeasonForm(forms.ModelForm[Season]):
    sides = forms.ChoiceField(label=_("Who competes"), choices=Season.Sides.choices)
    first_day = day_field(_("First day"))
    last_day = day_field(_("Last day"))

    class Meta:
        model = Season
        fields = ["name", "sides", "first_day", "last_day", "show_standings"]

    def __init__(self, data: Any, season: Season) -> None:
        super().__init__(data, instance=season, label_suffix="")
        if season.series:
            del self.fields["first_day"], self.fields["last_day"]

    def clean_sides(self) -> str:
        sides: str = self.cleaned_data["sides"]
        is_new = not self.instance.pk or sides != self.instance.sides
        if is_new and sides == Season.Sides.HOUSES and not has_houses(self.instance.school):
            raise forms.ValidationError(
                _("The school needs two houses first. Add them under Compete, Leaderboards.")
            )
        return sides

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if not (first and last):
            return
        if last < first:
            self.add_error("last_day", _("The last day is before the first."))
        elif last - first >= LONGEST:
            self.add_error("last_day", _("A season lasts a year at most."))
        elif (
            "first_day" in self.changed_data
            and abs(first - self.instance.school.today()) > FURTHEST
        ):
            self.add_error("first_day", _("Choose a day within five years of today."))
