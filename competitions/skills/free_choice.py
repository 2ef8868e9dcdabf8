"""The games that a child may choose from on their own page: up to two in each subject."""

from collections.abc import Collection

from games.game import AnyGame
from games.levels.difficulty import Subject
from games.registry import GAMES

FREE_SECONDS = 180
_BY_SUBJECT: dict[Subject, tuple[str, ...]] = {
    "arithmetic": ("slap-match", "number-quad", "tots", "number-line", "set"),
    "spelling": ("slapspell", "word-quad", "yo-yo", "a-quick", "word-line", "surprise"),
}
OFFERED = frozenset(slug for slugs in _BY_SUBJECT.values() for slug in slugs)
"""Games that work for two players in a few minutes, and that a matched bot can keep close."""
OUTGROWN_AT = "2"
"""From this grade, comparing numbers and alphabet order are too easy to offer."""
TOO_WIDE_FOR_A_PHONE = ("word-line",)
"""Not offered at home: on a phone, a row of nine cards leaves each too narrow to tap."""


def games_for(
    subject: Subject,
    grade: str,
    skills: Collection[str],
    needs_time: bool,
    turn: int,
    at_home: bool = False,
) -> list[AnyGame]:
    """The first suitable game, and a second that rotates with `turn`."""

    def suits(game: AnyGame) -> bool:
        if game.skill in ("comparing", "alphabet"):
            right_age = grade == "K" or grade < OUTGROWN_AT
        else:
            right_age = grade in game.grades and (game.skill, grade) != ("spelling", "K")
        # A race is against the child's own usual time, so it hurries nobody.
        calm_enough = game.own_work or game.pace == "calm" or not needs_time
        deals = not skills or not set(skills).isdisjoint(game.rules.dealable())
        fits = not (at_home and game.slug in TOO_WIDE_FOR_A_PHONE)
        return right_age and calm_enough and deals and fits

    games = [GAMES[slug] for slug in _BY_SUBJECT[subject]]
    first, *others = list(filter(suits, games)) or games[:1]
    return [first, others[turn % len(others)]] if others else [first]
