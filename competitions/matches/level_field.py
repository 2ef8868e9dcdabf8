"""Fitting a game to its children's levels: each seat's work, or each table's cards.

A race (a game with `own_work`) gives each seat its own work and usual time, which go in
`Match.seating`. Any other game seats like with like, and each table's preset, skills and facts go
in its `options` and `focus`. So a replay never reads a level.
"""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from msgspec.structs import replace as changed

from competitions.matches.dealing import (
    changed_if_possible,
    dealable_among,
    subject_of,
    with_words,
)
from competitions.matches.levels.work import ClassWork
from competitions.matches.sides import Side
from competitions.matches.usual_times import UsualTimes, bot_paced
from competitions.matches.venue import Venue, Where
from games.bots import STRENGTHS
from games.flow.state import MatchRules
from games.game import AnyGame
from games.inputs import Handicap, Work
from games.levels.pools import difficulty_of, items_of, skills_in
from games.levels.work import suits
from games.options import Rules, Value, skill_keys
from games.registry import GAMES
from games.words.dictionary import GRADES
from games.words.rules import SpellingRules

CARD_OPTIONS = {
    *("lowest", "highest", "minus_cards", "any_prime", "operations", "target", "tables"),
    *("known_by", "fewest_letters"),
}
"""The options that decide which facts or words come up."""
HAND_OPTIONS = {"hand", "dots"}
FOCUS_REACH = 5
"""A table's focus has this many facts on each side of the one that suits it best."""
WITHIN_REACH = 0.4
"""The least chance of a right answer at which a seat is given one of the venue's own items."""


def is_level(rules: Rules) -> bool:
    return isinstance(rules, MatchRules) and rules.field == "level"


class LevelField:
    """Reads all the children's levels and skills at once, however many tables there are.

    An option that the teacher changed is the same for everyone.
    """

    def __init__(self, where: Where, game: AnyGame, rules: Rules, pupils: Collection[int]) -> None:
        venue = self._venue = Venue.of(where)
        self._game, self._pupils = game, pupils
        self._rules, self._subject = with_words(rules, venue), subject_of(game)
        self._skills = str(rules.as_dict()["skills"])
        self._changed = _changed_options(game, rules, venue.grade)
        youngest = min(venue.classes, key=lambda each: GRADES.index(each.grade))
        chosen = venue.skills(youngest, self._subject)
        self._work = ClassWork(youngest, self._subject, pupils, chosen)
        self._can_deal: dict[str, list[str]] = {}

    @classmethod
    def of(
        cls, where: Where, game: AnyGame, rules: Rules, sides: Sequence[Side]
    ) -> "LevelField | None":
        """None on an open field."""
        pupils = [pupil for side in sides for pupil in side.pupils]
        return cls(where, game, rules, pupils) if is_level(rules) else None

    def level_of(self, side: Side) -> float:
        return fmean(self._work.levels[pupil].value for pupil in side.playing)

    def skills_of(self, side: Side) -> str:
        return self.skills_shared_by([side])

    def skills_shared_by(self, sides: Sequence[Side]) -> str:
        """The game's skills, or else any of these children's chosen ones that suit them all."""
        if self._skills or not self._venue.school_class:
            return self._skills
        chosen, levels = self._work.chosen, self._work.levels
        for_class = self._dealable(chosen.for_class)
        own = {p: self._dealable(chosen.own.get(p, "")) for side in sides for p in side.playing}

        def suitable(keys: Collection[str]) -> list[str]:
            return [k for k in keys if all(suits(k, levels[p], own[p] or for_class) for p in own)]

        keys = suitable({key for each in own.values() for key in each}) or suitable(for_class)
        return ",".join(sorted(keys))

    def difficulty_for(self, side: Side) -> float:
        """The difficulty of the side's hardest skill, or else its level."""
        keys = (key for key in skill_keys(self.skills_of(side)) if key in skills_in(self._subject))
        return max((difficulty_of(self._subject, key) for key in keys), default=self.level_of(side))

    def table_rules(self, sides: Sequence[Side]) -> Rules:
        """The rules for a table that shares one deal, with cards, skills and a focus to suit it."""
        children = [side for side in sides if not side.bot]
        if self._game.own_work or not children:
            return self._rules
        work = self._work_of(children)
        usual = self._game.usual_rules(work.grade).as_dict()
        graded: dict[str, Value] = {
            name: usual[name] for name in _graded_options(self._game) - self._changed
        }
        skills = self._skills or work.skills
        rules = (
            changed_if_possible(self._rules, skills=skills, **graded)
            or changed_if_possible(self._rules, skills=skills)
            or changed_if_possible(self._rules, **graded)
            or self._rules
        )
        if self._subject == "spelling":
            return rules
        near = work.items[max(0, work.start - FOCUS_REACH) : work.start + FOCUS_REACH + 1]
        # An empty focus makes the match use the venue's facts.
        return replace(rules, focus=() if self._venue.focus_facts else near)

    def handicap(self, usual: Handicap, side: Side, table: Sequence[Side]) -> Handicap:
        """Adds the side's own work and usual time, in a race. A bot gets its table's work."""
        if not self._game.own_work:
            return usual
        company = [each for each in table if not each.bot] if side.bot else [side]
        handicap = changed(usual, work=self._seat_work(company) if company else None)
        if side.bot:
            return bot_paced(handicap, STRENGTHS[side.bot], self._subject)
        return self._times.paced(handicap, side.playing)

    def _seat_work(self, sides: Sequence[Side]) -> Work | None:
        work = self._work_of(sides)
        if self._changed & CARD_OPTIONS and not work.skills:
            return None
        work = self._leaning(work, [pupil for side in sides for pupil in side.playing])
        return changed(work, grade="") if self._changed & (CARD_OPTIONS | HAND_OPTIONS) else work

    def _work_of(self, sides: Sequence[Side]) -> Work:
        """Sides that share a deal get what the weakest of them can do."""
        pupils = min(sides, key=self.level_of).playing
        keys = skill_keys(self.skills_shared_by(sides))
        # A class in another language is given its list, whatever was chosen.
        dealable = keys or (self._dealable("list") if self._in_another_language else ())
        return self._work.for_seat(pupils, ",".join(keys), secrets.token_hex(8), dealable)

    def _leaning(self, work: Work, pupils: Sequence[int]) -> Work:
        """Adds the venue's facts, or the week's words, that are within these children's reach."""
        rules, levels = self._rules, [self._work.levels[each] for each in pupils]
        wanted = self._venue.focus_facts
        if isinstance(rules, SpellingRules):
            wanted = self._venue.words_for([pupils])["listed"] if rules.list_deals else ()
            wanted = [word for word in wanted if not rules.words.blocks(word)]
        if work.skills or not (wanted and work.items):
            return work

        def chances(names: Sequence[str]) -> dict[str, float]:
            items = items_of(self._subject, names)
            by_item = zip(*(each.chances(items) for each in levels), strict=True)
            return {item.name: fmean(each) for item, each in zip(items, by_item, strict=True)}

        added = {name: chance for name, chance in chances(wanted).items() if chance >= WITHIN_REACH}
        if not added:
            return work
        # Drop every second item of the original work, to make room.
        found = chances(work.items[work.start % 2 :: 2]) | added
        items = tuple(sorted(found, key=lambda name: -found[name]))
        return changed(work, items=items, start=items.index(work.items[work.start]))

    def _dealable(self, skills: str) -> list[str]:
        if skills not in self._can_deal:
            self._can_deal[skills] = dealable_among(skills, self._rules)
        return self._can_deal[skills]

    @property
    def _in_another_language(self) -> bool:
        return isinstance(self._rules, SpellingRules) and bool(self._rules.vocabulary.language)

    @cached_property
    def _times(self) -> UsualTimes:
        races = (game for game in GAMES.values() if game.own_work)
        return UsualTimes(self._pupils, [e.slug for e in races if subject_of(e) == self._subject])


def _graded_options(game: AnyGame) -> set[str]:
    return {name for preset in game.presets.values() for name in preset}


def _changed_options(game: AnyGame, rules: Rules, grade: str) -> set[str]:
    """The options that differ from the grade's.

    Another grade's preset counts as changing all of it.
    """
    chosen, graded = rules.as_dict(), _graded_options(game)

    def differing(grade: str) -> set[str]:
        usual = game.usual_rules(grade).as_dict()
        return {name for name in chosen if chosen[name] != usual[name]}

    ours = differing(grade)
    if ours & graded and any(graded.isdisjoint(differing(each)) for each in game.presets):
        return ours | graded
    return ours
