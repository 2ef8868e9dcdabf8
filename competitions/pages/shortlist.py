"""Games that start with one tap: the class's last lesson again, or a good first game."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet

from competitions.lessons.models import Lesson
from games.game import AnyGame
from games.registry import GAMES

FIRST_GAME = "educator-bonus"
MOST_OFFERED = 6


@dataclass
class Offer:
    game: AnyGame
    values: dict[str, Any]
    """Those of its form that were changed last time."""
    played: bool = False
    is_next: bool = False


def last_lessons(school_class: int | OuterRef | None) -> QuerySet[Lesson]:
    """Those in which a game was started, latest first."""
    over = Lesson.objects.filter(school_class=school_class, rehearsal=False).exclude(ended_at=None)
    return over.exclude(choices=[]).order_by("-started_at")


def offers_from(choices: list[dict[str, Any]]) -> list[Offer]:
    """A game that was played several times in one way is offered once."""
    offers: list[Offer] = []
    for each in choices:
        if (
            each["game"] in GAMES
            and (offer := Offer(GAMES[each["game"]], each["values"])) not in offers
        ):
            offers.append(offer)
    return offers[:MOST_OFFERED]


class Shortlist:
    def __init__(self, lesson: Lesson) -> None:
        self.last = last_lessons(lesson.school_class_id).first()
        self.offers = offers_from(self.last.choices) if self.last else []
        if not self.offers and not lesson.choices:
            suits = (
                game for game in (GAMES[FIRST_GAME], *GAMES.values()) if lesson.grade in game.grades
            )
            self.last, self.offers = None, [Offer(next(suits), {})]
        today = Counter(each["game"] for each in lesson.choices)
        for offer in self.offers:
            offer.played = today[offer.game.slug] > 0
            today[offer.game.slug] -= 1
        for offer in [each for each in self.offers if not each.played][:1]:
            offer.is_next = True

    def offer(self, place: str | None) -> Offer | None:
        return next((each for at, each in enumerate(self.offers) if str(at) == place), None)
