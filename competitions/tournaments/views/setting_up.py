"""The list of tournaments, making one, and its rules."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, Min, OuterRef, Q
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from competitions.lessons.models import Lesson
from competitions.matches.options_form import OptionsForm
from competitions.roster.access import staff_of
from competitions.roster.models import Staff
from competitions.saving.edits import Edit
from competitions.tournaments import labels
from competitions.tournaments.access import (
    enterable_classes,
    get_tournament,
    organises,
    tournaments_of,
)
from competitions.tournaments.changes import call_off, resume
from competitions.tournaments.creating import check_format, create, foresee
from competitions.tournaments.forms import EntryForm, RulesForm, ShowingForm, SlotForm
from competitions.tournaments.models import Lobby, Round, Tournament
from competitions.tournaments.record import lock, open_lobbies
from competitions.tournaments.rounds import plan_rounds
from competitions.tournaments.tablets import Need
from competitions.tournaments.views.page import changing, page
from competitions.web.errors import Cannot
from games.registry import GAMES


@require_GET
def index(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    tournaments = tournaments_of(staff).annotate(
        next_at=Min("rounds__starts_at", filter=~Q(rounds__status=Round.Status.DONE)),
        in_lobby=Exists(Lobby.objects.filter(tournament=OuterRef("pk"), lesson__ended_at=None)),
    )
    ours = list(tournaments.prefetch_related("classes").order_by("-pk"))
    context = {
        "tournaments": sorted(ours, key=lambda each: not each.is_open),
        "has_classes": enterable_classes(staff).exists(),
    }
    return render(request, "tournaments/index.html", context)


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    staff, data = staff_of(request), request.POST or None
    if request.method == "GET" and "part" in request.GET:
        context = _tablets_ahead(staff, request.GET)
        return render(request, "tournaments/parts/tablets_ahead.html", context)
    classes = [str(pk) for pk in enterable_classes(staff).values_list("pk", flat=True)]
    ticked = classes if len(classes) == 1 else request.GET.getlist("class")
    entry = EntryForm(staff, data, {"classes": ticked})
    rules = RulesForm(data, Tournament(school=staff.school))
    timed = request.POST.get("slot-day") or request.POST.get("slot-time")
    slot = SlotForm(staff.school, data if timed else None)
    slot.initial["repeat"] = request.POST.get("slot-repeat", "once")
    if all([entry.is_valid(), rules.is_valid(), slot.is_valid() or not timed]):
        try:
            first, *others = create(staff, entry, rules, slot if timed else None)
        except Cannot as refusal:
            entry.add_error(None, str(refusal))
        else:
            if others:
                messages.success(request, _("Each age band has its own draw, lobby and times."))
                messages.info(
                    request, _("For one champion of all the bands, press Overall winner.")
                )
            if entry.cleaned_data["visitors"]:
                messages.info(request, _("Invite the other school under Visitors."))
            return redirect("tournament", first.pk)
    context = {"entry": entry, "rules": rules, "slot": slot}
    return render(request, "tournaments/new.html", context)


def _tablets_ahead(staff: Staff, chosen: QueryDict) -> dict[str, object]:
    """Template context: the tablets needed for the set-up form's current choices."""
    entry = EntryForm(staff, chosen, {})
    del entry.fields["seeding"]
    if not entry.is_valid():
        return {}
    classes, kind, how = (entry.cleaned_data[name] for name in ("classes", "kind", "bands"))
    bands = foresee(classes, kind, chosen.get("format", ""), how)
    together = sum((plan.first_round for _band, plan, _left_out in bands), Need())
    return {"bands": bands, "have": staff.school.tablets, "together": len(bands) > 1 and together}


@require_http_methods(["GET", "POST"])
def rules(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament, staff = get_tournament(request, tournament_id), staff_of(request)
    if request.method == "POST" and not organises(staff, tournament):
        raise Http404
    if "delete" in request.POST:
        return _delete(request, tournament)
    if "call-off" in request.POST or "resume" in request.POST:
        with changing(request, tournament):
            (call_off if "call-off" in request.POST else resume)(tournament, staff)
        return redirect("tournament", tournament.pk)
    frozen, data = _is_frozen(tournament), request.POST or None
    # A fresh copy, because a form writes even invalid values into its instance.
    copy = get_tournament(request, tournament_id)
    form = ShowingForm(data, instance=copy) if frozen else RulesForm(data, copy)
    stored = {each["game"]: each["options"] for each in tournament.games}
    options = [
        OptionsForm(
            GAMES[slug], chosen, None if frozen else data, tournament.school, has_list=False
        )
        for slug, chosen in stored.items()
    ]
    edit = Edit(request, form, *(() if frozen else options))
    if edit.is_valid():
        with changing(request, tournament):
            if _is_frozen(tournament) and "format" in request.POST:
                raise Cannot(_("The tournament has started, so its rules can no longer change."))
            _save(tournament, form, options)
            messages.success(request, _("Saved."))
        return redirect("tournament-rules", tournament.pk)
    return page(
        request,
        tournament,
        "rules",
        form=form,
        edit=edit,
        options=options,
        frozen=frozen,
        games=[GAMES[each["game"]] for each in tournament.games],
        about=labels.FORMATS[tournament.format],
        tie_breaks=labels.explained(tournament.tie_breaks),
        deletable=_is_deletable(tournament),
    )


def _is_frozen(tournament: Tournament) -> bool:
    return tournament.rounds.exclude(status=Round.Status.PLANNED).exists()


def _is_deletable(tournament: Tournament) -> bool:
    used = Q(lesson__ended_at=None) | Q(lesson__matches__isnull=False)
    return not _is_frozen(tournament) and not tournament.lobbies.filter(used).exists()


def _save(tournament: Tournament, form: ShowingForm, options: list[OptionsForm]) -> None:
    for name in ShowingForm.Meta.fields:
        setattr(tournament, name, form.cleaned_data[name])
    if isinstance(form, RulesForm):
        changed = form.cleaned_data["format"] != tournament.format
        if changed and open_lobbies(tournament).exists():
            raise Cannot(_("Its lobby is open. End that lesson before changing the format."))
        # A new level brings its own presets.
        same_level = form.cleaned_data["grade"] == tournament.grade
        form.fill(tournament, {e.game.slug: e.rules.as_dict() for e in options if same_level})
        check_format(tournament)
    tournament.save()
    for lobby in open_lobbies(tournament):
        lobby.lesson.lobby_standings = tournament.show_standings
        lobby.lesson.save(update_fields=["lobby_standings"])
    plan_rounds(tournament)


def _delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    with transaction.atomic():
        lock(tournament)
        if not _is_deletable(tournament):
            messages.warning(
                request, _("A tournament that has begun is kept. You can call it off.")
            )
            return redirect("tournament", tournament.pk)
        # A lobby's lesson has no class, and so no page without its tournament.
        Lesson.objects.filter(lobby__tournament=tournament).delete()
        tournament.delete()
    messages.success(request, _("%(name)s has been deleted.") % {"name": tournament.title})
    return redirect("tournaments")
