"""Word Quad OY!: spell a word from four new cards and the last seat's leftovers, and win them.

Most cards wins. `words.game` has the ruling on invented words.

Rulings:
- A pass is never a mistake.
- After the last deal, play goes on until every seat has passed.
- With skills, a turn brings more than four cards if its word needs them, and the game ends when no
  word with the skills is left.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from games.cards import Cards
from games.copying import replace
from games.dice import Dice
from games.flow.state import State, padded, put
from games.game import Seating, Step
from games.inputs import Move, Play
from games.mechanics.turns import DEAL, BuildingGame, TurnRules, Turns
from games.options import Variation, gettext_noop
from games.verdicts import Verdict
from games.views import BuildWord, Message, Picture, Zone
from games.words.deals import lacking, on_top
from games.words.game import WordGame
from games.words.pictures import spelling_picture, spotting_picture
from games.words.practice import SKILLS, pool_of
from games.words.rules import InventingRules, presets_for


@dataclass(frozen=True, kw_only=True)
class WordQuadRules(TurnRules, InventingRules):
    deal: Annotated[int, DEAL] = 4

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS


@dataclass(frozen=True, kw_only=True)
class Table(Turns):
    points: tuple[int, ...]
    pool: Cards = ()
    won: Cards = ()
    passes: int = 0
    """Passes in a row since the last card was dealt."""


QuadState = State[Table, WordQuadRules]


class WordQuad(BuildingGame[Table, WordQuadRules], WordGame[WordQuadRules]):
    slug = "word-quad"
    name = "Word Quad OY!"
    summary = gettext_noop("Spell a word from four cards. What you leave goes to the next side.")
    picture = "🧩"
    grades = "K1234"
    min_seats = 1
    rules = WordQuadRules
    presets = presets_for(WordQuadRules, fewest_letters=2)
    variations = (
        Variation(gettext_noop("Take your time"), {}),
        Variation(gettext_noop("Twenty seconds a turn"), {"turn_seconds": 20}),
        Variation(gettext_noop("Three letters or more"), {"fewest_letters": 3}),
        Variation(gettext_noop("Invent words"), {"invented": "too"}),
    )

    def set_up(self, rules: WordQuadRules, seating: Seating, dice: Dice) -> Table:
        deck = self.shuffled_deck(rules, dice)
        return Table(stock=deck, first=dice.below(seating.count), points=(0,) * seating.count)

    def seat_latecomers(self, state: QuadState) -> Table:
        return replace(state.board, points=padded(state.board.points, state.seats, 0))

    def start_turn(self, state: QuadState, dice: Dice) -> Table:
        table = state.board
        if not table.stock:
            return table
        count = state.rules.deal + state.handicaps[table.turn].cards
        if state.rules.practised:
            missing = self._lacking(state, dice)
            count = max(count, missing.total())
            stock = on_top(table.stock, missing, count, dice)
        else:
            stock = self.favouring(state.rules, table.stock, table.pool, count, dice)
        return replace(table, pool=table.pool + stock[:count], stock=stock[count:], passes=0)

    def _lacking(self, state: QuadState, dice: Dice) -> Counter[str]:
        """The letters that the pool needs for a word with the skills, even if more than a deal."""
        table, rules, fewest = state.board, state.rules, self.asked(state).fewest
        if self.holds_word(rules, table.pool, fewest):
            return Counter()
        pool = pool_of(rules.words, rules.practised, fewest)
        return lacking(table.stock, table.pool, rules.longest_word, pool, rules.words, dice)

    def asked(self, state: QuadState) -> BuildWord:
        fewest = state.rules.fewest_letters + state.handicaps[state.board.turn].longer
        return BuildWord(fewest, zones=("pool",), longest_wins=True, skills=state.rules.practised)

    def cards(self, state: QuadState) -> Cards:
        return state.board.pool

    def score(self, state: QuadState, move: Move, verdict: Verdict) -> Table:
        table = state.board
        points = table.points[table.turn] + len(verdict.cards) + verdict.bonus
        return replace(
            table,
            pool=tuple(card for card in table.pool if card not in verdict.cards),
            won=table.won + verdict.cards,
            points=put(table.points, table.turn, points),
            passes=0,
        )

    def give_up(self, state: QuadState, play: Play | None) -> Step[QuadState]:
        return Step(state.on_board(passes=state.board.passes + 1))

    def natural_end(self, state: QuadState) -> str | None:
        table = state.board
        if self.skills_used_up(state.rules, table.pool + table.stock, state.rules.fewest_letters):
            return "stock"
        stuck = table.passes >= len(table.points) or len(table.pool) < state.rules.fewest_letters
        return "stock" if stuck and not table.stock else None

    def scores(self, state: QuadState) -> Sequence[int]:
        return state.board.points

    def zones(self, state: QuadState, seat: int | None) -> tuple[Zone, ...]:
        return (Zone("stock", face_down=len(state.board.stock)), Zone("pool", state.board.pool))

    def prompt(self, state: QuadState) -> Message:
        key = "status.invent" if state.rules.invented == "only" else "status.word-quad"
        return Message(key, {"count": self.asked(state).fewest})

    def how_to_play(self, rules: WordQuadRules) -> tuple[Picture, ...]:
        return (
            spotting_picture(rules),
            spelling_picture(rules),
            Picture.of("how.leftovers", "z → 👫"),
        )
