"""Keeping the seats of a game in step with who is on which tablet."""

from collections import Counter
from collections.abc import Mapping
from math import inf

import msgspec
from django.db.models import Count

from competitions.lessons.joining import tablet_groups
from competitions.lessons.models import Lesson
from competitions.lessons.scope import taking_part
from competitions.matches.handicaps import handicap_of
from competitions.matches.level_field import LevelField
from competitions.matches.models import Match, Seat, Sitting
from competitions.matches.sides import Side, sides_of
from competitions.matches.starting import being_played, latest_matches
from competitions.roster.models import Enrolment, Pupil
from games.game import Refused
from games.levels.work import ABOVE
from games.registry import GAMES


def needs_reseating(lesson: Lesson) -> bool:
    return being_played(lesson).exists() and not _settled(lesson, tablet_groups(lesson))


def reseat(lesson: Lesson, tablets: Mapping[int, list[int]]) -> None:
    """Seats new tablets, moves a seat with its names, and unseats children who have left.

    Call inside a transaction. Running it again changes nothing.
    """
    if _settled(lesson, tablets):
        return
    matches = list(latest_matches(lesson))
    playing = [match for match in matches if match.status == Match.Status.PLAYING]
    if not playing or playing[0].game not in GAMES:
        return
    sittings = Sitting.objects.filter(seat__match__in=matches).select_related("seat__match")
    latest = {sitting.pupil_id: sitting for sitting in sittings.order_by("pk")}
    sides = sides_of(lesson, playing[0].in_teams)
    enrolled = {each.pupil_id: each for each in lesson.enrolled()}
    device_of = {pupil: device for device, pupils in tablets.items() for pupil in pupils}

    here = {pupil for side in sides for pupil in side.pupils}
    for pupil in latest.keys() - here:
        stand_up(latest[pupil])
    for side in sides:
        for tablet in side.tablets:
            # The tablet's own seat comes first, and failing that its team-mates'.
            known = (latest[pupil].seat for pupil in (*tablet, *side.pupils) if pupil in latest)
            seat = next(known, None) or _new_seat(lesson, playing, side)
            for pupil in tablet if seat and seat.match in playing else ():
                assert seat is not None
                latest[pupil] = sit(enrolled[pupil], seat, latest.get(pupil), device_of.get(pupil))


def _settled(lesson: Lesson, tablets: Mapping[int, list[int]]) -> bool:
    """Whether everyone who takes part has one seat, their tablet's, and nobody else has any."""
    tablets = taking_part(lesson, tablets)
    sittings = Sitting.objects.filter(seat__match__in=latest_matches(lesson), last_round=None)
    seated = list(sittings.values_list("pupil", "tablet", "seat"))
    seat_of = {pupil: seat for pupil, _tablet, seat in seated}
    here = Counter((pupil, device) for device, pupils in tablets.items() for pupil in pupils)
    return here == Counter((pupil, tablet) for pupil, tablet, _seat in seated) and all(
        len({seat_of[pupil] for pupil in pupils}) == 1 for pupils in tablets.values()
    )


def choose_player(lesson: Lesson, pupil: int) -> None:
    """In a Showcase, makes this pupil the one who plays for their team."""
    seats = Seat.objects.filter(
        match__in=being_played(lesson).filter(team_format=Match.Format.SHOWCASE),
        sittings__pupil=pupil,
        sittings__last_round=None,
    )
    if not seats.update(player=pupil):
        raise Refused("refused.moved-on")


def _new_seat(lesson: Lesson, playing: list[Match], side: Side) -> Seat | None:
    """A seat for a late side. None if all tables are full, and then it waits for the next game."""
    if side.team and (theirs := side.team.seats.filter(match__in=playing).first()):
        return theirs
    match = _table_for(lesson, playing, side)
    if match.team_format == Match.Format.SHOWCASE:
        teams = match.seats.filter(bot="").annotate(size=Count("sittings__pupil", distinct=True))
        if smallest := teams.order_by("size", "index").first():
            return smallest
    if match.seats.count() >= GAMES[match.game].max_seats:
        return None
    return late_seat(lesson, match, side)


def _table_for(lesson: Lesson, playing: list[Match], side: Side) -> Match:
    """The smallest table, or where tables have their own levels, the most alike that has room."""
    game, by_size = GAMES[playing[0].game], sorted(playing, key=lambda each: each.seats.count())
    if len(playing) == 1 or game.own_work or playing[0].options.get("field") != "level":
        return by_size[0]
    seated = Sitting.objects.filter(
        seat__match__in=playing, pupil__in=lesson.enrolled().values("pupil")
    )
    tables = {
        match: Side([list(seated.filter(seat__match=match).values_list("pupil", flat=True))])
        for match in by_size
        if match.seats.count() < game.max_seats
    }
    rules = game.usual_rules(lesson.grade)
    field = LevelField(lesson, game, rules, {*side.pupils, *seated.values_list("pupil", flat=True)})

    def unlikeness(match: Match) -> tuple[bool, bool, float]:
        table = tables[match]
        if not table.pupils:
            return True, True, inf
        too_hard = field.difficulty_for(table) > field.difficulty_for(side) + ABOVE
        other_skills = field.skills_of(table) != field.skills_of(side)
        return too_hard, other_skills, round(abs(field.level_of(table) - field.level_of(side)))

    return min(tables, key=unlikeness, default=by_size[0])


def late_seat(lesson: Lesson, match: Match, side: Side) -> Seat:
    """Adds a seat to a running match.

    In a level race, its work goes in `seating` for its `Join`.
    """
    seat, game = side.take_seat(match, match.seats.count()), GAMES[match.game]
    if game.own_work and match.options.get("field") == "level":
        field = LevelField(lesson, game, game.rules.resolve(match.options), side.pupils)
        supports = handicap_of(Pupil.objects.filter(pk__in=side.pupils))
        handicap = msgspec.to_builtins(field.handicap(supports, side, ()))
        match.seating.setdefault("handicaps", {})[str(seat.index)] = handicap
        match.save(update_fields=["seating"])
    return seat


def sit(
    enrolment: Enrolment, seat: Seat, before: Sitting | None, tablet: int | None = None
) -> Sitting:
    if before and (before.seat_id, before.tablet, before.last_round) == (seat.pk, tablet, None):
        return before
    # A finished result stays the pupil's. Otherwise their newest seat's result will count.
    earlier = Sitting.objects.filter(
        pupil=enrolment.pupil_id, seat__match__lesson=seat.match.lesson_id, counts=True
    ).filter(seat__match__game_number=seat.match.game_number)
    if before:
        stand_up(before)
        earlier.filter(seat__match__status=Match.Status.PLAYING).update(counts=False)
    first_round, counts = seat.match.round + 1, not earlier.exists()
    sitting = Sitting.of(seat, enrolment, first_round=first_round, counts=counts, tablet=tablet)
    sitting.save()
    return sitting


def stand_up(sitting: Sitting) -> None:
    match = sitting.seat.match
    if sitting.last_round is None and match.status == Match.Status.PLAYING:
        sitting.last_round = match.round
        # A name that was tapped by mistake, and saw no round out, gets no result.
        played = Sitting.objects.filter(
            seat=sitting.seat, pupil=sitting.pupil_id, first_round__lte=match.round
        )
        sitting.counts = sitting.counts and match.round > 0 and played.exists()
        sitting.save()
