"""One seat's moves within a round: a sum, or a pass."""

from dataclasses import replace

from games.events import Attempt
from games.game import Refused
from games.inputs import Play, Sum
from games.numbers.sums import judge
from games.race.claims import Claim, credited, lock_out
from games.race.state import B, Effort, R, Race, RaceRules, State
from games.views import Message

MOST_RIGHT_ANSWERS = 12


def fewest_cards(rules: RaceRules, effort: Effort) -> int:
    """Where the longest answer wins, a seat may beat its own."""
    if rules.longest_wins and effort.claim:
        return len(effort.claim.cards) + 1
    return rules.fewest_cards


def answer(state: State[B, R], race: Race, play: Play, move: Sum) -> tuple[Effort, Attempt]:
    rules, effort = state.rules, race.efforts[play.seat]
    if play.at < effort.locked_until:
        raise Refused("refused.locked-out")
    verdict = judge(
        move.tokens, effort.hand, race.target.value, rules.operations, rules.fewest_cards
    )
    # A team-mate's other answer is still evidence; the same one again is not.
    if verdict.answer in effort.right_answers or len(effort.right_answers) >= MOST_RIGHT_ANSWERS:
        raise Refused("refused.answered")

    ms = credited(play, race.revealed)
    value = "" if verdict.value is None else str(verdict.value)
    attempt = Attempt(
        cue=state.cue,
        round=state.round,
        seat=play.seat,
        correct=verdict.correct,
        reason=verdict.reason,
        ms=ms,
        answer=verdict.answer,
        target=str(race.target.value),
        value=value,
        operations=verdict.operations,
        cards=len(verdict.cards),
    )
    note = Message(f"note.{verdict.reason}", {"answer": verdict.answer, "value": value})
    if not verdict.correct:
        misses = effort.misses + 1
        locked_until = play.at + lock_out(misses)
        return replace(effort, misses=misses, locked_until=locked_until, note=note), attempt

    claim = Claim(ms, verdict.answer, verdict.cards)
    if effort.claim and _merit(rules, effort.claim) >= _merit(rules, claim):
        claim = effort.claim
    return replace(
        effort,
        claim=claim,
        right_answers=(*effort.right_answers, verdict.answer),
        done=not rules.longest_wins or len(claim.cards) == len(effort.hand),
        misses=0,
        note=note,
    ), attempt


def _merit(rules: RaceRules, claim: Claim) -> tuple[int, int]:
    return (len(claim.cards) if rules.longest_wins else 0, -claim.ms)
