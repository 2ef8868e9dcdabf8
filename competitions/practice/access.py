"""The decorator for views that need a signed-in child, and the pages that refuse others."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from competitions.practice.home_or_school import serves_https
from competitions.practice.learner import Learner
from competitions.practice.signing_in import CLASS_COOKIE, ICON_COOKIE, learner_of
from competitions.roster.models import School
from competitions.throttle import Limit, TooManyGuesses, count_guess

MOST_PAGES_AT_HOME = 100
"""For one child in five minutes."""


def for_a_learner(
    view: Callable[[HttpRequest, Learner], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Passes the signed-in child to the view, and runs it in their school's language."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        learner = learner_of(request)
        if learner is None:
            return _who_is_it(request)
        with learner.school_class.school.locale():
            try:
                if learner.at_home:
                    count_guess(Limit(f"home-pages:{learner.pupil.uid}", MOST_PAGES_AT_HOME))
            except TooManyGuesses as error:
                return too_busy(request, error.most)
            return view(request, learner)

    return guarded


def notice(
    request: HttpRequest, picture: str, heading: str, advice: str, status: int, **more: object
) -> HttpResponse:
    """A child's page that says why they cannot go on, and what to do."""
    context = {"picture": picture, "heading": heading, "advice": advice, **more}
    return render(request, "own/notice.html", context, status=status)


def too_busy(request: HttpRequest, most: int) -> HttpResponse:
    advice = _("This page has been opened %(most)s times in five minutes. Try again soon.")
    return notice(request, "🐢", _("Time for a little rest"), advice % {"most": most}, 429)


def icons_school(request: HttpRequest) -> School | None:
    """The school whose home-screen icon this tablet has opened, if that link is still valid."""
    link = request.COOKIES.get(ICON_COOKIE, "")
    return School.objects.filter(icon_link=link).first() if link.isprintable() and link else None


def _who_is_it(request: HttpRequest) -> HttpResponse:
    """With no child signed in: go to the class's pictures, else the icon, else ask for a card."""
    if request.path != reverse("own-page"):
        return redirect("own-page")
    link = request.get_signed_cookie(CLASS_COOKIE, default="")
    if link:
        return redirect("pictures", link)
    if school := icons_school(request):
        return redirect("icon", school.icon_link)
    advice = _("Show your card to the camera, or open your link, and your page will appear.")
    ways_in = {"ways_in": True, "with_home": serves_https()}
    return notice(request, "👋", _("Who is playing?"), advice, 404, **ways_in)
