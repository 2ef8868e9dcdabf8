"""The audit log, as the administrator reads it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET

from competitions.roster.access import administrator_of
from competitions.roster.models import Act, School
from competitions.web.fields import offer
from competitions.web.parameters import page_of

LINES = 100


class LogFilters(forms.Form):
    act = forms.ChoiceField(label=_("What"), choices=[("", _("Everything")), *Act.choices])
    actor = forms.TypedChoiceField(label=_("Who"), coerce=int)
    pupil = forms.IntegerField(min_value=1, max_value=10**15, widget=forms.HiddenInput)

    def __init__(self, data: Any, school: School) -> None:
        super().__init__(data)
        staff = school.staff.order_by("name").values_list("pk", "name")
        offer(self, "actor", [("", _("Everyone")), *staff])
        for field in self.fields.values():
            field.required = False
            field.widget.attrs["data-sends"] = True


@require_GET
def audit_log(request: HttpRequest) -> HttpResponse:
    school = administrator_of(request).school
    filters = LogFilters(request.GET, school)
    filters.is_valid()
    entries = school.audit.filter(**{k: v for k, v in filters.cleaned_data.items() if v})
    entries = entries.select_related("actor", "staff", "pupil", "school_class").order_by("-pk")
    page = page_of(request, entries, LINES)
    return render(request, "staff/log.html", {"filters": filters, "page": page})
