"""Changing the names on a tablet: a correction moves what it has played, a hand-over does not."""

import pytest

from competitions.lessons.joining import open_lesson
from competitions.live import changes, frames, snapshot
from competitions.live.protocol import PickNames, SetLesson, TakeCheck
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt, Credit, Entry, Match, Seat, Sitting
from games import events
from games.game import Outcome
from games.inputs import Tick
from tests.support.school import pair_ids, put_on_tablets, start


def test_a_pair_that_wins_as_the_wrong_names_keeps_its_seat_and_its_points(classroom):
    wrong, rivals, right, _ = classroom.pairs
    tablet, _ = classroom.tablets(2)
    classroom.play()
    tablet.in_phase("play")
    tablet.must(tablet.answer())
    classroom.next()
    tablet.must({"type": "names", "pupils": right})
    assert tablet.wait("lesson", ours=right)["seat"] == 0
    classroom.teacher.must(classroom.teacher.control("end"))
    assert points() == dict.fromkeys(right, 100) | dict.fromkeys(rivals, 10)
    assert sorted(Attempt.objects.values_list("pupil", flat=True)) == sorted(right)
    assert not Sitting.objects.filter(pupil__in=wrong).exists()


def points():
    earned = list(Credit.objects.values_list("pupil", "points"))
    assert len(earned) == len(dict(earned)), "a child has two results from one game"
    return dict(earned)


def answerers():
    """For each answer in turn, whose it is."""
    found = {}
    for row in Attempt.objects.order_by("seat__match", "seq"):
        found.setdefault((row.seat.match_id, row.seq), []).append(row)
    for rows in found.values():
        assert sum(row.lead for row in rows) == 1
        assert {row.shared for row in rows} == {len(rows) > 1}
    return [{row.pupil_id for row in rows} for rows in found.values()]


class Room:
    """A lesson with no server. Its first two pairs are on tablets, and there is a spare."""

    def __init__(self, school_class, teacher):
        self.lesson = open_lesson(school_class, teacher)
        self.pairs = pair_ids(school_class)
        tablets = put_on_tablets(self.lesson, [*self.pairs[:2], []])
        self.first, self.second, self.spare = (device.pk for device, _token in tablets)

    def ask(self, device, change):
        assert changes.make(self.lesson.pk, change, device, ()) is None
        return snapshot.take(self.lesson.pk)

    def name(self, device, pupils, **more):
        return self.ask(device, PickNames("key", tuple(pupils), **more))

    def seat(self, device):
        return snapshot.take(self.lesson.pk).seats[device][1]

    def win_a_round(self, device):
        now = snapshot.take(self.lesson.pk)
        match, seat = now.seats[device]
        number, seq = Match.objects.get(pk=match).round + 1, Entry.objects.count() + 1
        happened = (
            events.Attempt(number, number, seat, True, "right", 900, "2 + 3", "5", "5", "+", 2),
            events.RoundWon(number, number, (seat,)),
        )
        logged = Logged(seq, Tick(0), happened, f"{device}:{seq}", now.players(device))
        append(now.matches[match].ledger, [logged], None)

    def finish(self):
        """Ends the match, with the first seat first, the second seat second, and so on."""
        match = Match.objects.get(status="playing")
        places = tuple(range(1, match.seats.count() + 1))
        append(LogContext.of(match), [], Outcome(places, places, "teacher"))


@pytest.fixture
def room(school_class, teacher):
    """The first tablet has won round 1."""
    room = Room(school_class, teacher)
    start(room.lesson, "educator-bonus")
    room.win_a_round(room.first)
    return room


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("places", [(4, 5), (0, 4), (1,), (4,), (4, 5, 6)])
def test_a_correction_gives_the_answers_and_the_result_to_those_named(room, places, over):
    pupils = [each for pair in room.pairs for each in pair]
    real = [pupils[place] for place in places]
    if over:
        room.finish()
    for _resent in range(2):
        now = room.name(room.first, real, mistaken=True)
    assert now.seats[room.first][1] == 0
    assert set(frames.for_tablet(now, room.first)["played"]) == set(real)
    if not over:
        room.finish()
    assert answerers() == [set(real)]
    assert points() == dict.fromkeys(real, 100) | dict.fromkeys(room.pairs[1], 10)
    assert set(Credit.objects.filter(pupil__in=real).values_list("answers", "right")) == {(1, 1)}
    came = room.lesson.attendances.values_list("pupil", flat=True)
    assert set(came) == {*real, *room.pairs[1]}


def test_a_hand_over_leaves_what_was_played_with_those_who_played_it(room):
    before, rivals, after, last = room.pairs
    room.name(room.first, after, mistaken=False)
    assert room.seat(room.first) == 2
    room.win_a_round(room.first)
    # A correction reaches back only as far as the hand-over.
    room.name(room.first, last, mistaken=True)
    room.finish()
    assert answerers() == [set(before), set(last)]
    expected = {100: before, 55: rivals, 10: last}
    assert points() == {pupil: worth for worth, pair in expected.items() for pupil in pair}


@pytest.mark.parametrize("said", [{}, {"mistaken": False}])
def test_a_spare_keeps_the_seat_when_others_pick_up_the_old_tablet(room, said):
    movers, _, late, _ = room.pairs
    room.name(room.spare, movers)
    room.name(room.first, late, **said)
    assert (room.seat(room.spare), room.seat(room.first)) == (0, 2)
    room.win_a_round(room.spare)
    room.finish()
    assert answerers() == [set(movers)] * 2
    assert [points()[pupil] for pupil in (*movers, *late)] == [100, 100, 10, 10]


def test_the_names_owners_arrive_and_take_them_and_the_seat_goes_back_to_the_tablet(room):
    owners, _, real, _ = room.pairs
    room.name(room.spare, owners)
    room.name(room.first, real, mistaken=True)
    assert (room.seat(room.first), room.seat(room.spare)) == (0, 2)
    room.win_a_round(room.first)
    room.finish()
    assert answerers() == [set(real)] * 2
    assert [points()[pupil] for pupil in (*real, *owners)] == [100, 100, 10, 10]


@pytest.mark.parametrize("over", [False, True])
def test_two_tablets_with_each_others_names_keep_their_seats(room, over):
    one, other, *_ = room.pairs
    room.win_a_round(room.second)
    if over:
        room.finish()
    room.name(room.first, other, mistaken=True)
    assert all(points()[pupil] == 100 for pupil in other if over)
    room.name(room.second, one, mistaken=True)
    assert (room.seat(room.first), room.seat(room.second), Seat.objects.count()) == (0, 1, 2)
    if not over:
        room.finish()
    assert answerers() == [set(other), set(one)]
    assert points() == dict.fromkeys(other, 100) | dict.fromkeys(one, 10)


@pytest.mark.parametrize("plays", [False, True])
def test_a_late_child_shares_the_result_only_after_a_round(room, plays):
    pair, _, (late, _), _ = room.pairs
    room.name(room.first, [*pair, late])
    if plays:
        room.win_a_round(room.second)
    room.name(room.spare, [*pair, late])
    room.finish()
    assert [points().get(pupil) for pupil in (*pair, late)] == [100, 100, 100 if plays else None]


def test_a_correction_reaches_the_lessons_earlier_games(room):
    wrong, _, real, _ = room.pairs
    room.finish()
    start(room.lesson, "educator-bonus")
    room.win_a_round(room.first)
    room.name(room.first, real, mistaken=True)
    room.finish()
    assert answerers() == [set(real)] * 2
    assert not Credit.objects.filter(pupil__in=wrong).exists()
    assert Credit.objects.filter(pupil__in=real, points=100).count() == 4


@pytest.mark.parametrize("both_wrong", [False, True])
def test_a_check_moves_only_when_it_is_plain_who_took_it(room, both_wrong):
    (taker, partner), _, (real, other), _ = room.pairs
    room.finish()
    room.ask(None, SetLesson("key", check_open="fact-check"))
    room.ask(room.first, TakeCheck("key", taker))
    room.win_a_round(room.first)
    room.name(room.first, [real, other if both_wrong else partner], mistaken=True)
    checks = Attempt.objects.filter(game="fact-check").values_list("pupil", flat=True)
    assert list(checks) == ([] if both_wrong else [real])
