"""What to teach next: after a lesson, the skills to go over, with whom, and what to deal."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from django.utils.translation import gettext

from competitions.lessons.models import Lesson
from competitions.matches.levels.models import SUBJECTS as LEVELLED
from competitions.matches.levels.reading import levels_of
from competitions.matches.levels.wording import skill_name
from competitions.reports import evidence as e
from competitions.reports.period import Period, Span
from competitions.reports.wording import STATES, pretty
from competitions.roster.models import Pupil, SchoolClass
from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import ENOUGH_FOR_A_SKILL, Finding, Grounds, Score
from competitions.skills.items import judged
from competitions.skills.subskills import each_once
from games.levels.model import Level
from games.levels.pools import skills_in
from games.levels.work import skills_for, suits
from games.numbers.facts import Fact
from games.words.dictionary import english

LOOKS_BACK = timedelta(weeks=10)
SUBJECTS = ("arithmetic", "spelling", "alphabet")
TO_RETEACH = 3
LEAST_ERRORS = 3
MOST_GROUPS = 5
ITEMS_SHOWN = 5
WORTH_A_LESSON = 0.12
"""A skill is retaught, whatever its verdict, if its error rate is surely above this.

A sound skill's is about 0.1.
"""
_URGENCY = {"needs-work": 0, "doubtful": 1}


@dataclass(frozen=True)
class Topic:
    name: str
    tip: str
    lately: Score
    today: Score
    missed: list[str]
    sure: bool
    grounds: Grounds = field(default_factory=Grounds)

    @property
    def verdict(self) -> str:
        return str(STATES[self.grounds.state])


@dataclass(frozen=True)
class Group:
    name: str
    tip: str
    members: list[tuple[Pupil, Finding]]
    report: str
    skill: str = ""


class TeachingAdvice:
    """Advice from ten weeks of answers, since one lesson has too few."""

    def __init__(self, ours: SchoolClass, lesson: Lesson | None) -> None:
        self._school, self._grade = ours.school, ours.grade
        last = self._school.day_of(lesson.started_at) if lesson else None
        last = last or self._school.today()
        lately = Period(ours, Span(between=(last - LOOKS_BACK, last + timedelta(days=1))))
        self._lately = {each: e.Evidence(lately, each) for each in SUBJECTS}
        today = Period(ours, Span(lesson=lesson))
        in_lesson = [e.Evidence(today, each) for each in SUBJECTS] if lesson else []
        self._today = {k: score for v in in_lesson for k, score in v.skills(v.rows).items()}
        self._enrolled = [each.pupil for each in ours.enrolled()]
        self._grounds = {k: g for v in self._lately.values() for k, g in v.skill_grounds().items()}
        self._scores = {key: each.score for key, each in self._grounds.items()}

    @property
    def has_evidence(self) -> bool:
        return any(each.rows for each in self._lately.values())

    @cached_property
    def _to_reteach(self) -> list[str]:
        """Skills by verdict, then those missed today, then by error rate."""
        weak = [
            key
            for key, each in self._grounds.items()
            if each.score.wrong >= LEAST_ERRORS
            and (each.state in _URGENCY or self._worth_a_lesson(key))
        ]
        weak.sort(
            key=lambda k: (
                _URGENCY.get(self._grounds[k].state, len(_URGENCY)),
                not self._worth_a_lesson(k),
                not self._today.get(k, Score()).wrong,
                -self._scores[k].least_errors,
            )
        )
        return each_once(weak, self._errors)[:TO_RETEACH]

    def topics(self) -> list[Topic]:
        return [
            Topic(
                skill_name(key, self._school),
                gettext(SKILLS[key].tip),
                lately=self._scores[key],
                today=self._today.get(key, Score()),
                missed=[self._written(key, item) for item in self._missed(key)[:ITEMS_SHOWN]],
                sure=self._grounds[key].state == "needs-work",
                grounds=self._grounds[key],
            )
            for key in self._to_reteach
        ]

    def _worth_a_lesson(self, skill: str) -> bool:
        score = self._scores.get(skill, Score())
        return score.total >= ENOUGH_FOR_A_SKILL and score.least_errors > WORTH_A_LESSON

    def _written(self, skill: str, item: str) -> str:
        return pretty(item) if SKILLS[skill].subject == "arithmetic" else item

    def _missed(self, skill: str) -> list[str]:
        """The items on which this skill went wrong, the commonest first."""
        written = self._lately[SKILLS[skill].subject].written
        return [written(item) for item, _times in self._errors(skill).most_common()]

    def _errors(self, skill: str) -> Counter[str]:
        subject = SKILLS[skill].subject
        wrong = e.count((r for r in self._lately[subject].rows if not r.correct), e.ITEM, e.SLIP)
        items: Counter[str] = Counter()
        for (item, slip), times in wrong.items():
            if (skill, False) in judged(subject, item, False, slip) and item[0].isalnum():
                items[item] += times
        return items

    def groups(self) -> list[Group]:
        """Small groups by skill.

        Each child is in at most one, for the clearest need in solo work.
        """
        members: dict[str, list[tuple[Pupil, Finding]]] = {}
        pupils = [each.pk for each in self._enrolled]
        levels = {each: levels_of(pupils, each, self._grade) for each in LEVELLED}
        for pupil in sorted(self._enrolled, key=lambda each: each.name.casefold()):
            needs = [n for s in LEVELLED for n in self._within_reach(pupil.pk, levels[s][pupil.pk])]
            needs += self._lately["alphabet"].needs(pupil.pk)
            if needs:
                need = max(needs, key=lambda each: (each.sure, each.score.least_errors))
                members.setdefault(need.skill, []).append((pupil, need))
        sure = {key: sum(need.sure for _, need in ours) for key, ours in members.items()}
        largest = sorted(members, key=lambda key: (-sure[key], -len(members[key])))
        return [
            Group(
                skill_name(key, self._school),
                gettext(SKILLS[key].tip),
                members[key],
                "arithmetic" if SKILLS[key].subject == "arithmetic" else "spelling",
                key,
            )
            for place, key in enumerate(largest)
            if sure[key] or place < MOST_GROUPS
        ]

    def _within_reach(self, pupil: int, level: Level) -> list[Finding]:
        """The pupil's weak skills in one subject.

        If all are too hard for their level, an easier one.
        """
        evidence, graded = self._lately[level.subject], skills_in(level.subject)
        needs = evidence.needs(pupil)
        near = [each for each in needs if each.skill not in graded or suits(each.skill, level)]
        if near or not needs:
            return near
        scores = evidence.skills(row for row in evidence.by_pupil[pupil] if not row.shared)
        missed = (k for k in graded if suits(k, level) and scores.get(k, Score()).weight > 0)
        skill = max(missed, key=lambda key: scores[key].weight, default=skills_for([level], 1))
        return [Finding(skill, scores.get(skill, Score()))]

    def written(self, word: str) -> str:
        return self._lately["spelling"].written(word)

    def weakest(self, subject: str) -> list[str]:
        """Facts or words, the most surely weak first. A word must be fit to offer a child."""
        found = e.scores(self._lately[subject].rows, e.ITEM)
        if subject == "arithmetic":
            fit = {item for item in found if Fact.read(item)}
        else:
            listed = self._lately[subject].listed
            fit = {item for item in found if item in listed or item in english().suggest}

        def weakness(item: str) -> tuple[bool, bool, float]:
            # An item has few answers, so its skills count first: those to reteach, then weak ones.
            skills = {skill for skill, _ in judged(subject, item, True, "")}
            retaught = not skills.isdisjoint(self._to_reteach)
            return retaught, any(map(self._worth_a_lesson, skills)), found[item].least_errors

        weak = [item for item in sorted(fit) if found[item].wrong > 1 and found[item].weight > 0]
        return sorted(weak, key=weakness, reverse=True)
