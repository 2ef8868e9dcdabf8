"""Typing in the places of a game that the class played with real cards."""

from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from competitions.matches.models import Match, Result, Seat
from competitions.matches.results import set_aside, store_results
from competitions.matches.sides import Side
from competitions.matches.typed_results import seat_typed, typed_match
from competitions.roster.access import get_class_to_lead, leader_of
from competitions.roster.grouping import Pair, todays_pairs
from competitions.roster.models import SchoolClass, Staff
from competitions.web.parameters import row_id
from games.game import rank
from games.registry import GAMES

RECENT_TABLES = 20


class PlacesForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=[(g.slug, g.name) for g in GAMES.values()])
    once = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    """Becomes the match's seed, so that a second tap on Save adds no second table."""

    def __init__(self, data: Any, pairs: list[Pair], game: str) -> None:
        super().__init__(data, initial={"game": game})
        # Fields are named by pupil ids, so a stale page cannot give a place to a different pair.
        self.pairs = {
            "-".join(["place", *(str(p.pk) for p in each.pupils)]): each for each in pairs
        }
        for name, pair in self.pairs.items():
            label = " & ".join(pupil.name for pupil in pair.pupils)
            self.fields[name] = forms.IntegerField(
                label=label, min_value=1, max_value=len(pairs), required=False
            )

    def place_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.pairs]

    def placed(self) -> list[tuple[Pair, int]]:
        given = self.cleaned_data
        return [(pair, given[name]) for name, pair in self.pairs.items() if given[name]]

    def clean(self) -> dict[str, Any]:
        typed = {name for name, value in self.data.items() if name.startswith("place-") and value}
        if typed - self.pairs.keys():
            raise forms.ValidationError(_("The pairs have just changed. Check the places."))
        if self.errors:
            return self.cleaned_data
        game, count = GAMES[self.cleaned_data["game"]], len(self.placed())
        if count < 2:
            raise forms.ValidationError(_("Give a place to at least two pairs."))
        if count > game.max_seats:
            text = _("%(game)s seats %(most)s at a table. Save each table by itself.")
            raise forms.ValidationError(text % {"game": game.name, "most": game.max_seats})
        return self.cleaned_data


@require_http_methods(["GET", "POST"])
def real_cards(request: HttpRequest, class_id: int) -> HttpResponse:
    ours, staff = get_class_to_lead(request, class_id), leader_of(request)
    if "remove" in request.POST:
        pk = row_id(request.POST["remove"])
        with transaction.atomic():
            set_aside(get_object_or_404(_typed(ours, staff), pk=pk))
        messages.success(request, _("That table no longer counts."))
        return redirect("real-cards", class_id)
    form = PlacesForm(request.POST or None, todays_pairs(ours), request.GET.get("game", ""))
    if form.is_valid():
        _record(ours, form, staff)
        messages.success(request, _("Saved. Type in the next table, if there is one."))
        again = {"game": form.cleaned_data["game"]}
        return redirect(reverse("real-cards", args=[class_id], query=again))
    seats = Seat.objects.order_by("index").prefetch_related("results", "sittings__pupil")
    standing = _typed(ours, staff).filter(status=Match.Status.FINISHED).order_by("-pk")
    recent = standing.prefetch_related(Prefetch("seats", seats))[:RECENT_TABLES]
    tables = [(each, GAMES[each.game].name) for each in recent]
    context = {"school_class": ours, "form": form, "tables": tables}
    return render(request, "pages/real_cards.html", context)


def _typed(ours: SchoolClass, staff: Staff) -> QuerySet[Match]:
    """The class's typed-in matches, except a tournament's. A supply teacher gets only their own."""
    results = Result.objects.filter(seat__sittings__school_class=ours, seat__placings=None)
    results = results.filter(author=staff) if staff.is_supply else results
    return Match.objects.filter(typed_in=True, pk__in=results.values("seat__match"))


@transaction.atomic
def _record(ours: SchoolClass, form: PlacesForm, author: Staff) -> None:
    SchoolClass.objects.select_for_update(no_key=True).get(pk=ours.pk)
    once, game = form.cleaned_data["once"].hex, GAMES[form.cleaned_data["game"]]
    if _typed(ours, author).filter(seed=once).exists():
        return
    match = typed_match(game, game.usual_rules(ours.grade).as_dict(), seed=once, school_class=ours)
    enrolled = {each.pupil_id: each for each in ours.enrolled()}
    placed, by_seat = sorted(form.placed(), key=lambda each: each[1]), {}
    # Places such as 1, 1, 2 become 1, 1, 3.
    for index, place in enumerate(rank([(-place,) for _pair, place in placed])):
        theirs = [enrolled[pupil.pk] for pupil in placed[index][0].pupils]
        by_seat[seat_typed(match, index, Side(), theirs).pk] = (place or 0, 0)
    store_results(match.pk, by_seat, match.started_at, author)
