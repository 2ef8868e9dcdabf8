"""A seat's children, and which of them may play it just now."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import zip_longest

from competitions.live.snapshot import Side, Snapshot
from competitions.matches.models import Match
from games.game import Refused
from games.inputs import Play, Press, Propose


@dataclass(frozen=True)
class Crew:
    team_format: str
    members: tuple[tuple[int, int], ...]
    """Each pupil who is here, with their device, in the order that they take the lead."""
    player: int | None = None

    def lead(self, turn: int) -> tuple[int, int] | None:
        """The pupil and device that play, or None when anyone may."""
        if self.team_format == Match.Format.ANYONE or not self.members:
            return None
        if self.team_format == Match.Format.SHOWCASE:
            return next((each for each in self.members if each[0] == self.player), self.members[0])
        return self.members[turn % len(self.members)]

    def route(self, play: Play, turn: int, device: int, pupils: tuple[int, ...]) -> Play | Propose:
        """A move from any tablet but the lead's is a suggestion, or in a relay is refused."""
        lead = self.lead(turn)
        button = play.move.button if isinstance(play.move, Press) else None
        if lead is None or lead[1] == device or button == "ready":
            return play
        if self.team_format == Match.Format.RELAY:
            raise Refused("refused.not-your-turn")
        return play if button == "hint" else Propose(play.at, play, pupils[turn % len(pupils)])


def crew_of(lesson: Snapshot, side: Side, team_format: str, here: Collection[int]) -> Crew:
    """The lead goes from tablet to tablet before it comes back to a partner."""
    tablets = [
        [(pupil, device) for pupil in pupils if pupil in side.pupils]
        for device, pupils in sorted(lesson.tablets.items())
        if device in here and not set(pupils).isdisjoint(side.pupils)
    ]
    members = (member for rank in zip_longest(*tablets) for member in rank if member)
    return Crew(team_format, tuple(members), side.player)
