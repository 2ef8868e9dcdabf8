"""A tablet's pages: the code, and the play screen."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.access import TABLET_COOKIE, device_for
from competitions.lessons.joining import admit, tablet_groups
from competitions.lessons.models import CODE_DIGITS, Device, Lesson
from competitions.roster.models import Enrolment
from competitions.throttle import (
    Limit,
    TooManyGuesses,
    address_of,
    browser_of,
    count_guess,
    forgive,
)

DAY_SECONDS = 24 * 3600


@login_not_required
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return _ask(request)
    try:
        guess = count_guess(
            Limit(f"tablet:{browser_of(request)}", 15), Limit(f"join:{address_of(request)}", 300)
        )
    except TooManyGuesses as error:
        text = _("Too many tries: %(most)s in five minutes. Scan the picture on the board instead.")
        return _ask(request, text % {"most": error.most}, 429)
    code = "".join(filter(str.isdecimal, request.POST.get("code", "")[:40]))
    lesson = Lesson.objects.filter(code=code, ended_at=None).first()
    if lesson is None:
        return _ask(request, _("That is not the code. Look at the board and try again."))
    forgive(guess)
    return enter(request, lesson)[0]


@login_not_required
@require_GET
def join_by_link(request: HttpRequest, link: str) -> HttpResponse:
    lesson = Lesson.objects.filter(link=link, ended_at=None).first()
    if lesson is None:
        return _ask(request, _("That lesson has ended. Look at the board for the new code."), 404)
    return enter(request, lesson)[0]


@login_not_required
@require_GET
def play(request: HttpRequest) -> HttpResponse:
    device = device_of(request)
    if device is None:
        return redirect("join")
    with device.lesson.school.locale():
        return render(request, "lessons/play.html", {"lesson_id": device.lesson_id})


def device_of(request: HttpRequest) -> Device | None:
    return device_for(request.COOKIES.get(TABLET_COOKIE, ""))


def enter(
    request: HttpRequest, lesson: Lesson, again: str = ""
) -> tuple[HttpResponse, Device | None]:
    """Admits this browser to the lesson. The device is None if the room is locked."""
    response, device = redirect("play"), device_of(request)
    if device is None or device.lesson_id != lesson.pk:
        if lesson.locked:
            again = again or (reverse("join-by-link", args=[lesson.link]) if request.POST else "")
            return hold_up(request, "🔒", _("The room is locked"), 403, again), None
        device, token = admit(lesson)
        response.set_cookie(
            TABLET_COOKIE,
            token,
            max_age=DAY_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure(),
        )
    return response, device


def hold_up(
    request: HttpRequest, picture: str, reason: str, status: int = 200, again: str = ""
) -> HttpResponse:
    context = {"picture": picture, "reason": reason, "again": again or request.path}
    return render(request, "lessons/hold_up.html", context, status=status)


def _ask(request: HttpRequest, problem: str = "", status: int = 200) -> HttpResponse:
    context = {
        "problem": problem,
        "digits": CODE_DIGITS,
        "playing": device_of(request),
    }
    return render(request, "lessons/join.html", context, status=status)


def child_on_tablet(request: HttpRequest) -> tuple[Lesson, Enrolment]:
    """The lesson, and the enrolment of `?pupil=`, who must be on this tablet now.

    It is a 404 in a lobby with visitors, who could tap any child's picture.
    """
    device = device_of(request)
    ours = tablet_groups(device.lesson).get(device.pk, []) if device else []
    asked = [each for each in ours if str(each) == request.GET.get("pupil")]
    if not (device and asked) or device.lesson.lobby_visitors:
        raise Http404
    return device.lesson, device.lesson.enrolled().filter(pupil=asked[0]).get()
