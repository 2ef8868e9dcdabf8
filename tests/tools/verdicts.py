"""Compares rules for naming a weakness, on simulated pupils who find harder things harder.

    uv run python -m tests.tools.verdicts [--pupils 60] [--seed 1]

Each pupil, from tests/support/learners.py, takes ten checks of twenty questions, and is from half a
grade to three grades ahead of the middle of their class. Half of them have a planted weakness.

The reports use the rule printed as "no stretch, 10% and 40%". It asks whether a skill's answers
look more like 40% errors than 10%, and leaves out the stretch questions, which are those beyond the
middle of the class's grade. The other rules show why:

- Counting the stretch questions flags many more sound pupils in arithmetic.
- Judging against what the child's level predicts misses about half of the weaknesses or more,
  because a weakness pulls the level down with it.
- A fixed list of questions finds more in arithmetic, but is not suited to the child.
"""

import argparse
from collections import Counter, defaultdict
from math import log

from msgspec.structs import replace

from competitions.skills.findings import (
    ENOUGH_FOR_A_SKILL,
    SOUND_ERRORS,
    SURE,
    WEAK_ERRORS,
    Score,
    findings,
    skill_scores,
)
from competitions.skills.items import diagnose, judged
from competitions.skills.questions import fact_questions, word_questions
from games.dice import Dice
from games.levels.asking import CheckStart
from games.levels.model import Level
from games.words.dictionary import GRADES
from tests.support.learners import Learner, take_check

PLANTED = {
    "arithmetic": (("1", "subtracting-to-ten"), ("3", "crossing-ten"), ("4", "times-7")),
    "spelling": (("1", "digraphs"), ("3", "silent-e"), ("4", "doubling")),
}
CHECKS, QUESTIONS = 10, 20
WEAK_ODDS = WEAK_ERRORS / (1 - WEAK_ERRORS) / (SOUND_ERRORS / (1 - SOUND_ERRORS))


def kinds(attempts):
    found = ((each, *diagnose(replace(each, stretch=False))) for each in attempts)
    return Counter((each.subject, item, each.correct, slip) for each, item, slip in found).items()


def term(pupil, subject, grade, adaptive):
    """Each answer, with the chance that the pupil's level alone gave it after that check."""
    level, record = Level.starting(subject, grade), []
    for number in range(CHECKS):
        counted = kinds(each for each, _ in record if not each.stretch)
        weights = {skill: score.weight for skill, score in skill_scores(counted).items()}
        items = defaultdict(Score)
        for (_, item, right, _), times in counted:
            items[item] = items[item].plus(right * times, times)
        dice = Dice(pupil.seed, number)
        focus = (
            fact_questions(grade, weights, items, dice)
            if subject == "arithmetic"
            else word_questions(grade, (), weights, items, dice)
        )
        plan = CheckStart(level, grade) if adaptive else None
        sitting = take_check(pupil, subject, plan, focus, str(dice.fraction()), QUESTIONS)
        level = (sitting.level or level).after_days(7)
        plain = replace(level, offsets=())
        record += [(each, plain.chance(diagnose(each)[0])) for each in sitting.attempts]
    return record


def by_fixed_shares(attempts):
    return {each.skill for each in findings(list(kinds(attempts)), []) if each.sure}


def by_level(record):
    """As the fixed rule, but a sound skill errs as often as the pupil's level predicts."""
    weights, counts = Counter(), Counter()
    for attempt, sound in record:
        weak = sound / (sound + WEAK_ODDS * (1 - sound))
        ((kind, _),) = kinds([attempt])
        for skill, right in judged(*kind):
            weights[skill] += log(weak / sound if right else (1 - weak) / (1 - sound))
            counts[skill] += 1
    named = weights.most_common(3)
    return {key for key, weight in named if weight >= SURE and counts[key] >= ENOUGH_FOR_A_SKILL}


def compare(subject, pupils, seed=1):
    """By rule: how many planted weaknesses it found, and how many sound pupils it called weak."""
    found, flagged = Counter(), Counter()
    for number in range(pupils):
        grade, planted = PLANTED[subject][number % 3]
        ability = GRADES.index(grade) + 1 + 2.5 * (number + 0.5) / pupils
        for weakness in (planted, ""):
            pupil = Learner(ability, f"{seed}:{subject}:{number}:{weakness}", weakness)
            fixed, chosen = (term(pupil, subject, grade, each) for each in (False, True))
            for rule, named in {
                "a fixed list, 10% and 40%": by_fixed_shares(each for each, _ in fixed),
                "all answers, 10% and 40%": by_fixed_shares(each for each, _ in chosen),
                "all answers, against the level": by_level(chosen),
                "no stretch, against the level": by_level(e for e in chosen if not e[0].stretch),
                "no stretch, 10% and 40%": by_fixed_shares(e for e, _ in chosen if not e.stretch),
            }.items():
                found[rule] += weakness in named
                flagged[rule] += bool(named) and not weakness
    return found, flagged


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--pupils", type=int, default=60, help="with a weakness, and with none")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for subject in PLANTED:
        found, flagged = compare(subject, options.pupils, options.seed)
        for rule in found:
            print(f"{subject}, {rule}: found {found[rule]}, and flagged {flagged[rule]} sound")


if __name__ == "__main__":
    main()
