"""Simulated pupils who take real checks, to test the level model. They share no code with it.

Their chance of a right answer follows the normal curve, not the logistic, with a steepness for each
pupil. Facts are ranked by the size of their answer, and words by syllables and rare letters. Each
pupil has a random offset for each item and operation, slips at a flat rate, and never guesses
right.
"""

import random
import re
from dataclasses import dataclass
from math import log2
from statistics import NormalDist

from competitions.skills.items import skills_of_fact
from competitions.skills.questions import fact_questions, word_questions
from games.check import CheckRules
from games.dice import Dice
from games.game import Seating
from games.inputs import Handicap, Name, Play, Press, Tick
from games.levels.asking import CheckStart
from games.numbers.facts import Fact
from games.registry import CHECKS
from games.words.dictionary import GRADES, english
from games.words.features import features_of, missed

SLUGS = {"arithmetic": "fact-check", "spelling": "word-check"}
THREE_IN_FOUR = NormalDist().inv_cdf(0.8)
"""Before slips, which take it down to about 75%."""
WEAKENED = 0.6
"""A planted weakness leaves this share of the right answers."""


def hardness(item):
    """How hard a fact or a word is, in grades."""
    if (fact := Fact.read(item)) is None:
        syllables = len(re.findall("[aeiouy]+", item.removesuffix("e"))) or 1
        rare = len(re.findall(r"(.)\1|[aeiou]{2}|gh|ph|[cqxy]", item))
        known = GRADES.index(english().suggest.get(item, "4"))
        return 0.2 + 0.6 * known + 0.8 * (syllables - 1) + 0.5 * rare + 0.1 * len(item)
    whole = max(fact.left, fact.value, 1)
    if fact.sign in "+-":
        return 0.11 * whole - 0.1 + 0.3 * (fact.sign == "-")
    long = sum(each > 12 for each in (fact.left, fact.right)) if fact.sign == "*" else 0
    return 0.9 + 0.5 * log2(whole) + 0.9 * long + 0.6 * (fact.sign == "/")


class Learner:
    def __init__(self, ability, seed, weakness=""):
        self.weakness = weakness
        self.ability, self.seed, self.random = ability, seed, random.Random(seed)
        self.spread = self.random.uniform(0.7, 1.4)
        self.slips = self.random.uniform(0.02, 0.12)
        self.usual_ms = self.random.uniform(2000, 5000)

    def gap(self, item):
        fact = Fact.read(item)
        luck = random.Random(f"{self.seed}:{fact or item}").gauss(0, 0.4)
        luck += random.Random(f"{self.seed}:{fact.sign}").gauss(0, 0.3) if fact else 0
        return self.ability + luck - hardness(item)

    def chance(self, item):
        usual = (1 - self.slips) * NormalDist().cdf(self.gap(item) / self.spread + THREE_IN_FOUR)
        return usual * (
            WEAKENED if self.weakness in skills_of_fact(item) + features_of(item) else 1
        )

    def answer(self, item):
        """Returns what the pupil types ("" for "I don't know"), and the time taken in ms."""
        fact, gap = Fact.read(item), self.gap(item)
        ms = int(self.usual_ms * self.random.lognormvariate(-0.15 * max(-2, min(gap, 3)), 0.3))
        if self.random.random() < self.chance(item):
            return str(fact.value) if fact else item, ms
        if gap < -1 and self.random.random() < 0.6:
            return "", ms
        if fact:
            return str(abs(fact.value - 1)), ms
        ways = [f"{item[:n]}{'jv'[item[n] == 'j']}{item[n + 1 :]}" for n in range(len(item))]
        aimed = [way for way in ways if self.weakness in missed(way, item)]
        return self.random.choice(aimed or ways), ms


@dataclass
class Sitting:
    asked: list[tuple[str, bool]]
    level: object
    ended_by: str
    attempts: list


def take_check(pupil, subject, plan, focus=(), seed="", most=60):
    """Has the pupil take a check through the real game, with time enough for every question."""
    game, now, asked = CHECKS[SLUGS[subject]], 0, []
    seating = Seating(1, handicaps={0: Handicap(time=1000)})
    state = game.start(CheckRules(focus=tuple(focus), plan=plan), seating, seed)
    attempts = []
    state = game.apply(state, Play(now, 0, Press(0, "ready"))).state
    while state.phase == "play" and len(asked) < most:
        typed, ms = pupil.answer(state.question)
        asked.append((state.question, typed == game.solution(state.question)))
        move = Name(state.cue, typed) if typed else Press(state.cue, "pass")
        step = game.apply(state, Play(now + ms, 0, move))
        state, attempts = step.state, [*attempts, *step.events]
        now = state.until
        state = game.apply(state, Tick(now)).state
    return Sitting(asked, state.level, state.ended_by if state.phase == "over" else "", attempts)


def answers_from(pupil, level, grade, count):
    """Returns `count` answers and the level after them. A check can stop early, so it may take
    several.
    """
    asked = []
    while len(asked) < count:
        dice = Dice(pupil.seed, len(asked))
        focus = (
            fact_questions(grade, {}, {}, dice)
            if level.subject == "arithmetic"
            else word_questions(grade, (), {}, {}, dice)
        )
        sitting = take_check(
            pupil,
            level.subject,
            CheckStart(level, grade),
            focus,
            str(dice.fraction()),
            count - len(asked),
        )
        asked, level = asked + sitting.asked, sitting.level
    return asked, level
