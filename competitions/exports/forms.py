"""Choosing what to export."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from competitions.exports.kinds import EXPORT_KINDS
from competitions.exports.making import MOST_WAITING, exportable, exports_of
from competitions.exports.scope import ExportScope
from competitions.jobs.models import Job
from competitions.roster.access import classes_of
from competitions.roster.models import Staff
from competitions.tournaments.access import tournaments_of
from competitions.tournaments.models import Tournament
from competitions.web.fields import day_input, offer


class ExportForm(forms.Form):
    of = forms.ChoiceField(label=_("Whose"))
    first = forms.DateField(label=_("From"), required=False, widget=day_input())
    last = forms.DateField(label=_("To"), required=False, widget=day_input())
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[(key, each.label) for key, each in EXPORT_KINDS.items()],
        initial="xlsx",
        widget=forms.RadioSelect,
    )

    scope: ExportScope

    def __init__(self, staff: Staff, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.staff = staff
        played = tournaments_of(staff).exclude(status=Tournament.Status.PLANNED).order_by("-pk")
        classes = classes_of(staff)
        groups = [
            (_("Classes"), [(f"class-{e.pk}", e.name) for e in classes if not e.closed_on]),
            (_("Tournaments"), [(f"tournament-{each.pk}", each.title) for each in played]),
            (_("Earlier years"), [(f"class-{e.pk}", e.name) for e in classes if e.closed_on]),
        ]
        everyone = _("The whole school") if staff.is_administrator else _("All my classes")
        offer(self, "of", [("all", everyone), *((title, some) for title, some in groups if some)])

    def formats(self) -> list[tuple[Any, Any]]:
        return [(each, EXPORT_KINDS[each.data["value"]].about) for each in self["format"]]

    def clean(self) -> dict[str, Any]:
        chosen, staff = self.cleaned_data, self.staff
        if self.errors:
            return chosen
        if chosen["first"] and chosen["last"] and chosen["first"] > chosen["last"]:
            raise forms.ValidationError(_("The last day is before the first."))
        if exports_of(staff).filter(status__in=Job.UNFINISHED).count() >= MOST_WAITING:
            raise forms.ValidationError(_("Five of your exports are being made. Wait for one."))
        kind, _dash, pk = chosen["of"].partition("-")
        tournament = tournaments_of(staff).get(pk=pk) if kind == "tournament" else None
        classes = exportable(staff, chosen["format"], tournament)
        classes = classes.filter(pk=pk) if kind == "class" else classes
        if not classes:
            raise forms.ValidationError(
                _("You teach none of those pupils. Of their tournament, you can export Results.")
                if tournament and staff.coordinates
                else _("You have no class to export.")
            )
        self.scope = ExportScope(
            staff.school, list(classes), tournament, chosen["first"], chosen["last"]
        )
        return chosen
