"""A plan of the room to print, with each pair at the desk where Educator Bonus will start it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from competitions.roster.access import get_class_to_lead
from competitions.roster.grouping import todays_pairs
from competitions.roster.names import classroom_names
from games.bonus.rows import fill, real_desks
from games.views import Desk


@require_safe
def seating_plan(request: HttpRequest, class_id: int) -> HttpResponse:
    ours = get_class_to_lead(request, class_id)
    enrolled, pairs = list(ours.enrolled()), todays_pairs(ours)
    names = classroom_names([each.pupil for each in enrolled])
    stays = {each.pupil_id: Desk(*each.stays_at) for each in enrolled if each.stays_at}
    fixed = {
        seat: stays[pupil.pk]
        for seat, pair in enumerate(pairs)
        for pupil in pair.pupils
        if pupil.pk in stays
    }
    desks = real_desks(fill(ours.rows, len(pairs), fixed), fixed) if pairs else {}
    sitting: dict[Desk, list[tuple[str, str]]] = {}
    for seat, desk in desks.items():
        sitting.setdefault(desk, []).extend((p.emoji, names[p.pk]) for p in pairs[seat].pupils)
    columns = range(max([len(ours.rows), *(desk.column + 1 for desk in sitting)]))
    depths = range(max((desk.depth + 1 for desk in sitting), default=0))
    context = {
        "school_class": ours,
        "columns": columns,
        "lines": [[sitting.get(Desk(column, depth)) for column in columns] for depth in depths],
    }
    return render(request, "pages/seating_plan.html", context)
