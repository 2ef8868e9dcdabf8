"""The page of the school's general settings and terms."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.access import administrator_of
from competitions.roster.models import Act, School, audit
from competitions.roster.school_forms import SchoolSettingsForm, is_gone, terms_form
from competitions.roster.signals import school_changed
from competitions.saving.edits import Edit, save_changed


@require_http_methods(["GET", "POST"])
def school(request: HttpRequest) -> HttpResponse:
    staff = administrator_of(request)
    # A fresh copy, because a form writes even invalid values into its instance.
    ours = School.objects.get(pk=staff.school_id)
    form = SchoolSettingsForm(request.POST or None, instance=ours)
    terms = terms_form(ours, request.POST or None)
    edit = Edit(request, form, *(each for each in terms if not is_gone(each)))
    # Validate the formset as a whole, since it ignores errors in a term that is being deleted.
    if not edit.has_conflicts() and form.is_valid() and terms.is_valid():
        with transaction.atomic():
            save_changed(form)
            terms.save()
            if not ours.keeps_national_ids:
                ours.pupils.exclude(national_id="").update(national_id="")
            audit(staff, Act.SCHOOL_CHANGED)
        school_changed.send(School, school=ours)
        # The request began in the old language, and the next page is in the new one.
        with ours.locale():
            messages.success(request, _("Saved."))
        return redirect("school")
    return render(request, "roster/school.html", {"form": form, "terms": terms, "edit": edit})
