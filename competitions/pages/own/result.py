"""Each child's own result, which a tablet asks for when a game, a check or a practice ends."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from competitions.lessons.access import TABLET_COOKIE, device_for
from competitions.lessons.joining import tablet_groups
from competitions.matches.game_names import name_for_children
from competitions.matches.models import Match
from competitions.pages.goals.child import for_a_result
from competitions.practice.signing_in import learner_of
from competitions.rewards.outfits import look_of
from competitions.rewards.results import Best, result_of
from competitions.rewards.totals import earned
from competitions.rewards.wardrobe import next_item
from competitions.roster.models import Pupil, SchoolClass
from games.registry import PLAYABLE
from games.stars.jars import keeps_verdicts


@login_not_required
@require_GET
@never_cache
def in_a_lesson(request: HttpRequest) -> HttpResponse:
    """Only for the children who are on this tablet now, and played in that match."""
    device = device_for(request.COOKIES.get(TABLET_COOKIE, ""))
    if device is None:
        raise Http404
    lesson = device.lesson
    matches = _with_results(lesson.matches.filter(pk=_number(request, "match"), rehearsal=False))
    theirs = lesson.enrolled().filter(pupil__in=tablet_groups(lesson).get(device.pk, []))
    played = theirs.filter(pupil__sittings__seat__match__in=matches).distinct()
    with lesson.school.locale():
        cards = [
            _among_visitors(each.pupil, matches)
            if lesson.lobby_visitors
            else _card(each.pupil, each.school_class, matches)
            for each in played.select_related("pupil", "school_class").order_by("pk")
        ]
        return _render_cards(request, cards)


@login_not_required
@require_GET
@never_cache
def in_practice(request: HttpRequest) -> HttpResponse:
    """The child's result for one practice match (`?match=`) or a whole session (`?session=`)."""
    learner = learner_of(request)
    if learner is None:
        raise Http404
    theirs = Match.objects.filter(practice_step__session__pupil=learner.pupil)
    if "session" in request.GET:
        matches = _with_results(theirs.filter(practice_step__session=_number(request, "session")))
    else:
        matches = _with_results(theirs.filter(pk=_number(request, "match")))
    with learner.school_class.school.locale():
        cards = [_card(learner.pupil, learner.school_class, matches)] if matches else []
        return _render_cards(request, cards)


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Http404
    return int(text)


def _with_results(matches: QuerySet[Match]) -> list[Match]:
    """The matches that are over, except a stopped spelling test, whose marks are still secret."""
    over = matches.exclude(status=Match.Status.PLAYING).filter(game__in=PLAYABLE).order_by("pk")
    return [m for m in over if not keeps_verdicts(PLAYABLE[m.game], m.ended_by, is_over=True)]


def _render_cards(request: HttpRequest, cards: list[dict[str, Any]]) -> HttpResponse:
    """Renders the result cards. With no cards, the fragment is empty."""
    return render(request, "own/result.html", {"cards": cards})


def _among_visitors(pupil: Pupil, matches: Sequence[Match]) -> dict[str, Any]:
    """Only this game, under their picture's name, since a visitor may be holding the tablet."""
    return {"name": pupil.alias, "emoji": pupil.emoji, "result": result_of(pupil, matches)}


def _card(pupil: Pupil, ours: SchoolClass, matches: Sequence[Match]) -> dict[str, Any]:
    result = result_of(pupil, matches)
    card = {
        "name": pupil.alias if pupil.never_display else pupil.given,
        "emoji": pupil.emoji,
        "result": result,
        "best": result.best and _in_words(result.best),
    }
    if not ours.rewards:
        return card
    # Skip badges and the next goal in a tournament, where a thousand games may end at once.
    if any(each.school_class_id for each in matches):
        card |= for_a_result(pupil, ours)
    thing = next_item(pupil)
    return card | {
        "rewards": True,
        "total": earned([pupil.pk])[pupil.pk],
        "look": look_of(pupil),
        "can_unlock": thing if thing and thing.stars >= thing.price else None,
    }


def _in_words(best: Best) -> str:
    words = {
        "right": _("%(now)s right in %(game)s. Your best was %(before)s."),
        "run": _("%(now)s right in a row in %(game)s. Your best was %(before)s."),
        "word": _("A word of %(now)s letters in %(game)s. Your best was %(before)s."),
    }
    return words[best.kind] % (best._asdict() | {"game": name_for_children(best.game)})
