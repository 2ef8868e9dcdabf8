"""Plans a child's daily practice: two games against a bot, with short checks between."""

from collections.abc import Sequence
from typing import NamedTuple

from competitions.skills.child import ChildProfile
from competitions.skills.sources import Facts, Words
from games.check import CHECK_MS
from games.dice import Dice
from games.levels.asking import PLACEMENT
from games.registry import GAMES

NUMBER_GAMES = ("slap-match", "number-quad", "slap-match", "set")
WORD_GAMES = ("slapspell", "word-quad", "slapspell")
"""Each rotates daily. The races appear most often, because they deal the most items."""
LONG_GAME, SHORT_GAME = 120, 60
"""In seconds."""
ROUND_SECONDS = {"slap-match": 14, "slapspell": 20}
TURN_SECONDS = 24
"""The length of one round of a turn-based game: the child's turn plus the bot's."""
FACT_SECONDS, WORD_SECONDS = 6, 12
"""The time to allow for one question in a check."""
CHECKED_FACTS, CHECKED_WORDS = 10, 5
FEWEST_ITEMS = 3


class Part(NamedTuple):
    game: str
    items: tuple[str, ...]
    seconds: int


def plan_day(child: ChildProfile, today: int, turn: int, dice: Dice) -> list[Part]:
    """The games and checks of about five minutes, in order.

    `turn` rises by one each day. It picks the games, and puts spelling first on two days in five.
    """
    facts, words = Facts(child, today, dice), Words(child, today, dice)
    # The checks get the most urgent items: a check asks them all, and a game may not.
    fact_check = _fact_check(child, facts)
    # Words are read out in an English voice.
    heard = words.take(_for_their_pace(child, CHECKED_WORDS)) if child.in_english else []
    word_check = Part("word-check", tuple(heard), len(heard) * WORD_SECONDS * child.time // 100)

    def game(slugs: Sequence[str], turn: int, seconds: int) -> Part:
        spelling = slugs is WORD_GAMES
        grade = (child.words if spelling else child.numbers).level.grade
        slug = slugs[turn % len(slugs)]
        slug = slug if grade in GAMES[slug].grades else slugs[0]
        count = _for_their_pace(child, seconds / ROUND_SECONDS.get(slug, TURN_SECONDS))
        return Part(
            slug, tuple(words.to_deal(count) if spelling else facts.to_deal(count)), seconds
        )

    placing = not fact_check.items
    words_lead = bool(child.listed) and not placing and turn % 5 in (1, 3)
    word_game = game(WORD_GAMES, turn, LONG_GAME if words_lead or not heard else SHORT_GAME)
    short = placing or (words_lead and heard)
    numbers = [game(NUMBER_GAMES, turn, SHORT_GAME if short else LONG_GAME), fact_check]
    if not word_game.items:
        comparing = child.numbers.level.grade == "K" and not child.numbers.keys and turn % 3 == 0
        second = Part("tots", (), LONG_GAME) if comparing else None
        numbers.append(second or game(NUMBER_GAMES, turn + 1, LONG_GAME))
    spelling = [each for each in (word_game, word_check) if each.items]
    return [*spelling, *numbers] if words_lead else [*numbers, *spelling]


def _fact_check(child: ChildProfile, facts: Facts) -> Part:
    """A short check, or the full two-minute one (no items) if the child's level is unknown."""
    ours, level = child.numbers, child.numbers.level
    if level.grade == "K":
        # Kindergartners type slowly, and there are no easier facts to place them on.
        count, seconds = CHECKED_FACTS // 2, 2 * FACT_SECONDS
    elif level.sureness == "guess" and ours.checked < PLACEMENT and not ours.keys:
        return Part("fact-check", (), CHECK_MS // 1000)
    else:
        count, seconds = CHECKED_FACTS, FACT_SECONDS
    items = facts.to_check(_for_their_pace(child, count))
    return Part("fact-check", tuple(items), len(items) * seconds * child.time // 100)


def _for_their_pace(child: ChildProfile, usual_count: float) -> int:
    return max(FEWEST_ITEMS, round(usual_count * 100 / child.time))
