"""What entrants are called. Any of these may be projected or printed, so none has a full name."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from competitions.roster.models import Pupil, SchoolClass
from competitions.roster.names import classroom_names, go_by_pictures
from competitions.roster.telling_apart import marks_of
from competitions.tournaments.credits import players_of
from competitions.tournaments.entrants import lined_up, manned
from competitions.tournaments.models import Entrant, Member, Tournament


@dataclass(frozen=True)
class Named:
    entrant: Entrant
    name: str
    emoji: str
    colour: str
    class_name: str
    """Empty unless the entrants come from several classes."""
    pupils: list[Pupil]
    """Its line-up, or once the tournament is over, those who played for it."""
    public_name: str
    public_emoji: str
    """This and `public_name` are for public boards. They cover the children who have played, less
    any who is never displayed, and are empty if that leaves nobody."""
    deserted: bool = False
    """Its children have all gone, so it cannot play."""
    picture_name: str = ""

    @property
    def label(self) -> str:
        """The name for a sentence or a list. A team's includes its class, as team names repeat."""
        return (
            f"{self.name} · {self.class_name}"
            if self.entrant.name and self.class_name
            else self.name
        )

    def on_screen(self, by_picture: bool) -> str:
        """The name for a lobby's screens, which use either pictures or names for every child."""
        return self.picture_name if by_picture and not self.entrant.name else self.label


class _Member(NamedTuple):
    pupil: Pupil
    playing: bool
    lined_up: bool


def names_of(tournament: Tournament, only: Collection[int] | None = None) -> dict[int, Named]:
    """By entrant id, for all entrants or `only` some. Children who share a name are told apart
    across the whole tournament either way."""
    members: dict[int, list[_Member]] = defaultdict(list)
    players: dict[int, list[Pupil]] = {}
    everyone: dict[int, Pupil] = {}
    if not tournament.has_crowds:
        entered = Member.objects.filter(entrant__tournament=tournament)
        here = set(lined_up(tournament).values_list("pk", flat=True))
        rows = list(entered.values_list("pk", "entrant", "pupil", "playing"))
        everyone = Pupil.objects.in_bulk({pupil for _pk, _entrant, pupil, _playing in rows})
        for pk, entrant_id, pupil, playing in rows:
            members[entrant_id].append(_Member(everyone[pupil], playing, pk in here))
        players = players_of(tournament, loaded=everyone)
    children = {*everyone.values()}.union(*players.values())
    marks = marks_of(children)
    called = classroom_names(children, marks)
    entrants = (
        tournament.entrants.all() if only is None else tournament.entrants.filter(pk__in=only)
    )
    class_ids = set(
        tournament.entrants.order_by().values_list("school_class", flat=True).distinct()
    )
    classes = SchoolClass.objects.in_bulk(class_ids - {None})
    several = len(class_ids) > 1 and not tournament.has_crowds
    names, with_children = {}, manned(tournament) if tournament.is_open else None
    by_picture = tournament.aliases or tournament.visits.exists()
    # If one pair showed a single child, that would reveal a never-displayed partner. So when there
    # is such a child, every pair is named after one member.
    by_one = tournament.kind == Tournament.Kind.PAIRS and go_by_pictures(children)
    for entrant in entrants:
        if entrant.school_class_id:
            entrant.school_class = classes[entrant.school_class_id]
        line_up = _line_up(members[entrant.pk])
        played = players.get(entrant.pk) or line_up
        pupils = line_up if tournament.is_open else played
        shown = [each for each in played if not each.never_display][: 1 if by_one else None]
        public = " & ".join(marks[e.pk].alias if by_picture else called[e.pk] for e in shown)
        if by_one and public:
            public = _("Team %(name)s") % {"name": public}
        names[entrant.pk] = Named(
            entrant,
            name=entrant.name or " & ".join(called[each.pk] for each in pupils),
            emoji=entrant.emoji or "".join(marks[each.pk].emoji for each in pupils[:3]),
            colour=entrant.colour,
            class_name=entrant.school_class.name if several and entrant.school_class else "",
            pupils=pupils,
            public_name=entrant.name or public,
            public_emoji=entrant.emoji or "".join(marks[each.pk].emoji for each in shown[:3]),
            deserted=with_children is not None and entrant.pk not in with_children,
            picture_name=entrant.name or " & ".join(marks[each.pk].alias for each in pupils),
        )
    return names


def _line_up(members: list[_Member]) -> list[Pupil]:
    """The pupils to name a side after. With nobody left, it uses its last members."""
    last = [each for each in members if each.playing and not each.pupil.erased]
    return [each.pupil for each in [m for m in members if m.lined_up] or last or members]
