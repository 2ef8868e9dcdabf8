"""Who may see what. Whatever is out of someone's reach is a 404, as if it were not there."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from competitions.roster.models import SchoolClass, Staff


def staff_of(request: HttpRequest) -> Staff:
    if not isinstance(request.user, Staff):
        raise Http404
    return request.user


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


def classes_of(staff: Staff) -> QuerySet[SchoolClass]:
    """An administrator reaches the school's classes; anyone else, those that they teach."""
    classes = SchoolClass.objects.filter(school=staff.school_id).select_related("school")
    return classes if staff.is_administrator else classes.filter(teachings__staff=staff)


def get_class(request: HttpRequest, class_id: int) -> SchoolClass:
    return get_object_or_404(classes_of(staff_of(request)), pk=class_id)
