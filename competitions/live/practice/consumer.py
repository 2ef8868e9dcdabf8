"""The socket of a child's own practice."""

from typing import Any

from competitions.live.base_consumer import LimitedConsumer
from competitions.live.practice.access import Admission, comes_too_often
from competitions.live.practice.room import PracticeRoom, room_for
from competitions.live.protocol import MakeMove, MeetInput, PickMeant, Pong, Request
from competitions.live.screen import Screen
from competitions.practice.signing_in import COOKIE

DEVICE = 1
"""A practice has no `Device`. All of its screens count as one, so a move sent twice counts once."""


class PracticeConsumer(LimitedConsumer):
    _allowed = (MakeMove, PickMeant, MeetInput)
    _room: PracticeRoom | None = None

    async def _connect(self, scope: dict[str, Any], write: Any) -> None:
        asked = scope["url_route"]["kwargs"]
        self._admission = Admission(scope["cookies"].get(COOKIE, ""), int(asked["pupil_id"]))
        learner = await self._admission.learner()
        await self.send({"type": "websocket.accept"})
        self.screen = Screen("tablet", DEVICE, self._send)
        self.screen.write, self.screen.version = write, 2
        if learner is None:
            await self.screen.close("signed-out")
        elif await comes_too_often(learner):
            await self.screen.close("too-often")
        elif await self._count_connection():
            self._room = await room_for(learner.pupil.pk)
            await self._room.enter(self.screen, learner, asked["do"])

    async def _hear(self, request: Pong | Request) -> None:
        assert self._room is not None
        if (learner := await self._admission.learner()) is None:
            await self.screen.close("signed-out")
            self._room.leave(self.screen)
        elif isinstance(request, MakeMove | PickMeant | MeetInput):
            self._room.ask(self.screen, learner, request)

    def _leave(self) -> None:
        if self._room:
            self._room.leave(self.screen)
