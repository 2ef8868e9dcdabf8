"""Solo practice: one tablet, against a bot or alone. Its answers count, and no place does."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.matches.check_takers import held_by_check
from competitions.matches.dealing import subject_of
from competitions.matches.drafts import Draft, draft_match, save_drafts
from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.sides import Side
from competitions.matches.starting import being_played, usual_options
from competitions.matches.venue import Venue, Where
from competitions.roster.models import Pupil
from games.bots import STRENGTHS
from games.game import AnyGame, Refused
from games.levels.pools import chosen_in
from games.registry import GAMES

MOST_PRACTICES = 2000
"""The most solo practices and checks in one lesson."""


def practice_games(grade: str, skills: str = "") -> list[AnyGame]:
    """In a subject that has chosen skills, only the games that can deal one of them."""
    return list(_practice_games(grade, skills))


@lru_cache(maxsize=256)
def _practice_games(grade: str, skills: str) -> tuple[AnyGame, ...]:
    def honours(game: AnyGame) -> bool:
        chosen = chosen_in(subject_of(game), skills)
        return not chosen or not set(chosen).isdisjoint(game.rules.dealable())

    suited = (game for game in GAMES.values() if grade in game.grades and not game.whole_class)
    return tuple(filter(honours, suited))


def free_tablets(lesson: Lesson, tablets: Mapping[int, list[int]]) -> set[int]:
    """The devices that may play alone: idle ones, while others play or the teacher allows it."""
    playing = list(being_played(lesson).values_list("pk", flat=True))
    if not (playing or lesson.practice_open or lesson.check_open):
        return set()
    sittings = Sitting.objects.filter(seat__match__in=playing, last_round=None)
    busy = set(sittings.values_list("pupil", flat=True))
    return {device for device, pupils in tablets.items() if busy.isdisjoint(pupils)}


def practices(lesson: Lesson) -> QuerySet[Match]:
    """The lesson's solo practices and checks that a tablet is showing."""
    return lesson.matches.filter(device__isnull=False)


def pupils_if_free(lesson: Lesson, device: int) -> list[int]:
    """The pupils on a tablet. Raises `Refused` unless it may start a solo match."""
    if lesson.matches.filter(game_number=None).count() >= MOST_PRACTICES:
        raise Refused("refused.no-more-practice", count=MOST_PRACTICES)
    tablets = tablet_groups(lesson)
    if device not in free_tablets(lesson, tablets):
        raise Refused("refused.ask-teacher")
    return tablets[device]


def claim_tablet(lesson: Lesson, device: int) -> list[int]:
    """Clears a free tablet for a solo match, and gives the pupils on it."""
    pupils = pupils_if_free(lesson, device)
    leave_practice(practices(lesson).filter(device=device))
    return pupils


def start_practice(lesson: Lesson, device: int, slug: str, bot: str) -> None:
    """Starts a solo practice on a lesson's tablet. It opens its own transaction."""
    game = _game_for(lesson.grade, slug, bot)
    pupils = pupils_if_free(lesson, device)

    def allowed(now: Lesson, here: list[int]) -> bool:
        return here == pupils and not held_by_check(now, here)

    if not allowed(lesson, pupils):
        raise Refused("refused.ask-teacher")
    draft = draft_practice(lesson, game, pupils, bot, device_id=device)
    show_on_tablet(lesson, device, draft, allowed)


def create_practice(
    where: Where, pupils: Sequence[int], slug: str, bot: str = "", **details: object
) -> Match:
    """Drafts and saves a practice for children on one screen. `where` may be just their class."""
    venue = Venue.of(where)
    return save_solo(
        draft_practice(venue, _game_for(venue.grade, slug, bot), pupils, bot, **details)
    )


def _game_for(grade: str, slug: str, bot: str) -> AnyGame:
    game = next((each for each in practice_games(grade) if each.slug == slug), None)
    if game is None or not (bot in STRENGTHS if bot else game.min_seats == 1):
        raise Refused("refused.malformed")
    return game


def draft_practice(
    where: Where, game: AnyGame, pupils: Sequence[int], bot: str, **details: object
) -> Draft:
    venue = venue_for(where, pupils)
    sides = [Side([list(pupils)]), *([Side(bot=bot)] if bot else [])]
    options = usual_options(game, venue.grade, venue.school) | {"practice": False, "field": "level"}
    return draft_match(venue, game, game.rules.resolve(options), sides, table=1, **details)


def venue_for(where: Where, pupils: Sequence[int]) -> Venue:
    """The venue of a solo match. Raises `Refused` unless all of its children are enrolled there."""
    venue = Venue.of(where).only_for(pupils)
    if not pupils or not venue.enrolments.keys() >= set(pupils):
        raise Refused("refused.not-in-class")
    return venue


@transaction.atomic
def save_solo(draft: Draft) -> Match:
    """Saves a draft. Raises `Refused` if one of its children has since been erased or merged."""
    ids = {each.pupil_id for each in draft.sittings}
    pupils = Pupil.objects.filter(pk__in=ids, erased=False).select_for_update(no_key=True)
    if set(pupils.order_by("pk").values_list("pk", flat=True)) != ids:
        raise Refused("refused.not-in-class")
    return save_drafts([draft])[0]


def show_on_tablet(
    lesson: Lesson, device: int, draft: Draft, allowed: Callable[[Lesson, list[int]], bool]
) -> None:
    """Saves a solo match in place of the tablet's last. A repeated request starts only one.

    Drafting took time, so `allowed` checks the lesson and the tablet's pupils again under the lock.
    """
    if _is_under_way(device, draft):
        return
    with transaction.atomic():
        lesson = lesson.lock()
        if lesson.ended_at:
            raise Refused("refused.over")
        if _is_under_way(device, draft):
            return
        if not allowed(lesson, claim_tablet(lesson, device)):
            raise Refused("refused.ask-teacher")
        save_drafts([draft])


def _is_under_way(device: int, draft: Draft) -> bool:
    """Whether the tablet is playing that game already, with the same children and bot."""
    seats = Seat.objects.filter(
        match__device=device, match__game=draft.match.game, match__status=Match.Status.PLAYING
    )
    wanted = {("", each.pupil_id) for each in draft.sittings}
    bots = {(each.bot, None) for each in draft.seats if each.bot}
    return set(seats.values_list("bot", "sittings__pupil")) == wanted | bots


def leave_practice(matches: QuerySet[Match]) -> None:
    """Ends these solo matches, and frees their tablets.

    With none to end, it takes no write lock.
    """
    playing = Q(status=Match.Status.PLAYING)
    if ids := list(matches.filter(playing | Q(device__isnull=False)).values_list("pk", flat=True)):
        left = Match.objects.filter(pk__in=ids)
        ended = {"status": Match.Status.FINISHED, "ended_by": "left", "ended_at": timezone.now()}
        with transaction.atomic(savepoint=False):
            left.filter(playing).update(**ended)
            left.update(device=None)
