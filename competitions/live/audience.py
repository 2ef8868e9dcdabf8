"""Sending a table's views to the screens that watch it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

import msgspec

from competitions.live.clock import MatchClock
from competitions.live.crews import Crews
from competitions.live.screen import Screen
from games.game import AnyGame
from games.projector_view import veiled
from games.stars.jars import Jars
from games.stuck.watch import Watch
from games.views import Viewer

Frame = dict[str, object]

_encode = msgspec.json.Encoder().encode


class Watched(Protocol):
    """What `Audience` reads from its `Table`. The state is always a committed one."""

    game: AnyGame
    state: Any
    seq: int
    clock: MatchClock
    watch: Watch
    crews: Crews
    jars: Jars

    @property
    def held(self) -> str | None: ...
    def fail(self, error: Exception) -> None: ...


class Audience:
    """Builds and encodes a view only on demand, and once for all screens with one `Viewer`."""

    def __init__(
        self, match_id: int, screens: Callable[[], Iterable[tuple[Screen, Viewer]]]
    ) -> None:
        self._match_id, self._screens = match_id, screens
        self._state: object = None
        self._views: dict[tuple[Viewer, bool], tuple[bytes, int]] = {}
        """A cache for `_state`: by viewer and whether cards are covered, the JSON and `turn`."""
        self._stage: object = None
        self._cue = -1

    def forget(self) -> None:
        """Each screen's next view is sent even if it is the same as its last."""
        for screen, _viewer in self._screens():
            screen.shown.pop(self._match_id, None)

    async def show(
        self,
        table: Watched,
        seats: Collection[int | None] | None,
        asked: Mapping[Screen, Sequence[str]],
    ) -> set[Screen]:
        """Sends views to the viewers of `seats`, where None is the staff, or else to everyone.

        `asked` has the keys of each screen's moves that are waiting for an acknowledgement. Returns
        the screens whose keys were sent with a view, as `acks`.
        """
        acknowledged = set()
        head = self._head(table)
        stage, cue = (head["hold"], table.state.phase), table.state.cue
        new_stage, new_cue = stage != self._stage, cue != self._cue
        self._stage, self._cue = stage, cue
        for screen, viewer in self._screens():
            if seats is not None and viewer.seat not in seats:
                continue
            if viewer.seat is None and screen.version > 1 and screen not in asked:
                # Staff get views twice a second, but a class may be reading its target from a
                # projector that shows only this table.
                followed = new_cue and viewer.role == "public" and not viewer.beside_others
                promptly = new_stage or followed or self._match_id not in screen.shown
                build = partial(self._later, table, screen)
                screen.digest.add(self._match_id, build, promptly, screen.send)
            elif frame := self._frame(table, screen, viewer, head):
                if screen.version > 1 and (keys := asked.get(screen)):
                    frame["acks"] = keys
                    acknowledged.add(screen)
                await screen.send(frame)
        return acknowledged

    def _later(self, table: Watched, screen: Screen) -> Frame | None:
        """Builds a delayed view. By now the screen may have another `Viewer`, or none."""
        viewer = next((viewer for each, viewer in self._screens() if each is screen), None)
        try:
            return self._frame(table, screen, viewer, self._head(table)) if viewer else None
        except Exception as error:
            table.fail(error)
            return None

    def _head(self, table: Watched) -> Frame:
        countdown = table.clock.countdown
        over = table.game.deadline(table.state) is None
        return {
            "type": "view",
            "match": self._match_id,
            "seq": table.seq,
            "now": table.clock.now(),
            "hold": None if over else table.held or ("countdown" if countdown else None),
            "countdown": countdown,
        }

    def _frame(self, table: Watched, screen: Screen, viewer: Viewer, head: Frame) -> Frame | None:
        """None if the screen's view is unchanged. Otherwise the frame is recorded as sent."""
        hold, seat = head["hold"], viewer.seat
        view, turn = self._view(table, viewer, covered=hold is not None)
        lead = solution = earned = None
        if seat is not None:
            lead = table.crews.lead(seat, turn)
            solution = None if hold else table.watch.solution(seat)
            earned = table.jars.shown(table.state, seat, screen.sender)
        content = (view, viewer, hold, lead, solution, earned)
        if screen.shown.get(self._match_id) == content:
            return None
        screen.shown[self._match_id] = content
        frame = {**head, "view": msgspec.Raw(view), "lead": lead and lead[0]}
        if solution is not None:
            frame["solution"] = solution
        if earned and any(earned):
            frame["stars"], frame["guessing"] = earned
        return frame

    def _view(self, table: Watched, viewer: Viewer, covered: bool) -> tuple[bytes, int]:
        game, state = table.game, table.state
        if state is not self._state:
            self._state, self._views = state, {}
        if (built := self._views.get((viewer, covered))) is None:
            view = game.view(state, viewer)
            view = veiled(game, state, view) if viewer.beside_others else view
            built = _encode(view.covered() if covered else view), view.turn
            self._views[viewer, covered] = built
        return built
