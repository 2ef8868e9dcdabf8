"""Editing a class's details and its pupils."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.roster.access import get_current_class, staff_of
from competitions.roster.forms import ClassForm, PupilForm
from competitions.roster.models import Act, Pupil, SchoolClass, audit
from competitions.roster.moving import join_class, take_out, unused
from competitions.roster.names import alphabetical
from competitions.roster.signals import class_changed
from competitions.saving.edits import Edit, save_changed
from competitions.web.errors import Cannot
from competitions.web.parameters import row_id


@require_http_methods(["GET", "POST"])
def pupils(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = get_current_class(request, class_id)
    # An open lesson also blocks deletion, since screens are connected to it.
    played = school_class.matches.exists() or school_class.lessons.filter(ended_at=None).exists()
    played = played or school_class.tournaments.exists() or school_class.paper_scores.exists()
    if "delete" in request.POST:
        if played:
            messages.info(
                request, _("A class that has played, or is in a lesson or a tournament, is kept.")
            )
            return redirect("pupils", class_id)
        _delete(school_class)
        audit(staff_of(request), Act.CLASS_DELETED)
        messages.success(request, _("%(name)s has been deleted.") % {"name": school_class.name})
        return redirect("home")
    form = ClassForm(request.POST or None, instance=get_current_class(request, class_id))
    edit = Edit(request, form)
    if edit.is_valid():
        save_changed(form)
        class_changed.send(SchoolClass, school_class=form.instance)
        messages.success(request, _("Saved."))
        return redirect("pupils", class_id)
    enrolments = sorted(school_class.enrolled(), key=lambda each: alphabetical(each.pupil))
    context = {"school_class": school_class, "form": form, "enrolments": enrolments}
    return render(request, "roster/pupils.html", context | {"played": played, "edit": edit})


@transaction.atomic
def _delete(school_class: SchoolClass) -> None:
    """Deletes the class, and those of its pupils who have no history and no other class."""
    theirs = list(school_class.enrolments.values_list("pupil", flat=True))
    school_class.lessons.all().delete()
    school_class.delete()
    unused(Pupil.objects.filter(pk__in=theirs, enrolments=None)).delete()


@require_http_methods(["GET", "POST"])
def pupil(request: HttpRequest, class_id: int, pupil_id: int) -> HttpResponse:
    school_class, staff = get_current_class(request, class_id), staff_of(request)
    enrolment = get_object_or_404(school_class.enrolled(), pupil=pupil_id)
    child, name = enrolment.pupil, enrolment.pupil.name
    others = school_class.school.classes.current().exclude(pk=class_id)
    desk = {"fixed_row": enrolment.fixed_row, "fixed_desk": enrolment.fixed_desk}
    form = PupilForm(request.POST or None, instance=child, initial=desk)
    edit = Edit(request, form)
    if "leave" in request.POST:
        take_out(enrolment)
        audit(staff, Act.PUPIL_LEFT, pupil=child, school_class=school_class)
        text = _(
            "%(name)s has left the class. Add the same name to bring them and their results back."
        )
        messages.success(request, text % {"name": name})
    elif "move" in request.POST:
        to = get_object_or_404(others, pk=row_id(request.POST["move"]))
        try:
            join_class(child, to, staff, leaving=enrolment)
        except Cannot as error:
            messages.warning(request, str(error))
        else:
            text = _("%(name)s is now in %(class)s.")
            messages.success(request, text % {"name": name, "class": to.name})
    elif edit.is_valid():
        with transaction.atomic():
            save_changed(form)
            for field in desk:
                setattr(enrolment, field, form.cleaned_data[field])
            enrolment.save(update_fields=list(desk))
            audit(staff, Act.PUPIL_CHANGED, pupil=child)
            class_changed.send(SchoolClass, school_class=school_class)
        messages.success(request, _("Saved."))
    else:
        context = {"school_class": school_class, "form": form, "name": name, "others": others}
        return render(request, "roster/pupil.html", context | {"edit": edit})
    return redirect("pupils", class_id)
