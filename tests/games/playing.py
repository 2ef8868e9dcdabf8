"""A match on a hand-turned clock, for tests of the rules."""

from dataclasses import replace

from games.game import Seating
from games.inputs import Control, Play, Press, Sum, Tick
from games.registry import GAMES
from games.views import Card, Viewer
from tests.support.sums import right_terms, tokens, wrong_terms


class Playing:
    def __init__(self, slug, seats, rows=(), fixed_desks=None, seed="test", **options):
        self.game = GAMES[slug]
        rules = self.game.rules.resolve({"practice": False, **options})
        self.state = self.game.start(rules, Seating(seats, rows, fixed_desks or {}), seed)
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
        """Lets the present phase run out."""
        self.apply(Tick(self.game.deadline(self.state)))
        if self.view().phase == "play":
            self.revealed = self.now
        return self

    def next_target(self):
        while self.tick().view().phase not in ("play", "over"):
            pass
        return self

    def stack(self, hands, stock):
        """Slap Match only: these cards instead of the shuffled ones."""
        ids = iter(range(1000))
        *dealt, rest = (tuple(Card(next(ids), v) for v in each) for each in (*hands, stock))
        board = replace(self.state.board, hands=tuple(dealt), stock=rest)
        self.state = replace(self.state, board=board)
        return self.next_target()

    def hand(self, seat):
        return [card.value for card in self.view(seat).cards("hand")]

    def throw(self, seat, postfix, after=1000, **timing):
        """Plays a sum given by its cards' values, such as "3 4 +", so long after the reveal."""
        left = list(self.view(seat).cards("hand"))
        parts = [
            part if part in "+-*/" else left.pop([c.value for c in left].index(int(part))).id
            for part in postfix.split()
        ]
        return self._sum(seat, parts, after, **timing)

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
