"""A lesson's socket: who may open it, and which messages get through to the room."""

from functools import partial
from typing import Any

from django.conf import settings

from competitions.lessons.access import TABLET_COOKIE, device_for
from competitions.live import database
from competitions.live.base_consumer import LimitedConsumer
from competitions.live.leaders import Leader
from competitions.live.protocol import (
    ALLOWED,
    Browse,
    ControlMatches,
    ForHand,
    PickNames,
    Pong,
    Practise,
    Request,
    Role,
    TakeCheck,
)
from competitions.live.room import Room
from competitions.live.rooms import room_for
from competitions.live.screen import Screen

CHANGE_COST = 9
"""What a tablet's change to the lesson adds to its rate limit, in messages. It causes a reread."""
HAND_COST = 3
"""The same for the first-move guide's requests, each of which is a search or a write."""
TABLES_A_MESSAGE = 20
"""A control for this many tables counts as one more message."""


class LessonConsumer(LimitedConsumer):
    screen: Screen
    room: Room | None = None
    _leader: Leader | None = None
    """None on a tablet's socket."""

    async def _connect(self, scope: dict[str, Any], write: Any) -> None:
        role: Role = scope["url_route"]["kwargs"]["role"]
        lesson_id = int(scope["url_route"]["kwargs"]["lesson_id"])
        session = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self._allowed = ALLOWED[role]

        device = None
        if role == "tablet":
            device = await database.read(
                partial(device_for, scope["cookies"].get(TABLET_COOKIE, ""))
            )
            allowed = device is not None and device.lesson_id == lesson_id
        else:
            self._leader = Leader(session, lesson_id)
            allowed = await self._leader.may_lead()
        # A browser cannot tell a refused handshake from bad Wi-Fi, so even a refusal is accepted.
        await self.send({"type": "websocket.accept"})
        self.screen = Screen(role, device.pk if device else None, self._send)
        self.screen.write = write
        self.screen.supply = bool(self._leader and self._leader.is_supply)
        self.screen.version = 2 if scope["query_string"] == b"v=2" else 1
        if not allowed and role == "tablet":
            await self.screen.close("moved" if device else "ended")
        elif not allowed:
            await self.screen.close("signed-out")
        elif await self._count_connection():
            self.room = await room_for(lesson_id)
            await self.room.enter(self.screen)

    async def _hear(self, request: Pong | Request) -> None:
        """Staff are checked against the database here. Tablets are checked against the snapshot."""
        assert self.room is not None
        if (leader := self._leader) and not (
            leader.still_leads if isinstance(request, Pong) else await leader.may_lead()
        ):
            await self.screen.close("signed-out")
        elif isinstance(request, Browse):
            await self.room.browse(self.screen, request)
        elif not isinstance(request, Pong):
            self._credit -= CHANGE_COST * isinstance(request, PickNames | Practise | TakeCheck)
            self._credit -= HAND_COST * isinstance(request, ForHand)
            if isinstance(request, ControlMatches):
                self._credit -= len(request.matches) / TABLES_A_MESSAGE
            self.room.ask(self.screen, request)

    def _leave(self) -> None:
        if self._leader:
            self._leader.leave()
        if self.room:
            self.room.leave(self.screen)
