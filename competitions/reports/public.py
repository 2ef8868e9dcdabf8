"""Boards as children may see them: the top few, by alias, and never a bottom place."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from competitions.reports.honours import accuracy, improvement
from competitions.reports.leaderboard import Boards, Standing
from competitions.reports.wording import percent
from competitions.roster.models import Enrolment, House, Pupil, SchoolClass, Team
from competitions.roster.names import classroom_names
from competitions.tournaments.entrants import CLASS_EMOJI
from competitions.tournaments.models import Tournament
from competitions.tournaments.showing import Showing, figure

USUAL_TOP = 6
HONOURED = 3


@dataclass(frozen=True)
class BoardRow:
    place: int
    emoji: str
    name: str
    figure: str
    detail: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    note: str
    rows: list[BoardRow]


def closed_up(places: Sequence[int]) -> list[int]:
    """Renumbers the places without gaps, since a gap would reveal where a hidden child stands."""
    in_order = sorted(places)
    return [bisect_left(in_order, each) + 1 for each in places]


def top_few(rows: Sequence[BoardRow], top: int, field: Sequence[int]) -> list[BoardRow]:
    """The rows to show: the first `top` places, and only from the top half.

    `field` is the places of everybody who is not hidden, however low.
    """
    shown = [each for each in rows if each.place <= min(top, len(field) / 2)]
    # Drop whole ties from the bottom while the board is too long or includes last place.
    while len(shown) > 2 * top or (shown and shown[-1].place == max(field)):
        shown = [each for each in shown if each.place < shown[-1].place]
    return shown


@dataclass(frozen=True)
class Public:
    boards: Boards
    classes: Sequence[SchoolClass]
    top: int = USUAL_TOP
    aliases: bool = True

    @cached_property
    def _open_classes(self) -> set[int]:
        return {each.pk for each in self.classes if each.show_standings}

    @cached_property
    def _shown(self) -> dict[int, int]:
        """The pupils who may be shown, and their classes."""
        enrolled = Enrolment.objects.filter(
            school_class__in=self._open_classes, left_on=None, pupil__never_display=False
        )
        return dict(enrolled.values_list("pupil", "school_class"))

    @cached_property
    def _class_names(self) -> dict[int | None, str]:
        return {each.pk: each.name for each in self.classes} if len(self.classes) > 1 else {}

    def _rows(self, entries: Sequence[tuple[int, int, str]]) -> list[BoardRow]:
        """Builds rows from (pupil id, place, figure)."""
        pupils = Pupil.objects.in_bulk([pk for pk, _place, _figure in entries])
        names = {} if self.aliases else classroom_names(pupils.values())
        return [
            BoardRow(
                place,
                pupils[pk].emoji,
                names.get(pk) or pupils[pk].alias,
                written,
                self._class_names.get(self._shown[pk], ""),
            )
            for pk, place, written in entries
        ]

    def panels(self, title: str, with_honours: bool = True) -> list[Panel]:
        if not self._open_classes:
            return []
        boards, out_of = self.boards, _("Points out of 100")
        placed = {pk: e for pk, e in boards.places.items() if e.place and pk in self._shown}
        field = closed_up([each.place or 0 for each in placed.values()])
        ranked = zip(placed.values(), field, strict=True)
        rows = self._rows(
            [(e.who, place, str(e.points)) for e, place in ranked if place <= self.top]
        )
        note = _("Find your picture! Points out of 100") if self.aliases else out_of
        panels = [
            Panel(title, note, top_few(rows, self.top, field)),
            Panel(_("Houses"), _("Points for each player"), self._sides(boards.houses)),
            Panel(_("Top classes"), _("Points for each player"), self._sides(boards.classes)),
            Panel(_("Top teams"), out_of, self._sides(boards.teams)),
            *(self.honours() if with_honours else ()),
        ]
        return [each for each in panels if each.rows]

    def _sides(
        self,
        board: list[Standing[Team]] | list[Standing[SchoolClass]] | list[Standing[House]],
    ) -> list[BoardRow]:
        rows = []
        for each in board:
            who, place, points = each.who, each.place or 0, str(each.points)
            if isinstance(who, House):
                rows.append(BoardRow(place, who.emoji, who.name, points))
            elif isinstance(who, SchoolClass) and who.pk in self._open_classes:
                rows.append(BoardRow(place, CLASS_EMOJI, who.name, points))
            elif isinstance(who, Team) and who.school_class_id in self._open_classes:
                ours = self._class_names.get(who.school_class_id, "")
                rows += (
                    [] if who.disbanded_on else [BoardRow(place, who.emoji, who.name, points, ours)]
                )
        field = closed_up([each.place for each in rows])
        rows = [replace(each, place=place) for each, place in zip(rows, field, strict=True)]
        # Show every house: last place there shames no child, and schools expect to see them all.
        if len(rows) > 1 and isinstance(board[0].who, House):
            return rows
        return top_few(rows, self.top, field)

    def honours(self) -> list[Panel]:
        given = {pk: each.answers for pk, each in self.boards.totals.items() if each.answers}

        def best(figures: Mapping[int, int], written: Callable[[int], str]) -> list[BoardRow]:
            # Among equals, the one who gave more answers.
            keys = {
                pk: (value, given.get(pk, 0)) for pk, value in figures.items() if pk in self._shown
            }
            ordered = sorted(keys, key=keys.__getitem__, reverse=True)[: 2 * HONOURED + 1]
            places = (1 + sum(keys[other] > keys[pk] for other in ordered) for pk in ordered)
            rows = self._rows([(pk, next(places), written(figures[pk])) for pk in ordered])
            return top_few(rows, HONOURED, range(1, len(self.boards.totals) + 1))

        improved = best(improvement(self.boards), "+{}".format)
        accurate = best(accuracy(self.boards), percent)
        panels = [
            Panel(_("Most improved"), _("Points gained on their own past games"), improved),
            Panel(_("Sharpest answers"), _("Right answers, fast or slow"), accurate),
            Panel(_("Having a go"), _("Answers given, right or not"), best(given, str)),
        ]
        return [each for each in panels if each.rows]


def tournament_panels(tournament: Tournament, top: int = USUAL_TOP) -> list[Panel]:
    """The tournament's leaders, or in a knockout the entrants who are still in."""
    if not tournament.show_standings:
        return []
    showing = Showing(tournament)
    hidden = set(tournament.classes.filter(show_standings=False).values_list("pk", flat=True))
    by_points = tournament.tie_breaks[0] == "points" and not showing.has_stages
    # In a running bracket, also show entrants who have had only a bye.
    anyone = showing.has_stages and tournament.is_open
    public = [
        (each, who)
        for each in showing.standings
        if (who := showing.names[each.entrant]).public_name
        and who.entrant.school_class_id not in hidden
    ]
    field = closed_up([each.place for each, _who in public])
    rows = [
        BoardRow(
            place,
            who.public_emoji,
            who.public_name,
            figure(each.figures["points"]) if by_points else "",
            who.class_name,
        )
        for (each, who), place in zip(public, field, strict=True)
        if anyone or each.entrant in showing.event.first_games
    ]
    shown = top_few(rows, top, field)
    note = _("Final places") if showing.finished else _("The leaders so far")
    return [Panel(tournament.title, note, shown)] if shown else []
