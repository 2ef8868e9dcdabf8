"""Computer players. A bot sees only its own view, takes a child's time, and makes mistakes.

In a child's own practice the bot is "matched": its `Handicap.ease` slows it down or speeds it up so
that the child wins about three matches in five. Such a win says nothing about the child's level.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import sqrt
from typing import Any

from msgspec.structs import replace

from games.dice import Dice
from games.flow.state import State, put
from games.game import AnyGame
from games.inputs import MOST_LETTERS, Lay, Move, Pick, Play, Press, Spell, Sum
from games.numbers.refused_moves import is_turned_back
from games.options import Rules
from games.views import (
    Build,
    BuildSum,
    BuildWord,
    Button,
    Call,
    Grid,
    View,
    Viewer,
)


@dataclass(frozen=True)
class Strength:
    """How quickly and how well a bot plays."""

    look_ms: int
    """The usual time to spot an answer."""
    card_ms: int
    """The further time for each card in it."""
    most_cards: int
    """The most cards in its answers. A word may have one more."""
    slips: float
    """The chance that it gets an answer wrong."""
    misses: float
    """The chance that it overlooks an answer."""
    pace: float = 1
    """A multiplier for all its thinking times."""

    def eased(self, steps: float, game: AnyGame) -> "Strength":
        """A weaker bot: slower, with more misses and shorter answers. Stronger if steps < 0."""
        # A race's round waits for every seat, so a slow bot would keep the child waiting.
        slower = SLOWER_IN_A_RACE if game.own_work and steps > 0 else SLOWER
        plain = 2 if steps > -1 else self.most_cards
        return Strength(
            self.look_ms,
            self.card_ms,
            # A hand may hold only long words, so their length is not limited.
            most_cards=MOST_LETTERS if game.skill == "spelling" else plain,
            slips=self.slips if steps > 0 else 0,
            misses=max(0, min(MORE_MISSES * steps, MOST_MISSES)),
            pace=self.pace * slower**steps,
        )


# Chosen by judgement, to span a primary class; they are not fitted to children's data.
STRENGTHS = {
    "easy": Strength(9000, 2600, 3, 0.25, 0.20),
    "medium": Strength(5000, 1800, 4, 0.12, 0.08),
    "hard": Strength(2200, 1100, 7, 0.04, 0.02),
}


PRESS_MS = {
    "ready": 1500,
    "deal": 3500,
    "hit": 3000,
    "challenge": 3000,
    "agree": 2000,
    "undo": 3000,
}
"""The usual time to press each button that needs no search. Other buttons mean giving up."""
CALL_SHARE = {
    "higher": 0.25,
    "lower": 0.25,
    "apart": 0.3,
    "near": 0.35,
    "sum": 0.4,
    "fact": 1.0,
    "word": 1.0,
}
"""The time to decide on each kind of call, as a share of `Strength.look_ms`."""
MOVES_WEIGHED = 12

# These constants for matched bots were tuned with `tests.tools.matched_bot`.
FIRST_EASE = 2.0
WINS = 0.6
"""The share of matches that a child should win, with a draw as a half."""
EASE_FOR_A_MATCH = 2.0
EASE_FOR_A_LEAD = 3.0
LEAST_EASE, MOST_EASE = -1.5, 5.0
"""Even at the least ease, a medium bot is slower than a hard one, so its times stay human."""
SLOWER, SLOWER_IN_A_RACE = 1.5, 1.1
MORE_MISSES, MOST_MISSES = 0.3, 0.95


def next_ease(last: float, won: float) -> float:
    """The bot's ease for a child's next match. `won` is 1, 0, or 0.5 for the child's draw."""
    return round(_bounded(last + EASE_FOR_A_MATCH * (WINS - won)), 1)


def _bounded(ease: float) -> float:
    return max(LEAST_EASE, min(ease, MOST_EASE))


def _ease_now(when_level: float, view: View, seat: int) -> float:
    """Raises the ease while the bot leads and lowers it while it trails, to keep scores close."""
    ours = sum(each.score or 0 for each in view.seats if each.seat == seat)
    theirs = sum(each.score or 0 for each in view.seats if each.seat != seat)
    # Points per answer differ between games, so the lead is scaled by the total score.
    lead = (theirs - ours if view.lowest_wins else ours - theirs) / sqrt(1 + abs(ours + theirs))
    return _bounded(when_level + EASE_FOR_A_LEAD * lead)


def plan(
    game: AnyGame, view: View, rules: Rules, strength: Strength, dice: Dice
) -> tuple[int, Move] | None:
    """The move that a bot will make from this view, and how many milliseconds it will take."""
    asked = next((action for action in view.actions if not isinstance(action, Button)), None)
    can_pass = Button("pass") in view.actions or Button("swap") in view.actions
    on_a_flip = isinstance(asked, Call) and CALL_SHARE[asked.on] < 1
    overlooks = dice.chance(strength.misses) and (can_pass or on_a_flip)
    # A bot that has one answer seldom hunts for a longer one.
    content = asked is not None and asked.improving
    pace = dice.between(0.55, 1.25) * dice.between(0.7, 1.5) * strength.pace
    longest = strength.most_cards + isinstance(asked, BuildWord)
    if isinstance(asked, Build) and asked.longest_wins:
        reach = max(asked.fewest, 2 + dice.below(longest - 1))
        asked = replace(asked, most=min(asked.most, reach))
        view = replace(view, actions=(asked, *view.actions[1:]))
    if overlooks and view.grid:
        view = replace(view, grid=_less_the_cheapest(view.grid))
    elif content or overlooks:
        view = replace(view, actions=tuple(a for a in view.actions if a is not asked))

    for move in islice(game.suggest(view, rules, dice), MOVES_WEIGHED):
        if isinstance(move, Press) and isinstance(asked, Call) and move.button == "oy":
            return int(pace * strength.look_ms * CALL_SHARE[asked.on]), move
        if isinstance(move, Press):
            usual = PRESS_MS.get(move.button, 1500 if content else strength.look_ms * 2)
            return int(pace * usual), move
        cards = len(move.cards) if isinstance(move, Sum | Pick | Spell) else 1
        called = asked is not None and asked.called
        if isinstance(asked, Build) and cards > max(asked.fewest, longest) and not called:
            continue
        ms = int(pace * (strength.look_ms + cards * strength.card_ms))
        if called and view.timer:
            # The bot found this answer before it called, so it needs time only to tap the cards.
            ms = min(ms // 2, (view.timer.ends - view.timer.starts) * 4 // 5)
        if not dice.chance(strength.slips):
            return ms, move
        if isinstance(move, Sum | Pick | Lay):
            slipped = slip(move, view, dice)
            # Skip a slip that would break the skill's rule, which a child can see on screen.
            return ms, move if is_turned_back(slipped, view) else slipped
        # A random misspelling could be a rude word, so the bot takes longer instead.
        return ms + ms // 5, move
    if on_a_flip and not overlooks and dice.chance(strength.slips / 4):
        return int(pace * strength.look_ms * CALL_SHARE["sum"]), Press(view.cue, "oy")
    return None


def _less_the_cheapest(grid: Grid) -> Grid:
    """The grid without its cheapest squares, which is how a bot overlooks a move in Donkey Oaty."""
    least = min((square.cost for square in grid.open), default=0)
    return replace(grid, open=tuple(each for each in grid.open if each.cost > least) or grid.open)


def slip(move: Sum | Pick | Lay, view: View, dice: Dice) -> Move:
    """Takes a card that is nearly the right one, uses the wrong operation, or miscounts."""
    if isinstance(move, Lay):
        return replace(move, card=_near(move.card, move, view), reverse=False)
    if isinstance(move, Pick):
        return replace(move, cards=(_near(move.cards[0], move, view), *move.cards[1:]))
    if move.total:
        return replace(move, total=str(Fraction(move.total) + dice.pick((-1, 1))))
    place = dice.below(len(move.tokens))
    meant = move.tokens[place]
    if isinstance(meant, str):
        build = next(action for action in view.actions if isinstance(action, BuildSum))
        signs = [sign for sign in build.operations if sign != meant] or [meant]
        return replace(move, tokens=put(move.tokens, place, dice.pick(signs)))
    slipped = _near(meant, move, view)
    return replace(move, tokens=put(move.tokens, place, slipped))


def _near(meant: int, move: Move, view: View) -> int:
    """The id of an unused card in the same zone, with the nearest different value."""
    zone = next(z for z in view.zones if any(card and card.id == meant for card in z.cards))
    cards = {card.id: card for card in zone.cards if card}
    taken = {*move.cards, *(move.cover if isinstance(move, Sum) else ())}
    if cards[meant].wild or zone.name == "line":
        return meant
    off = {
        card.id: abs(card.value - cards[meant].value)
        for card in cards.values()
        if card.id not in taken and not card.wild and card.value != cards[meant].value
    }
    return min(off, key=off.__getitem__, default=meant)


class Bots:
    """The bots at one table, and what each is about to do."""

    def __init__(self, game: AnyGame, strengths: Mapping[int, Strength], seed: str) -> None:
        self._game = game
        self._strengths = strengths
        self._dice = Dice(seed, "bots")
        self._seen: dict[int, View] = {}
        self._plans: dict[int, Play] = {}

    def look(self, state: State[Any, Any], now: int, only: int | None = None) -> None:
        """Shows each bot, or `only` one, its view, and plans again if its move is out of date."""
        for seat in self._strengths if only is None else (only,):
            view = self._game.view(state, Viewer("seat", seat))
            before, self._seen[seat] = self._seen.get(seat), view
            if before and self._plan_holds(self._plans.get(seat), before, view):
                continue
            self._plans.pop(seat, None)
            resting = view.phase != "play" or any(s.seat == seat and s.done for s in view.seats)
            if not view.actions or (resting and Button("ready") not in view.actions):
                continue
            strength = self._strengths[seat]
            if (ease := state.handicaps[seat].ease) is not None:
                strength = strength.eased(_ease_now(ease, view, seat), self._game)
            if planned := plan(self._game, view, state.rules, strength, self._dice):
                locks = [action.locked_until for action in view.actions]
                self._plans[seat] = Play(max([now + planned[0], *locks]), seat, planned[1])

    def _plan_holds(self, play: Play | None, before: View, view: View) -> bool:
        """Whether the bot's plan, or its lack of one, still holds now that the view is `view`."""
        if (before.cue, before.phase, before.actions) != (view.cue, view.phase, view.actions):
            return False
        if before.zones == view.zones:
            return True
        if play is None:
            return False
        if isinstance(play.move, Press):
            return play.move.button == "oy" and len(view.cards("pool")) > len(before.cards("pool"))
        return {card.id for card in view.cards("hand", "pool", "tops")} >= set(play.move.cards)

    def due(self) -> int | None:
        return min((play.at for play in self._plans.values()), default=None)

    def take(self, now: int) -> Play | None:
        """The next move that is due by `now`."""
        play = min(self._plans.values(), key=lambda each: each.at, default=None)
        if play is None or play.at > now:
            return None
        del self._plans[play.seat]
        return replace(play, at=now)
