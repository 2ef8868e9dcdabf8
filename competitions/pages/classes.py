"""The home page, and the page on which a teacher gets a class ready."""

from dataclasses import dataclass

from django.contrib.auth.decorators import login_not_required
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from competitions.demo.links import link_to_try
from competitions.lessons.access import lessons_of
from competitions.lessons.models import Lesson
from competitions.office.consent import requests_for
from competitions.pages.running_plans.offering import still_to_teach
from competitions.pages.shortlist import MOST_OFFERED, last_lessons, offers_from
from competitions.roster import grouping
from competitions.roster.access import classes_of, get_class_to_lead, leader_of
from competitions.roster.models import Team
from competitions.roster.models.classes import MOST_DESKS, MOST_ROWS, SHORT_GRADES
from competitions.roster.names import pupils_of
from competitions.roster.views.arranging import pairs_shown, room_shown
from games.bonus.rows import DEFAULT_DEPTH
from games.numbers.rules import OPERATIONS, PRESETS


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "pages/welcome.html", {"demo_link": link_to_try()})
    classes = classes_of(leader_of(request)).annotate(
        size=Count("enrolments", filter=Q(enrolments__left_on=None), distinct=True),
        in_lesson=Exists(Lesson.objects.filter(school_class=OuterRef("pk"), ended_at=None)),
    )
    latest = Subquery(last_lessons(OuterRef("pk")).values("choices")[:1])
    current = classes.current().order_by("name")
    choices = dict(current.values_list("pk", latest))
    return render(
        request,
        "pages/home.html",
        {
            "classes": [(each, offers_from(choices.get(each.pk) or [])) for each in current],
            "most_named": MOST_OFFERED,
            "closed": classes.exclude(closed_on=None).order_by("-closed_on", "name"),
            "lobbies": _lobbies(request),
            "record_requests": requests_for(leader_of(request)).count(),
        },
    )


@require_safe
def demo_progress(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/demo_progress.html")


def _lobbies(request: HttpRequest) -> QuerySet[Lesson]:
    return lessons_of(leader_of(request)).filter(school_class=None, ended_at=None)


@dataclass(frozen=True)
class DrawnRow:
    """A row of desks. `more` and `fewer` are the room layouts that its two buttons would post."""

    desks: range
    more: str | None
    fewer: str


def _room(rows: list[int]) -> list[DrawnRow]:
    def changed(place: int, by: int) -> str:
        desks = [count + by * (at == place) for at, count in enumerate(rows)]
        return ",".join(str(count) for count in desks if count)

    return [
        DrawnRow(
            range(count), changed(place, 1) if count < MOST_DESKS else None, changed(place, -1)
        )
        for place, count in enumerate(rows)
    ]


@require_safe
def school_class(request: HttpRequest, class_id: int) -> HttpResponse:
    staff = leader_of(request)
    if not staff.is_supply and classes_of(staff).filter(pk=class_id, closed_on__isnull=False):
        return redirect("arithmetic", class_id)
    ours = get_class_to_lead(request, class_id)
    pupils = pupils_of(ours)
    absent = grouping.absent_today(ours.school)
    pairs, enrolments = grouping.todays_pairs(ours), list(ours.enrolled())
    teams: dict[Team | None, list[grouping.Pair]] = {}
    for pair in sorted(pairs, key=lambda each: each.team.pk if each.team else 0):
        teams.setdefault(pair.team, []).append(pair)
    columns = min(MOST_ROWS, max(1, -(-len(pairs) // DEFAULT_DEPTH)))
    rows = ours.rows or [DEFAULT_DEPTH] * columns
    preset = PRESETS[ours.grade]
    context = {
        "school_class": ours,
        "lesson": ours.lessons.filter(ended_at=None).first(),
        "planned": still_to_teach(ours),
        "lobbies": _lobbies(request).filter(guests__enrolment__school_class=ours).distinct(),
        "parted": bool(grouping.together_but_separated(ours)),
        "pupils": [(pupil, pupil.pk in absent) for pupil in pupils],
        "here": sum(pupil.pk not in absent for pupil in pupils),
        "pairs": len(pairs),
        "teams": teams.items(),
        "team_sizes": [
            (size, grouping.sizes_in_words(grouping.sizes_from_pairs(enrolments, absent, size)))
            for size in grouping.TEAM_SIZES
        ],
        "team_size": grouping.team_size(ours),
        "room": _room(rows),
        "desks": sum(rows),
        "wider": ",".join(map(str, [*rows, rows[-1]])) if len(rows) < MOST_ROWS else None,
        "grades": [(each.value, each.label, short) for each, short in SHORT_GRADES.items()],
        "shown": {"pairs": pairs_shown(enrolments), "room": room_shown(ours)},
        "preset": preset,
        "signs": OPERATIONS.choices[str(preset["operations"])],
    }
    return render(request, "pages/class.html", context)
