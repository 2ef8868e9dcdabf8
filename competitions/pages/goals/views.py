"""A child's map and badges, from their own page or from a tablet in a lesson."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from competitions.lessons.views import child_on_tablet
from competitions.pages.goals.child import for_the_map
from competitions.practice.access import for_a_learner
from competitions.practice.learner import Learner


@require_GET
@for_a_learner
def own_map(request: HttpRequest, learner: Learner) -> HttpResponse:
    pupil, ours = learner.pupil, learner.school_class
    if not ours.rewards:
        return redirect("own-page")
    begun = pupil.practice_sessions.filter(day=learner.today(), finished_at=None)
    in_a_test = begun.filter(assignment__check_slug="spelling-test").exists()
    supports = pupil.supports_in(ours)
    context = for_the_map(pupil, ours, in_a_test) | {"learner": learner, "supports": supports}
    return render(request, "goals/own_map.html", context)


@login_not_required
@require_GET
def tablet_map(request: HttpRequest) -> HttpResponse:
    lesson, theirs = child_on_tablet(request)
    if not theirs.school_class.rewards:
        raise Http404
    with lesson.school.locale():
        in_a_test = lesson.check_open == "spelling-test"
        context = for_the_map(theirs.pupil, theirs.school_class, in_a_test)
        return render(request, "goals/tablet_map.html", context)
