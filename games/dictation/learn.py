"""Learn the words: look, say, cover, write and check.

The child has just seen each word, so every answer is recorded as hinted and moves no level.
"""

from msgspec import structs

from games.copying import replace
from games.dictation.game import IDLE_MS, Dictation, DictationState, answered, stopped
from games.dictation.marking import compared
from games.dictation.script import question_for
from games.game import Refused, Step
from games.inputs import Play, Press
from games.options import gettext_noop
from games.views import Answer, Button, Dictated, Message, SeatView, View, Viewer

MOST_GOES = 3
PRAISE_MS = 1200


class Learn(Dictation):
    slug = "learn-words"
    name = gettext_noop("Learn the words")
    picture = "👀"

    def next_go(self, state: DictationState, at: int) -> DictationState:
        return replace(super().next_go(state, at), looking=True)

    def moved(self, state: DictationState, play: Play) -> Step[DictationState]:
        if isinstance(play.move, Press) and play.move.button != "pass":
            if Button(play.move.button) not in self._actions(state):
                raise Refused("refused.not-now")
            return Step(self._pressed(state, play.move.button, play.at))
        after, attempt = answered(state, play)
        # After a miss the child takes as long as they like to compare.
        until = play.at + (PRAISE_MS if attempt.correct else IDLE_MS)
        return Step(replace(after, until=until), (structs.replace(attempt, hinted=True),))

    def _pressed(self, state: DictationState, button: str, at: int) -> DictationState:
        if button == "cover":
            return replace(state, looking=False, since=at, until=at + IDLE_MS)
        return self.next_go(state, at) if button == "again" else self.next_word(state, at)

    def waited(self, state: DictationState, at: int) -> DictationState:
        return self.next_word(state, at) if state.marks[-1].right else stopped(state, "left")

    def _actions(self, state: DictationState) -> tuple[Answer | Button, ...]:
        if state.phase == "ready":
            return (Button("ready"),)
        if state.phase == "play":
            asked = question_for(state.line)
            return (Button("cover"),) if state.looking else (asked, Button("pass"))
        if state.phase == "result" and not state.marks[-1].right:
            return (Button("again" if state.goes < MOST_GOES else "next"),)
        return ()

    def view(self, state: DictationState, viewer: Viewer) -> View:
        dictated = Dictated(count=len(state.rules.focus), silent=not state.script.english)
        status = Message("check.learn-words")
        if state.phase == "over":
            dictated = structs.replace(dictated, marks=state.marks)
            status = Message("check.learned")
        elif state.phase != "ready":
            dictated = structs.replace(dictated, number=state.place + 1)
        if state.phase == "result":
            last = state.marks[-1]
            letters = () if last.right else compared(last.typed, last.written)
            dictated = structs.replace(dictated, shown=last.written, compared=letters)
        elif state.phase == "play" and state.looking:
            line = state.line
            dictated = structs.replace(dictated, shown=line.written, sentence=line.sentence)
        return View(
            phase=state.phase,
            cue=state.cue,
            round=1,
            status=status,
            actions=self._actions(state),
            seats=(SeatView(0),),
            alphabet=state.script.keys,
            picture=self.picture,
            dictated=dictated,
        )
