"""A visiting school's entries, where each child is a picture. Change them with the lock held."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from competitions.lessons.models import Attendance, Guest
from competitions.roster.mascots import COLOURS, MASCOTS
from competitions.roster.models import Pupil
from competitions.roster.pictures import PICTURES, alias_for
from competitions.tournaments.changes import enter_late, follow_change
from competitions.tournaments.entrants import CLASS_EMOJI, Candidate, enter
from competitions.tournaments.models import Entrant, Member, Round, Tournament, Visit
from competitions.tournaments.record import tell_lobbies
from competitions.web.errors import Cannot

MOST_VISITORS = len(PICTURES)
"""From one school, so that each has a picture of their own."""
SIZES: dict[str, tuple[int, int, int]] = {
    Tournament.Kind.PUPILS: (1, 1, 1),
    Tournament.Kind.PAIRS: (2, 2, 3),
    Tournament.Kind.TEAMS: (2, 4, 12),
    Tournament.Kind.CLASSES: (2, 24, MOST_VISITORS),
}
"""By kind, the fewest children in a side, the usual number, and the most."""


@dataclass(frozen=True)
class VisitingSide:
    entrant: Entrant
    pupils: list[Pupil]

    @property
    def pictures(self) -> set[int]:
        return {each.picture for each in self.pupils}

    @property
    def name(self) -> str:
        return self.entrant.name or " & ".join(each.alias for each in self.pupils)

    @property
    def mascot(self) -> str:
        return self.entrant.team.mascot if self.entrant.team else ""


def sides_of(visit: Visit) -> list[VisitingSide]:
    entrants = visit.tournament.entrants.filter(school_class=visit.school_class_id)
    pupils = defaultdict(list)
    for each in Member.objects.filter(entrant__in=entrants, playing=True).select_related("pupil"):
        pupils[each.entrant_id].append(each.pupil)
    return [VisitingSide(e, pupils[e.pk]) for e in entrants.select_related("team").order_by("pk")]


def is_drawn(tournament: Tournament) -> bool:
    return tournament.rounds.exclude(status=Round.Status.PLANNED).exists()


def free_pictures(visit: Visit, sides: Collection[VisitingSide]) -> list[int]:
    """The pictures that none of these sides has, least used in the tournament first."""
    taken = {picture for each in sides for picture in each.pictures}
    everyone = Pupil.objects.filter(entries__entrant__tournament=visit.tournament_id)
    others = everyone.exclude(school=visit.school_class.school_id)
    used = Counter(each % MOST_VISITORS for each in others.values_list("picture", flat=True))
    return sorted(set(range(MOST_VISITORS)) - taken, key=lambda each: (used[each], each))


def free_mascots(visit: Visit, sides: Collection[VisitingSide]) -> list[str]:
    """The mascots that none of these sides has, least used in the tournament first."""
    others = visit.tournament.entrants.exclude(school_class=visit.school_class_id)
    used, taken = Counter(others.values_list("emoji", flat=True)), {each.mascot for each in sides}
    return sorted((m for m in MASCOTS if m not in taken), key=lambda m: used[MASCOTS[m].emoji])


def objection_to_entering(visit: Visit, sides: Collection[VisitingSide]) -> str:
    tournament = visit.tournament
    if not tournament.is_open:
        return _("The tournament is over, so entries have closed.")
    if sides and tournament.kind == Tournament.Kind.CLASSES:
        return _("Your children play as one class, which is entered.")
    if sum(len(each.pupils) for each in sides) + SIZES[tournament.kind][0] > MOST_VISITORS:
        return _("A visiting school brings at most %(most)s children.") % {"most": MOST_VISITORS}
    return ""


def enter_side(visit: Visit, pictures: Collection[int], mascot: str = "") -> None:
    """After the draw it is a late entry. Entering the same side again changes nothing."""
    tournament, sides = visit.tournament, sides_of(visit)
    if any((each.pictures, each.mascot) == (set(pictures), mascot) for each in sides):
        return
    if objection := objection_to_entering(visit, sides):
        raise Cannot(objection)
    _check_free(sides, pictures, mascot)
    candidate = Candidate("", _enrol(visit, pictures), _badge(visit, mascot))
    if is_drawn(tournament):
        enter_late(tournament, candidate, None)
    else:
        enter(tournament, [candidate], by_level=False)
        follow_change(tournament)
    tell_lobbies(tournament)


def change_side(visit: Visit, entrant_id: int, pictures: Collection[int], mascot: str = "") -> None:
    """Children who stay in it stay checked in."""
    side, others = _changeable(visit, entrant_id)
    _check_free(others, pictures, mascot)
    _send_home(visit, [each for each in side.pupils if each.picture not in pictures])
    # So that they are invited again, as partners of the newcomers.
    Guest.objects.filter(enrolment__pupil__in=side.pupils).delete()
    side.entrant.members.all().delete()
    Member.objects.bulk_create(
        Member(entrant=side.entrant, pupil=each) for each in _enrol(visit, pictures)
    )
    Entrant.objects.filter(pk=entrant_id).update(**_badge(visit, mascot))
    follow_change(visit.tournament)
    tell_lobbies(visit.tournament)


def withdraw_side(visit: Visit, entrant_id: int) -> None:
    """Deletes the side, which is allowed only before the first draw."""
    if visit.tournament.entrants.filter(pk=entrant_id, school_class=visit.school_class_id).exists():
        side, _others = _changeable(visit, entrant_id)
        _send_home(visit, side.pupils)
        side.entrant.delete()
        follow_change(visit.tournament)
        tell_lobbies(visit.tournament)


def _changeable(visit: Visit, entrant_id: int) -> tuple[VisitingSide, list[VisitingSide]]:
    """The side and the school's other sides. Raises `Cannot` if it can no longer be changed."""
    if is_drawn(visit.tournament) or not visit.tournament.is_open:
        raise Cannot(_("The draw has been made. Ask the organiser to change or withdraw a side."))
    sides = {each.entrant.pk: each for each in sides_of(visit)}
    side = sides.pop(entrant_id, None)
    if side is None or side.entrant.withdrawn:
        raise Cannot(_("That side has been withdrawn."))
    return side, list(sides.values())


def _check_free(sides: Collection[VisitingSide], pictures: Collection[int], mascot: str) -> None:
    taken = [e.alias for side in sides for e in side.pupils if e.picture in pictures]
    taken += [side.name for side in sides if mascot and side.mascot == mascot]
    if taken:
        raise Cannot(_("Another of your sides has these: %(names)s.") % {"names": ", ".join(taken)})


def _enrol(visit: Visit, pictures: Collection[int]) -> list[Pupil]:
    """Reuses each picture's `Pupil` row, since a practice game in the lobby may refer to it."""
    theirs, pupils = visit.school_class, []
    for picture in sorted(pictures):
        pupil, _made = theirs.school.pupils.get_or_create(
            picture=picture, defaults={"given": alias_for(picture)}
        )
        theirs.enrolments.get_or_create(pupil=pupil, defaults={"joined_on": theirs.school.today()})
        pupils.append(pupil)
    return pupils


def _send_home(visit: Visit, pupils: Collection[Pupil]) -> None:
    Attendance.objects.filter(pupil__in=pupils).delete()
    visit.school_class.enrolments.filter(pupil__in=pupils).delete()


def _badge(visit: Visit, mascot: str) -> dict[str, Any]:
    theirs = visit.school_class
    details: dict[str, Any] = {"school_class": theirs}
    if visit.tournament.kind == Tournament.Kind.CLASSES:
        colour = COLOURS[theirs.pk % len(COLOURS)]
        return details | {"name": theirs.name, "emoji": CLASS_EMOJI, "colour": colour}
    if not mascot:
        return details
    emoji, name, colour = MASCOTS[mascot]
    team, _made = theirs.teams.get_or_create(
        mascot=mascot, defaults={"name": _(name), "colour": colour}
    )
    return details | {"team": team, "name": team.name, "emoji": emoji, "colour": colour}
