"""Picks a child's next goal: the nearest island stage, badge or thing to unlock."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import ngettext

from competitions.rewards.exploring.badges import SERIES, Badge, badges_of
from competitions.rewards.exploring.islands import MORE_FACTS, MORE_WORDS, Island
from competitions.rewards.exploring.voyage import Voyage
from competitions.rewards.looks import Look
from competitions.rewards.wardrobe import next_item
from competitions.roster.models import Pupil

LATELY = timedelta(days=7)
"""An island with no new find for this long is not offered: its items are not being dealt."""
ANSWERS_A_FIND = 5
"""A rough count of right answers for each new find, used only to rank the goals."""
STARS_AN_ANSWER = 3


@dataclass(frozen=True)
class NextGoal:
    name: str
    to_go: str
    has: int
    needs: int
    effort: float
    """Roughly how many right answers away it is."""
    island: Island | None = None
    badge: Badge | None = None
    look: Look | None = None
    """Exactly one of `island`, `badge` and `look` is set, and is the goal's picture."""


def next_goal(pupil: Pupil, voyage: Voyage) -> NextGoal | None:
    """The goal that should take the fewest answers, or None if the child has none left."""
    goals = (
        *_badges(voyage),
        *_islands(pupil, voyage, pupil.school.today()),
        *_thing_to_wear(pupil),
    )
    return min(goals, key=lambda each: each.effort, default=None)


def _islands(pupil: Pupil, voyage: Voyage, today: date) -> Iterator[NextGoal]:
    # Skip the catch-all islands, since a child cannot tell which items belong to them.
    named = (each for each in voyage.visited if each.key not in (MORE_FACTS, MORE_WORDS))
    lately = (e for e in named if not e.is_full and today - e.latest.day <= LATELY)
    # The most recent comes first, so that it wins a tie.
    for each in sorted(lately, key=lambda each: each.latest, reverse=True):
        left = each.next_mark - each.filled
        text = (
            ngettext(
                "Find %(n)s more to fill this island", "Find %(n)s more to fill this island", left
            )
            if each.next_mark == each.size
            else ngettext(
                "Find %(n)s more to grow this island", "Find %(n)s more to grow this island", left
            )
        )
        effort = ANSWERS_A_FIND * left + (today - each.latest.day).days
        name = each.name(pupil.school)
        yield NextGoal(name, text % {"n": left}, each.filled, each.next_mark, effort, island=each)


def _thing_to_wear(pupil: Pupil) -> Iterator[NextGoal]:
    """The cheapest locked thing, unless the child can afford it and may be saving for another."""
    thing = next_item(pupil)
    if thing and (left := thing.price - thing.stars) > 0:
        text = ngettext("%(n)s more star to unlock it", "%(n)s more stars to unlock it", left)
        yield NextGoal(
            thing.name,
            text % {"n": left},
            thing.stars,
            thing.price,
            left / STARS_AN_ANSWER,
            look=thing.look,
        )


def _badges(voyage: Voyage) -> Iterator[NextGoal]:
    for each in badges_of(voyage):
        effort = SERIES[each.series].effort if each.series in SERIES else 0
        # A child who has never found a word may not be playing with words yet.
        if effort and not each.is_earned and (each.has or each.series != "words"):
            left = each.needs - each.has
            yield NextGoal(each.name, each.deed, each.has, each.needs, effort * left, badge=each)
