"""A season's pages."""

from collections.abc import Iterator
from io import BytesIO

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from competitions.contests.running import keep_up
from competitions.contests.seasons.access import get_season, get_season_to_change, organises
from competitions.contests.seasons.creating import check_room, season_of_bands
from competitions.contests.seasons.events import events_of
from competitions.contests.seasons.forms import SeasonForm, usual_season
from competitions.contests.seasons.standings import SeasonStandings, table_of
from competitions.roster.access import coordinator_of, staff_of
from competitions.saving.edits import Edit, save_changed
from competitions.sheets.cells import Cell
from competitions.sheets.csv_file import write_csv
from competitions.sheets.names import file_name
from competitions.sheets.workbook import XLSX, Sheet, write_workbook
from competitions.tournaments.access import get_tournament, tournaments_of
from competitions.web.errors import Cannot
from competitions.web.parameters import page_of

EVENTS_A_PAGE = 20
PODIUM = 3
COLUMNS = ("season", "side", "season_place", "season_points", "event", "day", "place", "points")


@require_GET
def index(request: HttpRequest) -> HttpResponse:
    school = staff_of(request).school
    context = {"page": page_of(request, school.seasons.order_by("-pk"), 30)}
    return render(request, "seasons/index.html", context)


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    staff = coordinator_of(request)
    form = SeasonForm(request.POST or None, usual_season(staff.school))
    form.instance.organiser = staff
    if form.is_valid():
        try:
            check_room(staff.school)
        except Cannot as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect("season", form.save().pk)
    return render(request, "seasons/new.html", {"form": form})


@require_POST
def of_bands(request: HttpRequest, tournament_id: int) -> HttpResponse:
    tournament = get_tournament(request, tournament_id)
    try:
        if not tournament.band:
            raise Cannot(_("This tournament has no age bands."))
        return redirect("season", season_of_bands(tournament, staff_of(request)).pk)
    except Cannot as refusal:
        messages.warning(request, str(refusal))
        return redirect("tournament", tournament.pk)


@require_GET
def season(request: HttpRequest, season_id: int) -> HttpResponse:
    staff, chosen = staff_of(request), get_season(request, season_id)
    keep_up(staff.school_id)
    table = table_of(chosen)
    shown = page_of(request, sorted(table.events, key=lambda e: e.state != "done"), EVENTS_A_PAGE)
    theirs = set(tournaments_of(staff).values_list("pk", flat=True))
    context = {
        "season": chosen,
        "table": table,
        "page": shown,
        "events": [
            (
                event,
                event.is_contest or event.source.pk in theirs,
                sorted(
                    ((table.rivals[side], award) for side, award in event.awards.items()),
                    key=lambda each: (each[1].place, each[0].name),
                ),
            )
            for event in shown
        ],
        "has_allowances": any(each.missed for each in table.totals),
        "organises": organises(staff, chosen),
    }
    return render(request, "seasons/season.html", context)


@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, season_id: int) -> HttpResponse:
    chosen = get_season_to_change(request, season_id)
    if "delete" in request.POST:
        chosen.delete()
        messages.success(request, _("%(name)s has been deleted.") % {"name": chosen.name})
        return redirect("seasons")
    if key := request.POST.get("count") or request.POST.get("leave-out"):
        if any(each.key == key for each in events_of(chosen)):
            chosen.chosen[key] = "count" in request.POST
            chosen.save(update_fields=["chosen"])
            messages.success(request, _("Saved."))
        else:
            messages.warning(request, _("That is no longer part of this season."))
        return redirect("season", chosen.pk)
    # A fresh copy, because a form writes even invalid values into its instance.
    form = SeasonForm(request.POST or None, get_season(request, season_id))
    edit = Edit(request, form)
    if edit.is_valid():
        save_changed(form)
        messages.success(request, _("Saved."))
        return redirect("season", chosen.pk)
    return render(request, "seasons/change.html", {"season": chosen, "form": form, "edit": edit})


@require_GET
def certificates(request: HttpRequest, season_id: int) -> HttpResponse:
    """One for each side that took part. It gives a place on the podium, and never the last."""
    table = table_of(get_season(request, season_id))
    lines = table.lines if table.ended_on else []
    last_place = max((total.place for _who, total in lines), default=0)
    worst = max(1, min(PODIUM, last_place - 1))
    made = [(who, total.place if total.place <= worst else None) for who, total in lines]
    # Those with no place come by name, so that the order does not tell who was last.
    made.sort(key=lambda each: (each[1] or PODIUM + 1, each[0].name))
    context = {"season": table.season, "certificates": made, "day": table.ended_on}
    return render(request, "seasons/certificates.html", context)


@require_GET
def download(request: HttpRequest, season_id: int) -> HttpResponse:
    table, kind = table_of(get_season(request, season_id)), request.GET.get("as", "csv")
    out = BytesIO()
    if kind == "csv":
        write_csv(out, COLUMNS, _rows(table))
    elif kind == "xlsx":
        write_workbook(out, [Sheet("season", COLUMNS, _rows(table))])
    else:
        raise Http404
    name = content_disposition_header(True, file_name(table.season.name, f"season.{kind}"))
    media = XLSX if kind == "xlsx" else "text/csv; charset=utf-8"
    return HttpResponse(out.getvalue(), media, headers={"Content-Disposition": name or ""})


def _rows(table: SeasonStandings) -> Iterator[list[Cell]]:
    """A side's rows add up to its points."""
    for who, total in table.lines:
        start: list[Cell] = [table.season.name, who.name, total.place, total.points]
        for event in table.events:
            if award := event.awards.get(total.side):
                yield [*start, event.title, event.day, award.place, award.points]
        if total.missed:
            yield [*start, _("Allowance"), None, None, total.missed * total.allowance]
