"""What an answer does in any game: an `Attempt`, a note for the seat, and a lock-out if wrong."""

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
    # Where one cue has many answers, as in Panic, each is timed from the seat's last right one.
    ms = max(0, credited(play, state.revealed) - max(0, conduct.right_at - state.revealed))
    suggested = any(proposal.move == play.move for proposal in conduct.proposals)
    hinted = hinted or conduct.hinted_at is not None or suggested
    return verdict.attempt(state.cue, state.round, play.seat, ms, hinted)


def told(key: str, attempt: Attempt, *seats: int) -> Message:
    """A message about an answer. It omits a sum's value if the child still has to work that out."""
    if attempt.subject != "arithmetic":
        # A note goes to all of a team's tablets, and only its maker may see a refused word.
        word = "" if attempt.refused_word else attempt.answer
        return Message(key, {"word": word, "letter": attempt.target}, seats)
    value = "" if attempt.reason == "wrong-claim" else attempt.value
    return Message(key, {"answer": attempt.answer, "value": value, "target": attempt.target}, seats)


def made(attempt: Attempt) -> Message:
    """The table's news of a right answer."""
    keys = {"word": "news.word", "listed-word": "news.listed-word"}
    return told(keys.get(attempt.reason, "news.made"), attempt, attempt.seat)


def attempted(state: S, play: Play, verdict: Verdict) -> tuple[S, Attempt]:
    """The state with the seat's note and any lock-out, and the attempt to record."""
    attempt = attempt_of(state, play, verdict)
    note = told(f"note.{verdict.reason}", attempt)
    if not verdict.correct:
        return locked_out(state, play.seat, play.at, note), attempt
    return state.for_seat(play.seat, misses=0, note=note), attempt


def start_afresh(state: S, play: Play) -> S:
    """Clears the seat's hint and restarts its timing, after a right answer that keeps the cue."""
    return state.for_seat(play.seat, hint=(), hinted_at=None, right_at=play.at)
