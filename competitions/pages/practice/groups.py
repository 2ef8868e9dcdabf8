"""Making, renaming, filling and closing a class's groups."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.pages.practice.pupils_field import PupilsField
from competitions.roster.access import get_current_class
from competitions.roster.groups import fill, members_by_group, objection_to_opening
from competitions.roster.models import PupilGroup
from competitions.roster.models.groups import LONGEST_GROUP_NAME
from competitions.roster.names import pupils_of
from competitions.saving.edits import Edit

CLOSED_SHOWN = 30


class GroupForm(forms.Form):
    def __init__(self, group: PupilGroup, data: Mapping[str, Any] | None) -> None:
        members = sorted(group.pupil_ids()) if group.pk else []
        super().__init__(data, initial={"name": group.name, "pupil": members})
        self.group, self.pupils = group, pupils_of(group.school_class)
        self.fields["name"] = forms.CharField(label=_("Name"), max_length=LONGEST_GROUP_NAME)
        self.fields["pupil"] = PupilsField(self.pupils)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not self.group.closed_on and (objection := objection_to_opening(self.group, name)):
            raise forms.ValidationError(objection)
        return name

    @transaction.atomic
    def save(self) -> None:
        self.group.name = self.cleaned_data["name"]
        self.group.save()
        fill(self.group, self.cleaned_data["pupil"])


@require_http_methods(["GET", "POST"])
def groups(request: HttpRequest, class_id: int) -> HttpResponse:
    """Lists the class's groups, and makes a new one."""
    ours = get_current_class(request, class_id)
    form = GroupForm(PupilGroup(school_class=ours), request.POST or None)
    edit = Edit(request, form)
    if edit.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("groups", ours.pk)
    members = members_by_group(ours, form.pupils)
    shown = [(each, members.get(each.pk, [])) for each in ours.pupil_groups.filter(closed_on=None)]
    placed = {pupil for _group, theirs in shown for pupil in theirs}
    closed = ours.pupil_groups.exclude(closed_on=None).order_by("-closed_on", "-pk")
    context = {
        "school_class": ours,
        "groups": shown,
        "in_none": [each for each in form.pupils if each not in placed],
        "closed": closed[:CLOSED_SHOWN],
        "form": form,
        "edit": edit,
    }
    return render(request, "practice/groups.html", context)


@require_http_methods(["GET", "POST"])
def group(request: HttpRequest, class_id: int, group_id: int) -> HttpResponse:
    ours = get_current_class(request, class_id)
    found = get_object_or_404(ours.pupil_groups, pk=group_id)
    if "close" in request.POST or "open" in request.POST:
        (_close if "close" in request.POST else _reopen)(request, found)
        return redirect("groups", ours.pk)
    form = GroupForm(found, request.POST or None)
    edit = Edit(request, form)
    if edit.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("groups", ours.pk)
    context = {"school_class": ours, "group": found, "form": form, "edit": edit}
    return render(request, "practice/group.html", context)


def _close(request: HttpRequest, found: PupilGroup) -> None:
    found.closed_on = found.closed_on or found.school_class.school.today()
    found.save(update_fields=["closed_on"])
    text = _("%(name)s is closed. Its children no longer have its work or its lists.")
    messages.success(request, text % {"name": found.name})


def _reopen(request: HttpRequest, found: PupilGroup) -> None:
    if objection := objection_to_opening(found, found.name):
        messages.warning(request, objection)
        return
    found.closed_on = None
    found.save(update_fields=["closed_on"])
    messages.success(request, _("%(name)s is open again.") % {"name": found.name})
