"""The teacher's side of a lesson: starting it, its controls, its projector, and ending it."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from competitions.lessons.access import get_lesson, lessons_of
from competitions.lessons.address import qr_code, tablet_origin
from competitions.lessons.joining import carry_over, open_lesson
from competitions.lessons.models import MOST_BOTS, Lesson
from competitions.live.rooms import nudge
from competitions.matches.models import Match
from competitions.matches.starting import being_played, end_lesson, forgotten_lessons
from competitions.pages.chosen_skills import ChosenSkillsNote
from competitions.pages.game_form import GameForm
from competitions.pages.picker import Picker
from competitions.pages.running_plans.offering import latest_plans, still_to_teach
from competitions.pages.running_plans.panel import panel_of
from competitions.pages.shortlist import Shortlist
from competitions.reports.wording import pretty
from competitions.roster.access import get_class_to_lead, leader_of
from competitions.roster.models import SchoolClass
from competitions.tournaments.access import tournaments_of
from competitions.tournaments.running import advance
from competitions.tournaments.showing import Showing
from competitions.tournaments.steps import steps_of
from competitions.web.errors import Cannot
from competitions.words.lists import list_words, lists_today
from games.registry import GAMES


def begin(request: HttpRequest, school_class: SchoolClass) -> Lesson:
    for forgotten in forgotten_lessons().filter(school_class=school_class):
        end_lesson(forgotten)
    return open_lesson(school_class, leader_of(request), rehearsal="rehearsal" in request.POST)


@require_POST
def start(request: HttpRequest, class_id: int) -> HttpResponse:
    return redirect("lesson", begin(request, get_class_to_lead(request, class_id)).pk)


@require_http_methods(["GET", "POST"])
def controls(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = get_lesson(request, lesson_id)
    if lesson.ended_at:
        return _after(request, lesson)
    if lesson.school_class is None:
        return _lobby(request, lesson)
    panel = panel_of(lesson)
    if request.GET.get("part") == "plan":
        return render(request, "pages/running/panel.html", {"lesson": lesson, "panel": panel})
    picker, shortlist = Picker(lesson.grade, request.GET, lesson.school_class), Shortlist(lesson)
    form = _game_form(request, lesson, picker.chosen["grade"], shortlist)
    if form is None and request.method == "POST" and "offer" not in request.POST:
        raise Http404
    playing = being_played(lesson)
    if form and form.is_valid():
        try:
            form.start(lesson)
        except Cannot as error:
            form.add_error(None, str(error))
        # If a game is already running, this was a double tap or a second adult: just show it.
        if not form.errors or playing.exists():
            nudge(lesson.pk)
            return redirect("lesson", lesson.pk)
    leaning = list_words(lesson.school_class, lesson.focus_words)
    context = _joining(request, lesson) | {
        "picker": picker,
        "shortlist": shortlist,
        "panel": panel,
        "planned": [] if panel else still_to_teach(lesson.school_class),
        "plans": [] if panel else latest_plans(leader_of(request)),
        "form": form,
        "chosen_skills": form and ChosenSkillsNote(lesson, form),
        "spellings": lists_today(lesson.school_class),
        "leaning": [*map(pretty, lesson.focus_facts), *(each.written for each in leaning.values())],
        "most_bots": MOST_BOTS,
        "playing": playing.exists(),
    }
    return render(request, "pages/lesson.html", context)


def _game_form(
    request: HttpRequest, lesson: Lesson, grade: str, shortlist: Shortlist
) -> GameForm | None:
    """The game form: as posted, filled in from a one-tap offer, or blank.

    None if no game is chosen.
    """
    tapped = shortlist.offer(request.POST.get("offer"))
    slug = request.POST.get("game") or request.GET.get("game") or ""
    if tapped:
        return GameForm.filled(tapped.game, lesson, tapped.values)
    if slug not in GAMES:
        return None
    form = GameForm(GAMES[slug], grade, lesson.school, request.POST or None)
    asked = request.GET.get("skill", "").split(",")
    if skills := [key for key in form.game.rules.dealable() if key in asked]:
        form.initial = {**form.initial, "skills": ",".join(skills)}
    if (like := shortlist.offer(request.GET.get("like"))) and like.game is form.game:
        form.initial = {**form.initial, **form.repeating(like.values)}
    return form


def _lobby(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    """A lobby's controls, which show the tournament's next step in place of the game picker."""
    idle = lessons_of(leader_of(request)).filter(
        school_class__in=lesson.classes(), ended_at=None, devices__attendances__isnull=False
    )
    playing = Match.objects.filter(status=Match.Status.PLAYING, game_number__isnull=False)
    idle = idle.exclude(Exists(playing.filter(lesson=OuterRef("pk"))))
    others = list(idle.select_related("school_class").distinct())
    if request.method == "POST":
        with transaction.atomic():
            for each in (one for one in others if str(one.pk) == request.POST.get("bring")):
                carry_over(each, lesson)
                end_lesson(each)
            nudge(lesson.pk)
        return redirect("lesson", lesson.pk)
    showing = Showing(lesson.lobby.tournament)
    context = {
        "lesson": lesson,
        "tournament": showing.tournament,
        "showing": showing,
        "steps": steps_of(showing, lesson.lobby, reader=leader_of(request)),
        "helps": _can_open_tournament(request, lesson),
        "others": others,
        "of_class": "",
    }
    if "part" in request.GET and context["helps"]:
        return render(request, "tournaments/parts/steps.html", context)
    return render(request, "pages/lobby.html", _joining(request, lesson) | context)


def _can_open_tournament(request: HttpRequest, lobby: Lesson) -> bool:
    """Whether this adult can open the lobby's tournament.

    An entrant who changes class plays on, so the new teacher can open the lobby but not the
    tournament.
    """
    return tournaments_of(leader_of(request)).filter(pk=lobby.lobby.tournament_id).exists()


@require_GET
def projector(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = get_lesson(request, lesson_id)
    return render(request, "pages/projector.html", _joining(request, lesson))


@require_POST
def end(request: HttpRequest, lesson_id: int) -> HttpResponse:
    lesson = get_lesson(request, lesson_id)
    end_lesson(lesson)
    if lesson.school_class is None:
        advance(lesson.lobby.tournament)
    messages.success(request, _("The lesson is over, and every tablet is signed out."))
    return _after(request, lesson)


def _after(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    if lesson.school_class is None:
        if not _can_open_tournament(request, lesson):
            return redirect("tournaments")
        return redirect("tournament", lesson.lobby.tournament_id)
    closed = lesson.school_class.closed_on
    if leader_of(request).is_supply or closed or lesson.rehearsal or not lesson.matches.exists():
        return redirect("class", lesson.school_class_id)
    return redirect("teach-next", lesson.school_class_id)


def _joining(request: HttpRequest, lesson: Lesson) -> dict[str, Any]:
    origin = tablet_origin(request)
    link = origin + reverse("join-by-link", args=[lesson.link])
    return {
        "lesson": lesson,
        "school_class": lesson.school_class,
        "code": f"{lesson.code[:3]} {lesson.code[3:]}",
        "address": origin.removeprefix("http://") + reverse("join").rstrip("/"),
        "link": link,
        "qr": qr_code(link),
    }
