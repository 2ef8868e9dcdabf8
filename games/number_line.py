"""Line OY!: lay cards on the line to make a fact, and score the numbers in it."""

from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.flow.state import HAND, State
from games.game import Refused
from games.inputs import Move, Sum
from games.mechanics.line import LINE, Line, LineGame, LineRules
from games.numbers.game import NumberGame
from games.numbers.moves import side_by_side
from games.numbers.rules import FACT_SIZE, NumberRules, presets_for
from games.options import Choice, Switch, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import BuildSum, Message, Picture

SCORING = Choice(
    gettext_noop("A fact scores"),
    {"numbers": gettext_noop("The numbers on its cards"), "facts": gettext_noop("One point")},
)


@dataclass(frozen=True, kw_only=True)
class NumberLineRules(LineRules, NumberRules):
    hand: Annotated[int, HAND] = 6
    line: Annotated[int, LINE] = 5
    fact_cards: Annotated[int, FACT_SIZE] = 3
    adjacent: Annotated[bool, Switch(gettext_noop("The places must be side by side"))] = False
    scoring: Annotated[str, SCORING] = "numbers"

    def check(self) -> None:
        super().check()
        self.check_adding(self.fact_cards - 1, self.highest)


LineState = State[Line, NumberLineRules]


class NumberLine(LineGame[Line, NumberLineRules], NumberGame[NumberLineRules]):
    slug = "number-line"
    name = "Line OY!"
    summary = gettext_noop("Take turns to make a fact from your cards and the line’s.")
    picture = "📏"
    grades = "K123"
    skill = "facts"
    rules = NumberLineRules
    presets = presets_for(NumberLineRules)
    variations = (
        Variation(
            gettext_noop("Score the numbers"),
            {"scoring": "numbers", "hand": 6, "line": 5, "fact_cards": 3},
        ),
        Variation(
            gettext_noop("Most facts"), {"scoring": "facts", "hand": 6, "line": 5, "fact_cards": 3}
        ),
        Variation(
            gettext_noop("Four cards or more"),
            {"scoring": "numbers", "hand": 8, "line": 7, "fact_cards": 4},
        ),
    )

    def lay_out(self, rules: NumberLineRules, deck: Cards, first: int) -> Line:
        return Line(line=deck[: rules.line], stock=deck[rules.line :], first=first)

    def asked(self, state: LineState) -> BuildSum:
        rules = state.rules
        fewest = min(rules.line, rules.fact_cards + state.handicaps[state.board.turn].longer)
        return BuildSum(
            rules.operations,
            fewest,
            most=3 if fewest == 3 else rules.line,
            zones=("hand", "line"),
            equals="card",
            wild="any",
            adjacent=rules.adjacent,
        )

    def check_move(self, state: LineState, move: Move, verdict: Verdict) -> None:
        assert isinstance(move, Sum)
        line = [card.id for card in state.board.line]
        kept = [card for card in move.cards if card in line]
        if not 0 < len(kept) < len(move.cards):
            raise Refused("refused.hand-and-line")
        places = {*kept, *move.cover}
        if not (
            places <= set(line) and len(places) == len(kept) + len(move.cover) == len(move.cards)
        ):
            raise Refused("refused.not-a-sum")
        if state.rules.adjacent and not side_by_side(line, list(places)):
            raise Refused("refused.side-by-side")

    def score(self, state: LineState, move: Move, verdict: Verdict) -> Line:
        assert isinstance(move, Sum)
        laid = (card for card in verdict.cards if card not in state.board.line)
        numbers = sum(abs(card.value) for card in verdict.cards if not card.oy)
        points = numbers if state.rules.scoring == "numbers" else 1
        return self.lay(state, dict(zip(move.cover, laid, strict=True)), points)

    def prompt(self, state: LineState) -> Message:
        build = self.asked(state)
        key = "status.line-adjacent" if build.adjacent else "status.line"
        return Message(key, {"count": build.fewest})

    def how_to_play(self, rules: NumberLineRules) -> tuple[Picture, ...]:
        sum_of = "2 + [3] = [5]" if rules.fact_cards == 3 else "1 + 1 + [3] = [5]"
        return (
            Picture.of("how.line-fact", sum_of),
            Picture.of("how.line-cover", "2 → [4]"),
            Picture.of("how.line-swap", "🤔 1 ⇄ #"),
        )
