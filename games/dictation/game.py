"""What Learn and the spelling test share: each word of `focus` in turn, with no clock."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from msgspec import structs

from games.check import SoloCheck, script_of
from games.copying import replace
from games.dice import Dice
from games.dictation.marking import CAPITAL, mark
from games.dictation.script import Script, SpokenWord
from games.events import Attempt
from games.flow.timing import credited
from games.game import Outcome, Refused, Seating, Step
from games.inputs import Away, Control, Input, Move, Name, Play, Press, Tick
from games.options import Rules
from games.views import Answer, Button, Marked, View
from games.words.dictionary import MARKS, plain

IDLE_MS = 600_000
"""A child who does nothing for this long has left."""


@dataclass(frozen=True)
class DictationState:
    rules: Rules
    script: Script
    phase: Literal["ready", "play", "result", "over"] = "ready"
    cue: int = 0
    place: int = -1
    """The present word's index in `focus`."""
    goes: int = 0
    """How many times the child has tried the present word."""
    looking: bool = False
    """The word is on show."""
    since: int = 0
    until: int = IDLE_MS
    marks: tuple[Marked, ...] = ()
    """The latest try at each word so far."""
    ended_by: str = "questions"

    @property
    def line(self) -> SpokenWord:
        word = self.rules.focus[self.place]
        return self.script.line(word) or SpokenWord(word, word)

    @property
    def right(self) -> int:
        return sum(each.right for each in self.marks)


class Dictation(SoloCheck[DictationState]):
    subject = "spelling"
    spoken = from_a_list = True

    @abstractmethod
    def moved(self, state: DictationState, play: Play) -> Step[DictationState]:
        """Applies any move after the child has pressed Ready."""

    @abstractmethod
    def waited(self, state: DictationState, at: int) -> DictationState:
        """The state once the pause after an answer is over."""

    def start(self, rules: Rules, seating: Seating, seed: str) -> DictationState:
        script = script_of(rules)
        script = structs.replace(script, keys=script.keys or ascii_lowercase + MARKS)
        return DictationState(rules, script, marks=script.earlier)

    def deadline(self, state: DictationState) -> int | None:
        return None if state.phase == "over" else state.until

    def outcome(self, state: DictationState) -> Outcome | None:
        return Outcome((None,), (state.right,), state.ended_by) if state.phase == "over" else None

    def apply(self, state: DictationState, given: Input) -> Step[DictationState]:
        if state.phase == "over":
            raise Refused("refused.over")
        match given:
            case Tick() if given.at >= state.until:
                pausing = state.phase == "result"
                return Step(self.waited(state, given.at) if pausing else stopped(state, "left"))
            case Tick() | Away():
                return Step(state)
            case Control(name="end"):
                return Step(stopped(state, "teacher"))
            case Play(seat=0) if given.move.cue != state.cue:
                raise Refused("refused.too-late")
            case Play(seat=0) if state.phase != "ready":
                return self.moved(state, given)
            case Play(seat=0, move=Press(button="ready")):
                return Step(self.next_word(state, given.at))
        raise Refused("refused.not-now")

    def next_word(self, state: DictationState, at: int) -> DictationState:
        if state.place + 1 >= len(state.rules.focus):
            return stopped(state, "questions")
        return self.next_go(replace(state, place=state.place + 1, goes=0), at)

    def next_go(self, state: DictationState, at: int) -> DictationState:
        return replace(state, phase="play", cue=state.cue + 1, since=at, until=at + IDLE_MS)

    def suggest(self, view: View, rules: Rules, dice: Dice) -> Iterator[Move]:
        for action in view.actions:
            if isinstance(action, Answer):
                yield Name(view.cue, action.written)
            elif isinstance(action, Button) and action.name != "pass":
                yield Press(view.cue, action.name)


def stopped(state: DictationState, ended_by: str) -> DictationState:
    return replace(state, phase="over", ended_by=ended_by)


def answered(state: DictationState, play: Play) -> tuple[DictationState, Attempt]:
    """Marks a word that is typed, or "I don't know"."""
    move, line = play.move, state.line
    typed = move.word if isinstance(move, Name) else ""
    passed = isinstance(move, Press) and move.button == "pass"
    if state.phase != "play" or state.looking or not (typed or passed):
        raise Refused("refused.not-now")
    if plain(typed).strip(state.script.keys):
        raise Refused("refused.malformed")
    verdict = mark(line, typed, state.script.english)
    kept = typed if verdict.answer else ""
    attempt = verdict.attempt(state.cue, 1, seat=0, ms=credited(play, state.since), hinted=False)
    marks = state.marks[:-1] if state.goes else state.marks
    marks = (*marks, Marked(line.written, kept, verdict.correct))
    after = replace(state, phase="result", goes=state.goes + 1, marks=marks)
    return after, structs.replace(attempt, value=CAPITAL if kept[:1].isupper() else "")
