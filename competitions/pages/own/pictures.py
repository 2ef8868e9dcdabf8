"""What a class's link opens: its children's pictures, each of which leads to their page."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.lessons.passwords import is_right
from competitions.practice.access import notice
from competitions.practice.home_or_school import is_at_school
from competitions.practice.learner import Learner
from competitions.practice.signing_in import CLASS_COOKIE, Way, sign_in, sign_out
from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import plain_words, screen_names
from competitions.roster.pictures import KEYS
from competitions.throttle import TooManyGuesses, browser_of

REMEMBERED_FOR = timedelta(days=365)


@login_not_required
@require_http_methods(["GET", "POST"])
def pictures(request: HttpRequest, link: str) -> HttpResponse:
    ours = SchoolClass.objects.current().filter(link=link).select_related("school").first()
    if ours is None:
        heading, advice = (
            _("This link does not work any more"),
            _("Ask your teacher for the new one."),
        )
        response = notice(request, "🤔", heading, advice, 404, ways_in=True)
        return _forget(request, response, link)
    with ours.school.locale():
        if not is_at_school(request, ours.school):
            advice = _("At home, use your own link. If you are at school now, tell your teacher.")
            response = notice(request, "🏫", _("This link works only at school"), advice, 403)
            return _forget(request, response, link)
        response = choose_picture(request, ours, Way.CLASS_LINK)
    response.set_signed_cookie(
        CLASS_COOKIE,
        link,
        max_age=REMEMBERED_FOR,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


def choose_picture(request: HttpRequest, ours: SchoolClass, way: Way) -> HttpResponse:
    pupils = [each.pupil for each in ours.enrolled()]
    names = screen_names(pupils)
    tapped = (request.POST or request.GET).get("pupil")
    pupil = next((each for each in pupils if str(each.pk) == tapped), None)
    if pupil and ours.picture_passwords:
        return _with_password(request, ours, pupil, names[pupil.pk], way)
    if pupil and request.POST:
        return sign_in(request, Learner(pupil, ours), way)
    if request.POST:
        # That child has left the class since the pictures were drawn.
        return redirect(request.path)
    # Sort by the names shown, so that the order gives no clue to a hidden name.
    shown = sorted(((e, names[e.pk]) for e in pupils), key=lambda e: (plain_words(e[1]), e[0].pk))
    response = render(request, "own/pictures.html", {"school_class": ours, "pupils": shown})
    sign_out(response)
    return response


def _with_password(
    request: HttpRequest, ours: SchoolClass, pupil: Pupil, name: str, way: Way
) -> HttpResponse:
    problem, status = "", 200
    if given := request.POST.get("password"):
        try:
            if is_right(given, pupil.picture_password, pupil.pk, browser_of(request)):
                return sign_in(request, Learner(pupil, ours), way)
            problem = _("Not those three. Try again.")
        except TooManyGuesses:
            problem, status = _("Please see your teacher"), 429
    pad = {
        "pupil": {"name": name, "emoji": pupil.emoji},
        "keys": [{"emoji": picture, "name": called} for picture, called in KEYS],
        "problem": problem,
    }
    return render(request, "own/password.html", {"pupil": pupil, "pad": pad}, status=status)


def _forget(request: HttpRequest, response: HttpResponse, link: str) -> HttpResponse:
    """Deletes the tablet's cookie for this link, so that it is not sent back to a dead link."""
    if request.get_signed_cookie(CLASS_COOKIE, default="") == link:
        response.delete_cookie(CLASS_COOKIE, samesite="Lax")
    return response
