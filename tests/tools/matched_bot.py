"""How own practice plays: who wins, how long it lasts, and how many of its items the child meets.

    uv run python -m tests.tools.matched_bot [SLUG ...] [--matches 20] [--grade 3] [--free]

It drafts real matches in a database of its own. The opponent is the matched bot, which adjusts
itself so that the child wins three in five. Ordinary bots stand for four children with no record: a
quick one, a middling one, one 2.5 times as slow, and a slow one who misses about half. Their times
are a judgement: no children's have been measured.

A draw counts as half a win. A game finishes the round that is under way, so it runs over its
planned seconds. An item that the child does not meet stays due for another day.
"""

import argparse
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from games.bots import STRENGTHS
from games.events import Attempt
from games.numbers.facts import Fact
from games.simulation import play_out

CHILDREN = {
    "quick": STRENGTHS["hard"],
    "middling": STRENGTHS["medium"],
    "slow": replace(STRENGTHS["medium"], pace=2.5),
    "weak": replace(STRENGTHS["easy"], misses=0.3),
}


class Played(NamedTuple):
    won: float
    """A draw is a half."""
    seconds: float
    met: set[str]
    """What the child answered, rightly or not, or was dealt a hand for."""


def play(learner, activity, child, seed):
    from competitions.matches.log import LogContext, append, replay
    from competitions.matches.practice import save_solo
    from competitions.practice.activities import draft_activity

    draft = draft_activity(learner, activity)
    draft.match.seed = seed
    match = save_solo(draft)
    game, state = (replayed := replay(match)).game, replayed.state
    met = set()
    # A child gives the plain fact, and can spell a word of any length.
    child = replace(child, most_cards=12 if game.skill == "spelling" else 2)
    for given, step in play_out(game, state, [child, STRENGTHS[draft.seats[1].bot]], seed):
        state, ms = step.state, given.at
        answers = (e.answer for e in step.events if isinstance(e, Attempt) and e.seat == 0)
        met.update(str(Fact.read(each) or each) for each in answers)
    outcome = game.outcome(state)
    append(LogContext.of(match), [], outcome)
    met.update(each.item for timings in outcome.timings[:1] for each in timings)
    ours, theirs = outcome.places
    return Played(0.5 if ours == theirs else float(ours == 1), ms / 1000, met)


def measure(school_class, slug, child, matches, free):
    """A new child's share of wins, mean seconds, and share of the items met."""
    from competitions.matches.dealing import subject_of
    from competitions.practice.activities import Activity
    from competitions.practice.learner import Learner
    from competitions.skills.daily import ROUND_SECONDS, TURN_SECONDS
    from games.dice import Dice
    from games.levels.model import Level
    from games.levels.work import work_for
    from games.registry import GAMES
    from tests.support.school import add_pupils

    level = Level.starting(subject_of(GAMES[slug]), school_class.grade)
    seconds = 180 if free else 120 if level.subject == "arithmetic" else 60
    count = max(3, round(seconds / ROUND_SECONDS.get(slug, TURN_SECONDS)))
    rows, (pupil,) = [], add_pupils(school_class, [f"Child {school_class.enrolled().count()}"])
    learner = Learner(pupil, school_class)
    for seed in map(str, range(matches)):
        items = () if free else tuple(Dice(seed).sample(work_for([level], seed=seed).items, count))
        played = play(learner, Activity(slug, items, seconds), child, seed)
        rows.append((played.won, played.seconds, len(played.met & set(items)) / count))
    return tuple(map(fmean, zip(*rows, strict=True)))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("slugs", nargs="*")
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--grade", default="3")
    parser.add_argument("--free", action="store_true", help="as free choice, with no items")
    options = parser.parse_args()
    ours = in_a_new_school(options.grade)
    from competitions.skills.daily import NUMBER_GAMES, WORD_GAMES
    from competitions.skills.free_choice import OFFERED

    print(f"{'won, seconds, met':17}", *(f"{name:>15}" for name in CHILDREN))
    usual = sorted(OFFERED) if options.free else dict.fromkeys(NUMBER_GAMES + WORD_GAMES)
    for slug in options.slugs or usual:
        rows = (measure(ours, slug, e, options.matches, options.free) for e in CHILDREN.values())
        print(
            f"{slug:17}", *(f"{won:6.0%} {s:3.0f} {met:4.0%}" for won, s, met in rows), flush=True
        )


def in_a_new_school(grade):
    import os

    import django
    from django.db import connection

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    connection.settings_dict["TEST"]["NAME"] = ":memory:"
    connection.creation.create_test_db(verbosity=0, serialize=False)
    from tests.support.school import make_class, make_school, make_staff

    ours = make_class(make_staff(make_school()), 1)
    ours.grade = grade
    ours.save()
    return ours


if __name__ == "__main__":
    main()
