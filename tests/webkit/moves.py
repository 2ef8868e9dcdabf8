"""Making a right move by tapping, and seeing that the server recorded that very move."""

from itertools import islice

import msgspec

from competitions.matches.log import replay
from competitions.matches.models import Entry, Match
from games.dice import Dice
from games.inputs import Lay, Move, Name, Pick, Place, Press, Spell, Sum
from games.views import View

OY = ".keys .oy"


def _card(card):
    return f'oy-move button:has([data-id="{card}"])'


def _keys(keys):
    return [f'oy-move [data-key="{key}"]' for key in keys]


def taps_for(move):
    """The selectors to tap for a move, in order. None if it has a wild card or brackets."""
    match move:
        case Sum(tokens=(first, *rest), named=(), equals=None, total=total):
            cards, signs = rest[::2], rest[1::2]
            if not all(isinstance(card, int) for card in cards):
                return None
            steps = zip(_keys(signs), map(_card, cards), strict=True)
            stated = _keys(f"={total}") if total else []
            return [_card(first), *(tap for step in steps for tap in step), *stated, OY]
        case Pick(cards=cards):
            return [*map(_card, cards)]
        case Lay(card=card, tops=(), reverse=False):
            return [_card(card), OY]
        case Lay(card=card, on=on, reverse=False):
            return [_card(card), _card(on)]
        case Spell(cards=cards, letters=""):
            return [*map(_card, cards), OY]
        case Name(card=card, word=word, letters=""):
            return [*([] if card is None else [_card(card)]), *_keys(word), OY]
        case Place(card=card, square=square):
            return [_card(card), *_keys([f"square-{square}"]), OY]
        case Press(button="oy"):
            return [OY]
        case Press(button="swap", card=card):
            return ['[data-press="swap"]', _card(card)]
        case Press(button=button):
            return [f'[data-press="{button}"]']
    return None


def right_move(table):
    """A right move that can be made by tapping, or None."""
    played = replay(Match.objects.get(pk=table["match"]))
    view = msgspec.convert(table["view"], View)
    moves = played.game.suggest(view, played.state.rules, Dice(1))
    return next(filter(taps_for, islice(moves, 50)), None)


def entries_of(match, move):
    """The entries of a match's log that are this move."""
    plays = Entry.objects.filter(match=match, input__kind="play")
    return [each for each in plays if msgspec.convert(each.input["move"], Move) == move]


def tap_out(tablet, move):
    """Taps out a move, stopping if the game has moved on."""
    for selector in taps_for(move):
        tablet.until(
            lambda place=selector: _is_late(tablet, move) or tablet.try_tap(place), selector
        )


def make(tablet, table, move):
    """Makes a move and returns its log entry, or None if a timed deal came first."""

    def recorded():
        # Check lateness before the log, since the move itself may be what moves the game on.
        late = _is_late(tablet, move)
        return entries_of(table["match"], move) or late

    tap_out(tablet, move)
    tablet.until(recorded, f"the server to record {move}")
    tablet.until(lambda: not tablet.shows(".feedback", "Checking…"), "the server's answer")
    entry = next(iter(entries_of(table["match"], move)), None)
    assert not entry or all(event.get("correct", True) for event in entry.events), entry.events
    return entry


def _is_late(tablet, move):
    table = tablet.table()
    return not table or table["view"]["cue"] != move.cue
