"""A child's own page, and the two ways to leave it: joining a lesson, and signing out."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from competitions.lessons.cards import join_as, open_lessons
from competitions.lessons.models import Lesson
from competitions.pages.goals.child import for_own_page
from competitions.pages.own.contests import own_contests
from competitions.pages.own.week import garden
from competitions.practice.access import for_a_learner
from competitions.practice.choosing import free_games
from competitions.practice.learner import Learner
from competitions.practice.models import Assignment
from competitions.practice.sessions import seconds_left, unfinished
from competitions.practice.signing_in import learner_of, sign_out
from competitions.practice.work import checks_set_for
from competitions.reports.families import bests
from competitions.rewards.outfits import look_of
from competitions.rewards.totals import earned
from competitions.words.lists import list_for
from games.registry import CHECKS

_GROWING = ("🧮", "📚", "🌱", "✏️")
"""The personal bests, by their emoji, that daily practice can improve."""


@require_GET
@for_a_learner
def own_page(request: HttpRequest, learner: Learner) -> HttpResponse:
    pupil, ours, today = learner.pupil, learner.school_class, learner.today()
    flowers, checks = garden(learner), checks_set_for(learner)
    finished = pupil.practice_sessions.filter(day=today, finished_at__isnull=False)
    has_time = seconds_left(learner) > 0
    context = {
        "learner": learner,
        "supports": pupil.supports_in(ours),
        "look": look_of(pupil) if ours.rewards else None,
        "stars": earned([pupil.pk])[pupil.pk] if ours.rewards else None,
        "lessons": _lessons_for(learner),
        "has_time": has_time,
        "contests": own_contests(learner, has_time),
        "unfinished": unfinished(learner),
        "done": finished.filter(choice="", assignment=None).exists(),
        "checks": [
            (each.pk, _(CHECKS[each.check_slug].name), CHECKS[each.check_slug].picture)
            for each in checks
        ],
        "words": _words_for(learner, checks),
        "games": free_games(learner),
        "goals": for_own_page(pupil, ours),
        "flowers": flowers,
        "today": today,
        "has_todays": any(each.day == today for each in flowers),
        "bests": [each for each in bests(pupil, ours) if each[0] in _GROWING],
    }
    return render(request, "own/page.html", context)


@login_not_required
@require_http_methods(["GET", "POST"])
def lesson(request: HttpRequest) -> HttpResponse:
    """The child's page polls this for an open lesson to offer, and POSTs here to join it."""
    learner = learner_of(request)
    if request.method == "GET" and (learner is None or learner.at_home):
        raise Http404
    if learner is None:
        return redirect("own-page")
    lessons = _lessons_for(learner)
    with learner.school_class.school.locale():
        if request.method == "GET":
            return render(request, "own/lesson.html", {"lessons": lessons})
        if not (lessons and _is_their_page(request, learner)):
            return redirect("own-page")
        response = join_as(request, learner.pupil, lessons, reverse("own-page"), with_card=False)
    if isinstance(response, HttpResponseRedirect):
        # After a lesson the tablet goes to another class, signed in as nobody.
        sign_out(response)
    return response


@login_not_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    response, learner = redirect("own-page"), learner_of(request)
    if learner is None or _is_their_page(request, learner):
        sign_out(response)
    return response


def _is_their_page(request: HttpRequest, learner: Learner) -> bool:
    """Whether the form came from this child's page. The last child's tab may still be open."""
    return request.POST.get("pupil") == str(learner.pupil.pk)


def _words_for(learner: Learner, checks: list[Assignment]) -> list[str]:
    """The child's spelling words, or none while they are part of the way through a test."""
    tests = [each for each in checks if each.check_slug == "spelling-test"]
    begun = learner.pupil.practice_sessions.filter(assignment__in=tests, finished_at=None)
    listed = list_for(learner.school_class, learner.pupil.pk, learner.today())
    if listed is None or begun.filter(day=learner.today()).exists():
        return []
    return [each.written for each in listed.entries]


def _lessons_for(learner: Learner) -> list[Lesson]:
    return [] if learner.at_home else list(open_lessons(learner.pupil).filter(rehearsal=False))
