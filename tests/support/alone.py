"""Plays a one-child match on a real live `Table`, with no lesson or server."""

import asyncio
import json
from itertools import count

from django.db import connection, transaction

from competitions.demo.pupils import MadeUp
from competitions.live import database
from competitions.live.batch import Sender
from competitions.live.screen import Screen
from competitions.live.table import Table
from competitions.matches.log import LogContext, replay
from competitions.matches.models import Match
from games.dice import Dice
from games.inputs import Play, Press
from games.views import Answer, Viewer

SEAT = Viewer("seat", 0)
_keys = count()


class Host:
    """Stands in for a table's host. It has one child's screen, and a clock that only play moves."""

    def __init__(self, match, pupil):
        match = Match.objects.get(pk=match.pk)
        self._ledger, self._replayed, self._pupil = LogContext.of(match), replay(match), pupil
        self._screen, self._frames = Screen("tablet", None, self._receive), asyncio.Queue()
        self._seconds, self.over, self.given = 0.0, False, 0
        self.first_cue = self.last_cue = None

    def audience(self, match_id):
        return [(self._screen, SEAT)]

    def committed(self, match_id, seq):
        pass

    def finished(self):
        self.over = True

    def reread(self):
        pass

    async def _receive(self, message):
        self._frames.put_nowait(json.loads(message["text"]))

    async def _next(self, kind):
        while (frame := await self._frames.get())["type"] != kind:
            assert frame["type"] != "refused", frame
        return frame

    def play(self, answers):
        """Loads the table from its log, gives at most `answers` right answers, and closes it."""
        asyncio.run(asyncio.wait_for(self._play(answers), 60))
        return self

    async def _play(self, answers):
        table = Table(self._ledger, self._replayed, {}, self, lambda: self._seconds)
        table.hold(None)
        self._seconds += table.clock.countdown / 1000
        self.first_cue = (await self._next("view"))["view"]["cue"]
        answered = None
        while not table.over and (answers or table.state.cue == answered):
            if table.state.cue != answered and (move := _right_move(table)):
                self._seconds += 1
                sender = Sender(self._screen, f"key-{next(_keys)}", (self._pupil,))
                table.submit(Play(table.clock.now(), 0, move), sender)
                await self._next("ack")
                if not isinstance(move, Press):
                    answers, answered, self.given = answers - 1, move.cue, self.given + 1
            else:
                wait = table.game.deadline(table.state) - table.clock.now()
                self._seconds += (wait + 2) / 1000
                table.refresh()
                await self._next("view")
        table.close()
        await table.task
        self.last_cue = table.state.cue
        # The writer's thread outlives the test, and would keep its database open.
        await database.write(lambda: transaction.on_commit(connection.close))


def _right_move(table):
    view = table.game.view(table.state, SEAT)
    for asked in (each for each in view.actions if isinstance(each, Answer)):
        return MadeUp(errors=0).answers(asked, view.cue, Dice(1))[1]
    if table.ledger.game == "fact-check" and not table.seq:
        return Press(0, "ready")
    return next(iter(table.game.suggest(view, table.state.rules, Dice(1))), None)
