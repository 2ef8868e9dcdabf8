"""The `show` in a projector's frame: the track, the class's right answers, and the podium."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Protocol

from competitions.live import track
from competitions.live.frames import Frame, Frames
from competitions.live.groupings import Runner
from competitions.live.podium import Finished, podium_of
from competitions.live.runners import Chair
from competitions.live.snapshot import Snapshot
from competitions.matches.tally import RightAnswers
from games.game import AnyGame


class Counted(Protocol):
    """What the show needs of a table."""

    game: AnyGame
    state: Any
    tally: RightAnswers


class Show:
    """A projector's `show`, rebuilt only when the snapshot or a table's tally has changed."""

    def __init__(self) -> None:
        self.frame: Frame | None = None
        self._frames: Frames | None = None
        self._counted: object = None
        self._steps: dict[Runner, float] = {}

    def update(self, lesson: Snapshot, tables: Mapping[int, Counted]) -> bool:
        """Brings `frame` up to date, and returns whether it has changed."""
        if self._frames is None or self._frames.lesson is not lesson:
            self._frames, self._counted = Frames(lesson), None
        ours = {pk: tables[pk] for pk in self._frames.tables if pk in tables}
        counted = [(e.tally.changes, e.state.phase == "over") for e in ours.values()]
        if counted == self._counted:
            return False
        before, self._counted = self.frame, counted
        self.frame = self._build(self._frames, ours) if ours else None
        return self.frame != before

    def _build(self, frames: Frames, tables: Mapping[int, Counted]) -> Frame:
        everyone, legs = [], defaultdict(list)
        for pk, table in tables.items():
            game, tally = frames.tables[pk], table.tally
            joined = [0] * game.first_seats + tally.joined
            # A late seat reaches the snapshot a moment before it reaches its table.
            for seat, (side, at) in enumerate(zip(game.sides, joined, strict=False)):
                if not side.bot:
                    everyone.append(track.Leg(tally, seat, 1, at))
                for runner, share in frames.shares.get(Chair(pk, seat), {}).items():
                    legs[runner].append(track.Leg(tally, seat, share, at))
        together = track.steps(everyone)
        return {
            "game": min(tables),
            "right": sum(each.tally.right(each.seat) for each in everyone),
            "together": round(together, 3),
            "runners": self._runners({each: track.steps(legs[each]) for each in legs}, together),
            "podium": self._podium(frames, tables),
        }

    def _runners(self, steps: dict[Runner, float], together: float) -> list[Frame]:
        """Sorted by name, so that their order reveals no ranking."""
        before, self._steps = self._steps, steps
        runners = sorted(steps)
        places = track.shown([steps[each] for each in runners], together) if runners else []
        return [
            runner._asdict() | {"at": at, "scored": steps[runner] > before.get(runner, 0)}
            for runner, at in zip(runners, places, strict=True)
        ]

    def _podium(self, frames: Frames, tables: Mapping[int, Counted]) -> list[Frame]:
        if frames.is_hall or not frames.lesson.standings:
            return []
        finished = []
        for pk, table in tables.items():
            if (outcome := table.game.outcome(table.state)) is None:
                return []
            finished.append(Finished(frames.tables[pk], outcome, table.tally))
        return podium_of(finished, in_tournament=frames.lesson.programme is not None)
