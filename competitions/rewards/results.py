"""One child's result for a game, a check or a practice, with any new personal best."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from competitions.matches.models import Attempt, Match
from competitions.roster.models import Pupil
from games.dictation.learn import Learn
from games.registry import GAMES

SMALLEST_BEST = 3
"""The smallest figure that is announced as a personal best."""


class EarlierAnswer(NamedTuple):
    match: int
    game: str
    correct: bool
    hinted: bool
    stars: int
    subject: str
    cards: int


class Best(NamedTuple):
    kind: str
    game: str
    now: int
    before: int


class OwnResult(NamedTuple):
    answers: int
    right: int
    stars: int
    best: Best | None


def _most_right(answers: Sequence[EarlierAnswer]) -> int:
    return sum(each.correct for each in answers)


def _longest_run(answers: Sequence[EarlierAnswer]) -> int:
    runs = groupby(each.correct for each in answers)
    return max((len(list(run)) for right, run in runs if right), default=0)


def _longest_word(answers: Sequence[EarlierAnswer]) -> int:
    words = (each for each in answers if each.subject == "spelling" and each.game in GAMES)
    return max((each.cards for each in words if each.correct), default=0)


_MEASURES: dict[str, Callable[[Sequence[EarlierAnswer]], int]] = {
    "right": _most_right,
    "run": _longest_run,
    "word": _longest_word,
}


def result_of(pupil: Pupil, matches: Sequence[Match]) -> OwnResult:
    """A practice has several matches. Each is compared only with earlier ones of its game."""
    rows = Attempt.objects.filter(pupil=pupil, voided=False, game__in={m.game for m in matches})
    played = defaultdict(list)
    for row in rows.order_by("pk").values_list("seat__match", *EarlierAnswer._fields[1:]):
        answer = EarlierAnswer(*row)
        played[answer.match].append(answer)
    ours = [each for match in matches for each in played.get(match.pk, ())]
    right = [each for each in ours if each.correct]
    bests = (_best_in(match, played) for match in matches if match.pk in played)
    stars = sum(each.stars for each in right)
    return OwnResult(len(ours), len(right), stars, next(filter(None, bests), None))


def _best_in(match: Match, played: dict[int, list[EarlierAnswer]]) -> Best | None:
    """A new personal best, if any. A first match sets none, nor do guessed or hinted answers."""

    def unaided(answers: Sequence[EarlierAnswer], earning: bool) -> list[EarlierAnswer]:
        return [
            each._replace(correct=False)
            if (each.hinted and each.game != Learn.slug) or (earning and not each.stars)
            else each
            for each in answers
        ]

    ours = unaided(played[match.pk], earning=True)
    # Matches from before stars existed have none, so their right answers all count.
    earlier = [
        unaided(answers, earning=any(each.stars for each in answers))
        for pk, answers in played.items()
        if pk < match.pk and answers[0].game == match.game
    ]
    for kind, measure in _MEASURES.items():
        now, before = measure(ours), max(map(measure, earlier), default=0)
        if earlier and now > before and now >= SMALLEST_BEST:
            return Best(kind, match.game, now, before)
    return None
