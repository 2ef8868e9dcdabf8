"""Inputs on their way into a match's log."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from competitions.live.screen import Screen
from competitions.matches.log import Logged
from games.events import Attempt
from games.game import AnyGame, Step
from games.inputs import Input, Tick


@dataclass(frozen=True)
class Sender:
    screen: Screen
    key: str
    pupils: tuple[int, ...] = ()

    @property
    def client_key(self) -> str:
        return f"{self.screen.sender}:{self.key}"


class Waiting(NamedTuple):
    given: Input
    sender: Sender | None = None
    key: str | None = None
    """An idempotency key: the log takes each once, whichever process or socket brings it."""


class Batch:
    """Inputs applied to a draft of the state. None of it is real until it is committed."""

    def __init__(self, game: AnyGame, state: Any, seq: int, at: int) -> None:
        self.game, self.state, self.seq, self.at = game, state, seq, at
        self.logged: list[Logged] = []
        self.steps: list[tuple[Any, Input, Step[Any]]] = []
        """For each entry of `logged`: the state before it, its input, and the resulting step."""
        self.keys: dict[str, int] = {}

    def apply(self, given: Input, key: str | None = None, pupils: tuple[int, ...] = ()) -> None:
        if given.at < self.at:
            given = msgspec.structs.replace(given, at=self.at)
        step = self.game.apply(self.state, given)
        self.steps.append((self.state, given, step))
        self.state, self.seq, self.at = step.state, self.seq + 1, given.at
        self.logged.append(Logged(self.seq, given, step.events, key, pupils))
        if key:
            self.keys[key] = self.seq

    def catch_up(self, now: int) -> None:
        """Applies a `Tick` if the game's deadline has passed."""
        deadline = self.game.deadline(self.state)
        if deadline is not None and deadline <= now:
            self.apply(Tick(now))

    def refused_words(self) -> dict[int, str]:
        """The words that the dictionary refused in this batch, by their entry's `seq`."""
        return {
            each.seq: event.answer
            for each in self.logged
            for event in each.events
            if isinstance(event, Attempt) and event.refused_word
        }
