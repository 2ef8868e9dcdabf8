"""Each tablet has a jar that fills while it plays, and a right answer wins what is in it.

So a slow child's one answer earns what a quick child's three do, and a miss loses nothing.

Waiting never earns more in a minute than answering does, and what is left at the end is not paid. A
hinted answer wins one star, and leaves the rest in the jar. The practice round earns nothing.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from games.check import SoloCheck
from games.dictation.learn import Learn
from games.events import Accepted, Attempt, Event, Voided
from games.flow.game import TableGame
from games.game import AnyGame
from games.inputs import Input, Play, Propose
from games.mechanics.flips import FlipGame
from games.stars.guessing import GUESSING, doubt_after, most_doubt
from games.stuck.solutions import task_of

STAR_MS = 3000
"""The jar gains a star in this long, so a child earns about 20 a minute."""
FULL = 100
"""The most stars that a jar holds."""
IDLE_IN_A_GAME_MS, IDLE_IN_A_CHECK_MS = 120_000, 45_000
"""A jar stops filling this long after a tablet's last move. In a game, turns take a while."""
RECENT, MOST_REPEATS = 6, 2
"""Where a child chooses the answer, one already given twice in their last six earns nothing."""
NO_ANSWER = ("not-known", "missed")
"""Saying "I don't know", or passing, is no guess."""


class Paid(NamedTuple):
    cue: int
    stars: int
    answer: str
    """Its numbers and signs, sorted, so that 3 + 4 matches 4 + 3."""
    suggested: bool = False


class Jar(NamedTuple):
    ms: int = 0
    """The play that has not been paid for yet."""
    moved_at: int = 0
    doubt: float = 0
    cue: int = -1
    misses: int = 0
    """Wrong answers in a row at that cue."""
    paid: tuple[Paid, ...] = ()
    refused: tuple[Paid, ...] = ()
    """Words that earn if the teacher accepts them."""
    suggests: bool = False
    """Its latest answer was only a suggestion."""


class ShownStars(NamedTuple):
    stars: int
    guessing: bool


class Jars:
    """One match's jars, by seat and tablet. `tablet` is any name that tells devices apart."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._jars: dict[tuple[int, str], Jar] = {}
        self._at = self._played = 0
        """The match's time, and how much of that was play."""
        self._flips, self._callable = 2, 1
        """Cards turned over, and those on which a call was right. They start from even odds."""
        self._flip_cue = -1

    def copy(self) -> "Jars":
        """A copy to work on, which can be dropped if the inputs fail to be stored."""
        draft = copy(self)
        draft._jars = dict(self._jars)
        return draft

    def note(self, before: Any, given: Input, events: Sequence[Event], tablet: str = "") -> int:
        """Call this with every input, in order. It returns the stars for the input's answer."""
        counts = before.phase in ("play", "result") and getattr(before, "round", 1) > 0
        self._played += given.at - self._at if counts else 0
        self._at, stars = given.at, 0
        play = given.play if isinstance(given, Propose) else given
        if counts and isinstance(play, Play):
            key = (play.seat, tablet)
            jar = self._topped_up(before, play.seat, self._jars.get(key, Jar()))
            for attempt in (each for each in events if isinstance(each, Attempt)):
                jar, stars = self._answered(before, jar, attempt, suggested=play is not given)
            self._jars[key] = jar
        for event in events:
            if isinstance(event, Voided | Accepted):
                self._jars = {key: _revised(jar, event) for key, jar in self._jars.items()}
        if counts and isinstance(self._game, FlipGame):
            self._count_flip(self._game, before)
        return stars

    def shown(self, state: Any, seat: int, tablet: str = "") -> ShownStars:
        """What the tablet may be told. Stars are hidden while they would give away a verdict."""
        jar = self._jars.get((seat, tablet))
        ended_by, is_over = getattr(state, "ended_by", ""), state.phase == "over"
        if jar is None or keeps_verdicts(self._game, ended_by, is_over):
            return ShownStars(0, False)
        open_cue = state.cue if state.phase == "play" else None
        stars = sum(e.stars for e in jar.paid if not (e.suggested and e.cue == open_cue))
        return ShownStars(
            stars, jar.doubt > GUESSING and not (jar.suggests and jar.cue == open_cue)
        )

    def _count_flip(self, game: FlipGame[Any], state: Any) -> None:
        if state.cue != self._flip_cue and state.board.pile:
            verdict = game.judge(state.rules, game.showing(state.board.pile))
            self._flip_cue = state.cue
            if verdict.answer:
                self._flips, self._callable = self._flips + 1, self._callable + verdict.correct

    def _luck_of_a_call(self, state: Any) -> float:
        """The chance that a random call is right. Its odds double while a won pile is on show."""
        luck = self._callable / self._flips
        return 2 * luck / (1 + luck) if state.phase == "result" else luck

    def _topped_up(self, state: Any, seat: int, jar: Jar) -> Jar:
        """The jar, with the time played since its tablet's last move added."""
        if isinstance(self._game, TableGame):
            patience = state.handicaps[seat].lengthened(IDLE_IN_A_GAME_MS)
        else:
            patience = IDLE_IN_A_CHECK_MS
        ms = jar.ms + min(self._played - jar.moved_at, patience)
        return jar._replace(ms=min(ms, FULL * STAR_MS), moved_at=self._played)

    def _answered(self, state: Any, jar: Jar, attempt: Attempt, suggested: bool) -> tuple[Jar, int]:
        paid = Paid(attempt.cue, 1, " ".join(sorted(attempt.answer.split())), suggested)
        repeats = attempt.correct and self._repeats(state, attempt.seat, jar, paid)
        if repeats or attempt.reason in NO_ANSWER:
            return jar, 0
        is_call = isinstance(self._game, FlipGame)
        # Learn shows every word first, and hints in a game of calls are on for all or for none.
        helped = attempt.hinted and not (is_call or isinstance(self._game, Learn))
        misses, doubt = jar.misses if jar.cue == attempt.cue else 0, jar.doubt
        call_luck = self._luck_of_a_call(state) if is_call else None
        if not (helped and attempt.correct):
            doubt = doubt_after(doubt, attempt, misses, call_luck)
        for_the_jar, for_a_star = most_doubt(call_luck)
        if doubt > for_a_star:
            stars = 0
        elif not attempt.correct:
            # A teacher may yet say that a word was right.
            stars = int(attempt.subject == "spelling")
        else:
            stars = 1 if helped or doubt > for_the_jar else max(1, jar.ms // STAR_MS)
        ms = 0 if doubt > GUESSING else max(0, jar.ms - stars * attempt.correct * STAR_MS)
        latest = (paid._replace(stars=stars),)
        after = Jar(
            ms=ms,
            moved_at=jar.moved_at,
            doubt=doubt,
            cue=attempt.cue,
            misses=0 if attempt.correct else misses + 1,
            paid=jar.paid + latest if attempt.correct else jar.paid,
            refused=jar.refused + latest if attempt.refused_word and stars else jar.refused,
            suggests=suggested,
        )
        return after, stars

    def _repeats(self, state: Any, seat: int, jar: Jar, new: Paid) -> bool:
        """Whether the child chose to repeat an answer, rather than being dealt it again."""
        game = self._game
        if not isinstance(game, TableGame) or isinstance(game, FlipGame):
            return False
        same = [each for each in jar.paid if each.answer == new.answer]
        if (new.suggested or not game.continuous) and any(each.cue == new.cue for each in same):
            return True
        recent = sum(each.answer == new.answer for each in jar.paid[-RECENT:])
        return recent >= MOST_REPEATS and game.skill != "alphabet" and not task_of(state, seat)


def _revised(jar: Jar, event: Voided | Accepted) -> Jar:
    if isinstance(event, Voided):
        paid, refused = (
            tuple(each for each in some if each.cue < event.cue) for some in (jar.paid, jar.refused)
        )
        return jar._replace(paid=paid, refused=refused)
    accepted = tuple(each for each in jar.refused if each.answer == event.word)
    others = tuple(each for each in jar.refused if each.answer != event.word)
    return jar._replace(paid=jar.paid + accepted, refused=others)


def keeps_verdicts(game: AnyGame, ended_by: str, is_over: bool) -> bool:
    """Whether marks are still secret: in a test, or a spelling test that may be resumed."""
    if not (isinstance(game, SoloCheck) and game.tells_at_the_end):
        return False
    return not is_over or (game.from_a_list and ended_by != "questions")
