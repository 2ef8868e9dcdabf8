"""A child's wardrobe page, and the JSON that its script reads and saves, also in lessons."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.models import Lesson
from competitions.lessons.signals import lesson_changed
from competitions.lessons.views import child_on_tablet
from competitions.practice.access import for_a_learner
from competitions.practice.learner import Learner
from competitions.practice.signing_in import learner_of
from competitions.rewards.catalogue import THINGS
from competitions.rewards.looks import Look
from competitions.rewards.wardrobe import Wardrobe, dress
from competitions.roster.models import Pupil
from competitions.throttle import Limit, TooManyGuesses, count_guess
from competitions.web.errors import Cannot

MOST_SAVES_AT_HOME = 300
"""For one child in five minutes."""


@require_GET
@for_a_learner
def page(request: HttpRequest, learner: Learner) -> HttpResponse:
    if not learner.school_class.rewards:
        return redirect("own-page")
    supports = learner.pupil.supports_in(learner.school_class)
    return render(request, "own/wardrobe.html", {"learner": learner, "supports": supports})


@login_not_required
@require_http_methods(["GET", "POST"])
def own_outfit(request: HttpRequest) -> HttpResponse:
    """`?pupil=` must match the cookie, so that a tab left open cannot dress the next child."""
    learner = learner_of(request)
    if learner is None or request.GET.get("pupil") != str(learner.pupil.pk):
        raise Http404
    if not learner.school_class.rewards:
        raise Http404
    with learner.school_class.school.locale():
        try:
            if learner.at_home:
                count_guess(Limit(f"home-outfits:{learner.pupil.uid}", MOST_SAVES_AT_HOME))
        except TooManyGuesses:
            return JsonResponse({"problem": _("Time for a little rest")}, status=429)
        return _answer(request, learner.pupil)


@login_not_required
@require_http_methods(["GET", "POST"])
def tablet_outfit(request: HttpRequest) -> HttpResponse:
    """Only for a child who is on this tablet now."""
    lesson, enrolment = child_on_tablet(request)
    if not enrolment.school_class.rewards:
        raise Http404
    with lesson.school.locale():
        response = _answer(request, enrolment.pupil)
    # Tell the lesson's screens once, when the wardrobe closes. Reloading a lobby costs too much for
    # that, so its screens see the outfit at their next update.
    if "done" in request.POST and lesson.school_class_id:
        lesson_changed.send(Lesson, lesson_id=lesson.pk)
    return response


def _answer(request: HttpRequest, pupil: Pupil) -> JsonResponse:
    """Every reply, even a refusal, carries the current state, which corrects a stale screen."""
    if request.method == "GET":
        things = [each._asdict() for each in THINGS.values()]
        start = {"things": things, "token": get_token(request), "style": static("css/wardrobe.css")}
        return JsonResponse(_state(Wardrobe.of(pupil)) | start)
    wear = {slot: request.POST[slot] for slot in Look._fields if slot in request.POST}
    try:
        return JsonResponse(_state(dress(pupil, wear, request.POST.get("unlock", ""))))
    except Cannot as refusal:
        return JsonResponse(_state(Wardrobe.of(pupil)) | {"problem": str(refusal)})


def _state(theirs: Wardrobe) -> dict[str, object]:
    return {"look": str(theirs.look), "stars": theirs.stars, "unlocked": sorted(theirs.unlocked)}
