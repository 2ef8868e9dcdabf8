"""The spelling test: every word of a list once, and no verdict until the end."""

from msgspec import structs

from games.copying import replace
from games.dictation.game import Dictation, DictationState, answered
from games.dictation.marking import SOUNDS_ALIKE
from games.dictation.script import question_for
from games.game import Step
from games.inputs import Play
from games.options import gettext_noop
from games.views import Answer, Button, Dictated, Message, SeatView, View, Viewer

PAUSE_MS = 500
"""Between words, so that a double tap does not answer two."""


class SpellingTest(Dictation):
    slug = "spelling-test"
    name = gettext_noop("Spelling test")
    picture = "📝"
    tells_at_the_end = True

    def moved(self, state: DictationState, play: Play) -> Step[DictationState]:
        after, attempt = answered(state, play)
        # With no sentence, a homophone is not the child's fault. Reports skip hinted answers.
        attempt = structs.replace(attempt, hinted=attempt.reason == SOUNDS_ALIKE)
        if state.place + 1 == len(state.rules.focus):
            return Step(self.next_word(after, play.at), (attempt,))
        return Step(replace(after, until=play.at + PAUSE_MS), (attempt,))

    def waited(self, state: DictationState, at: int) -> DictationState:
        return self.next_word(state, at)

    def view(self, state: DictationState, viewer: Viewer) -> View:
        words = [each.word for each in state.script.lines] or list(state.rules.focus)
        dictated = Dictated(count=len(words), silent=not state.script.english)
        status = Message("check.test-again" if state.script.earlier else "check.spelling-test")
        actions: tuple[Answer | Button, ...] = ()
        if state.phase == "ready":
            actions = (Button("ready"),)
        elif state.phase != "over":
            # The word's number on the whole list, which a teacher who reads aloud calls out.
            dictated = structs.replace(dictated, number=words.index(state.line.word) + 1)
            if state.phase == "play":
                actions = (question_for(state.line, words), Button("pass"))
        elif state.ended_by == "questions":
            dictated = structs.replace(dictated, marks=state.marks)
            counts: dict[str, int | str] = {"right": state.right, "count": len(state.marks)}
            status = Message("check.marked" if state.right else "check.tried", counts)
        else:
            status = Message("check.test-kept")
        return View(
            phase=state.phase,
            cue=state.cue,
            round=1,
            status=status,
            actions=actions,
            seats=(SeatView(0),),
            alphabet=state.script.keys,
            picture=self.picture,
            dictated=dictated,
        )
