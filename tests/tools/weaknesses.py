"""Whether the reports find weaknesses that were planted in simulated pupils, and no others.

    uv run python -m tests.tools.weaknesses [--pupils 200] [--lessons 10] [--seed 1] [--checks 2]

--pupils have a planted weakness, and as many again have none. They are mixed in grade 3 classes of
25, and play through the real rules and database. Each lesson has a number game and a letter game on
shared tablets, a new random list of ten words, and both checks.

A pupil errs 10% of the time, or 45% on a planted skill, and more on questions above their level,
which is from grade 4 to 6. That is close to what the reports assume, so verdicts.py is the harder
test. A weakness is found if it is among the three that the pupil's reports name first. The reports'
thresholds were set on other seeds.

Only solo work flags a child, so a class that takes fewer checks has fewer weaknesses found.
"""

import argparse
import random
from collections import Counter
from datetime import timedelta

from tests.benchmarks.school import set_up

PLANTED = ("crossing-ten", "times-7", "silent-e")
CLASS_SIZE = 25
LIST_WORDS = 10


def simulate(teacher, weaknesses, lessons, seed, checks=2):
    """Plays a grade 3 class, and gives each pupil's weakness with what their reports name.

    A lesson has a number game and a letter game on shared tablets, and then one check or both.
    """
    from django.utils import timezone

    from competitions.demo.lessons import play_lesson
    from competitions.demo.pupils import MadeUp
    from competitions.reports.evidence import Evidence
    from competitions.reports.period import Period
    from competitions.reports.teaching import SUBJECTS
    from games.bots import STRENGTHS
    from games.dice import Dice
    from games.words.dictionary import english
    from tests.support.school import make_class

    random.seed(seed)
    dice, ours = Dice("weaknesses", seed), make_class(teacher, len(weaknesses))
    ours.grade = "3"
    ours.save()
    pupils = [each.pupil_id for each in ours.enrolled()]
    cast = {
        pupil: MadeUp(dice.pick(list(STRENGTHS.values())), weakness, level=dice.between(4, 6))
        for pupil, weakness in zip(pupils, dice.shuffled(weaknesses), strict=True)
    }
    words = sorted(word for word, grade in english().suggest.items() if grade in "23")
    for number in range(lessons):
        ours.spelling_lists.create(words=dice.sample(words, LIST_WORDS))
        games = [("educator-bonus", "spelling-bonus"), ("slap-match", "slapspell")][number % 2]
        solo = ["fact-check", "word-check"][:: 1 if number % 2 else -1][:checks]
        at = timezone.now() - timedelta(weeks=lessons - number)
        play_lesson(ours, teacher, cast, [*games, *solo], at, dice)
    evidence = [Evidence(Period(ours), each) for each in SUBJECTS]
    return [(cast[p].weakness, [need for e in evidence for need in e.needs(p)]) for p in pupils]


def tally(found):
    counts = Counter()
    for weakness, needs in found:
        top = sorted(needs, key=lambda each: (not each.sure, -each.score.least_errors))[:3]
        kind = weakness or "sound"
        counts[kind, "pupils"] += 1
        counts[kind, "named"] += any(each.skill == weakness or not weakness for each in top)
        counts[kind, "sure"] += any(e.sure and (e.skill == weakness or not weakness) for e in top)
    return counts


def main():
    parser = argparse.ArgumentParser()
    for name, default in (("pupils", 200), ("lessons", 10), ("seed", 1), ("checks", 2)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    set_up()
    from tests.support.school import make_school, make_staff

    teacher, found = make_staff(make_school()), []
    # So many with a weakness, and as many with none, mixed in their classes and their pairs.
    everyone = [kind for n in range(options.pupils) for kind in (PLANTED[n % len(PLANTED)], "")]
    for first in range(0, len(everyone), CLASS_SIZE):
        some = everyone[first : first + CLASS_SIZE]
        found += simulate(teacher, some, options.lessons, f"{options.seed}:{first}", options.checks)
    counts = tally(found)
    for kind in (*PLANTED, "sound"):
        print(
            f"{kind}: of {counts[kind, 'pupils']} pupils, {counts[kind, 'sure']} as 'Needs work', "
            f"and {counts[kind, 'named']} as that or 'Worth a check'"
        )


if __name__ == "__main__":
    main()
