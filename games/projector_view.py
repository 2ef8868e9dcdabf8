"""Hides a table's work from the projector, when tables play at different levels."""

from typing import Any

from msgspec.structs import replace

from games.game import AnyGame
from games.views import Message, SeatView, View


def veiled(game: AnyGame, state: Any, view: View) -> View:
    """The public view, cut down to who is playing, who is ahead, and the class's spelling list.

    Cards, answers, rules, pictures, timers and even scores all show how hard a table's work is. A
    game with `own_work` is left alone, since its public view already has no seat's work.
    """
    if game.own_work or getattr(state.rules, "field", "open") != "level":
        return view
    ahead = _ahead(view)
    seats = tuple(
        replace(each, score=None, place=1 if each.seat == ahead else each.place)
        for each in view.seats
    )
    bare = View(phase=view.phase, cue=view.cue, round=view.round, status=_status(view), seats=seats)
    return replace(bare, listed=view.listed)


def _status(view: View) -> Message:
    if view.phase != "play":
        return Message(view.status.key, seats=view.status.seats)
    active = tuple(each.seat for each in view.seats if each.active)
    return Message("status.their-turn", seats=active) if active else Message("status.playing")


def _ahead(view: View) -> int | None:
    """The one seat with the best score, while the game goes on and standings are shown."""

    def merit(each: SeatView) -> int:
        return (each.score or 0) * (-1 if view.lowest_wins else 1)

    if view.phase not in ("play", "result") or view.round < 2:
        return None
    best = max(map(merit, view.seats))
    leaders = [each.seat for each in view.seats if merit(each) == best]
    return leaders[0] if len(leaders) == 1 else None
