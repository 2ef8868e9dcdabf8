"""Checking in, and getting each table onto its tablets."""

import pytest

from competitions.jobs.models import Job
from competitions.lessons.joining import open_lesson, planned_partners, tablet_groups
from competitions.lessons.models import Lesson
from competitions.live import frames, snapshot
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt, Credit, Match
from competitions.matches.words import rule_on
from competitions.roster.models import Pupil
from competitions.tasks import draw_job, run_tournaments
from competitions.tournaments.drawing import finish_draw
from competitions.tournaments.models import Round
from games.game import Outcome
from games.inputs import Tick
from tests.support.cup import Cup, finish_games
from tests.support.record import attempt
from tests.support.school import make_class, pair_ids, put_on_tablets


@pytest.fixture
def classes(teacher):
    return [make_class(teacher, size, name) for size, name in ((6, "Ash"), (4, "Elm"))]


def opened(cup, chosen=None):
    cup.do("open", chosen)
    return Lesson.objects.filter(ended_at=None).latest("pk")


def playing(lesson):
    return list(lesson.matches.filter(status="playing").order_by("table"))


def notes(lesson, device):
    return frames.for_tablet(snapshot.take(lesson.pk), device.pk)["notes"]


def test_a_round_starts_when_all_are_in_and_the_next_after_a_breather(teacher, classes, clock):
    cup = Cup(teacher, classes, format="mixer", table_size=3, game_1="tots")
    lesson = opened(cup)
    *early, last = planned_partners(lesson)
    ((device, _), *_) = cup.join(lesson, early)
    assert (playing(lesson), notes(lesson, device)) == ([], ["Round 1 starts soon."])
    cup.join(lesson, [last])
    assert sorted(each.seats.count() for each in playing(lesson)) == [2, 3]
    finish_games(lesson)
    clock.go(seconds=19)
    run_tournaments()
    assert (playing(lesson), notes(lesson, device)) == ([], ["Round 2 starts soon."])
    clock.go(seconds=2)
    run_tournaments()
    run_tournaments()
    now = snapshot.take(lesson.pk)
    assert {now.matches[match].slug for match, _seat in now.seats.values()} == {"tots"}
    assert len(now.seats) == 5


def test_the_teacher_can_hold_rounds_and_start_without_the_missing(teacher, classes):
    cup = Cup(teacher, classes, format="swiss")
    lesson = opened(cup)
    assert "Two entrants must be here" in cup.do("start").text
    cup.do("hold")
    *early, last = planned_partners(lesson)
    cup.join(lesson, early)
    cup.do("start")
    run_tournaments()
    ((device, _),) = cup.join(lesson, [last])
    assert (len(playing(lesson)), len(cup.fixtures(part="half-bye"))) == (2, 1)
    assert notes(lesson, device) == ["You play in the next round."]


def test_tables_that_are_kept_start_as_their_children_come_and_a_late_partner_sits_down(
    teacher, school_class
):
    cup = Cup(teacher, [school_class])
    lesson = opened(cup)
    cup.do("draw")
    first, second = (
        [each.pupil_id for each in placing.entrant.members.all()]
        for placing in cup.fixtures()[0].placings.all()
    )
    ((device, _),) = cup.join(lesson, [first])
    assert notes(lesson, device)[0].startswith("Table 1 is waiting for Given")
    cup.join(lesson, [second[:1]])
    cup.join(lesson, [second[1:]])
    (match,) = playing(lesson)
    assert [each.sittings.count() for each in match.seats.all()] == [2, 2]


def test_pupils_who_share_tablets_take_turns_and_opponents_must_part(teacher, school_class, clock):
    cup = Cup(teacher, [school_class], kind="pupils")
    pupil = {each.seed: each.members.get().pupil_id for each in cup.row.entrants.all()}
    lesson = opened(cup)
    # The first round is 1-8, 2-7, 3-6 and 4-5.
    tablets = cup.join(lesson, [[pupil[a], pupil[b]] for a, b in ((1, 2), (8, 7), (3, 6), (4, 5))])
    assert len(playing(lesson)) == 1
    assert snapshot.take(lesson.pk).players(tablets[0][0].pk) == (pupil[1],)
    assert "needs another tablet" in notes(lesson, tablets[2][0])[0]
    finish_games(lesson)
    assert playing(lesson) == []
    clock.go(seconds=9)
    assert snapshot.take(lesson.pk).players(tablets[0][0].pk) == (pupil[2],)
    cup.join(lesson, [[pupil[6]]])
    assert len(playing(lesson)) == 2


def test_class_against_class_seats_every_child_and_places_each_class_by_its_mean(teacher, classes):
    cup = Cup(teacher, classes, kind="classes")
    lesson = opened(cup)
    cup.join(lesson, [*pair_ids(classes[0]), *pair_ids(classes[1])])
    matches = playing(lesson)
    assert [sorted(s.sittings.count() for s in m.seats.all()) for m in matches] == [[2, 4], [2, 2]]
    pupils = tuple(pair_ids(classes[1])[0])
    append(LogContext.of(matches[0]), [Logged(1, Tick(0), (attempt(0),), pupils=pupils)], None)
    assert set(Attempt.objects.values_list("school_class", flat=True)) == {classes[1].pk}
    finish_games(lesson, lambda seats: [1 if each.name == "Elm" else 2 for each in seats])
    placings = cup.fixtures()[0].placings.all()
    assert {each.entrant.name: each.place for each in placings} == {"Elm": 1, "Ash": 2}
    assert Credit.objects.filter(school_class=classes[0]).count() == 6


def test_one_table_of_several_does_not_decide_a_class_match(teacher, classes):
    cup = Cup(teacher, classes, kind="classes")
    lesson = opened(cup)
    cup.join(lesson)
    append(LogContext.of(playing(lesson)[0]), [], Outcome((1, 2), (3, 0), "stock"))
    cup.client.post(f"/lessons/{lesson.pk}/end/")
    assert [each.status for each in cup.fixtures()] == ["waiting"]


def test_opposing_houses_that_share_tablets_get_half_each_and_are_told(teacher, school_class):
    pairs = pair_ids(school_class)
    for side, name in enumerate("AB"):
        house = teacher.school.houses.create(name=name, mascot="owl", colour="red")
        Pupil.objects.filter(pk__in=[pair[side] for pair in pairs]).update(house=house)
    cup = Cup(teacher, [school_class], kind="houses")
    lesson = opened(cup)
    ((device, _), *_) = cup.join(lesson, pairs)
    assert [[s.sittings.count() for s in m.seats.all()] for m in playing(lesson)] == [[1, 1]] * 2
    assert "Two sides are on this tablet" in notes(lesson, device)[0]


def test_a_table_waits_for_a_side_whose_tablet_has_dropped_off(teacher, school_class):
    cup = Cup(teacher, [school_class], format="knockout")
    lesson = opened(cup)
    ((lost, _), *_) = put_on_tablets(lesson, planned_partners(lesson))
    now = snapshot.take(lesson.pk, {lost.pk})
    run_tournaments()
    assert len(playing(lesson)) == 1
    assert sum("to reconnect" in each for each in now.programme.notes.values()) == 4
    snapshot.take(lesson.pk)
    assert len(playing(lesson)) == 2


def test_heats_run_in_each_class_and_finalists_bring_their_tablets(teacher, clock):
    classes = [make_class(teacher, 10, name) for name in ("Ash", "Elm")]
    cup = Cup(teacher, classes, format="heats", game_0="educator-bonus")
    seeds = set()
    for ours in classes:
        lesson = opened(cup, Round.objects.get(number=1, school_class=ours))
        *early, late = pair_ids(ours)
        cup.join(lesson, early)
        cup.do("start", lesson.lobby.rounds.get())
        cup.join(lesson, [late])
        for _ in range(2):
            (match,) = playing(lesson)
            assert (match.seats.count(), match.options["advance"]) == (5, "best-times")
            assert match.options["equal_hands"]
            seeds.add(match.seed)
            finish_games(lesson)
            clock.go(seconds=21)
            run_tournaments()
    told = list(snapshot.take(lesson.pk).programme.notes.values())
    assert sum("You are through" in each for each in told) == 6
    final = opened(cup)
    assert (len(seeds), len(tablet_groups(final)), final.enrolled().count()) == (4, 6, 12)
    assert Lesson.objects.filter(ended_at=None).count() == 1
    assert playing(final) == []
    cup.do("start")
    finish_games(final)
    assert sorted(cup.places.values())[:7] == [1, 2, 3, 4, 5, 6, 7]


def test_a_class_brings_its_tablets_from_its_own_lesson(teacher, school_class):
    before = open_lesson(school_class, teacher)
    put_on_tablets(before, pair_ids(school_class))
    cup = Cup(teacher, [school_class])
    lesson = opened(cup)
    assert "Bring them here" in cup.client.get(f"/lessons/{lesson.pk}/").text
    cup.client.post(f"/lessons/{lesson.pk}/", {"bring": before.pk})
    run_tournaments()
    assert len(playing(lesson)) == 2


def test_a_tournaments_words_are_neutral_but_keep_every_classs_blocks(teacher, classes):
    classes[0].spelling_lists.create(words=["said"])
    rule_on(classes[0].pk, ["zorb"], allowed=True)
    rule_on(classes[1].pk, ["fat"], allowed=False)
    cup = Cup(teacher, classes, game_0="slapspell")
    lesson = opened(cup)
    cup.join(lesson)
    words = playing(lesson)[0].words
    assert (words["listed"], words["allowed"], words["blocked"]) == ([], [], ["fat"])


def test_a_game_cut_off_by_the_bell_is_played_in_the_next_lobby(teacher, school_class):
    cup = Cup(teacher, [school_class])
    lesson = opened(cup)
    cup.join(lesson)
    first = cup.fixtures()[0]
    cup.confirm(f"tables/{first.pk}/", do="save", **cup.result(first))
    assert Match.objects.filter(status="set-aside").count() == 1
    cup.client.post(f"/lessons/{lesson.pk}/end/")
    assert [each.status for each in cup.fixtures()] == ["played", "waiting"]
    again = opened(cup)
    cup.join(again)
    assert [each.table for each in playing(again)] == [2]


def test_no_tablet_is_sent_the_name_of_a_child_who_is_never_displayed(teacher, classes):
    Pupil.objects.filter(pk=pair_ids(classes[0])[0][0]).update(never_display=True, given="Hidden")
    cup = Cup(teacher, classes)
    lesson = opened(cup)
    cup.do("draw")
    tablets = cup.join(lesson, [*pair_ids(classes[0])[1:], *pair_ids(classes[1])])
    now = snapshot.take(lesson.pk)
    sent = str([frames.for_projector(now), *(frames.for_tablet(now, d.pk) for d, _ in tablets)])
    assert "Hidden" not in sent
    assert "Rocket" in sent


def test_a_large_draw_is_a_job_and_is_stored_once(teacher):
    cup = Cup(teacher, [make_class(teacher, 70)], kind="pupils", format="swiss")
    drawing = cup.round
    assert "Drawing the tables" in cup.do("draw").text
    run_tournaments(with_draws=False)
    assert not cup.fixtures()
    draw_job(Job.objects.get().pk)
    assert cup.fixtures()
    finish_draw(drawing.pk)
    assert (len(cup.fixtures()), cup.round.progress) == (35, 100)
