"""Answers whose stars are known, for tests of maps, badges and goals."""

from datetime import timedelta

from competitions.matches.models import Attempt
from competitions.rewards.exploring.badges import badges_of
from competitions.rewards.exploring.voyage import voyage_of
from tests.support.practised import answers, practised
from tests.support.record import attempt

SEVENS = [f"{min(7, n)} * {max(7, n)}" for n in range(2, 13)]


def _answer(item, right):
    if not item.isalpha():
        return answers(item, right=right, wrong=not right)[0]
    typed = {"answer": item if right else f"{item}x", "target": item, "value": ""}
    return attempt(0, right, operations="", subject="spelling", **typed)


def play(ours, pupil, right=(), wrong=(), days_ago=0, stars=1, game="fact-check"):
    """Records answers to facts such as "7 * 8", or words, wrong ones first. Returns
    the attempts.
    """
    given = [_answer(each, False) for each in wrong] + [_answer(each, True) for each in right]
    session = practised(ours, pupil, ours.school.today() - timedelta(days=days_ago), given)
    attempts = Attempt.objects.filter(seat__match=session.steps.get().match_id)
    attempts.update(stars=stars, game=game)
    return attempts


def held(pupil, ours):
    return {each.key for each in badges_of(voyage_of(pupil, ours)) if each.is_earned}


def filled(pupil, ours):
    """Each visited island's key and `filled`, in the map's order."""
    return [(each.key, each.filled) for each in voyage_of(pupil, ours).visited]
