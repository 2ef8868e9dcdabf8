"""Moving a round on, and settling its tables by hand."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST

from competitions.roster.access import staff_of
from competitions.roster.models import Staff
from competitions.saving.edits import Edit, is_stale
from competitions.tournaments import results
from competitions.tournaments.access import get_tournament, may_lead
from competitions.tournaments.changes import postpone
from competitions.tournaments.check_in import register_of
from competitions.tournaments.drawing import SMALL_FIELD, finish_draw
from competitions.tournaments.lobbies import open_lobby
from competitions.tournaments.locking import MovedOn
from competitions.tournaments.models import Fixture, Round, Tournament
from competitions.tournaments.names import names_of
from competitions.tournaments.record import drawn_fixtures, game_of, tell_lobbies
from competitions.tournaments.result_form import ReasonForm, ResultForm
from competitions.tournaments.rounds import (
    begin,
    can_undraw,
    current_rounds,
    holding_up,
    may_postpone,
    take_back_draw,
)
from competitions.tournaments.showing import Showing
from competitions.tournaments.views.calendar import times_shown
from competitions.tournaments.views.page import acting, back, changing, confirmed, page
from competitions.web.errors import Cannot

TABLES_A_PAGE = 60


def _round(request: HttpRequest, tournament_id: int, round_id: int) -> tuple[Tournament, Round]:
    tournament = get_tournament(request, tournament_id)
    return tournament, get_object_or_404(tournament.rounds, pk=round_id)


@require_POST
def move_on(request: HttpRequest, tournament_id: int, round_id: int) -> HttpResponse:
    """Each button names its round, so two adults who press it together move on only once."""
    tournament, chosen = _round(request, tournament_id, round_id)
    action = request.POST.get("do")
    if action in ("open", "start", "draw"):
        return _set_off(request, chosen, action)
    with changing(request, tournament):
        chosen.refresh_from_db()
        if action in ("hold", "release"):
            tournament.automatic = action == "release"
            tournament.save()
            tell_lobbies(tournament)
        elif action == "postpone":
            if is_stale(request, times_shown([chosen])):
                return back(request, tournament, "tournament-schedule")
            until = (chosen.starts_at or timezone.now()) + timedelta(minutes=1)
            postpone(chosen, until, staff_of(request))
            if tournament.rounds.filter(pk=chosen.pk, starts_at=None).exists():
                messages.warning(request, _("There is no later slot. Add one, or undo this."))
        elif chosen not in current_rounds(tournament):
            raise MovedOn
        elif action == "undraw" and can_undraw(chosen):
            take_back_draw(chosen)
    return back(
        request, tournament, "tournament-schedule" if action == "postpone" else "tournament"
    )


def _set_off(request: HttpRequest, chosen: Round, action: str) -> HttpResponse:
    """Opens the lobby or draws the round. Both take the lock themselves, so none is held here."""
    tournament = chosen.tournament
    with acting(request, tournament):
        if chosen not in current_rounds(tournament):
            raise MovedOn
        # Any of its teachers may draw for real cards, but in a lobby a draw starts the games.
        if (action == "open" or chosen.lobby) and not may_lead(staff_of(request), chosen):
            raise Cannot(
                _("None of your pupils is in this round. Their teachers or the organiser run it.")
            )
        if action == "open":
            open_lobby(chosen, by_hand=True)
        elif chosen.status == Round.Status.PLANNED:
            register = register_of(chosen)
            here = register.here if action == "start" else register.expected
            if len(here) < min(2, len(register.line_ups)) and not chosen.school_class_id:
                raise Cannot(_("Two entrants must be here first."))
            begin(chosen, here)
    # Somebody else may have got there first.
    chosen = tournament.rounds.filter(pk=chosen.pk).first() or chosen
    if action != "open" and len(chosen.here) <= SMALL_FIELD:
        finish_draw(chosen.pk)
    if action == "open" and chosen.lobby and may_lead(staff_of(request), chosen):
        return redirect("lesson", chosen.lobby.lesson_id)
    return back(request, tournament)


@require_http_methods(["GET", "POST"])
def finish(request: HttpRequest, tournament_id: int, round_id: int) -> HttpResponse:
    """Names the tables that the next round is waiting for."""
    tournament, chosen = _round(request, tournament_id, round_id)
    waiting = holding_up(chosen) if chosen.status == Round.Status.PLAYING else []
    if not waiting or "wait" in request.POST:
        return back(request, tournament)
    if request.method == "GET":
        cards = Showing(tournament).cards(Fixture.objects.filter(pk__in=[f.pk for f in waiting]))
        later = may_postpone(chosen)
        stopped = any(each.status == Fixture.Status.STOPPED for each in waiting)
        return page(request, tournament, "finish", cards=cards, later=later, stopped=stopped)
    named = request.POST.getlist("table")
    with changing(request, tournament):
        for each in (one for one in holding_up(chosen) if str(one.pk) in named):
            if "replay" in request.POST:
                if each.status == Fixture.Status.STOPPED:
                    results.replay(each, staff_of(request))
            elif "postpone" in request.POST and each.part != "friendly":
                results.replay(each, staff_of(request), later=True)
            else:
                results.void(each, staff_of(request))
    return back(request, tournament)


@require_http_methods(["GET", "POST"])
def type_in(request: HttpRequest, tournament_id: int, round_id: int) -> HttpResponse:
    """Every table of a round that has no result yet. Those left blank stay as they are."""
    tournament, chosen = _round(request, tournament_id, round_id)
    names, data = names_of(tournament), request.POST or None
    left = drawn_fixtures(tournament).filter(round=chosen, status__in=Fixture.UNFINISHED)
    fixtures = left.prefetch_related("placings")[:TABLES_A_PAGE]
    forms = [ResultForm(each, names, data) for each in fixtures]
    filled = [each for each in forms if each.is_filled]
    settled = drawn_fixtures(tournament).filter(round=chosen).exclude(pk__in=left)
    for each in settled if data else ():
        if (sent := ResultForm(each, names, data)).is_filled:
            text = _(
                "Table %(number)s had a result already, which stands. Use Change to correct it."
            )
            typed = _("You had put: %(value)s") % {"value": sent.in_words()}
            messages.warning(request, f"{text % {'number': each.table}} {typed}")
    game = game_of(tournament, chosen.number)[0]
    doubts = {each: text for each in filled if each.is_valid() and (text := each.doubt(game))}
    meant = {each.stamp for each in doubts} <= set(request.POST.getlist("warned"))
    if data and not filled:
        messages.warning(request, _("Nothing was saved: no unfinished table was given places."))
    elif data and meant and all(each.is_valid() for each in filled):
        with changing(request, tournament):
            places = {form.fixture.pk: form.places() for form in filled}
            # A table may have finished on its tablets before the lock was ours.
            still = left.filter(pk__in=places).prefetch_related("round__tournament__school")
            results.type_in_all(tournament, {e: places[e.pk] for e in still}, staff_of(request))
            text = ngettext(
                "%(count)s result is saved.", "%(count)s results are saved.", len(still)
            )
            messages.success(request, text % {"count": len(still)})
        return back(request, tournament)
    if not forms:
        return back(request, tournament)
    forms = [each if each in filled else ResultForm(each.fixture, names) for each in forms]
    return page(
        request,
        tournament,
        "type_in",
        round=chosen,
        forms=forms,
        tables=[(each, doubts.get(each)) for each in forms],
        doubted=[each.fixture for each in doubts],
        left=left.count(),
    )


@require_http_methods(["GET", "POST"])
def table(request: HttpRequest, tournament_id: int, fixture_id: int) -> HttpResponse:
    tournament, staff = get_tournament(request, tournament_id), staff_of(request)
    fixture = get_object_or_404(drawn_fixtures(tournament), pk=fixture_id)
    if fixture.placings.count() < 2:
        raise Http404
    action, showing = request.POST.get("do"), Showing(tournament)
    if "revise" in request.POST:
        # They came back from the preview, so show the form as they had filled it in.
        action = "revise"
    typed = action in ("save", "revise")
    form = ResultForm(fixture, showing.names, request.POST if typed else None)
    why, edit = ReasonForm(request.POST or None), Edit(request, form, together=True)
    changes: dict[str, tuple[str, Callable[[Fixture, Staff, str], None]]] = {
        "save": (
            _("Save this result?"),
            lambda fixture, *why: results.type_in(fixture, form.places(), *why),
        ),
        "void": (_("Void this table? It will count for nothing."), results.void),
        "replay": (_("Play this table again?"), results.replay),
        "postpone": (
            _("Put this table off to the next lobby?"),
            partial(results.replay, later=True),
        ),
    }
    if action in changes and why.is_valid() and (action != "save" or edit.is_valid()):
        question, change = changes[action]

        def make() -> None:
            if not (fresh := drawn_fixtures(tournament).filter(pk=fixture_id).first()):
                raise Cannot(_("The tournament has moved on since that page was opened."))
            change(fresh, staff, why.cleaned_data["reason"])

        doubt = form.doubt(game_of(tournament, fixture.round.number)[0]) if action == "save" else ""
        return confirmed(request, tournament, make, question, doubt) or back(request, tournament)
    (card,) = showing.cards(Fixture.objects.filter(pk=fixture_id))
    later = fixture.status in Fixture.UNFINISHED and may_postpone(fixture.round)
    return page(request, tournament, "table", card=card, form=form, edit=edit, why=why, later=later)
