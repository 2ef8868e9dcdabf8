"""Who may see what. Whatever is out of someone's reach is a 404, as if it were not there."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from competitions.roster.models import Pupil, SchoolClass, Staff
from competitions.roster.models.classes import Classes


def leader_of(request: HttpRequest) -> Staff:
    """The signed-in adult, who may be a supply teacher. The other helpers refuse those."""
    if not isinstance(request.user, Staff):
        raise Http404
    return request.user


def staff_of(request: HttpRequest) -> Staff:
    staff = leader_of(request)
    if staff.is_supply:
        raise Http404
    return staff


def administrator_of(request: HttpRequest) -> Staff:
    staff = staff_of(request)
    if not staff.is_administrator:
        raise Http404
    return staff


def coordinator_of(request: HttpRequest) -> Staff:
    staff = staff_of(request)
    if not staff.coordinates:
        raise Http404
    return staff


def classes_of(staff: Staff) -> Classes:
    """An administrator reaches the school's classes; anyone else, those that they teach."""
    classes = SchoolClass.objects.filter(school=staff.school_id).select_related("school")
    return classes if staff.is_administrator else classes.filter(teachings__staff=staff)


def get_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """A class of any year, for reading its reports."""
    return get_object_or_404(classes_of(staff_of(request)), pk=class_id)


def get_current_class(request: HttpRequest, class_id: int) -> SchoolClass:
    """A class of the current year. Earlier years' classes are read-only."""
    return get_object_or_404(classes_of(staff_of(request)).current(), pk=class_id)


def get_class_to_lead(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(classes_of(leader_of(request)).current(), pk=class_id)


def get_pupil(request: HttpRequest, pupil_id: int) -> Pupil:
    """A child's whole record, which only an administrator reaches."""
    pupils = administrator_of(request).school.pupils.filter(erased=False)
    return get_object_or_404(pupils, pk=pupil_id)
