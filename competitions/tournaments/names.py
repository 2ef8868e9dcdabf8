"""What entrants are called. Any of these may be projected or printed, so none has a full name."""

from collections import defaultdict
from dataclasses import dataclass

from competitions.roster.models import Pupil
from competitions.roster.names import classroom_names
from competitions.tournaments.models import Entrant, Member, Tournament


@dataclass(frozen=True)
class Named:
    entrant: Entrant
    name: str
    emoji: str
    colour: str
    class_name: str
    """Where the tournament has several."""
    pupils: list[Pupil]
    public_name: str
    public_emoji: str
    """For boards, which leave out whoever is never displayed. Empty if that leaves nobody."""


def names_of(tournament: Tournament) -> dict[int, Named]:
    members = defaultdict(list)
    if not tournament.has_crowds:
        playing = Member.objects.filter(entrant__tournament=tournament).select_related("pupil")
        for each in playing:
            members[each.entrant_id].append(each)
    called = classroom_names({each.pupil for theirs in members.values() for each in theirs})
    entrants = list(tournament.entrants.select_related("school_class"))
    several = len({each.school_class_id for each in entrants}) > 1 and not tournament.has_crowds
    names = {}
    for entrant in entrants:
        ever = members[entrant.pk]
        pupils = [each.pupil for each in ever if each.playing] or [each.pupil for each in ever]
        shown = [each for each in pupils if not each.never_display]
        public = (each.alias if tournament.aliases else called[each.pk] for each in shown)
        names[entrant.pk] = Named(
            entrant,
            name=entrant.name or " & ".join(called[each.pk] for each in pupils),
            emoji=entrant.emoji or "".join(each.emoji for each in pupils[:3]),
            colour=entrant.colour,
            class_name=entrant.school_class.name if several and entrant.school_class else "",
            pupils=pupils,
            public_name=entrant.name or " & ".join(public),
            public_emoji=entrant.emoji or "".join(each.emoji for each in shown[:3]),
        )
    return names
