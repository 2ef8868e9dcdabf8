"""Whether the chosen practice leaves more facts known after a term than random practice does.

    uv run python -m tests.tools.forgetting [--children 20] [--seed 1]
    uv run --with fsrs python -m tests.tools.forgetting --fsrs

Each simulated child, of grade 1 to 5, practises on four school days in five for 12 weeks, and is
tested a week later. They live that term three times, with the same seconds of the same games and
checks: on what the product chooses, on random facts of their class's grade, and on random facts at
their own level. Only number facts are simulated. A figure after ± is a standard error.

tests/support/forgetful.py has two models of memory, and each is run at three rates of forgetting.
In one, each try leaves a trace that fades. In the other, a fact is unknown, shaky or firm, and any
night may lose it. Neither rewards spacing for its own sake. Their constants are judgements, and the
scheduler's were tuned on these same models with another seed.

--fsrs also lets the `fsrs` package set the gaps between reviews, with its default weights. It is
not shipped because it gains little and is slower: version 6.3.4 took 37 ms to work through 3,000
answers, against 2.5 ms, which would nearly double the time to start a practice.
"""

import argparse
from datetime import UTC, datetime, timedelta
from itertools import chain, cycle
from statistics import fmean, stdev
from typing import NamedTuple

from competitions.skills.child import ChildProfile, SubjectProfile
from competitions.skills.daily import NUMBER_GAMES, ROUND_SECONDS, TURN_SECONDS, plan_day
from competitions.skills.memory import Memory, Met
from competitions.skills.questions import facts_by_skill
from games.dice import Dice
from games.levels.asking import Asked, CheckStart, next_question
from games.levels.model import Level
from games.levels.pools import pool
from games.levels.work import work_for
from tests.support.forgetful import AllOrNone, Traces

WEEKS, HOLIDAY_DAYS, ATTENDANCE = 12, 7, 0.8
GRADES = "12345"
KINDS = {"traces": Traces, "all-or-none": AllOrNone}
RATES = {"slow": 0.5, "middle": 1, "fast": 2}
SECONDS = {"fact-check": 5, "slap-match": ROUND_SECONDS["slap-match"]}
MISS_SECONDS = 4
FACTS = [each.name for each in pool("arithmetic")]


class Term:
    """One child's term, and what the product would have on record of it."""

    def __init__(self, child, grade):
        self.child, self.grade = child, grade
        self.level, self.answers, self.day = Level.starting("arithmetic", grade), [], 0
        self.timetable = []
        """Each part's day, game and seconds."""

    def start(self, day):
        self.level, self.day = self.level.after_days(day - self.day), day

    def play(self, game, facts, seconds):
        spent, checked = 0, game == "fact-check"
        while spent < seconds and (fact := next(facts, None)):
            right = self.child.answers(fact, self.day)
            self.answers.append(Met(self.day, fact, right))
            self.level = self.level.after(fact, right, 4000, "check" if checked else "game")
            spent += SECONDS.get(game, TURN_SECONDS) + MISS_SECONDS * (not right)
        self.timetable.append((self.day, game, min(spent, seconds)))

    def placing(self, dice):
        asked = []
        while one := next_question(CheckStart(self.level, self.grade), (), self.level, asked, dice):
            yield one.item.name
            asked.append(Asked(one.item, self.answers[-1].right, True))

    def known(self):
        return self.child.known(FACTS, 7 * WEEKS + HOLIDAY_DAYS)

    def right(self):
        return fmean(each.right for each in self.answers)


def _drawn(facts, dice):
    while True:
        yield dice.pick(facts)


def chosen(term, days, dice, remember=None):
    words = SubjectProfile(Level.starting("spelling", term.grade))
    for day in days:
        term.start(day)
        numbers = SubjectProfile(term.level, tuple(term.answers), checked=term.level.timed)
        if remember:
            vars(numbers)["memories"] = remember(term.answers)
        for game, items, seconds in plan_day(ChildProfile(numbers, words), day, day, dice):
            if game == "fact-check":
                term.play(game, iter(items) if items else term.placing(dice), 120)
            elif game in NUMBER_GAMES:
                # A race deals its items in turn. The other games shuffle theirs into a deck.
                term.play(game, cycle(items) if game in SECONDS else _drawn(items, dice), seconds)
    return term


def at_random(term, timetable, dice, at_level):
    """Among the facts of the class's grade, or those that a level field would deal the child."""
    of_grade = sorted(set(chain.from_iterable(facts_by_skill(term.grade).values())))
    for day, game, seconds in timetable:
        term.start(day)
        facts = work_for([term.level], seed=str(dice.fraction())).items if at_level else of_grade
        term.play(game, _drawn(facts, dice), seconds)
    return term


class Fsrs:
    """The `fsrs` package's default scheduler, in place of `skills.memory`, for one child."""

    def __init__(self):
        import fsrs

        self._fsrs, self._cards, self._memories, self._seen = fsrs, {}, {}, 0
        self._scheduler = fsrs.Scheduler(
            learning_steps=(), relearning_steps=(), enable_fuzzing=False
        )

    def __call__(self, answers):
        for day, item, right, _source in answers[self._seen :]:
            at, rating = datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day), self._fsrs.Rating
            # Right at first sight means known already, as it does in the product.
            good = rating.Good if item in self._cards else rating.Easy
            card = self._cards.get(item) or self._fsrs.Card(card_id=1)
            card, _ = self._scheduler.review_card(card, good if right else rating.Again, at)
            self._cards[item] = card
            self._memories[item] = Memory(day, max(1, (card.due - at).days), not right)
        self._seen = len(answers)
        return self._memories


class Compared(NamedTuple):
    """Facts known at the end, and then the share of right answers in the chosen practice."""

    none: float
    random: float
    at_level: float
    chosen: float
    right: float
    fsrs: float = 0


def compare(kind, rate, number, seed, with_fsrs=False):
    name = f"{seed}:{number}"
    dice, grade = Dice(name), GRADES[number % len(GRADES)]
    ability = int(grade) + 0.5 + dice.between(-1.5, 1)
    days = [day for day in range(7 * WEEKS) if day % 7 < 5 and dice.chance(ATTENDANCE)]

    def term():
        return Term(KINDS[kind](ability, name, RATES[rate]), grade)

    ours = chosen(term(), days, dice)
    others = (at_random(term(), ours.timetable, dice, at_level) for at_level in (False, True))
    found = Compared(term().known(), *(e.known() for e in others), ours.known(), ours.right())
    return found._replace(fsrs=chosen(term(), days, dice, Fsrs()).known()) if with_fsrs else found


def _difference(rows, other):
    gains = [each.chosen - getattr(each, other) for each in rows]
    return f"{fmean(gains):+6.1f} ± {stdev(gains) / len(gains) ** 0.5:3.1f}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--children", type=int, default=20, help="in each row, and at least 2")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fsrs", action="store_true", help="also schedule by the fsrs package")
    options = parser.parse_args()
    others = ["random", "at_level", *["fsrs"] * options.fsrs]
    print(
        f"Of {len(FACTS)} facts.   none random at_level chosen right",
        *(f"{'over ' + e:>13}" for e in others),
    )
    for kind in KINDS:
        for rate in RATES:
            rows = [
                compare(kind, rate, n, options.seed, options.fsrs) for n in range(options.children)
            ]
            mean = Compared(*map(fmean, zip(*rows, strict=True)))
            print(
                f"{kind:11} {rate:6} {mean.none:3.0f} {mean.random:6.0f} {mean.at_level:8.0f} "
                f"{mean.chosen:6.0f} {mean.right:5.0%}",
                *(f"{_difference(rows, other):>13}" for other in others),
                flush=True,
            )


if __name__ == "__main__":
    main()
