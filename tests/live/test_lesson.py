"""The ordinary course of a lesson, over real sockets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.lessons.models import Lesson
from competitions.matches.models import Attempt, Entry, Match, Result, Sitting
from competitions.roster.grouping import absent_today, mark_absent
from competitions.roster.models import Guess, Pupil
from tests.support.server import eventually


def test_the_teacher_sees_who_is_missing_and_an_absent_child_who_arrives_is_marked_here(classroom):
    late = classroom.pairs[3][0]
    mark_absent(Pupil.objects.get(pk=late), True)
    classroom.tablets(1)
    statuses = classroom.teacher.wait("lesson", lambda f: f["pupils"][0]["status"] == "here")
    assert (
        sorted(p["status"] for p in statuses["pupils"])
        == ["absent"] + ["here"] * 2 + ["missing"] * 5
    )
    classroom.tablet([late])
    assert absent_today(classroom.school_class.school) == set()


def test_a_late_pair_plays_from_the_next_round_and_gets_a_result(classroom):
    classroom.tablets(2)
    classroom.play()
    late = classroom.tablet(classroom.pairs[2])
    assert late.view["status"]["key"] == "status.next-round"
    classroom.next()
    classroom.next()
    late.in_phase("play", 2)
    late.must(late.answer())
    classroom.next()
    classroom.teacher.must(classroom.teacher.control("end"))
    assert Result.objects.get(place=1).seat.sittings.filter(counts=True).count() == 2
    assert set(Sitting.objects.filter(seat__index=2).values_list("pupil", flat=True)) == set(
        classroom.pairs[2]
    )


def test_a_teams_tablets_share_one_hand_and_each_answer_is_its_own_childrens(classroom):
    tablets = classroom.tablets(4)
    classroom.play("slap-match", sides="teams", judge="most-cards", hand=12)
    for tablet in tablets:
        tablet.in_phase("play")
    mates = [each for each in tablets if each.hand == tablets[0].hand]
    assert len(mates) == 2
    mates[1].must(mates[1].answer())
    assert set(Attempt.objects.values_list("pupil", flat=True)) == set(
        mates[1].wait("lesson")["ours"]
    )
    assert mates[0].wait("view", lambda frame: "note" in frame["view"])


def test_one_pairs_answer_sends_nothing_to_the_other_tablets(classroom):
    first, second, third = classroom.tablets(3)
    classroom.play()
    before = third.in_phase("play")
    for tablet in (first, second):
        tablet.in_phase("play")
        tablet.must(tablet.answer())
    assert third.ask(third.press("ready"))["type"] == "refused"
    assert third.latest("view") is before


def test_a_voided_round_is_no_evidence_and_is_played_again(classroom):
    first, _ = classroom.tablets(2)
    classroom.play()
    for number in (1, 2):
        first.in_phase("play", number)
        first.must(first.answer())
        classroom.next()
        classroom.next()
    classroom.teacher.must(classroom.teacher.control("void", number=2))
    assert set(Attempt.objects.values_list("round", "voided")) == {(1, False), (2, True)}
    assert first.in_phase("play", 2)["view"]["seats"][0]["score"] == 1


def test_a_lying_tablet_gains_no_more_than_the_allowance_and_the_log_shows_it(classroom):
    liar, _ = classroom.tablets(2)
    classroom.play()
    revealed = liar.in_phase("play")["view"]["timer"]["starts"]
    classroom.let_pass(3)
    entry = Entry.objects.get(seq=liar.must({**liar.answer(), "thought": 1})["seq"])
    assert 50 <= entry.input["allowance"] <= 250
    assert entry.events[0]["ms"] == entry.input["at"] - revealed - entry.input["allowance"]


@pytest.mark.long
def test_bots_play_a_match_to_its_end_and_are_never_evidence(classroom):
    classroom.teacher.must({"type": "set", "bots": ["hard", "hard", "medium"]})
    classroom.play(rounds=1, final_rounds=1)
    while classroom.teacher.view["phase"] != "over":
        classroom.let_pass(1)
    assert Entry.objects.filter(input__kind="play").exists()
    assert (Attempt.objects.count(), Result.objects.count()) == (0, 3)


def test_too_many_bots_or_names_are_refused_with_the_limit(classroom):
    classroom.teacher.must({"type": "set", "bots": ["easy"] * 30})
    refused = classroom.teacher.ask({"type": "set", "bots": ["easy"] * 31})
    assert refused["message"] == {"key": "refused.too-many-bots", "params": {"count": 30}}
    assert len(Lesson.objects.get().bots) == 30
    everyone = [pupil for pair in classroom.pairs for pupil in pair]
    refused = classroom.tablet(everyone[:6]).ask({"type": "names", "pupils": everyone[:7]})
    assert refused["message"] == {"key": "refused.too-many-names", "params": {"count": 6}}


def test_a_locked_room_keeps_names_on_the_tablets_that_are_using_them(classroom):
    holder, other = classroom.tablets(2)
    classroom.teacher.must({"type": "set", "locked": True})
    taking = {"type": "names", "pupils": classroom.pairs[0]}
    assert other.ask(taking)["message"]["key"] == "refused.locked"
    holder.close()
    classroom.teacher.wait("lesson", lambda f: any(p["status"] == "offline" for p in f["pupils"]))
    other.must(taking)


def test_ending_the_lesson_in_mid_game_keeps_the_results_and_signs_every_tablet_out(classroom):
    first, _ = classroom.tablets(2)
    classroom.play()
    first.in_phase("play")
    first.must(first.answer())
    classroom.next()
    classroom.http("POST", f"/lessons/{classroom.lesson.pk}/end/")
    assert first.wait("bye")["reason"] == "ended"
    assert list(Result.objects.order_by("seat__index").values_list("place", flat=True)) == [1, 2]
    first.reconnect()
    assert first.wait("bye")


def test_the_embedded_worker_ends_a_lesson_that_was_left_open_overnight(classroom):
    classroom.tablets(2)
    classroom.play()
    classroom.server.kill()
    Lesson.objects.update(started_at=timezone.now() - timedelta(hours=13))
    classroom.server.start()
    eventually(lambda: Lesson.objects.get().ended_at)
    assert Match.objects.get().status == "finished"


def test_the_embedded_beat_goes_on_scheduling(classroom):
    classroom.server.kill()
    Guess.objects.create(key="old", at=timezone.now() - timedelta(days=1))
    classroom.server.start()
    # Once the old guess is deleted, the start-up run is over, so only the beat can cause another.
    eventually(lambda: not Guess.objects.exists())
    Lesson.objects.update(started_at=timezone.now() - timedelta(hours=11, minutes=59))
    classroom.server.step("wall", 3600)
    assert eventually(lambda: Lesson.objects.get().ended_at, 40)
