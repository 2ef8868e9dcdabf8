"""The two-minute solo checks, in which a child types one fact or word at a time.

If `CheckRules.plan` has a level, the check is adaptive: `levels.asking` chooses each question from
the answers so far, and `focus` lists the items that the reports most need asked. Otherwise `focus`
lists the questions themselves.
"""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, ClassVar, Literal

from msgspec import structs

from games.copying import replace
from games.dice import Dice
from games.dictation.script import Script, SpokenWord, question_for
from games.flow.timing import credited
from games.game import Game, Outcome, Refused, S, Seating, Step
from games.inputs import Away, Control, Handicap, Input, Move, Name, Play, Press, Tick
from games.levels.asking import Asked, CheckStart, next_question
from games.levels.difficulty import Subject
from games.levels.model import Level
from games.numbers.facts import Fact
from games.options import Rules, gettext_noop
from games.verdicts import Verdict
from games.views import Answer, Button, Message, Picture, SeatView, Timer, View, Viewer
from games.words.capitals import with_capitals
from games.words.dictionary import blocked_words
from games.words.features import missed, sound_alike

CHECK_MS = 120_000
READY_MS = 600_000
RIGHT_MS = 600
WRONG_MS = 2500
"""Long enough to read the right answer."""


@dataclass(frozen=True, kw_only=True)
class CheckRules(Rules):
    plan: CheckStart | None = None
    script: Script | None = None


@dataclass(frozen=True)
class CheckState:
    rules: Rules
    handicap: Handicap
    phase: Literal["ready", "play", "result", "over"] = "ready"
    cue: int = 0
    """Also the question's number, from 1."""
    since: int = 0
    until: int = READY_MS
    starts: int = 0
    right: int = 0
    answered: int = 0
    note: Message | None = None
    shown: bool = False
    ended_by: str = "limit"
    seed: str = ""
    level: Level | None = None
    """In an adaptive check, the child's level after the answers so far."""
    asked: tuple[Asked, ...] = ()
    """In an adaptive check, the questions so far. The last is the present one."""
    written: str = ""
    """The present question as shown, since a sum or a product can be either way round."""

    @property
    def ends(self) -> int:
        return self.starts + self.handicap.lengthened(CHECK_MS)

    @property
    def question(self) -> str:
        return self.written or self.rules.focus[self.cue - 1]

    @property
    def is_stretch(self) -> bool:
        if self.asked:
            return self.asked[-1].stretch
        return bool((plan := _plan(self.rules)) and self.question in plan.stretch)

    @property
    def is_short(self) -> bool:
        """Whether this is the short check between the games of a daily practice."""
        return bool(_plan(self.rules) and not self.level)


class SoloCheck(Game[S, Rules]):
    """The base of every check, test or exercise that one child takes alone."""

    family = "quiet"
    rules = Rules
    min_seats = max_seats = 1
    subject: ClassVar[Subject]
    spoken: ClassVar[bool] = False
    too_young: ClassVar[tuple[str, ...]] = ()
    """The grades to which it is not offered."""
    from_a_list: ClassVar[bool] = False
    """Its words are those of a spelling list, in whatever language the class plays in."""
    tells_at_the_end: ClassVar[bool] = False
    """If true, nothing may show whether an answer was right until the check is over."""

    def how_to_play(self, rules: Rules) -> tuple[Picture, ...]:
        return ()


AnyCheck = SoloCheck[Any]


class Check(SoloCheck[CheckState]):
    """A timed check: questions follow each other until the time or the questions run out."""

    question_ms: ClassVar[int]
    """The timeout for one question. A timeout records nothing, since silence is not a mistake."""

    @abstractmethod
    def judge(self, question: str, typed: str) -> Verdict | None:
        """Empty `typed` means "I don't know". Returns None if the answer should not be recorded."""

    @abstractmethod
    def solution(self, question: str) -> str: ...

    def keys(self, rules: Rules) -> str:
        return ""

    def asking(self, state: CheckState) -> Answer:
        return Answer(state.question, self.spoken)

    def verdict(self, state: CheckState, typed: str) -> Verdict | None:
        return self.judge(state.question, typed)

    def start(self, rules: Rules, seating: Seating, seed: str) -> CheckState:
        plan = _plan(rules)
        return CheckState(rules, seating.handicap(0), seed=seed, level=plan.level if plan else None)

    def deadline(self, state: CheckState) -> int | None:
        return None if state.phase == "over" else state.until

    def outcome(self, state: CheckState) -> Outcome | None:
        return Outcome((None,), (state.right,), state.ended_by) if state.phase == "over" else None

    def apply(self, state: CheckState, given: Input) -> Step[CheckState]:
        if state.phase == "over":
            raise Refused("refused.over")
        match given:
            case Tick() if given.at >= state.until:
                idle = state.phase == "ready"
                return Step(self._stop(state, "left") if idle else self._ask(state, given.at))
            case Tick() | Away():
                return Step(state)
            case Control(name="end"):
                return Step(self._stop(state, "teacher"))
            case Play(seat=0):
                return self._play(state, given)
        raise Refused("refused.not-now")

    def _stop(self, state: CheckState, ended_by: str) -> CheckState:
        return replace(state, phase="over", ended_by=ended_by, note=None)

    def _ask(self, state: CheckState, at: int) -> CheckState:
        if at >= state.ends:
            return self._stop(state, "limit")
        if (plan := _plan(state.rules)) and state.level:
            dice = Dice(state.seed, state.cue)
            asked = next_question(plan, state.rules.focus, state.level, state.asked, dice)
            if asked is None:
                return self._stop(state, "questions")
            item = asked.item
            turned = item.sign in ("+", "*") and dice.chance(0.5)
            written = " ".join(reversed(item.name.split())) if turned else item.name
            state = replace(state, asked=(*state.asked, asked), written=written)
        elif state.cue >= len(state.rules.focus):
            return self._stop(state, "questions")
        until = at + state.handicap.lengthened(self.question_ms)
        fresh = replace(state, phase="play", note=None, shown=False)
        return replace(fresh, cue=state.cue + 1, since=at, until=until)

    def _play(self, state: CheckState, play: Play) -> Step[CheckState]:
        move = play.move
        button = move.button if isinstance(move, Press) else None
        if move.cue != state.cue:
            raise Refused("refused.too-late")
        if state.phase == "ready" and button == "ready":
            return Step(self._ask(replace(state, starts=play.at), play.at))
        if state.phase == "play" and button == "hint" and self.spoken:
            return Step(replace(state, shown=True))
        typed = move.word if isinstance(move, Name) else ""
        if state.phase != "play" or not (typed or button == "pass"):
            raise Refused("refused.not-now")
        if typed.strip(self.keys(state.rules) or "0123456789"):
            raise Refused("refused.malformed")
        verdict = self.verdict(state, typed)
        right = verdict is not None and verdict.correct
        kind = "right" if right else "wrong" if verdict else "alike"
        solution = self.asking(state).written or self.solution(state.question)
        told = {"question": state.question, "solution": solution}
        until = play.at + (RIGHT_MS if right else WRONG_MS)
        after = replace(state, phase="result", until=until, note=Message(f"check.{kind}", {**told}))
        ms = credited(play, state.since)
        after = _with_answer(after, typed, None if verdict is None or state.shown else right, ms)
        if verdict is None:
            return Step(after)
        attempt = verdict.attempt(state.cue, round_number=1, seat=0, ms=ms, hinted=state.shown)
        if state.is_stretch:
            attempt = structs.replace(attempt, stretch=True)
        return Step(
            replace(after, right=state.right + right, answered=state.answered + 1), (attempt,)
        )

    def view(self, state: CheckState, viewer: Viewer) -> View:
        actions: tuple[Answer | Button, ...] = ()
        if state.phase == "ready":
            actions = (Button("ready"),)
        elif state.phase == "play":
            actions = (self.asking(state), Button("pass"))
        over = "over" if state.right else "tried"
        title = f"short-{self.slug}" if state.is_short else self.slug
        counts: dict[str, int | str] = {"right": state.right, "count": state.answered}
        return View(
            phase=state.phase,
            cue=state.cue,
            round=1,
            status=Message(f"check.{over if state.phase == 'over' else title}", counts),
            note=state.note,
            timer=Timer(state.starts, state.ends) if state.phase in ("play", "result") else None,
            actions=actions,
            seats=(SeatView(0, score=state.right),),
            alphabet=self.keys(state.rules),
            picture=self.picture,
        )

    def suggest(self, view: View, rules: Rules, dice: Dice) -> Iterator[Move]:
        for action in view.actions:
            if isinstance(action, Answer):
                yield Name(view.cue, self.solution(action.question))
            elif action == Button("ready"):
                yield Press(view.cue, "ready")


def script_of(rules: Rules) -> Script:
    return (rules.script if isinstance(rules, CheckRules) else None) or Script()


def _plan(rules: Rules) -> CheckStart | None:
    return rules.plan if isinstance(rules, CheckRules) else None


def _with_answer(state: CheckState, typed: str, right: bool | None, ms: int) -> CheckState:
    """The state with this answer added to an adaptive check's level and history."""
    if (level := state.level) is None:
        return state
    *earlier, asked = state.asked
    item = asked.item
    if right is not None:
        wrong = missed(typed, item.name) if typed and not (right or item.sign) else ()
        level = level.after(item.name, right, ms, "check", wrong)
    asked = asked._replace(right=right, answered=bool(typed))
    return replace(state, level=level, asked=(*earlier, asked))


class FactCheck(Check):
    slug = "fact-check"
    name = gettext_noop("Fact check")
    picture = "⏱️"
    subject = "arithmetic"
    question_ms = 20_000

    def solution(self, question: str) -> str:
        fact = Fact.read(question)
        assert fact is not None
        return str(fact.value)

    def judge(self, question: str, typed: str) -> Verdict:
        value, claimed = int(self.solution(question)), str(int(typed)) if typed else ""
        reason = "right" if claimed == str(value) else "wrong-claim" if typed else "not-known"
        return Verdict(reason, question, value, claimed, question.split()[1], ())


class WordCheck(Check):
    slug = "word-check"
    name = gettext_noop("Word check")
    picture = "🔊"
    subject = "spelling"
    question_ms = 40_000
    spoken = True

    def solution(self, question: str) -> str:
        return question

    def keys(self, rules: Rules) -> str:
        plan = _plan(rules)
        others = set("".join((*rules.focus, *(plan.listed if plan else ())))) - set(ascii_lowercase)
        return ascii_lowercase + "".join(sorted(others))

    def asking(self, state: CheckState) -> Answer:
        word = state.question
        return question_for(
            script_of(state.rules).line(word) or SpokenWord(word, with_capitals(word))
        )

    def verdict(self, state: CheckState, typed: str) -> Verdict | None:
        judge = self._strictly if self.asking(state).sentence else self.judge
        return judge(state.question, typed)

    def judge(self, question: str, typed: str) -> Verdict | None:
        if typed != question and sound_alike(typed, question):
            # With no sentence to go by, the child could not know which was meant.
            return None
        return self._strictly(question, typed)

    def _strictly(self, question: str, typed: str) -> Verdict:
        reason = "word" if typed == question else "misspelled" if typed else "not-known"
        hidden = typed != question and typed in blocked_words()
        return Verdict(reason, "" if hidden else typed, None, question, "", (), "spelling")
