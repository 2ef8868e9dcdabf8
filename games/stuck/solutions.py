"""An answer that was in a hand, laid out as its cards."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.cards import Cards
from games.dice import Dice
from games.donkey.search import placings, words_for
from games.flow.game import TableGame
from games.inputs import Lay, Move, Name, Press, Spell, Sum
from games.numbers.judges import judge
from games.numbers.solver import Solver
from games.race.state import RaceState, Task
from games.views import (
    Action,
    Build,
    BuildSum,
    BuildWord,
    Card,
    LayCard,
    LayLetter,
    NameWord,
    PickCards,
    PlaceTile,
    View,
    Viewer,
)
from games.words.index import WordIndex
from games.words.practice import shows
from games.words.rules import SpellingRules
from games.words.search import Rack, as_move, cards_for

NUMBER_OR_SIGN = re.compile(r"\((-\d+)\)|(\d+)|(\S)")
BARE_FACT = 3
FACTS_WEIGHED = 8


class Solution(Struct, frozen=True, omit_defaults=True):
    """An answer to show after a miss. `parts` is empty if no suitable one was found."""

    parts: tuple[Card | str, ...] = ()
    """Cards and signs, in the order of reading."""
    text: str = ""
    """The sum or the word, as an `Attempt` has it."""
    impossible: bool = False
    """It is certain that there was no answer."""
    at: int = 0
    """When the seat's go ended."""

    @property
    def cards(self) -> frozenset[int]:
        return frozenset(part.id for part in self.parts if isinstance(part, Card))


def task_of(state: Any, seat: int) -> Task | None:
    """What the seat's hand was made for, where hands are posed."""
    race = state.race if isinstance(state, RaceState) else None
    return race.efforts[seat].task if race and seat < len(race.efforts) else None


def solve(game: TableGame[Any, Any], state: Any, seat: int, asked: Action) -> Solution:
    """The shortest answer to what the seat is asked, by the same search as a hint's."""
    if isinstance(asked, PlaceTile | NameWord):
        return _tile_and_word(game, state, seat)
    view = game.view(state, Viewer("seat", seat))
    if isinstance(asked, PickCards):
        size, skills = asked.count, asked.skills
        asked = BuildSum(asked.operations, size, size, ("pool",), "card", skills=skills)
    elif isinstance(asked, Build):
        asked = replace(asked, longest_wins=False)
    view = replace(view, actions=(asked,))
    moves = game.suggest(view, state.rules, Dice(state.seed, "solution", state.cue, seat))
    move = _dealt_word(state, seat, view) or _best(moves, view, asked)
    if move is None:
        return Solution(impossible=_has_no_answer(view, asked, state.rules))
    return _laid_out(move, view, asked)


def _tile_and_word(game: TableGame[Any, Any], state: Any, seat: int) -> Solution:
    """A Donkey Oaty move from the whole rack, since the tile that was tried may have no word."""
    view = game.view(state.on_board(pending=None), Viewer("seat", seat))
    assert view.grid is not None
    dice = Dice(state.seed, "solution", state.cue, seat)
    for tile, square in placings(view.grid, view.cards("hand"), state.rules, dice):
        for before, after, word in words_for(view.grid, tile, square, state.rules):
            return Solution(tuple(filter(None, (before, tile, after, "→", word))), word)
    return Solution()


def _best(moves: Iterator[Move], view: View, asked: Action) -> Move | None:
    """The move to show. Of several facts, it avoids dull ones such as 0 + 1 = 1."""
    several = isinstance(asked, BuildSum) and asked.equals == "card"
    found = islice((m for m in moves if not isinstance(m, Press)), FACTS_WEIGHED if several else 1)
    dull = {card.id for card in view.cards("hand", "line", "pool") if card.wild or card.value < 2}
    return min(found, key=lambda move: len(dull.intersection(move.cards)), default=None)


def _dealt_word(state: Any, seat: int, view: View) -> Spell | None:
    """The word that a posed hand was made for, which suits the child better than its shortest."""
    task = task_of(state, seat)
    if not (task and isinstance(task.build, BuildWord) and state.rules.words.accepts(task.answer)):
        return None
    cards = cards_for(task.answer, view.cards("given", "hand"))
    return as_move(view.cue, task.answer, cards) if cards else None


def _laid_out(move: Move, view: View, asked: Action) -> Solution:
    every = view.cards(*{zone.name for zone in view.zones})
    by_id = {card.id: card for card in every}
    cards = tuple(by_id[each] for each in move.cards)
    if isinstance(move, Sum) and isinstance(asked, BuildSum):
        text = judge(move, every, asked, view.target.number if view.target else 0).answer
        values = iter(move.named)
        named = (replace(c, value=next(values), wild=False) if c.wild else c for c in cards)
        return Solution(tuple(_sum_parts(text, iter(named), move, view)), text)
    if isinstance(move, Spell):
        spelled = _spelled(cards, move.letters)
        return Solution(spelled, "".join(card.letter for card in spelled))
    if isinstance(move, Name):
        word = move.word or next(zone.caption for zone in view.zones if zone.name == "word")
        return Solution((*_spelled(cards, move.letters), "→", word), word)
    assert isinstance(move, Lay)
    return Solution((*view.cards("tops" if move.tops else "pile"), "→", cards[0]), cards[0].letter)


def _sum_parts(text: str, cards: Iterator[Card], move: Sum, view: View) -> Iterator[Card | str]:
    """A sum is written with its numbers in the order of the move's cards."""
    for _negative, _number, sign in NUMBER_OR_SIGN.findall(text):
        yield sign or next(cards)
    yield "="
    if move.equals is not None:
        yield next(cards)
    else:
        yield move.total or str(view.target and view.target.number)


def _spelled(cards: Cards, wild_letters: str) -> Cards:
    letters = iter(wild_letters)
    return tuple(replace(c, letter=next(letters), wild=False) if c.wild else c for c in cards)


def _has_no_answer(view: View, asked: Action, rules: Any) -> bool:
    """True only if there is certainly no answer, which a hint's limited search cannot show."""
    if isinstance(asked, BuildWord):
        return _has_no_word(view, asked, rules)
    if not isinstance(asked, BuildSum):
        return isinstance(asked, LayCard | LayLetter)
    cards = view.cards(*asked.zones)
    if any(card.wild for card in cards):
        return False
    if asked.equals != "target" or view.target is None:
        return asked.most == BARE_FACT and len(asked.zones) == 1
    if asked.most < BARE_FACT:
        return True
    values = (card.value for card in cards)
    solver = Solver(values, view.target.number, asked.operations, most=asked.most)
    return solver.shortest(asked.fewest) is None and not solver.gave_up


def _has_no_word(view: View, asked: BuildWord, rules: SpellingRules) -> bool:
    words = rules.words
    if rules.inventing != "no" or words.names:
        return False
    cards = view.cards(*(zone for zone in asked.zones if zone != "given"))
    rack = Rack(cards, words, "".join(card.letter for card in view.cards("given")))
    indexes = (words.vocabulary.dictionary.index, words.listed_index)
    added = WordIndex(words.vocabulary.allowed | words.vocabulary.accepted)
    spelled = (word for index in (*indexes, added) for word in rack.words(index, asked.fewest))
    return not any(words.accepts(word) and shows(word, asked.skills, words) for word in spelled)
