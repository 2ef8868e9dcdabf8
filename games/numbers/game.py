"""What makes a game a number game: its deck, its judge and its right moves."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from games.cards import Cards, Face
from games.dice import Dice
from games.flow.game import TableGame
from games.flow.state import State
from games.game import Refused
from games.inputs import Move, Sum
from games.numbers.deck import faces
from games.numbers.facts import Fact
from games.numbers.judges import judge
from games.numbers.leaning import playable, towards_facts
from games.numbers.moves import moves_for
from games.numbers.rules import DeckRules, NumberRules
from games.verdicts import Verdict
from games.views import Action, Build, BuildSum, View, Viewer

R = TypeVar("R", bound=DeckRules)


class NumberGame(TableGame[Any, R]):
    """The base of a number game. Combine it with a mechanic, such as `BuildingGame`."""

    def deck(self, rules: R, at_least: int = 0) -> list[Face]:
        return faces(rules, at_least)

    def focus(self, rules: R) -> list[Fact]:
        """The facts in `rules.focus` that this deck can deal."""
        operations = rules.operations if isinstance(rules, NumberRules) else ""
        return playable(rules.focus, operations, rules.lowest, rules.highest)

    def favouring(self, rules: R, stock: Cards, held: Cards, count: int, dice: Dice) -> Cards:
        return towards_facts(stock, held, count, self.focus(rules), dice)

    def judge_answer(self, state: State[Any, R], move: Move, cards: Cards, build: Build) -> Verdict:
        if not (isinstance(move, Sum) and isinstance(build, BuildSum)):
            raise Refused("refused.not-now")
        target = self.target(state)
        return judge(move, cards, build, target.number if target else 0)

    def moves(self, action: Action, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        return moves_for(action, view, dice)

    def view(self, state: State[Any, R], viewer: Viewer) -> View:
        view = super().view(state, viewer)
        return replace(view, dots=True) if state.rules.dots else view
