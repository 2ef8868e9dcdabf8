"""What an answer does in any game: it is recorded, it gets a note, and a wrong one locks out."""

from games.events import Attempt
from games.flow.state import S
from games.flow.timing import credited, lock_out
from games.game import Refused
from games.inputs import Play
from games.verdicts import Verdict
from games.views import Message


def check_unlocked(state: S, play: Play) -> None:
    if play.at < state.conduct[play.seat].locked_until:
        raise Refused("refused.locked-out")


def locked_out(state: S, seat: int, at: int, note: Message) -> S:
    misses = state.conduct[seat].misses + 1
    return state.for_seat(seat, misses=misses, locked_until=at + lock_out(misses), note=note)


def attempt_of(state: S, play: Play, verdict: Verdict, hinted: bool = False) -> Attempt:
    conduct = state.conduct[play.seat]
    # Where one reveal has many answers, each is timed from the seat's last.
    ms = max(0, credited(play, state.revealed) - max(0, conduct.right_at - state.revealed))
    suggested = any(proposal.move == play.move for proposal in conduct.proposals)
    hinted = hinted or conduct.hinted_at is not None or suggested
    return verdict.attempt(state.cue, state.round, play.seat, ms, hinted)


def told(key: str, attempt: Attempt, *seats: int) -> Message:
    """A message about an answer. It holds the true value only where its words show it."""
    if attempt.subject != "arithmetic":
        # A note goes to all of a team's tablets, and a refused word is its maker's alone.
        word = "" if attempt.refused_word else attempt.answer
        return Message(key, {"word": word, "letter": attempt.target}, seats)
    value = "" if attempt.reason == "wrong-claim" else attempt.value
    return Message(key, {"answer": attempt.answer, "value": value, "target": attempt.target}, seats)


def made(attempt: Attempt) -> Message:
    """The table's news of a right answer."""
    keys = {"word": "news.word", "listed-word": "news.listed-word"}
    return told(keys.get(attempt.reason, "news.made"), attempt, attempt.seat)


def attempted(state: S, play: Play, verdict: Verdict) -> tuple[S, Attempt]:
    attempt = attempt_of(state, play, verdict)
    note = told(f"note.{verdict.reason}", attempt)
    if not verdict.correct:
        return locked_out(state, play.seat, play.at, note), attempt
    return state.for_seat(play.seat, misses=0, note=note), attempt


def start_afresh(state: S, play: Play) -> S:
    """After a right answer that brings no new reveal."""
    return state.for_seat(play.seat, hint=(), hinted_at=None, right_at=play.at)
