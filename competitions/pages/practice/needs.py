"""The children who are stuck, gathered by skill, with what their teacher can do next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.translation import gettext

from competitions.matches.levels.wording import skill_name
from competitions.pages.practice.work_form import skills_offered
from competitions.practice.setting_work import Piece
from competitions.practice.stuck import Stuck, who_is_stuck
from competitions.practice.work import skills_from
from competitions.reports.blocked import hidden_words
from competitions.reports.wording import pretty
from competitions.roster.models import Pupil, SchoolClass
from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import Score
from competitions.words.lists import list_words
from competitions.words.models import WordRule

MISSED_SHOWN = 5


@dataclass(frozen=True)
class Need:
    name: str
    tip: str
    report: str
    """The name of the route that shows a child's answers."""
    children: list[tuple[Pupil, Score]]
    missed: list[str]
    is_set: bool
    """Whether every one of these children already has work set on the skill."""
    setting: str
    """The URL of the filled-in form that sets it as work, or "" if the skill cannot be set."""


def needs_of(
    ours: SchoolClass, pupils: Sequence[Pupil], day: date, open_work: Sequence[Piece]
) -> list[Need]:
    """The skills that children are stuck on, starting with the one that has the most children."""
    by_id = {each.pk: each for each in pupils}
    by_skill: dict[str, list[Stuck]] = defaultdict(list)
    for each in who_is_stuck(ours, by_id.keys(), day):
        by_skill[each.skill].append(each)
    missed = {item for some in by_skill.values() for each in some for item in each.missed}
    shown, offered = _as_shown(ours, by_id, missed), skills_offered(ours)

    def skills_of(pupil: Pupil) -> list[str]:
        return skills_from([each.work for each in open_work if pupil in each.pupils])

    def need(skill: str, stuck: list[Stuck]) -> Need:
        known, scores = SKILLS.get(skill), {each.pupil: each.score for each in stuck}
        items = sum((each.missed for each in stuck), Counter[str]()).most_common()
        query = {"who": "some", "pupil": list(scores), "skills": skill}
        on_words = gettext("Say each word together, find its hard part, and cover and write it.")
        return Need(
            skill_name(skill, ours.school),
            gettext(known.tip) if known else on_words,
            "arithmetic" if known and known.subject == "arithmetic" else "spelling",
            [(each, scores[each.pk]) for each in pupils if each.pk in scores],
            [shown[item] for item, _times in items if item in shown][:MISSED_SHOWN],
            all(skill in skills_of(by_id[each]) for each in scores),
            reverse("set-work", args=[ours.pk], query=query) if skill in offered else "",
        )

    needs = (need(skill, stuck) for skill, stuck in by_skill.items())
    return sorted(needs, key=lambda each: (-len(each.children), each.name))


def _as_shown(ours: SchoolClass, pupils: dict[int, Pupil], items: set[str]) -> dict[str, str]:
    """Facts with their proper signs, and words with their capitals. Blocked words are left out."""
    theirs = WordRule.objects.filter(school_class__enrolments__pupil__in=pupils.keys())
    hidden = hidden_words(ours.pk).union(
        theirs.filter(allowed=False).values_list("word", flat=True)
    )
    words = list_words(ours, (each for each in items - hidden if each[:1].isalpha()))
    facts = {each: pretty(each) for each in items if each[:1].isdecimal()}
    return facts | {word: each.written for word, each in words.items()}
