"""What goes wrong in a classroom, over real sockets. tests/__init__.py lists the cases."""

from types import SimpleNamespace

import pytest
from django.db import connection

from competitions.live import sleep
from competitions.live.clock import MatchClock
from competitions.live.screen import SILENCE_SECONDS
from competitions.matches.models import Attempt, Entry, Match, Result
from tests.support.classroom import session_for
from tests.support.school import make_staff
from tests.support.server import eventually


def time_left(frame):
    return frame["view"]["timer"]["ends"] - frame["now"]


@pytest.mark.parametrize("slug", ["educator-bonus", "slap-match"])
def test_case_1_reconnecting_in_any_phase_returns_the_same_view(classroom, slug):
    first, _ = classroom.tablets(2)
    classroom.start(slug, movement="walk", hand=12)
    for phase in ("ready", "play", "result", "play"):
        classroom.teacher.must(classroom.teacher.control("extend-round"))
        seq = classroom.teacher.wait("view")["seq"]
        before = first.wait("view", lambda frame, seq=seq: frame["seq"] >= seq)["view"]
        seat = first.wait("lesson")["seat"]
        first.reconnect()
        assert (first.view, first.wait("lesson")["seat"]) == (before, seat)
        assert before["phase"] == phase
        if phase == "play":
            first.must(first.answer())
        if phase != "play" or slug == "educator-bonus":
            classroom.next()
        classroom.teacher.wait("view", lambda frame, phase=phase: frame["view"]["phase"] != phase)
    classroom.teacher.must(classroom.teacher.control("end"))
    over = first.in_phase("over")["view"]
    first.reconnect()
    assert first.view == over
    assert Attempt.objects.filter(correct=True).count() == 2 * 2


def test_case_2_one_move_sent_five_times_across_three_reconnects_scores_once(classroom):
    first, _ = classroom.tablets(2)
    classroom.play("slap-match", hand=12)
    first.in_phase("play")
    move = first.answer()
    first.send({**move, "key": "once"})
    answers = [first.ask(move, "once")]
    for _ in range(3):
        first.reconnect()
        answers.append(first.ask(move, "once"))
    assert answers == [{"type": "ack", "key": "once", "seq": answers[0]["seq"]}] * 4
    assert Entry.objects.filter(client_key__endswith=":once").count() == 1
    assert Attempt.objects.count() == len(classroom.pairs[0])
    seat, cards = first.wait("lesson")["seat"], (len(move["move"]["tokens"]) + 1) // 2
    won = first.wait("view", lambda frame: frame["view"]["seats"][seat]["score"])
    assert won["view"]["seats"][seat]["score"] == cards + 1

    classroom.teacher.must(classroom.teacher.control("end"))
    classroom.teacher.wait("lesson", lambda frame: not frame["playing"])
    classroom.play()
    assert first.ask(move, "once") == answers[0]


def test_case_3_a_spare_tablet_takes_the_seat_and_the_old_one_loses_it(classroom):
    old, _ = classroom.tablets(2)
    classroom.play()
    old.in_phase("play")
    hand, move = old.hand, old.answer()
    old.close()
    spare = classroom.tablet(classroom.pairs[0])
    assert spare.hand == hand
    old.open()
    assert (old.wait("lesson")["ours"], old.wait("lesson")["seat"]) == ([], None)
    assert old.ask(move)["message"]["key"] == "refused.not-your-seat"
    spare.must(move)
    assert old.latest("view") is None


def test_case_4_the_server_drops_a_silent_socket_within_ten_seconds(classroom):
    silent, _ = classroom.tablets(2)
    classroom.play()
    silent.answers_pings = False
    classroom.let_pass(9)
    # The heartbeat uses the event loop's clock, which the test cannot step. The wait below adds
    # real seconds to the nine, so check the limit itself too.
    assert SILENCE_SECONDS < 9
    eventually(lambda: silent.closed, 5)

    def offline(lesson):
        return {p["id"] for p in lesson["pupils"] if p["status"] == "offline"}

    assert offline(classroom.teacher.wait("lesson", offline)) == set(classroom.pairs[0])
    classroom.next()
    classroom.next()
    silent.answers_pings = True
    silent.reconnect()
    assert (silent.view["phase"], silent.view["round"]) == ("play", 2)


def test_case_5_the_controls_resume_on_another_machine_in_round_7(classroom, school):
    first, _ = classroom.tablets(2)
    classroom.play()
    for _ in range(12):
        classroom.next()
    classroom.teacher.close()
    other = classroom.staff_screen("teacher", session_for(make_staff(school, "administrator")))
    other.in_phase("play", 7)
    other.must(other.control("next"))
    assert first.in_phase("result")["view"]["round"] == 7


def test_case_5_sigkill_in_mid_round_loses_no_acknowledged_move(classroom):
    tablets = classroom.tablets(4)
    classroom.play(rounds=1, final_rounds=1)
    for tablet in tablets:
        tablet.in_phase("play")
    hands = [tablet.hand for tablet in tablets]
    moves = [tablet.answer() for tablet in tablets]
    acknowledged = [tablets[n].ask(moves[n], f"move{n}") for n in (0, 1)]
    # This one is in flight: it may or may not have been saved, and must count once either way.
    tablets[2].send({**moves[2], "key": "move2"})
    classroom.server.kill()
    assert Attempt.objects.values("seq").distinct().count() >= 2

    classroom.server.start()
    classroom.teacher.reconnect()
    assert classroom.teacher.wait("view")["hold"] == "waiting"
    for tablet in tablets:
        tablet.reconnect()
    assert "target" not in tablets[3].wait("view", hold="countdown")["view"]
    assert tablets[3].ask(moves[3])["retry"]
    for tablet in tablets:
        tablet.in_phase("play", 1)
    assert [tablet.hand for tablet in tablets] == hands
    again = [tablets[n].ask(moves[n], f"move{n}") for n in range(4)]
    assert again[:2] == acknowledged
    assert [each["type"] for each in again] == ["ack"] * 4
    assert Attempt.objects.filter(correct=True).count() == 8

    while classroom.teacher.view["phase"] != "over":
        classroom.teacher.ask(classroom.teacher.control("next"))
    assert sorted(Result.objects.values_list("place", flat=True)) == [1, 2, 3, 4]


def test_case_6_a_removed_pupil_is_let_back_in_on_the_same_tablet(classroom):
    pupil = classroom.pairs[0][0]
    tablet = classroom.tablet([pupil])
    classroom.tablet(classroom.pairs[1])
    classroom.play()
    tablet.in_phase("play")
    move = tablet.answer()
    classroom.teacher.must({"type": "pupil", "pupil": pupil, "removed": True})
    assert tablet.wait("lesson", lambda frame: frame["removed"])["seat"] is None
    assert tablet.ask(move)["type"] == "refused"
    elsewhere = classroom.tablet().ask({"type": "names", "pupils": [pupil]})
    assert elsewhere["message"]["key"] == "refused.ask-teacher"
    classroom.teacher.must({"type": "pupil", "pupil": pupil, "removed": False})
    tablet.must(move)
    assert Attempt.objects.get().pupil_id == pupil


def test_case_7_joining_12_seconds_into_a_round_of_30_shows_18(classroom):
    classroom.tablets(2)
    classroom.play(round_seconds=30)
    starts = classroom.teacher.view["timer"]["starts"]
    classroom.let_pass(12)
    frame = classroom.tablet(classroom.pairs[0]).wait("view")
    assert frame["now"] - starts >= 12_000
    assert time_left(frame) == 30_000 - (frame["now"] - starts)


def test_case_8_stepping_the_servers_clock_changes_no_winner_and_no_time(classroom):
    first, second = classroom.tablets(2)
    classroom.play(movement="walk")
    timer = second.in_phase("play")["view"]["timer"]
    first.in_phase("play")
    classroom.server.step("wall", 3600)
    first.must(first.answer())
    classroom.server.step("wall", -7200)
    classroom.server.step("monotonic", 1)
    assert second.view["timer"] == timer
    second.must(second.answer())
    assert first.in_phase("result")["view"]["status"]["key"] == "status.you-won"
    assert second.in_phase("result")["view"]["status"]["key"] == "status.round-over"
    quick, slow = Attempt.objects.order_by("seq").values_list("ms", flat=True).distinct()
    assert quick + 1000 <= slow < 600_000


def test_case_9_a_20_minute_pause_hides_the_cards_and_costs_no_time(classroom):
    first, _ = classroom.tablets(2)
    projector = classroom.staff_screen("projector")
    classroom.play(round_seconds=8)
    first.in_phase("play")
    move = first.answer()
    classroom.teacher.must({"type": "set", "paused": True})
    paused = first.wait("view", hold="paused")
    for frame in (paused, projector.wait("view", hold="paused")):
        assert not {"zones", "target", "actions", "note"} & frame["view"].keys()
    assert first.ask(move)["message"]["key"] == "refused.paused"

    classroom.server.step("monotonic", 1200)
    classroom.server.step("wall", 1200)
    for each in classroom.sockets:
        eventually(lambda each=each: each.closed or each.wait("ping")["id"] > 2)
        each.reconnect()
    assert time_left(first.wait("view", hold="paused")) == time_left(paused)
    classroom.teacher.must({"type": "set", "paused": False})
    assert time_left(first.wait("view", hold="countdown")) == time_left(paused)
    first.in_phase("play", 1)
    first.must(move)
    assert Attempt.objects.first().ms < 8000


def test_case_10_hidden_standings_are_absent_from_the_data(classroom):
    tablets = classroom.tablets(4)
    projector = classroom.staff_screen("projector")
    classroom.teacher.must({"type": "set", "standings": False})
    classroom.play("slap-match", hand=12)
    tablets[0].in_phase("play")
    tablets[0].must(tablets[0].answer())
    tablets[0].wait("view", lambda frame: frame["view"]["phase"] == "result")
    classroom.teacher.must(classroom.teacher.control("end"))
    for screen in (*tablets, projector):
        screen.in_phase("over")
        own = screen.wait("lesson").get("seat")
        seats = [s for f in screen.history if f["type"] == "view" for s in f["view"]["seats"]]
        assert not any(
            "place" in seat or ("score" in seat and seat["seat"] != own) for seat in seats
        )
    board = f"/lessons/{classroom.lesson.pk}/board/"
    assert classroom.http("GET", board).text.strip() == ""

    classroom.teacher.must({"type": "set", "standings": True})
    projector.wait("view", lambda frame: any("place" in seat for seat in frame["view"]["seats"]))
    assert "100" in classroom.http("GET", board).text


def test_when_every_tablet_drops_off_the_round_waits(classroom):
    tablets = classroom.tablets(2)
    classroom.play(round_seconds=30)
    for tablet in tablets:
        tablet.close()
    classroom.teacher.wait("lesson", lambda f: all(p["status"] != "here" for p in f["pupils"]))
    classroom.let_pass(13)
    waiting = classroom.teacher.wait("view", hold="waiting")
    tablets[0].open()
    assert time_left(tablets[0].wait("view", hold="countdown")) == time_left(waiting)


def test_a_server_that_sleeps_for_ten_minutes_holds_the_round(classroom):
    first, _ = classroom.tablets(2)
    classroom.play("slap-match", hand=12, time_limit=5, round_seconds=200)
    classroom.next()
    classroom.next()
    before = first.in_phase("play", 2)
    classroom.server.step("wall", 600)
    classroom.server.step("monotonic", 600)
    eventually(lambda: first.closed)
    classroom.teacher.reconnect()
    assert (Match.objects.get().status, Result.objects.count()) == ("playing", 0)
    waiting = classroom.teacher.wait("view", hold="waiting")
    assert 0 <= waiting["now"] - before["now"] < 200_000
    first.reconnect()
    assert first.wait("view", hold="countdown")["now"] == waiting["now"]
    classroom.let_pass(5)
    assert first.in_phase("play", 2)["view"]["timer"] == before["view"]["timer"]


@pytest.mark.parametrize("counted", [True, False])
def test_a_sleep_is_noticed_whether_or_not_the_monotonic_clock_counts_it(monkeypatch, counted):
    times = {"monotonic": 50.0, "since_boot": 900.0}
    monkeypatch.setattr(sleep, "time", SimpleNamespace(monotonic=lambda: times["monotonic"]))
    monkeypatch.setattr(sleep, "_since_boot", lambda: times["since_boot"])
    watch = sleep.SleepWatch()
    clock = MatchClock(0, watch.now)
    clock.start(0)

    def go(awake, asleep=0):
        times["monotonic"] += awake + asleep * counted
        times["since_boot"] += awake + asleep
        return clock.now(), watch.slept

    assert [go(7), go(7)] == [(7000, False), (14_000, False)]
    assert [go(0, 600), go(1)] == [(14_000, True)] * 2


def test_a_move_that_cannot_be_saved_is_not_acknowledged_and_counts_once_later(classroom):
    first, _ = classroom.tablets(2)
    classroom.play()
    first.in_phase("play")
    move = first.answer()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE competitions_attempt RENAME TO out_of_reach")
        try:
            refusal = first.ask(move, "kept")
        finally:
            cursor.execute("ALTER TABLE out_of_reach RENAME TO competitions_attempt")
    assert (refusal["message"]["key"], refusal["retry"]) == ("refused.not-saved", True)
    assert "note" not in first.view
    assert not Entry.objects.filter(client_key__endswith=":kept").exists()
    assert first.ask(move, "kept")["type"] == "ack"
    assert Attempt.objects.count() == 2


def test_an_unfinished_match_of_older_rules_is_closed_as_interrupted(classroom):
    first, _ = classroom.tablets(2)
    classroom.play()
    first.in_phase("play")
    first.must(first.answer())
    classroom.server.kill()
    Match.objects.update(rules_version=0)
    classroom.server.start()
    classroom.teacher.reconnect()
    assert (
        classroom.teacher.wait("lesson", lambda f: not f["playing"])["matches"][0]["status"]
        == "interrupted"
    )
    assert (Attempt.objects.count(), Result.objects.count()) == (2, 0)
    assert classroom.start("slap-match")
