"""Games that start with one tap: those of the class's last lesson, or a good first game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.utils.translation import gettext, gettext_lazy

from competitions.lessons.models import Lesson
from competitions.matches.dealing import subject_of
from competitions.matches.levels.choices import chosen_skills
from competitions.matches.levels.wording import skill_name
from competitions.pages.chosen_skills import cannot_deal
from competitions.pages.game_form import GameForm
from competitions.plans.repeating import steps_of
from competitions.plans.steps import PlanStep
from games.game import AnyGame
from games.options import skill_keys
from games.registry import GAMES

FIRST_GAME = "educator-bonus"
MOST_OFFERED = 6
"""How many games the home page names. The lesson's page offers them all."""
WAYS = {
    "teams": gettext_lazy("Teams"),
    "showcase": gettext_lazy("Showcase"),
    "solitaire": gettext_lazy("Solitaire"),
    "captain": gettext_lazy("Captain"),
    "relay": gettext_lazy("Relay"),
}
ALREADY_SAID = ("sides", "team_format", "skills", "field")


def with_way(name: str, values: Mapping[str, Any]) -> str:
    """A game's name and who plays together, unless it is pairs in which anyone may play."""
    sides = values.get("sides")
    keys = [sides] if sides == "showcase" else [sides, values.get("team_format")]
    way = ", ".join(str(WAYS[key]) for key in keys if key in WAYS)
    return f"{name} ({way})" if way else name


@dataclass
class Offer:
    game: AnyGame
    values: dict[str, Any]
    """The game form's values that were changed last time."""
    played: bool = False
    is_next: bool = False
    notes: list[str] = field(default_factory=list)
    """What one tap will do that its title does not say."""

    @property
    def title(self) -> str:
        return with_way(self.game.name, self.values)


def last_lessons(school_class: int | OuterRef | None) -> QuerySet[Lesson]:
    """The class's ended lessons in which a game was started, latest first."""
    over = Lesson.objects.filter(school_class=school_class, rehearsal=False).exclude(ended_at=None)
    # SQLite has no `contains` for JSON, so this looks for the key in its text.
    return over.filter(choices__icontains='"game"').order_by("-started_at")


def offers_from(choices: list[dict[str, Any]]) -> list[Offer]:
    """A game that was played several times in one way is offered once."""
    offers: list[Offer] = []
    for each in choices:
        game = GAMES.get(each.get("game", ""))
        if game and (offer := Offer(game, each["values"])) not in offers:
            offers.append(offer)
    return offers


class Shortlist:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._forms: dict[str, GameForm] = {}
        self.last = last_lessons(lesson.school_class_id).first()
        self.offers = offers_from(self.last.choices) if self.last else []
        today = offers_from(lesson.choices)
        if not self.offers and not today:
            suits = (
                game for game in (GAMES[FIRST_GAME], *GAMES.values()) if lesson.grade in game.grades
            )
            self.last, self.offers = None, [Offer(next(suits), {})]
        self.leads_with_all = len(self.steps) > 1 and not today
        played = [(each.game, self._settings(each)) for each in today]
        settings = [self._settings(each) for each in self.offers]
        for offer, ours in zip(self.offers, settings, strict=True):
            twins = [
                theirs
                for each, theirs in zip(self.offers, settings, strict=True)
                if each.title == offer.title
            ]
            offer.played = (offer.game, ours) in played
            offer.notes = [*self._notes(offer), *self._differences(offer, ours, twins)]
        for offer in [each for each in self.offers if not each.played][:1]:
            offer.is_next = True

    @cached_property
    def steps(self) -> list[PlanStep]:
        """The whole of the last lesson, with its checks."""
        return steps_of(self.last) if self.last else []

    @property
    def minutes(self) -> int:
        return sum(each.minutes for each in self.steps)

    def offer(self, place: str | None) -> Offer | None:
        return next((each for at, each in enumerate(self.offers) if str(at) == place), None)

    def _form(self, game: AnyGame) -> GameForm:
        if game.slug not in self._forms:
            self._forms[game.slug] = GameForm(game, self._lesson.grade, self._lesson.school)
        return self._forms[game.slug]

    def _settings(self, offer: Offer) -> dict[str, Any]:
        """Every field as a tap would set it today, so that two offers can be compared."""
        form = self._form(offer.game)
        values = form.repeating(offer.values)
        return {name: values.get(name, form[name].initial) for name in form.fields}

    def _notes(self, offer: Offer) -> list[str]:
        ours, school = self._lesson.school_class, self._lesson.school
        skills = skill_keys(offer.values.get("skills", ""))
        notes = [skill_name(key, school) for key in skills]
        if offer.values.get("field") == "open":
            notes.append(gettext("Open field"))
        elif ours and not skills:
            chosen = chosen_skills(ours, subject_of(offer.game)).for_class
            notes += filter(None, [cannot_deal(offer.game, chosen, school)])
        return notes

    def _differences(
        self, offer: Offer, ours: dict[str, Any], twins: list[dict[str, Any]]
    ) -> Iterator[str]:
        """The options that distinguish this offer from others with the same title."""
        for name, option in self._form(offer.game).fields.items():
            value = ours[name]
            if name not in ALREADY_SAID and any(each[name] != value for each in twins):
                if isinstance(value, bool):
                    value = gettext("Yes") if value else gettext("No")
                yield f"{option.label}: {dict(getattr(option, 'choices', ())).get(value, value)}"
