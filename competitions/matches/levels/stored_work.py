"""Exporting and erasing what matches store about levels: each seat's work, and its times."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from competitions.matches.models import Match, Seat, Sitting
from competitions.roster.models import Pupil

_AT_ONCE = 500
_AGAINST_BOT: dict[float | None, str] = {1: "won", 0.5: "drew", 0: "lost"}


def _seats_of(pupil: Pupil) -> QuerySet[Seat]:
    """The pupil's seats, with `shared` for those that also had a child who is not erased."""
    others = Sitting.objects.filter(seat=OuterRef("pk"), pupil__erased=False).exclude(pupil=pupil)
    theirs = Seat.objects.filter(pk__in=pupil.sittings.values("seat"))
    return theirs.alias(shared=Exists(others)).select_related("match").order_by("pk")


def work_of(pupil: Pupil) -> Iterator[dict[str, Any]]:
    """For the child's copy of their data.

    A shared seat has only times: its work reveals a partner.
    """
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
    """For an erasure, once their games are over.

    A shared seat's times are the partner's, and stay.
    """
    seats = _seats_of(pupil)
    seats.filter(Q(shared=False)).update(timings=[])
    seats.update(score_against_bot=None)
    for pk, index in seats.values_list("match", "index"):
        match = Match.objects.get(pk=pk)
        # Keep the `handicaps` key even when it is empty: `forget_work_in` finds matches by it.
        handicaps = match.seating.get("handicaps", {})
        handicaps.pop(str(index), None)
        if match.lesson_id is None:
            # In a child's own practice, the bot was matched to them.
            handicaps.clear()
        _blank(match)
        match.save(update_fields=_BLANKED)


def forget_work_in(matches: QuerySet[Match]) -> None:
    """Clears every seat's work and times, in batches. The matches must be over."""
    while some := list(matches.filter(seating__has_key="handicaps")[:_AT_ONCE]):
        Seat.objects.filter(match__in=some).update(timings=[], score_against_bot=None)
        for match in some:
            del match.seating["handicaps"]
            _blank(match)
        Match.objects.bulk_update(some, _BLANKED)


_BLANKED = ["seating", "focus", "plan", "script", "options", "words"]


def _blank(match: Match) -> None:
    """Clears the skills, focus and check plan, which all reveal the children's levels."""
    match.focus, match.plan, match.script = [], None, None
    match.options.pop("skills", None)
    if match.lesson_id is None:
        # In a child's own practice, the words were chosen for them too.
        lists: dict[str, list[str]] = {"listed": [], "written": [], "own_lists": []}
        match.words = match.words and match.words | lists
