"""Rounds that are planned for the same time, and want the same class, room or tablets."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from competitions.roster.models import School, SchoolClass
from competitions.roster.names import some_of
from competitions.tournaments.models import Round, Tournament
from competitions.tournaments.tablets import plans_of


@dataclass(frozen=True)
class _Booking:
    round: int
    tournament: Tournament
    starts_at: datetime
    ends_at: datetime
    room: str
    classes: frozenset[int]
    tablets: int


def clashes(school: School) -> dict[int, list[str]]:
    """Warnings by round id. They block nothing, since the staff may know better."""
    classes = SchoolClass.objects.filter(Q(school=school) | Q(school__host=school))
    names = dict(classes.values_list("pk", "name"))
    holidays = list(school.holidays.all())
    warnings: dict[int, list[str]] = defaultdict(list)
    most_needed: dict[int, int] = {}
    running: list[_Booking] = []
    for booking in _bookings(school):
        running = [each for each in running if each.ends_at > booking.starts_at]
        for other in running:
            for ours, theirs in ((booking, other), (other, booking)):
                warnings[ours.round] += _between(ours, theirs, names)
        running.append(booking)
        if school.tablets and (needed := sum(each.tablets for each in running)) > school.tablets:
            most_needed |= {e.round: max(needed, most_needed.get(e.round, 0)) for e in running}
        day = school.day_of(booking.starts_at)
        for holiday in (each for each in holidays if each.covers(day)):
            warnings[booking.round].append(_("This is in %(name)s.") % {"name": holiday.name})
    for pk, needed in most_needed.items():
        text = ngettext(
            "%(needed)s tablet is needed at this time, and the school has %(have)s.",
            "%(needed)s tablets are needed at this time, and the school has %(have)s.",
            needed,
        )
        warnings[pk].append(text % {"needed": needed, "have": school.tablets})
    return {pk: list(dict.fromkeys(texts)) for pk, texts in warnings.items() if texts}


def _between(ours: _Booking, theirs: _Booking, names: dict[int, str]) -> Iterator[str]:
    other = {"other": theirs.tournament.title}
    if shared := ours.classes & theirs.classes:
        classes = some_of(sorted(names[each] for each in shared))
        yield _("%(other)s has %(classes)s at the same time.") % (other | {"classes": classes})
    if ours.room and ours.room.casefold() == theirs.room.casefold():
        yield _("%(other)s has %(room)s at the same time.") % (other | {"room": ours.room})


def _bookings(school: School) -> Iterator[_Booking]:
    rounds = Round.objects.filter(tournament__school=school, starts_at__isnull=False)
    rounds = rounds.exclude(status=Round.Status.DONE)
    tournaments = Tournament.objects.filter(pk__in=rounds.values("tournament")).in_bulk()
    plans, classes = plans_of(tournaments.values()), defaultdict(set)
    entered = Tournament.classes.through.objects.filter(tournament__in=tournaments)
    for of, ours in entered.values_list("tournament", "schoolclass"):
        classes[of].add(ours)
    columns = ("pk", "tournament", "number", "school_class", "starts_at", "minutes", "room")
    rows: Any = rounds.order_by("starts_at", "pk").values_list(*columns)
    for pk, of, number, ours, starts_at, minutes, room in rows:
        wanted = frozenset([ours] if ours else classes[of])
        tablets = plans[of].for_round(number, ours).tablets
        ends_at = starts_at + timedelta(minutes=minutes)
        yield _Booking(pk, tournaments[of], starts_at, ends_at, room, wanted, tablets)
