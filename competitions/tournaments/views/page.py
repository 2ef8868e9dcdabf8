"""What a tournament's pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from competitions.roster.access import staff_of
from competitions.saving.receipts import FORM_KEY
from competitions.tournaments.access import organises, tournaments_of
from competitions.tournaments.effects import try_out
from competitions.tournaments.locking import writing
from competitions.tournaments.models import Tournament
from competitions.tournaments.names import names_of
from competitions.tournaments.record import open_lobbies
from competitions.tournaments.running import advance
from competitions.web.errors import Cannot


def page(request: HttpRequest, tournament: Tournament, name: str, **context: Any) -> HttpResponse:
    staff = staff_of(request)
    bands = tournaments_of(staff).filter(series=tournament.series).order_by("pk")
    context |= {
        "tournament": tournament,
        "bands": bands if tournament.band else (),
        "organises": organises(staff, tournament),
    }
    return render(request, f"tournaments/{name}.html", context)


@contextmanager
def acting(request: HttpRequest, tournament: Tournament) -> Iterator[None]:
    """Runs an action and then `advance`. A `Cannot` becomes a warning on the next page."""
    try:
        yield
    except Cannot as refusal:
        messages.warning(request, str(refusal))
    else:
        advance(tournament)


@contextmanager
def changing(request: HttpRequest, tournament: Tournament) -> Iterator[None]:
    """Like `acting`, in one transaction: all of the change is made or none."""
    with acting(request, tournament), writing(tournament):
        yield


def back(
    request: HttpRequest, tournament: Tournament, otherwise: str = "tournament"
) -> HttpResponse:
    """Redirects to the lobby that they came from if it is open, or else to the page `otherwise`."""
    lesson = request.GET.get("lobby", "")
    if any(str(each.lesson_id) == lesson for each in open_lobbies(tournament)):
        return redirect("lesson", lesson)
    ours = {"class": request.GET["class"][:18]} if "class" in request.GET else {}
    return redirect(reverse(otherwise, args=[tournament.pk], query=ours))


def confirmed(
    request: HttpRequest,
    tournament: Tournament,
    change: Callable[[], None],
    question: str,
    doubt: str = "",
) -> HttpResponse | None:
    """A page that shows the change's effects and asks, or None once it is agreed to or refused.

    `doubt` is a warning about what was typed.
    """
    with changing(request, tournament):
        agreed = request.POST.get("agreed", "")
        if effects := try_out(tournament, change, agreed):
            names = names_of(tournament)
            tables = [
                [(number, [names[each] for each in entrants]) for number, entrants in some]
                for some in (effects.dropped, effects.added)
            ]
            return page(
                request,
                tournament,
                "confirm",
                question=question,
                doubt=doubt,
                effects=effects,
                moves=[(names[entrant], was, now) for entrant, was, now in effects.moves],
                has_ranges=any(e.is_range for _who, *both in effects.moves for e in both),
                dropped=tables[0],
                added=tables[1],
                stale=bool(agreed),
                posted=[
                    (name, value)
                    for name, value in request.POST.items()
                    if name not in ("agreed", "csrfmiddlewaretoken", FORM_KEY)
                ],
            )
        messages.success(request, _("Done. It is in the log."))
    return None
