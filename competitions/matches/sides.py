"""Who plays together. Children who share a tablet always do, whatever the plan said."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.lessons.scope import taking_part
from competitions.matches.models import Match, Seat
from competitions.roster.grouping import todays_pairs
from competitions.roster.models import Team


class Badge(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def emoji(self) -> str: ...
    @property
    def colour(self) -> str: ...


@dataclass
class Side:
    tablets: list[list[int]] = field(default_factory=list)
    """The pupils on each of its tablets."""
    team: Team | None = None
    bot: str = ""
    player: int | None = None
    badge: Badge | None = None
    """Its name, emoji and colour, if they are not its team's."""

    @property
    def pupils(self) -> list[int]:
        return [pupil for tablet in self.tablets for pupil in tablet]

    @property
    def playing(self) -> list[int]:
        """The pupils who play the hand: a Showcase's one player, or else all."""
        return [self.player] if self.player else self.pupils

    def take_seat(self, match: Match, index: int) -> Seat:
        seat = self.seat(match, index)
        seat.save()
        return seat

    def seat(self, match: Match, index: int) -> Seat:
        """A `Seat` for this side, not yet saved."""
        badge = self.badge or self.team
        return Seat(
            match=match,
            index=index,
            team=self.team,
            bot=self.bot,
            player_id=self.player,
            **({"name": badge.name, "emoji": badge.emoji, "colour": badge.colour} if badge else {}),
        )


def sides_of(lesson: Lesson, in_teams: bool) -> list[Side]:
    """The children on the tablets that take part now, in the order of the class's pairs."""
    pairs = todays_pairs(lesson.school_class) if lesson.school_class else []
    planned = {pupil.pk: place for place, pair in enumerate(pairs) for pupil in pair.pupils}
    sides: dict[object, Side] = {}
    tablets = taking_part(lesson, tablet_groups(lesson))
    groups = sorted(tablets.values(), key=lambda group: planned.get(group[0], -1))
    for group in groups:
        places = [planned[pupil] for pupil in group if pupil in planned]
        teams = Counter(team for place in places if (team := pairs[place].team))
        team = teams.most_common(1)[0][0] if in_teams and teams else None
        as_planned = len(set(places)) == 1 and len(places) == len(group)
        key = team or (places[0] if as_planned else tuple(group))
        sides.setdefault(key, Side(team=team)).tablets.append(group)
    return list(sides.values())


def split_into_tables(sides: Sequence[Side], size: int, fewest: int) -> list[list[Side]]:
    """Tables of as even a size as possible. One goes over `size` only so that no side sits alone.

    Children get no more tables than they need, so that they meet. Bots take the empty chairs.
    """
    children = [side for side in sides if not side.bot] or sides
    count = max(1, min(-(-len(children) // size), len(sides) // fewest))
    seated = sorted(sides, key=lambda side: bool(side.bot))[: max(len(children), count * size)]
    return [seated[first::count] for first in range(count)]


def like_with_like(
    sides: Sequence[Side],
    size: int,
    fewest: int,
    level: Callable[[Side], float],
    skills: Callable[[Side], str],
    difficulty: Callable[[Side], float],
) -> list[list[Side]]:
    """Tables of sides with the same skills and the nearest levels, numbered and seated by lot.

    A side that would be alone gets a bot, or else the side whose work is nearest in difficulty.
    """
    by_skills: dict[str, list[Side]] = {}
    for side in (each for each in sides if not each.bot):
        by_skills.setdefault(skills(side), []).append(side)
    groups = sorted(by_skills.values(), key=len) or [[]]
    bots = [side for side in sides if side.bot]
    while len(groups) > 1 and sum(len(group) < fewest for group in groups) > len(bots):
        (alone,) = groups.pop(0)
        *_gaps, place, chair = min(
            (abs(difficulty(each) - difficulty(alone)), abs(level(each) - level(alone)), n, chair)
            for n, group in enumerate(groups)
            for chair, each in enumerate(group)
        )
        if len(groups[place]) > fewest:
            # The rest of that group keep their own work.
            groups.append([alone, groups[place].pop(chair)])
        else:
            groups[place].append(alone)
        groups.sort(key=len)
    tables = []
    for place, group in enumerate(groups):
        in_order = iter(sorted(group, key=level))
        for table in split_into_tables([*group, *bots[place :: len(groups)]], size, fewest):
            seated = [side if side.bot else next(in_order) for side in table]
            tables.append(random.sample(seated, len(seated)))
    return random.sample(tables, len(tables))


def showcase_sides(sides: Sequence[Side], most: int) -> list[Side]:
    """The whole class as a few teams, each with a player drawn by lot. Bots make up the numbers."""
    children = [side for side in sides if not side.bot]
    teams = [
        Side([tablet for side in children[first::most] for tablet in side.tablets])
        for first in range(min(most, len(children)))
    ]
    for team in teams:
        team.player = random.choice(team.pupils)
    return [*teams, *(side for side in sides if side.bot)][:most]
