"""A mock of England's multiplication tables check. `focus` has its questions, the warm-up first.

The tablet times each question from when it draws it, and sends whatever is typed when the time is
up. So slow Wi-Fi takes none of a child's six seconds, and a reload or a pause starts them again.
Unlike the real check, it keeps a child's extra time and tells them their score.
"""

from dataclasses import dataclass

from games.check import READY_MS, CheckState, FactCheck
from games.copying import replace
from games.dice import Dice
from games.flow.timing import credited
from games.game import Refused, Seating, Step
from games.inputs import Name, Play, Press
from games.options import Rules, gettext_noop
from games.tables_form import LIMITS, QUESTIONS, tables_form
from games.views import Answer, Button, Message, SeatView, View, Viewer

WARM_UP = 3
"""Questions from the 1 times table, which are neither scored nor recorded."""
QUESTION_MS = 6000
BETWEEN_MS = 3000
MOST_BLANKS = 3
"""After this many in a row the child may have walked away, so further blanks are not recorded."""


def tables_questions(dice: Dice) -> tuple[str, ...]:
    warm_up = [(1, each) for each in dice.sample(list(LIMITS), WARM_UP)]
    return tuple(f"{table} * {other}" for table, other in (*warm_up, *tables_form(dice)))


@dataclass(frozen=True)
class TablesState(CheckState):
    blanks: int = 0
    """Blank answers in a row."""


class TablesCheck(FactCheck):
    slug = "tables-check"
    name = gettext_noop("Tables check")
    picture = "🧮"
    too_young = ("K", "1")
    tells_at_the_end = True
    question_ms = 30_000
    """How long the server waits for a tablet that has sent nothing."""

    def start(self, rules: Rules, seating: Seating, seed: str) -> CheckState:
        return TablesState(rules, seating.handicap(0))

    def _ask(self, state: CheckState, at: int) -> CheckState:
        if state.cue >= len(state.rules.focus):
            return self._stop(state, "questions")
        if state.cue == WARM_UP and state.phase != "ready":
            return replace(state, phase="ready", until=at + READY_MS)
        return replace(
            state, phase="play", cue=state.cue + 1, since=at, until=at + self.question_ms
        )

    def _play(self, state: CheckState, play: Play) -> Step[CheckState]:
        assert isinstance(state, TablesState)
        move = play.move
        if move.cue != state.cue:
            raise Refused("refused.too-late")
        if state.phase == "ready" and move == Press(state.cue, "ready"):
            return Step(self._ask(state, play.at))
        if state.phase != "play" or not isinstance(move, Name):
            raise Refused("refused.not-now")
        if move.word.strip("0123456789"):
            raise Refused("refused.malformed")
        blanks = 0 if move.word else state.blanks + 1
        after = replace(state, phase="result", until=play.at + BETWEEN_MS, blanks=blanks)
        verdict = self.judge(state.question, move.word)
        # "5" on the way to "56" scores nothing, but it does not show that the fact is unknown.
        cut_short = move.word and self.solution(state.question)[:-1].startswith(move.word)
        if state.cue <= WARM_UP or cut_short or blanks > MOST_BLANKS:
            return Step(after)
        ms = credited(play, state.since)
        attempt = verdict.attempt(state.cue, round_number=1, seat=0, ms=ms, hinted=False)
        return Step(replace(after, right=state.right + verdict.correct), (attempt,))

    def view(self, state: CheckState, viewer: Viewer) -> View:
        """As in the real check, nothing says whether an answer was right."""
        actions: tuple[Answer | Button, ...] = ()
        numbers: dict[str, int | str] = {"number": state.cue - WARM_UP, "count": QUESTIONS}
        status = Message("check.warm-up") if state.cue <= WARM_UP else Message("check.of", numbers)
        if state.phase == "ready":
            actions = (Button("ready"),)
            status = Message("check.tables-now" if state.cue else f"check.{self.slug}")
        elif state.phase == "play":
            actions = (Answer(state.question, within=state.handicap.lengthened(QUESTION_MS)),)
        elif state.phase == "over":
            return super().view(state, viewer)
        return View(
            phase=state.phase,
            cue=state.cue,
            round=1,
            status=status,
            actions=actions,
            seats=(SeatView(0),),
            picture=self.picture,
        )
