"""Changing the names on a tablet that has played: a correction, or a hand-over."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass

from django.db.models import QuerySet

from competitions.lessons.joining import put_on_tablet, tablet_groups
from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Match, Seat, Sitting
from competitions.matches.results import credit_again
from competitions.matches.signals import correcting
from competitions.roster.models import Enrolment
from games.registry import CHECKS


def played_as(lesson: Lesson) -> dict[int, list[int]]:
    """By device, the names under which it has played since it last changed hands."""
    names: dict[int, list[int]] = defaultdict(list)
    rows = _correctable(lesson).order_by("pk").values_list("tablet", "pupil")
    for device, pupil in dict.fromkeys(rows):
        assert device is not None
        names[device].append(pupil)
    return dict(names)


def _correctable(lesson: Lesson) -> QuerySet[Sitting]:
    """The sittings whose names a tablet may still correct.

    A lobby's belong to entrants, so none.
    """
    if not lesson.school_class:
        return Sitting.objects.none()
    return Sitting.objects.filter(
        seat__match__lesson=lesson,
        tablet__isnull=False,
        pupil__in=lesson.enrolled().values("pupil"),
    )


def rename_tablet(
    lesson: Lesson,
    device: int,
    pupils: Collection[int],
    in_use: Collection[int],
    mistaken: bool | None,
) -> None:
    """Makes these the tablet's children, and settles what it has played under other names.

    If those were `mistaken`, its seat, answers and results go to these children. Otherwise they
    stay with those who have left, and no later correction reaches them.

    With None, names count as mistaken if they are replaced during a game, unless they have taken
    their seat to a spare tablet. Either way a seat keeps its handicap until the game ends.
    """
    others = _correctable(lesson).filter(tablet=device).exclude(pupil__in=pupils)
    dropped = list(others.select_related("seat__match").order_by("pk"))
    before = tablet_groups(lesson).get(device, []) if dropped else []
    put_on_tablet(lesson, device, pupils, in_use)
    if not (dropped and pupils):
        return
    enrolled = {each.pupil_id: each for each in lesson.enrolled().filter(pupil__in=pupils)}
    named = [enrolled[pupil] for pupil in dict.fromkeys(pupils)]
    arriving = [each for each in named if each.pupil_id not in before]
    if mistaken is None:
        mistaken = bool(arriving) and _leaves_a_game(dropped)
    if not mistaken:
        Sitting.objects.filter(pk__in=[each.pk for each in dropped]).update(tablet=None)
        return
    wrong = {each.pupil_id for each in dropped}
    correction = _Correction(device, wrong, named, arriving)
    by_seat = defaultdict(list)
    for sitting in dropped:
        by_seat[sitting.seat].append(sitting)
    for seat, sittings in by_seat.items():
        correction.move_answers(seat)
        correction.move_seat(seat, sittings)
    lesson.attendances.filter(pupil__in=wrong, device=None, removed=False).delete()
    numbers = {seat.match.game_number for seat in by_seat} - {None}
    for match in lesson.matches.filter(game_number__in=numbers, status=Match.Status.FINISHED):
        credit_again(match)


def _leaves_a_game(dropped: Sequence[Sitting]) -> bool:
    """Whether these names were in a game that goes on, and have not moved to a spare tablet."""
    seats = {each.seat_id for each in dropped if each.seat.match.status == Match.Status.PLAYING}
    still_there = Sitting.objects.filter(
        seat__in=seats, pupil__in={each.pupil_id for each in dropped}, last_round=None
    )
    return bool(seats) and not still_there.exclude(tablet=dropped[0].tablet).exists()


@dataclass(frozen=True)
class _Correction:
    device: int
    wrong: set[int]
    named: list[Enrolment]
    arriving: list[Enrolment]
    """Those in `named` who were not on the tablet until now."""

    def _heirs(self, seat: Seat, recorded: Collection[int]) -> list[Enrolment]:
        """The children who inherit an answer or a seat that is now `recorded` for these pupils."""
        if seat.match.game in CHECKS:
            # A check is one child's, so it is dropped unless one name has replaced one.
            return self.arriving if len(self.wrong) == len(self.arriving) == 1 else []
        heirs = self.arriving or (self.named if self.wrong.issuperset(recorded) else [])
        return [each for each in heirs if each.pupil_id not in recorded]

    def move_answers(self, seat: Seat) -> None:
        sent_here = seat.match.entries.filter(client_key__startswith=f"{self.device}:")
        attempts = seat.attempts.filter(seq__in=sent_here.values("seq")).order_by("pk")
        answers: dict[int, dict[int, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
        for attempt in attempts:
            answers[attempt.seq][attempt.pupil_id].append(attempt)
        wrong_answers = {seq: by for seq, by in answers.items() if self.wrong & by.keys()}
        copies = []
        for by_pupil in wrong_answers.values():
            owners = [pupil for pupil in by_pupil if pupil not in self.wrong]
            owners += [each.pupil_id for each in self._heirs(seat, by_pupil)]
            for pupil in owners:
                for attempt in map(copy, next(iter(by_pupil.values()))):
                    attempt.pk, attempt.pupil_id = None, pupil
                    attempt.shared, attempt.lead = len(owners) > 1, pupil == owners[0]
                    copies.append(attempt)
        mistaken = seat.attempts.filter(seq__in=wrong_answers)
        correcting.send(Attempt, attempts=mistaken)
        mistaken.delete()
        Attempt.objects.bulk_create(copies)

    def move_seat(self, seat: Seat, dropped: Sequence[Sitting]) -> None:
        match, playing = seat.match, seat.match.status == Match.Status.PLAYING
        recorded = seat.sittings.filter(tablet=self.device).values_list("pupil", flat=True)
        heirs = self._heirs(seat, set(recorded))
        seat.sittings.filter(pk__in=[each.pk for each in dropped]).delete()
        if playing:
            # The real owners of the wrong names may have arrived since, and been put in this seat
            # because of them.
            seat.sittings.filter(pupil__in=self.wrong, pk__gt=dropped[0].pk).delete()
        if seat.player_id in self.wrong:
            Seat.objects.filter(pk=seat.pk).update(player=(heirs or self.named)[0].pupil_id)

        last_round = dropped[-1].last_round
        if playing or not seat.sittings.filter(last_round=None).exists():
            last_round = None
        counts = last_round is None or last_round >= max(1, dropped[0].first_round)
        for heir in heirs:
            if counts and match.game_number:
                _give_up_other_seats(heir, match)
            rounds = {"first_round": dropped[0].first_round, "last_round": last_round}
            Sitting.of(seat, heir, tablet=self.device, counts=counts, **rounds).save()


def _give_up_other_seats(child: Enrolment, match: Match) -> None:
    """Takes the child out of this game's other seats, since a pupil gets one result from a game."""
    elsewhere = Sitting.objects.filter(
        pupil=child.pupil_id,
        seat__match__lesson=match.lesson_id,
        seat__match__game_number=match.game_number,
    )
    for sitting in elsewhere.select_related("seat__match"):
        sitting.counts = False
        if sitting.last_round is None:
            sitting.last_round = sitting.seat.match.round
        sitting.save()
