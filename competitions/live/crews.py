"""Team formats: which of a seat's children may play just now.

The rules know seats, not tablets. A view's `turn` says when a seat's lead should change, and a
`Crew` turns that into a pupil. A move from another tablet is logged as a `Propose`, which the game
tries on a copy of its state and shows to the seat without its verdict.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any

from competitions.live.snapshot import Snapshot
from competitions.live.snapshot_matches import Side
from competitions.matches.models import Match
from games.game import AnyGame, Refused
from games.inputs import Play, Press, Propose
from games.views import Viewer


@dataclass(frozen=True)
class Crew:
    team_format: str
    members: tuple[tuple[int, int], ...]
    """Each pupil who is here, with their device, in the order that they take the lead."""
    player: int | None = None
    led_turn: int | None = field(default=None, compare=False)
    led_by: tuple[int, ...] = field(default=(), compare=False)
    """The turn in which `members` last changed, and who had led that turn until then, in order.

    They are not in the log, so a restart during that turn may pick another lead.
    """

    def lead(self, turn: int) -> tuple[int, int] | None:
        """The pupil and device that play, or None when anyone may."""
        if self.team_format == Match.Format.ANYONE or not self.members:
            return None
        if self.team_format == Match.Format.SHOWCASE:
            return next(
                ((pupil, device) for pupil, device in self.members if pupil == self.player),
                self.members[0],
            )
        devices = dict(self.members)
        for pupil in self.led_by if turn == self.led_turn else ():
            if pupil in devices:
                return pupil, devices[pupil]
        return self.members[turn % len(self.members)]

    def taking_over_from(self, before: "Crew", turn: int) -> "Crew":
        """A copy of this crew in which whoever was leading the present turn keeps it."""
        led_by = before.led_by if turn == before.led_turn else ()
        pupil, _device = before.lead(turn) or (None, None)
        if pupil is not None and pupil not in led_by:
            led_by += (pupil,)
        return replace(self, led_turn=turn, led_by=led_by)

    def route(self, play: Play, turn: int, device: int, pupils: tuple[int, ...]) -> Play | Propose:
        """A move from any tablet but the lead's is a suggestion, or in a relay is refused."""
        _pupil, leading = self.lead(turn) or (None, None)
        button = play.move.button if isinstance(play.move, Press) else None
        if leading in (None, device) or button == "ready":
            return play
        if self.team_format == Match.Format.RELAY:
            raise Refused("refused.not-your-turn")
        return play if button == "hint" else Propose(play.at, play, pupils[turn % len(pupils)])


class Crews:
    """A table's crews, by seat. Empty when the team format lets anyone play."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._crews: list[Crew] = []

    def change(self, crews: Sequence[Crew], state: Any) -> bool:
        """Replaces the crews, and returns whether any has changed."""
        before, after = self._crews, list(crews)
        if before == after:
            return False
        for seat, old, new in zip(range(state.seats), before, crews, strict=False):
            after[seat] = old if old == new else new.taking_over_from(old, self._turn(state, seat))
        self._crews = after
        return True

    def lead(self, seat: int, turn: int) -> tuple[int, int] | None:
        return self._crews[seat].lead(turn) if seat < len(self._crews) else None

    def route(self, play: Play, state: Any, device: int, pupils: tuple[int, ...]) -> Play | Propose:
        if play.seat >= len(self._crews):
            return play
        return self._crews[play.seat].route(play, self._turn(state, play.seat), device, pupils)

    def _turn(self, state: Any, seat: int) -> int:
        return self._game.view(state, Viewer("seat", seat)).turn


def crew_of(lesson: Snapshot, side: Side, team_format: str, here: Collection[int]) -> Crew:
    """The side's crew, ordered so that the lead visits every tablet before returning to one."""
    tablets = defaultdict(list)
    for pupil in side.pupils:
        device = lesson.children[pupil].device
        if device and device in here and pupil in lesson.tablets.get(device, ()):
            tablets[device].append((pupil, device))
    members = (member for rank in zip_longest(*tablets.values()) for member in rank if member)
    return Crew(team_format, tuple(members), side.player)
