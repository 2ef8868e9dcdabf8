"""A match whose clock the test controls, for tests of the rules."""

import re
from dataclasses import replace
from itertools import count

import pytest

from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import Control, Play, Press, Spell, Sum, Tick
from games.registry import GAMES
from games.views import Card, Viewer
from games.words.letters import ENGLISH, WILD
from tests.support.sums import right_terms, tokens, wrong_terms

_ids = count(500)


def refused(key):
    return pytest.raises(Refused, match=f"refused.{key}")


def cards(text):
    """From "3 oy ?": a 3, an OY! card worth 1, and a wild one."""
    faces = {"oy": (1, True), "?": (1, True, True)}
    return tuple(Card(next(_ids), *(faces.get(word) or [int(word)])) for word in text.split())


def letters(text):
    """From "cat?": a card for each letter, with its points, and an OY! card."""
    points = {each.letter: each.points for each in ENGLISH} | {"-": 9, "'": 9}
    return tuple(
        Card(next(_ids), *(WILD if n == "?" else (points[n], False, False, n))) for n in text
    )


class Playing:
    def __init__(
        self, slug, seats, rows=(), fixed_desks=None, handicaps=None, words=None, **options
    ):
        self.game = GAMES[slug]
        rules = self.game.rules.resolve({"practice": False, **options})
        rules = rules.knowing(words) if words else rules
        self.state = self.game.start(
            rules, Seating(seats, rows, fixed_desks or {}, handicaps or {}), "test"
        )
        self.now = self.revealed = 0
        self.events = []

    def apply(self, given):
        step = self.game.apply(self.state, given)
        self.state, self.now = step.state, given.at
        self.events += step.events
        return step.events

    def view(self, seat=None, role="teacher"):
        return self.game.view(self.state, Viewer(role) if seat is None else Viewer("seat", seat))

    def tick(self):
        """Lets the current phase run out."""
        self.apply(Tick(self.game.deadline(self.state)))
        if self.view().phase == "play":
            self.revealed = self.now
        return self

    def next_target(self):
        while self.tick().view().phase not in ("play", "over"):
            pass
        return self

    def stack(self, hands, stock):
        """Slap Match only: replaces the shuffled cards with these."""
        ids = iter(range(1000))
        *dealt, rest = (tuple(Card(next(ids), v) for v in each) for each in (*hands, stock))
        board = replace(self.state.board, hands=tuple(dealt), stock=rest)
        self.state = replace(self.state, board=board)
        return self.next_target()

    def rig(self, **board):
        """Replaces these parts of the shuffled board."""
        self.state = self.state.on_board(**board)
        return self

    def values(self, zone, seat=None):
        return [card.value for card in self.view(seat).cards(zone)]

    def hand(self, seat):
        return self.values("hand", seat)

    def ids(self, seat, values):
        """A different visible card for each value. "?" is a wild one."""
        left = list(self.view(seat).cards("hand", "pool", "line"))
        faces = ["?" if card.wild else str(card.value) for card in left]
        places = []
        for value in values:
            places.append(next(n for n, f in enumerate(faces) if f == value and n not in places))
        return [left[place].id for place in places]

    def play(self, seat, move, after=1000):
        """Plays a move `after` ms after the last input. Returns its attempt, if any."""
        events = self.apply(Play(self.now + after, seat, move))
        return next((event for event in events if isinstance(event, Attempt)), None)

    def sum(self, seat, postfix, **details):
        """The move for "3 4 +", or for the fact "3 4 + = 7"."""
        words = postfix.replace("=", "").split()
        ids = iter(self.ids(seat, [word for word in words if word not in "+-*/^r"]))
        parts = [word if word in "+-*/^r" else next(ids) for word in words]
        equals = parts.pop() if "=" in postfix else None
        return Sum(self.view().cue, tuple(parts), equals, **details)

    def show(self, seat, postfix, after=1000, **details):
        return self.play(seat, self.sum(seat, postfix, **details), after)

    def text(self, zone, seat=None):
        return "".join(card.letter for card in self.view(seat).cards(zone))

    def spelling(self, seat, word):
        """A capital is from the line or the target, and "?a" is an OY! card named as a."""
        view, ids, named = self.view(seat), [], ""
        for wild, letter in re.findall(r"(\??)(.)", word):
            zones = ("line", "given") if letter.isupper() else ("hand", "pool", "spare")
            free = (card for card in view.cards(*zones) if card.id not in ids)
            ids.append(next(card.id for card in free if card.letter == (wild or letter.lower())))
            named += letter.lower() * bool(wild)
        return Spell(view.cue, tuple(ids), named)

    def spell(self, seat, word, after=1000):
        return self.play(seat, self.spelling(seat, word), after)

    def tap(self, seat, button, after=1000, card=None):
        return self.play(seat, Press(self.view().cue, button, card), after)

    def outcome(self):
        return self.game.outcome(self.state)

    def throw(self, seat, postfix, after=1000, **timing):
        """Plays a sum given by its cards' values, such as "3 4 +", `after` ms after the reveal."""
        return self._sum(seat, self.sum(seat, postfix).tokens, after, **timing)

    def answer(self, seat, after=1000, right=True, fewest=2):
        find = right_terms if right else wrong_terms
        terms = find(self.hand(seat), self.view().target.value, fewest)
        return self._sum(seat, tokens(terms, [c.id for c in self.view(seat).cards("hand")]), after)

    def _sum(self, seat, parts, after, **timing):
        move = Sum(self.view().cue, tuple(parts))
        return self.apply(Play(self.revealed + after, seat, move, **timing))[0]

    def press(self, seat, button):
        self.apply(Play(self.now, seat, Press(self.view().cue, button)))

    def control(self, name, number=None):
        offer = next(o for o in self.view().offers if o.name == name and number in (None, o.round))
        self.apply(Control(self.now, name, offer.cue))

    def scores(self):
        return [seat.score for seat in sorted(self.view().seats, key=lambda each: each.seat)]
