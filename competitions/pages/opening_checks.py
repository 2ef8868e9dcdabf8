"""Opening a check from a page outside the lesson."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from competitions.lessons.models import Lesson
from competitions.live.changes import make
from competitions.live.protocol import SetLesson
from competitions.matches.starting import being_played
from competitions.pages.lessons import begin
from competitions.roster.models import SchoolClass


def open_check(
    request: HttpRequest, ours: SchoolClass, slug: str, opened: str, list_id: int | None = None
) -> HttpResponse:
    """Opens a check in the class's lesson, or in a new one. `opened` is the success message.

    A spelling test with no `list_id` uses each child's list for today.
    """
    lesson = begin(request, ours)
    if lesson.rehearsal:
        messages.warning(request, _("A rehearsal records no answers. End it first."))
    elif being_played(lesson).exists():
        messages.warning(request, _("A game is already being played."))
    else:
        with transaction.atomic():
            make(lesson.pk, SetLesson(key="", check_open=slug), None, ())
            Lesson.objects.filter(pk=lesson.pk).update(check_spelling_list=list_id)
        messages.success(request, opened)
    return redirect("lesson", lesson.pk)
