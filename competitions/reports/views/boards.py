"""A class's and the school's leaderboards, and the boards for projectors and the hall."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.access import get_lesson
from competitions.lessons.address import addresses_for
from competitions.lessons.models import Lesson
from competitions.matches.results import WEEKLY_CAP, week_of
from competitions.reports.contest_races import hall_races, race_in_turn
from competitions.reports.filters import Filters
from competitions.reports.honours import improvement
from competitions.reports.leaderboard import LEAST_DIVISOR, Boards, Standing
from competitions.reports.lesson_race import lesson_race
from competitions.reports.models import Display
from competitions.reports.period import Period, Span, span_for, spans, this_term
from competitions.reports.public import Panel, Public, tournament_panels
from competitions.reports.race import Race
from competitions.roster.access import classes_of, coordinator_of, get_class, staff_of
from competitions.roster.models import Enrolment, Pupil, Staff
from competitions.roster.names import go_by_pictures
from competitions.saving.edits import Edit
from competitions.tournaments.access import get_tournament
from competitions.tournaments.models import Tournament

T = TypeVar("T")

LISTED = 25
MOST_IMPROVED = 5
ACROSS = 3
CHAMPIONS_SHOWN_FOR = timedelta(days=7)


class DisplayForm(forms.ModelForm[Display]):
    class Meta:
        model = Display
        fields = ["covers", "top", "on", "aliases", "honours"]


@require_GET
def leaderboard(request: HttpRequest, class_id: int) -> HttpResponse:
    filters = Filters(request, get_class(request, class_id))
    boards = Boards(filters.chosen.credits())
    pupils = {each.who.pk: each.who for each in boards.pupils}
    gains = Counter(improvement(boards)).most_common(MOST_IMPROVED)
    context = {"boards": boards, "improved": [(pupils[pk], gain) for pk, gain in gains]}
    return render(request, "reports/leaderboard.html", filters.context() | context)


@require_http_methods(["GET", "POST"])
def school_boards(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request) if request.method == "GET" else coordinator_of(request)
    school = staff.school
    display = Display.objects.filter(school=school).first() or Display(school=school)
    form = DisplayForm(request.POST or None, instance=display)
    edit = Edit(request, form)
    if edit.is_valid():
        if "link" in request.POST or not display.link:
            display.link = secrets.token_urlsafe(12)
        form.save()
        messages.success(request, _("Saved."))
        return redirect("boards")
    span = span_for(request.GET.get("period", ""), school)
    boards = Boards(span.credits(school))
    names = dict(school.classes.values_list("pk", "name"))
    where = addresses_for(request)
    context = {
        "span": span,
        "spans": spans(span, school),
        "boards": boards,
        "pupils": _as_seen_by(staff, boards.top_pupils(LISTED), names),
        "teams": [
            replace(each, class_name=names.get(each.who.school_class_id or 0, ""))
            for each in boards.teams[:LISTED]
        ],
        "cap": WEEKLY_CAP,
        "divisor": LEAST_DIVISOR,
        "form": form,
        "edit": edit,
        "where": where,
        "hall": display.link and where.lasting + reverse("hall", args=[display.link]),
    }
    return render(request, "reports/school_boards.html", context)


def _as_seen_by(
    staff: Staff, board: list[Standing[Pupil]], names: dict[int, str]
) -> list[Standing[Pupil]]:
    """Adds class names, and shows only the alias of a child whom `staff` does not teach."""
    enrolled = Enrolment.objects.filter(pupil__in=[each.who for each in board], left_on=None)
    class_of = dict(enrolled.values_list("pupil", "school_class"))
    taught = set(
        enrolled.filter(school_class__in=classes_of(staff)).values_list("pupil", flat=True)
    )
    return [
        replace(
            each,
            name="" if each.who.pk in taught else each.who.alias,
            class_name=names.get(class_of.get(each.who.pk, 0), ""),
        )
        for each in board
    ]


@login_not_required
@require_GET
def hall(request: HttpRequest, link: str) -> HttpResponse:
    display = get_object_or_404(Display.objects.select_related("school"), link=link)
    with display.school.locale():
        return _hall(request, display)


def _hall(request: HttpRequest, display: Display) -> HttpResponse:
    """One refresh of the hall display. Only this turn's race or tournament is computed."""
    school = display.school
    if not display.on:
        return _display(request, school.name, "", [])
    span = Span(week=week_of(school.today())) if display.covers == "week" else this_term(school)
    recent = Q(rounds__ended_at__gt=timezone.now() - CHAMPIONS_SHOWN_FOR, status="finished")
    shown = school.tournaments.filter(Q(status=Tournament.Status.RUNNING) | recent)
    tournaments = list(shown.filter(show_standings=True).distinct().order_by("pk"))
    classes = list(school.classes.all())
    public = Public(Boards(span.credits(school)), classes, display.top, display.aliases)
    panels = public.panels(_("Top players"), display.honours)

    def leaders_of(tournament: Tournament) -> list[Panel]:
        tournament.aliases |= display.aliases
        return tournament_panels(tournament, display.top)

    if race := race_in_turn(hall_races(school, classes, display.top), _turn_number(request)):
        # A race is as wide as two boards.
        boards: list[Tournament | Panel] = [*tournaments, *panels]
        beside = [
            panel
            for each in _turn(request, boards, 1)
            for panel in (leaders_of(each) if isinstance(each, Tournament) else [each])
        ]
        return _show(request, school.name, span.label, beside, race)
    leaders = [panel for each in _turn(request, tournaments, 1) for panel in leaders_of(each)]
    # Show the same number of boards at every turn, or some might never come up.
    across = ACROSS - 1 if tournaments else ACROSS
    return _show(request, school.name, span.label, [*leaders, *_turn(request, panels, across)])


@require_GET
def class_display(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_class(request, class_id)
    span = span_for(request.GET.get("period", ""), ours.school, ours)
    panels = Public(Boards(Period(ours, span).credits()), [ours]).panels(_("Top players"))
    return _display(request, ours.name, span.label, panels)


@require_GET
def tournament_display(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    return _display(request, tournament.title, "", _of_tournament(tournament))


def _of_tournament(tournament: Tournament) -> list[Panel]:
    # The screen's heading already has the tournament's name.
    panels = [Panel(each.note, "", each.rows) for each in tournament_panels(tournament)]
    boards = Boards(Span(tournament=tournament).credits(tournament.school))
    aliases = tournament.aliases or tournament.visits.exists()
    public = Public(boards, list(tournament.classes.all()), aliases=aliases)
    return panels and [*panels, *public.honours()]


@require_GET
def lesson_board(request: HttpRequest, lesson_id: int) -> HttpResponse:
    """The projector's leaderboard panel. It alternates with a contest, if one is running."""
    lesson, turn = get_lesson(request, lesson_id), _turn_number(request)
    shape = request.GET.get("contest")
    panels = [] if shape else _of_lesson(lesson)
    running = lesson_race(lesson, turn // 2 if panels else turn)
    if running and (turn % 2 or not panels):
        template = "races/strip.html" if shape == "strip" else "races/lesson.html"
        return render(request, template, {"race": running.race, "added": running.added})
    shown = _in_turn(turn // 2 if running else turn, panels, 1)
    template = "races/lesson_boards.html" if running else "reports/panels.html"
    return render(request, template, {"panels": shown})


def _of_lesson(lesson: Lesson) -> list[Panel]:
    # Use aliases whenever the rest of the projector does.
    aliases = go_by_pictures(e.pupil for e in lesson.enrolled().filter(pupil__never_display=True))
    if lesson.school_class:
        boards = Boards(Span(lesson=lesson).credits(lesson.school_class))
        public = Public(boards, [lesson.school_class], aliases=aliases)
        panels = public.panels(_("Today’s top players"))
    else:
        tournament = lesson.lobby.tournament
        tournament.aliases = aliases
        # The podium shows true places, so a renumbered board beside it would reveal who is hidden.
        differs = tournament.status == Tournament.Status.FINISHED and (
            aliases or tournament.classes.filter(show_standings=False).exists()
        )
        panels = tournament_panels(tournament) if lesson.standings and not differs else []
    return panels


def _display(request: HttpRequest, title: str, label: str, panels: list[Panel]) -> HttpResponse:
    return _show(request, title, label, _turn(request, panels, ACROSS))


def _show(
    request: HttpRequest, title: str, label: str, panels: Sequence[Panel], race: Race | None = None
) -> HttpResponse:
    template = "reports/display_part.html" if "turn" in request.GET else "reports/display.html"
    return render(
        request, template, {"title": title, "label": label, "panels": panels, "race": race}
    )


def _turn_number(request: HttpRequest) -> int:
    asked = request.GET.get("turn", "")[:9]
    return int(asked) if asked.isdecimal() else 0


def _turn(request: HttpRequest, panels: Sequence[T], across: int) -> Sequence[T]:
    """The next few panels. The screen sends a `turn` counter that rises with each refresh."""
    return _in_turn(_turn_number(request), panels, across)


def _in_turn(number: int, panels: Sequence[T], across: int) -> Sequence[T]:
    count = -(-len(panels) // across)
    turn = number % count if count else 0
    return panels[turn * len(panels) // count : (turn + 1) * len(panels) // count] if count else ()
