"""A class's teams: drawing them, naming them, keeping children apart, and their houses."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from competitions.matches.ratings import ratings_of
from competitions.roster import grouping
from competitions.roster.access import get_current_class
from competitions.roster.badge_form import BadgeForm
from competitions.roster.house_form import HousesForm
from competitions.roster.models import Membership, Pupil, SchoolClass, Separation
from competitions.roster.models.classes import Grouping
from competitions.roster.names import pupils_of
from competitions.roster.signals import class_changed
from competitions.roster.views.arranging import changes_class
from competitions.saving.edits import Edit
from competitions.web.parameters import whole_number

MOST_SEPARATIONS = 200


def _ratings(school_class: SchoolClass) -> grouping.Ratings:
    if school_class.grouping == Grouping.RANDOM:
        return grouping.UNRATED
    return ratings_of(list(school_class.enrolled().values_list("pupil", flat=True)))


def _size(request: HttpRequest) -> int:
    sizes = grouping.TEAM_SIZES
    return whole_number(request.POST.get("team_size", ""), min(sizes), max(sizes))


@changes_class
def shuffle(request: HttpRequest, school_class: SchoolClass) -> None:
    if "team_size" in request.POST:
        grouping.make_teams(school_class, _size(request), _ratings(school_class))
    else:
        grouping.make_pairs(school_class, grouping.team_size(school_class), _ratings(school_class))


@require_http_methods(["GET", "POST"])
def teams(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, action = get_current_class(request, class_id), request.POST.get("do", "")
    pupils = pupils_of(ours)
    data = request.POST if action == "name" else None
    forms = [BadgeForm(each, data) for each in grouping.current_teams(ours)]
    houses = HousesForm(ours.school, pupils, request.POST if action == "houses" else None)
    edits = {"name": Edit(request, *forms), "houses": Edit(request, houses)}
    if request.method == "POST" and (action not in edits or edits[action].is_valid()):
        with transaction.atomic():
            if action == "draw":
                _draw(request, ours)
            elif action == "houses":
                houses.save()
                messages.success(request, _("Saved."))
            elif action == "name":
                for form in forms:
                    form.save()
                messages.success(request, _("Saved."))
            else:
                _separate(request, ours, pupils)
        class_changed.send(SchoolClass, school_class=ours)
        return redirect("teams", class_id)
    memberships = Membership.objects.filter(team__school_class=ours, left_on=None)
    team_of = dict(memberships.values_list("pupil", "team"))
    broken = grouping.together_but_separated(ours)
    context = {
        "school_class": ours,
        "pupils": pupils,
        "methods": Grouping.choices,
        "sizes": _sizes_on_offer(ours),
        "size": grouping.team_size(ours),
        "teams": [(f, [p for p in pupils if team_of.get(p.pk) == f.badged.pk]) for f in forms],
        "separations": [
            ([each for each in pupils if each.pk in two], two in broken)
            for two in sorted(grouping.kept_apart(ours), key=sorted)
        ],
        "broken": broken,
        "houses": houses,
        "edits": edits,
    }
    return render(request, "pages/teams.html", context)


def _sizes_on_offer(ours: SchoolClass) -> list[tuple[int, str, str]]:
    """Each team size, with the teams that it gives from new pairs and from the current ones."""
    enrolments, absent = list(ours.enrolled()), grouping.absent_today(ours.school)
    here = sum(each.pupil_id not in absent for each in enrolments)
    return [
        (
            size,
            grouping.sizes_in_words(grouping.sizes_from_new_pairs(here, size)),
            grouping.sizes_in_words(grouping.sizes_from_pairs(enrolments, absent, size)),
        )
        for size in grouping.TEAM_SIZES
    ]


def _draw(request: HttpRequest, ours: SchoolClass) -> None:
    if request.POST.get("method") in Grouping.values:
        ours.grouping = request.POST["method"]
        ours.save(update_fields=["grouping"])
    make = grouping.make_teams if "keep_pairs" in request.POST else grouping.make_pairs
    make(ours, _size(request), _ratings(ours))
    if grouping.together_but_separated(ours):
        messages.warning(request, _("Not everyone could be kept apart. Try smaller teams."))


def _separate(request: HttpRequest, ours: SchoolClass, pupils: list[Pupil]) -> None:
    asked = request.POST.get("remove", "").split(",", 1) + request.POST.getlist("pupil")
    two = sorted(each.pk for each in pupils if str(each.pk) in asked)
    if len(two) != 2:
        messages.warning(request, _("Choose two different children."))
    elif "remove" in request.POST:
        Separation.objects.filter(first=two[0], second=two[1]).delete()
    elif len(grouping.kept_apart(ours)) >= MOST_SEPARATIONS:
        text = _("A class can keep %(most)s pairs of children apart.")
        messages.warning(request, text % {"most": MOST_SEPARATIONS})
    else:
        Separation.objects.get_or_create(first_id=two[0], second_id=two[1])
        messages.success(request, _("No draw will put those two together."))
