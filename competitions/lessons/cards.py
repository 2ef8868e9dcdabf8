"""Sign-in cards: printing them, and what happens when one is scanned."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.address import addresses_for, came_by_name, qr_code, same_page_by_number
from competitions.lessons.joining import MOST_ON_A_TABLET, put_on_tablet, tablet_groups
from competitions.lessons.models import Guest, Lesson
from competitions.lessons.signals import lesson_changed
from competitions.lessons.views import device_of, enter, hold_up
from competitions.network.trials import note_trial
from competitions.roster.access import get_current_class, staff_of
from competitions.roster.models import Act, Pupil, SchoolClass, audit
from competitions.roster.names import classroom_names, pupils_of
from competitions.roster.pictures import KEYS, new_picture_password
from competitions.roster.signals import class_changed
from competitions.web.parameters import row_id
from competitions.web.tokens import new_token
from games.game import Refused


@require_http_methods(["GET", "POST"])
def cards(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, staff = get_current_class(request, class_id), staff_of(request)
    if "replace" in request.POST:
        pk = row_id(request.POST["replace"])
        pupil = get_object_or_404(ours.enrolled(), pupil=pk).pupil
        pupil.card, pupil.picture_password = new_token(), new_picture_password()
        pupil.save(update_fields=["card", "picture_password"])
        audit(staff, Act.CARD_REPLACED, pupil=pupil)
        messages.success(request, _("The old card and password no longer work. Print this one."))
        return redirect(reverse("cards", args=[class_id], query={"pupil": pk}))
    if request.method == "POST":
        ours.picture_passwords = "picture_passwords" in request.POST
        ours.save(update_fields=["picture_passwords"])
        class_changed.send(SchoolClass, school_class=ours)
        messages.success(request, _("Saved."))
        return redirect("cards", class_id)
    pupils = pupils_of(ours)
    names, where = classroom_names(pupils), addresses_for(request)
    origin = where.lasting
    shown = [each for each in pupils if request.GET.get("pupil") in (None, str(each.pk))]
    audit(staff, Act.CARDS_SEEN, len(shown), school_class=ours)
    context = {
        "school_class": ours,
        "pupils": pupils,
        "origin": origin,
        "where": where,
        "fixed_address": bool(settings.TABLET_URL),
        "cards": [
            (
                each,
                names[each.pk],
                qr_code(origin + reverse("card", args=[each.card])),
                [KEYS[int(place)] for place in each.picture_password],
            )
            for each in shown
        ],
    }
    return render(request, "lessons/cards.html", context)


def holder_of(card: str) -> Pupil | None:
    pupils = Pupil.objects.filter(card=card, archived_on=None, erased=False)
    return pupils.select_related("school").first()


def open_lessons(pupil: Pupil) -> QuerySet[Lesson]:
    """The open lessons that the child may join, the newest first."""
    enrolled = pupil.enrolments.filter(left_on=None)
    invited = Guest.objects.filter(enrolment__in=enrolled, lesson=OuterRef("pk"))
    theirs = Q(school_class__in=enrolled.values("school_class")) | Q(Exists(invited))
    return Lesson.objects.filter(theirs, ended_at=None).order_by("-pk")


@login_not_required
@require_GET
def scan(request: HttpRequest, card: str) -> HttpResponse:
    """It joins the child's open lesson. `pages.own.card` deals with a card outside lessons."""
    pupil = holder_of(card)
    if pupil is None:
        return hold_up(request, "🤔", _("This card does not work any more"), status=404)
    if lessons := list(open_lessons(pupil)):
        return _move_to_number(request, lessons) or join_as(request, pupil, lessons)
    return hold_up(request, "⏳", _("Your lesson has not started yet"))


def _move_to_number(request: HttpRequest, lessons: Sequence[Lesson]) -> HttpResponse | None:
    """Redirects a card from the server's name to its IP address, which the projector's code uses.

    A cookie belongs to one host, so otherwise one tablet would count as two. A tablet that has
    already joined by the name stays there.
    """
    state = came_by_name(request)
    if state is None:
        return None
    note_trial(request, state, found=True)
    device = device_of(request)
    if device and any(each.pk == device.lesson_id for each in lessons):
        return None
    there = same_page_by_number(request, state)
    return redirect(there) if there else None


def join_as(
    request: HttpRequest,
    pupil: Pupil,
    lessons: Sequence[Lesson],
    again: str = "",
    with_card: bool = True,
) -> HttpResponse:
    """Adds the pupil to this tablet, beside whoever is on it. On a refusal, "Try again" is `again`.

    In a locked room, only a card can take a child's name from another tablet.
    """
    device = device_of(request)
    lesson = next((each for each in lessons if device and each.pk == device.lesson_id), lessons[0])
    response, device = enter(request, lesson, again)
    if device is None:
        return response
    try:
        with transaction.atomic():
            tablets = tablet_groups(lesson)
            here = [pk for pk in tablets.get(device.pk, []) if pk != pupil.pk]
            if len(here) >= MOST_ON_A_TABLET:
                full = _("This tablet is full: it takes %(most)s children. Use another one")
                return hold_up(request, "✋", full % {"most": MOST_ON_A_TABLET}, again=again)
            put_on_tablet(lesson, device.pk, [*here, pupil.pk], () if with_card else tablets)
            lesson_changed.send(Lesson, lesson_id=lesson.pk)
    except Refused:
        return hold_up(request, "✋", _("Please see your teacher"), 403, again)
    return response
