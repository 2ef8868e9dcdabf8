"""Bots that play like children: from their own view, in human time, with human slips."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from games.dice import Dice
from games.game import AnyGame
from games.inputs import Move, Play, Press, Sum
from games.options import gettext_noop
from games.views import BuildSum, View, Viewer


@dataclass(frozen=True)
class Strength:
    label: str
    look_ms: int
    """The usual time to spot an answer."""
    card_ms: int
    """The further time for each card in it."""
    most_cards: int
    slips: float
    misses: float
    """How often it overlooks an answer that is there."""


# Chosen by judgement, to span a primary class; they are not fitted to children's data.
STRENGTHS = {
    "easy": Strength(gettext_noop("Easy"), 9000, 2600, 3, 0.25, 0.20),
    "medium": Strength(gettext_noop("Medium"), 5000, 1800, 4, 0.12, 0.08),
    "hard": Strength(gettext_noop("Hard"), 2200, 1100, 7, 0.04, 0.02),
}


def plan(game: AnyGame, view: View, strength: Strength, dice: Dice) -> tuple[int, Move] | None:
    """The move that a bot will make from this view, and how many milliseconds it will take."""
    build = next((action for action in view.actions if isinstance(action, BuildSum)), None)
    can_press = len(view.actions) > (build is not None)
    if build and not can_press:
        return None
    overlooks = dice.chance(strength.misses)
    # A bot that has one answer seldom hunts for a longer one.
    content = view.note is not None and view.note.key == "note.right"
    reach = 2 + dice.below(strength.most_cards - 1) if build and build.longest_wins else 99
    pace = dice.between(0.55, 1.25) * dice.between(0.7, 1.5)
    for move in game.suggest(view, dice):
        if isinstance(move, Press):
            gives_up = build is not None and not content
            return int(pace * (strength.look_ms * 2 if gives_up else 1500)), move
        cards = (len(move.tokens) + 1) // 2
        if build is None or overlooks or content:
            continue
        if cards <= max(build.fewest, min(reach, strength.most_cards)):
            if dice.chance(strength.slips):
                move = _slip(move, view, build, dice)
            return int(pace * (strength.look_ms + cards * strength.card_ms)), move
    return None


def _slip(move: Sum, view: View, build: BuildSum, dice: Dice) -> Sum:
    """Takes a card that is nearly the right one, or uses the wrong operation."""
    tokens = list(move.tokens)
    place = dice.below(len(tokens))
    meant = tokens[place]
    if isinstance(meant, str):
        tokens[place] = dice.pick([sign for sign in build.operations if sign != meant] or [meant])
    else:
        values = {card.id: card.value for card in view.cards("hand")}
        others = [card for card in values if card not in tokens and values[card] != values[meant]]
        tokens[place] = min(others, key=lambda c: abs(values[c] - values[meant]), default=meant)
    return msgspec.structs.replace(move, tokens=tuple(tokens))


class Bots:
    """The bots at one table, and what each is about to do."""

    def __init__(self, game: AnyGame, strengths: Mapping[int, Strength], seed: str) -> None:
        self._game = game
        self._strengths = strengths
        self._dice = Dice(seed, "bots")
        self._seen: dict[int, object] = {}
        self._plans: dict[int, Play] = {}

    def look(self, state: object, now: int) -> None:
        """Shows each bot its view. It thinks afresh only when what it may do has changed."""
        for seat, strength in self._strengths.items():
            view = self._game.view(state, Viewer("seat", seat))
            situation = (view.cue, view.actions)
            if self._seen.get(seat) == situation:
                continue
            self._seen[seat] = situation
            self._plans.pop(seat, None)
            if view.actions and (planned := plan(self._game, view, strength, self._dice)):
                locks = [each.locked_until for each in view.actions if isinstance(each, BuildSum)]
                self._plans[seat] = Play(max([now + planned[0], *locks]), seat, planned[1])

    def due(self) -> int | None:
        return min((play.at for play in self._plans.values()), default=None)

    def take(self, now: int) -> Play | None:
        """The next move that is due by `now`."""
        play = min(self._plans.values(), key=lambda each: each.at, default=None)
        if play is None or play.at > now:
            return None
        del self._plans[play.seat]
        return msgspec.structs.replace(play, at=now)
