"""The projector's track, its podium, and the one kind of name on a lesson's screens."""

import json
from types import SimpleNamespace

import pytest
from django.conf import settings

from competitions.lessons.joining import open_lesson
from competitions.live import snapshot, track
from competitions.live.frames import Frames
from competitions.live.podium import Finished, podium_of
from competitions.live.runners import shares_of
from competitions.live.snapshot_matches import Side
from competitions.matches.tally import RightAnswers
from competitions.roster.models import House, Membership, Pupil
from games.events import Attempt
from games.game import Outcome
from games.inputs import Join, Tick
from tests.support.cup import Cup, finish_games
from tests.support.school import make_class, pair_ids, put_on_tablets, start


def tally_of(*counts):
    """A `RightAnswers` with these counts, by seat."""
    tally = RightAnswers()
    for seat, count in enumerate(counts):
        for _ in range(count):
            answer(tally, seat)
    return tally


def answer(tally, seat, at=1, number=1, correct=True):
    tally.note(Tick(at), [Attempt(1, number, seat, correct, "", 0, "", "", "", "", 2)])


def test_only_right_answers_outside_the_practice_round_are_counted():
    tally = tally_of(2)
    answer(tally, 0, correct=False)
    answer(tally, 0, number=0)
    assert tally.right(0) == 2


def test_a_small_team_that_answers_as_often_keeps_up_with_a_large_one():
    tally = tally_of(3, 3, 4, 2, 3)
    small, large = ([track.Leg(tally, s, 1, 0) for s in seats] for seats in ([0], [1, 2, 3, 4]))
    assert track.steps(small) == track.steps(large) == 3


def test_a_late_pair_does_not_pull_its_team_back():
    tally = tally_of(4, 2)
    tally.note(Join(50), [])
    legs = [track.Leg(tally, seat, 1, at) for seat, at in enumerate((0, 0, *tally.joined))]
    assert track.steps(legs) == pytest.approx(3)
    for seat in range(3):
        answer(tally, seat, at=60)
    assert track.steps(legs) == pytest.approx(4)


def test_nobody_is_last_alone_or_far_behind_and_the_slowest_still_moves():
    assert track.shown([0, 4, 3, 1, 3.5], 0) == [2.25, 3, 2.25, 2.25, 2.625]
    assert track.shown([0, 20], 0) == [13.5, 15]
    assert track.shown([1, 4, 3], 8 / 3)[0] > track.shown([0, 4, 3], 7 / 3)[0]


def table(number, places, bots=(), right=()):
    sides = [Side("", "", "", "easy" * (seat in bots), ()) for seat in range(len(places))]
    game = SimpleNamespace(sides=sides, ledger=SimpleNamespace(match_id=number))
    return Finished(game, Outcome(places, (), ""), tally_of(*right))


@pytest.mark.parametrize(
    ("places", "bots", "standing"),
    [
        ((4, 1, 3, 2, 5, 6), (), {1: 1, 3: 2, 2: 3}),
        ((1, 1, 3, 4, 5, 6), (), {0: 1, 1: 1, 2: 3}),
        ((1, 2, 3, 4), (), {0: 1, 1: 2}),
        ((1, 2, 2, 2, 2, 2), (), {0: 1}),
        ((1, 2, 3, 4, 5, 6), (0, 2), {1: 1, 3: 2, 4: 3}),
        ((1, 2, 3, 4), (0, 1), {2: 1}),
        ((None, None), (), {}),
    ],
)
def test_one_tables_podium_has_children_only_and_never_the_last(places, bots, standing):
    podium = podium_of([table(1, places, bots)], in_tournament=False)
    assert {row["seat"]: row["place"] for row in podium} == standing


def test_winners_of_several_tables_go_by_right_answers_except_in_a_tournament():
    tables = [table(n, (2, 1), right=(20, right)) for n, right in enumerate((5, 9, 2, 9, 7))]
    assert [row["place"] for row in podium_of(tables, False)] == [None, 1, None, 1, 3]
    assert [(row["seat"], row["place"]) for row in podium_of(tables, True)] == [(1, None)] * 5


def test_pairs_run_for_their_teams_or_houses_or_else_crews(teacher):
    ours = make_class(teacher, 14)
    lesson, pairs = open_lesson(ours, teacher), pair_ids(ours)
    tablets = put_on_tablets(lesson, pairs)
    start(lesson, "slap-match")

    def runners():
        shares = shares_of(snapshot.read(lesson.pk)).values()
        return [{runner.name: share for runner, share in each.items()} for each in shares]

    assert {name for each in runners() for name in each} == {t.name for t in ours.teams.all()}
    Membership.objects.all().delete()
    assert runners() == [{"Comets": 1}, {"Waves": 1}] * 3 + [{"Comets": 1}]
    told = Frames(snapshot.read(lesson.pk)).tablet(tablets[0][0].pk, None)["runs_for"]
    assert [each["name"] for each in told] in (["Comets"], ["Waves"])
    for place, name in enumerate(("Air", "Fire")):
        house = House.objects.create(school=ours.school, name=name, mascot="owl", colour="red")
        Pupil.objects.filter(pk__in=[pair[place] for pair in pairs]).update(house=house)
    assert runners() == [{"Air": 0.5, "Fire": 0.5}] * 7


def test_the_track_survives_a_restart_goes_back_with_a_void_and_hides_with_standings(classroom):
    cookie = f"{settings.SESSION_COOKIE_NAME}={classroom.session}"
    projector = classroom.connect("projector", cookie, version=2)

    def show(right, check=bool):
        def ready(frame):
            return frame["show"] and frame["show"]["right"] == right and check(frame["show"])

        return projector.wait("lesson", ready)["show"]

    first, second, *_ = classroom.tablets(4)
    classroom.play()
    for tablet in (first, second):
        tablet.in_phase("play")
    second.must(second.answer(right=False))
    first.must(first.answer())
    # Half of one team of two pairs, and a quarter of the class.
    before = show(1)
    assert sorted(each["at"] for each in before["runners"]) == [0.062, 0.438]

    classroom.server.kill()
    classroom.server.start()
    for each in classroom.sockets:
        each.reconnect()
    assert show(1) == before
    classroom.teacher.must({"type": "set", "standings": False})
    hidden = show(1, lambda show: not show["runners"])
    assert hidden["together"] == 0.25
    classroom.teacher.must(classroom.teacher.control("void"))
    assert show(0)["together"] == 0

    classroom.teacher.must(classroom.teacher.control("next"))
    first.in_phase("play")
    first.must(first.answer())
    for name in ("next", "end"):
        classroom.teacher.must(classroom.teacher.control(name))
    classroom.teacher.must({"type": "set", "standings": True})
    show(1, lambda show: show["runners"] and show["podium"])
    classroom.teacher.must({"type": "set", "standings": False})
    assert show(1, lambda show: not show["runners"])["podium"] == []


def test_a_class_goes_by_given_names_until_one_child_is_never_displayed(signed_in, teacher):
    ours = make_class(teacher)
    lesson, pairs = open_lesson(ours, teacher), pair_ids(ours)
    (device, _), *_, (spare, _) = put_on_tablets(lesson, [*pairs, []])
    start(lesson, "slap-match")
    finish_games(lesson)
    aliases = [each.alias for each in Pupil.objects.all()]

    def shown():
        frames = Frames(snapshot.read(lesson.pk))
        sent = [frames.projector, frames.tablet(device.pk, None), frames.tablet(spare.pk, None)]
        board = signed_in.get(f"/lessons/{lesson.pk}/board/").text
        screens = [*map(json.dumps, sent), board]
        assert "Given001" in json.dumps(frames.teacher["matches"])
        return {("Given" in each, any(name in each for name in aliases)) for each in screens}

    assert shown() == {(True, False)}
    Pupil.objects.filter(given="Given000").update(never_display=True)
    assert shown() == {(False, True)}


def test_in_a_lobby_other_classes_still_find_their_given_names(teacher):
    ash, elm = make_class(teacher, 4, "Ash"), make_class(teacher, 4, "Elm")
    Pupil.objects.filter(pk=pair_ids(ash)[0][0]).update(never_display=True)
    cup = Cup(teacher, [ash, elm], format="knockout")
    cup.do("open")
    lobby = teacher.school.lessons.get()
    ((spare, _),) = put_on_tablets(lobby, [[]])
    frames = Frames(snapshot.take(lobby.pk))
    lists = [json.dumps(frames.tablet(spare.pk, each.pk)) for each in (ash, elm)]
    assert ["Given" in each for each in (*lists, json.dumps(frames.projector))] == [
        False,
        True,
        False,
    ]

    for _round in range(2):
        cup.on_paper()
    frame = Frames(snapshot.take(lobby.pk)).projector
    assert [each["place"] for each in frame["runners_up"]] == [2]
    assert all(each["looks"] for each in frame["champions"])
    assert "Given" not in json.dumps(frame)


def test_classes_race_in_a_lobby_only_if_each_shows_its_standings(teacher):
    ash, elm = (make_class(teacher, 4, name) for name in ("Ash", "Elm"))
    cup = Cup(teacher, [ash, elm])
    cup.do("open")
    cup.join(lobby := cup.round.lobby.lesson)
    cup.do("draw")

    def runners():
        groupings = snapshot.read(lobby.pk).groupings
        return {runner.name for grouping in groupings for runner in grouping.values()}

    assert runners() == {"Ash", "Elm"}
    elm.show_standings = False
    elm.save()
    assert runners() == set()
