"""What matches hold of their children's levels: each seat's work, and its times."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.matches.models import Match, Seat, Sitting
from competitions.roster.models import Pupil

_AT_ONCE = 500
_AGAINST_BOT: dict[float | None, str] = {1: "won", 0.5: "drew", 0: "lost"}


def _seats_of(pupil: Pupil) -> QuerySet[Seat]:
    """Each says whether it was `shared` with a child who has not been erased."""
    others = Sitting.objects.filter(seat=OuterRef("pk"), pupil__erased=False).exclude(pupil=pupil)
    theirs = Seat.objects.filter(pk__in=pupil.sittings.values("seat"))
    return theirs.alias(shared=Exists(others)).select_related("match").order_by("pk")


def work_of(pupil: Pupil) -> Iterator[dict[str, Any]]:
    """For their copy. A shared seat's work may tell of a partner, so it has only its times."""
    alone = set(_seats_of(pupil).filter(Q(shared=False)).values_list("pk", flat=True))
    for seat in _seats_of(pupil):
        match, found = seat.match, {"rounds": seat.timings}
        if seat.pk in alone:
            handicap = match.seating.get("handicaps", {}).get(str(seat.index), {})
            found |= {name: handicap.get(name) for name in ("work", "usual_ms")}
            if match.game_number is None and not match.typed_in:
                found |= {"skills": match.options.get("skills"), "focus": match.focus}
                found |= {"level": (match.plan or {}).get("level")}
                found |= {"against_bot": _AGAINST_BOT.get(seat.score_against_bot)}
        if found := {name: value for name, value in found.items() if value}:
            yield {"match_id": match.pk, "game": match.game, "time": match.started_at, **found}


def forget_work_of(pupil: Pupil) -> None:
    """Their games must be over. The times of a shared seat are the partner's too, and stay."""
    seats = _seats_of(pupil)
    seats.filter(Q(shared=False)).update(timings=[])
    seats.update(score_against_bot=None)
    for pk, index in seats.values_list("match", "index"):
        match = Match.objects.get(pk=pk)
        # The key stays, even when empty: by it `forget_work_in` finds the other seats' times.
        handicaps = match.seating.get("handicaps", {})
        handicaps.pop(str(index), None)
        if match.lesson_id is None:
            # In a child's own practice, the bot was matched to them.
            handicaps.clear()
        _blank(match)
        match.save(update_fields=_BLANKED)


def forget_work_in(matches: QuerySet[Match]) -> None:
    """Of every seat, a few matches at a time. They must be over."""
    while some := list(matches.filter(seating__has_key="handicaps")[:_AT_ONCE]):
        Seat.objects.filter(match__in=some).update(timings=[], score_against_bot=None)
        for match in some:
            del match.seating["handicaps"]
            _blank(match)
        Match.objects.bulk_update(some, _BLANKED)


_BLANKED = ["seating", "focus", "plan", "script", "options", "words"]


def _blank(match: Match) -> None:
    """A table's skills, the facts that it leans to and a check's plan all tell of its children."""
    match.focus, match.plan, match.script = [], None, None
    match.options.pop("skills", None)
    if match.lesson_id is None:
        # In a child's own practice, the words were chosen for them too.
        lists: dict[str, list[str]] = {"listed": [], "written": [], "own_lists": []}
        match.words = match.words and match.words | lists
