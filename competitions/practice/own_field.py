"""A level field for one child against a bot, which deals the items picked for that child.

The bot is matched to the child: it starts easier after a loss and harder after a win. So the result
says nothing about the child's level, and is in no report or leaderboard.
"""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace as changed

from competitions.matches.dealing import changed_if_possible
from competitions.matches.level_field import LevelField
from competitions.matches.models import Sitting
from competitions.matches.sides import Side
from competitions.matches.usual_times import bot_paced
from competitions.matches.venue import Venue
from games.bots import FIRST_EASE, STRENGTHS, next_ease
from games.game import AnyGame, Seating
from games.inputs import Handicap, Work
from games.levels.pools import LIST, chosen_in, items_of
from games.options import Rules
from games.race.pace import FIRST_GUESS_MS

MOST_CARDS = 12


class OwnField(LevelField):
    """With no items, it deals as a lesson would, for the set skills or else the chosen ones."""

    def __init__(
        self,
        venue: Venue,
        game: AnyGame,
        rules: Rules,
        pupil: int,
        items: Sequence[str],
        set_skills: str,
    ) -> None:
        super().__init__(venue, game, rules, [pupil])
        self._items, self._grade = tuple(items), self._work.levels[pupil].grade
        self._skills = ",".join(self._dealable(",".join(chosen_in(self._subject, set_skills))))

    def bot(self) -> str:
        """The bot's strength. In a race it is the slowest that is no slower than the child."""
        if not self._game.own_work:
            return "medium"
        theirs = self._times.paced(Handicap(), self._pupils).usual_ms or FIRST_GUESS_MS
        times = {k: bot_paced(Handicap(), e, self._subject).usual_ms for k, e in STRENGTHS.items()}
        return max(times, key=lambda name: times[name] if times[name] <= theirs else -times[name])

    def table_rules(self, sides: Sequence[Side]) -> Rules:
        rules = super().table_rules(sides)
        if not self._items:
            return rules
        if not self._game.own_work:
            return changed_if_possible(rules, skills=self._skills_of_items()) or rules
        if self._subject == "spelling":
            # The target is one of a word's letters, and the hand must hold the rest.
            needed = min(max(map(len, self._items)) - 1, MOST_CARDS)
            return (
                changed_if_possible(rules, hand=max(needed, int(rules.as_dict()["hand"]))) or rules
            )
        return rules

    def handicap(self, usual: Handicap, side: Side, table: Sequence[Side]) -> Handicap:
        handicap = super().handicap(usual, side, table)
        if side.bot:
            # Fix the bot's usual time. If that adapted, playing slowly would earn it more time.
            return changed(handicap, ease=self._ease(), settling=False)
        if not self._items:
            return handicap
        skills = LIST if self._subject == "spelling" else ""
        return changed(handicap, work=Work(self._grade, skills, self._items, in_turn=True))

    def _ease(self) -> float:
        """How much the bot holds back, adjusted by the child's last result in this game."""
        played = Sitting.objects.filter(
            pupil__in=self._pupils,
            seat__score_against_bot__isnull=False,
            seat__match__game=self._game.slug,
            seat__match__lesson=None,
        )
        last = (
            played.order_by("-pk")
            .values_list("seat__match__seating", "seat__score_against_bot")
            .first()
        )
        seating, score = last or (None, None)
        if score is None:
            return FIRST_EASE
        ease = msgspec.convert(seating, Seating, str_keys=True).handicap(1).ease
        return FIRST_EASE if ease is None else next_ease(ease, score)

    def _skills_of_items(self) -> str:
        """A small set of skills that covers all the items, to show the child as the game's rule."""
        if self._subject == "spelling":
            return LIST
        left, keys = (
            [each.skills for each in items_of("arithmetic", self._items) if each.skills],
            [],
        )
        while left:
            options = [key for skills in left for key in skills]
            keys.append(max(options, key=options.count))
            left = [skills for skills in left if keys[-1] not in skills]
        return ",".join(keys)
