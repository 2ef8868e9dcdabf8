"""The server's part in the animated hand that shows a child their first move."""

from collections.abc import Collection
from functools import partial
from itertools import islice

from competitions.live.screen import Screen
from competitions.live.table import Table
from competitions.live.thinking import think
from competitions.roster.models import Pupil
from games.dice import Dice
from games.flow.course import Course
from games.game import AnyGame
from games.inputs import Move, Name, Press
from games.options import Rules
from games.views import Message, View, Viewer

MOVES_WEIGHED = 12


def note_met(pupils: Collection[int], name: str) -> None:
    """Records that these pupils have used this kind of input. Call in a transaction."""
    for pupil in Pupil.objects.select_for_update().filter(pk__in=pupils, erased=False):
        if name not in pupil.inputs_met.split():
            pupil.meet([name])
            pupil.save(update_fields=["inputs_met"])


def example_for(game: AnyGame, view: View, rules: Rules) -> Move | None:
    """A right move with few taps, or None. Only in the practice round, which never counts."""
    if not (isinstance(game, Course) and view.round == 0 and view.phase == "play"):
        return None
    wild = {card.id for zone in view.zones for card in zone.cards if card and card.wild}

    def effort(move: Move) -> tuple[bool, bool, int]:
        letters = len(move.word) if isinstance(move, Name) else 0
        return isinstance(move, Press), not wild.isdisjoint(move.cards), len(move.cards) + letters

    moves = islice(game.suggest(view, rules, Dice(view.cue, "example")), MOVES_WEIGHED)
    return min(moves, key=effort, default=None)


async def send_example(screen: Screen, table: Table | None, seat: int) -> int | Message:
    if table is None or table.held:
        return Message("refused.not-now")
    view = table.game.view(table.state, Viewer("seat", seat))
    if move := await think(partial(example_for, table.game, view, table.state.rules)):
        await screen.send({"type": "example", "match": table.ledger.match_id, "move": move})
    return 0
