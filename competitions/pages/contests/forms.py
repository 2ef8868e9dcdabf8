"""The form for setting up a contest, and for changing the fields that may still change."""

from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.contests.models import Contest, SideDay
from competitions.matches.levels.picker import SkillsField
from competitions.roster.models import SchoolClass, Staff
from competitions.skills.catalogue import SKILLS
from competitions.tournaments.access import enterable_classes
from competitions.web.fields import ClassesField, day_field, offer

SCORING = ("daily_cap", "min_divisor", "best_days")
HOURS = ("from_time", "until_time", "home_counts")
FOLDED = ("subject", "skills", *SCORING, *HOURS)


def has_been_played(contest: Contest) -> bool:
    return SideDay.objects.filter(side__contest=contest).exists()


def _time_input() -> forms.TimeInput:
    return forms.TimeInput({"type": "time"}, format="%H:%M")


class ContestForm(forms.ModelForm[Contest]):
    """Its instance is a draft, or a stored contest that has not finished."""

    between = forms.ChoiceField(label=_("Who competes"), widget=forms.RadioSelect)
    first_day = day_field(_("First day"))
    last_day = day_field(_("Last day"))
    entered = ClassesField(label=_("Classes"), required=False)
    rivals = ClassesField(label=_("Classes to challenge"), required=False)

    class Meta:
        model = Contest
        fields = ["name", "between", "first_day", "last_day", "repeat", "subject", *SCORING, *HOURS]
        widgets = {"from_time": _time_input(), "until_time": _time_input()}
        labels = {
            "subject": _("What counts"),
            "daily_cap": _("Most stars for a child in a day"),
            "min_divisor": _("Share stars among at least"),
            "best_days": _("Best days that count"),
        }
        help_texts = {
            "daily_cap": _("A child earns about 20 a minute. Playing all day wins no more."),
            "min_divisor": _("Children. It stops a side from sending only its keenest."),
            "best_days": _("No more than the class with least time on the tablets can manage."),
            "from_time": _("Leave both empty for the whole day."),
            "home_counts": _("Leave it off if some children have no tablet at home."),
        }

    def __init__(self, staff: Staff, contest: Contest, data: Any = None) -> None:
        super().__init__(data, instance=contest, label_suffix="")
        self.staff, self._today = staff, staff.school.today()
        self.fields["skills"] = SkillsField(
            SKILLS,
            staff.school,
            label=_("Only these skills"),
            help_text=_("With none ticked, they all count."),
        )
        self.initial["skills"] = ",".join(contest.skills)
        offer(self, "subject", [("", _("Everything")), *Contest.Subject.choices])
        sides = Contest.Between.choices
        offer(
            self,
            "between",
            [(key, label) for key, label in sides if key != "schools" or staff.coordinates],
        )
        self._offer_classes()
        self.is_played = bool(contest.pk) and has_been_played(contest)
        for name in self._settled():
            self.fields.pop(name, None)

    def _offer_classes(self) -> None:
        """A teacher enters their own, and may challenge the others."""
        contest, ours = self.instance, enterable_classes(self.staff)
        others = self.staff.school.classes.current().exclude(pk__in=ours.values("pk"))
        offer(self, "entered", ours)
        offer(self, "rivals", others)
        if contest.pk:
            stored = [] if contest.whole_school else contest.classes.all()
            self.initial["entered"] = [each.pk for each in ours if each in stored]
            self.initial["rivals"] = [each.pk for each in others if each in stored]
        elif not self.staff.coordinates:
            self.initial["entered"] = [each.pk for each in ours]
        if not others:
            del self.fields["rivals"]

    def _settled(self) -> list[str]:
        """The fields that can no longer change."""
        contest = self.instance
        settled = ["between"] if contest.pk else []
        if self.is_played:
            settled += ["first_day", *FOLDED]
        if self.is_played and contest.whole_school:
            settled += ["entered", "rivals"]
        return settled

    def clean_last_day(self) -> date:
        day: date = self.cleaned_data["last_day"]
        if day < self._today and day != (self.instance.pk and self.instance.last_day):
            raise forms.ValidationError(gettext("That day has passed."))
        return day

    def clean(self) -> None:
        super().clean()
        to_check = not self.instance.pk or self.has_new_classes()
        if to_check and "entered" in self.cleaned_data and (problem := self._class_problem()):
            self.add_error("entered", problem)

    def _class_problem(self) -> str:
        chosen, contest = self.cleaned_data, self.instance
        if not self.staff.coordinates and not chosen["entered"]:
            return gettext("Tick at least one class of your own.")
        of_classes = chosen.get("between", contest.between) == Contest.Between.CLASSES
        if of_classes and "rivals" in chosen and len(self.classes() or ()) < 2:
            return gettext("Tick a class to challenge.")
        added = {each.pk for each in chosen.get("rivals", ())} - {*self.initial.get("rivals", ())}
        if added and not of_classes:
            return gettext(
                "You can challenge another teacher’s class only when classes compete. "
                "A coordinator can set up houses or teams across the school."
            )
        if self.is_played and (classes := self.classes()) is not None:
            played = SideDay.objects.filter(side__contest=contest, side__school=contest.school)
            left_out = contest.classes.current().exclude(pk__in=[each.pk for each in classes])
            if gone := left_out.filter(pk__in=played.values("group")).first():
                return gettext("%(name)s has played, so it stays in.") % {"name": gone.name}
        return ""

    def has_new_classes(self) -> bool:
        return not {"entered", "rivals"}.isdisjoint(self.changed_data)

    def classes(self) -> list[SchoolClass] | None:
        """None for the whole school."""
        chosen = self.cleaned_data
        return [*chosen.get("entered", ()), *chosen.get("rivals", ())] or None

    def contest(self) -> Contest:
        """With what was typed, and not yet saved."""
        if "skills" in self.cleaned_data:
            self.instance.skills = [key for key in self.cleaned_data["skills"].split(",") if key]
        return self.instance

    def dates(self) -> list[forms.BoundField]:
        return self._some("first_day", "last_day", "repeat")

    def scoring(self) -> list[forms.BoundField]:
        return self._some(*SCORING)

    def hours(self) -> list[forms.BoundField]:
        return self._some(*HOURS)

    def has_folded_errors(self) -> bool:
        return any(name in self.errors for name in FOLDED) or bool(self.non_field_errors())

    def _some(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]
