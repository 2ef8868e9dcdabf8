"""Who may play a seat, and solo practice, as the server enforces them."""

import pytest

from competitions.matches.models import Attempt, Match, Result
from competitions.roster.models import Pupil


def partners(classroom, slug="educator-bonus", **options):
    """A pair with a tablet each, at play. The second child leads the first round."""
    (a, b), other, *_ = classroom.pairs
    first, second, rival = (classroom.tablet(pupils) for pupils in ([a], [b], other))
    classroom.play(slug, **options)
    for tablet in (first, second, rival):
        tablet.in_phase("play")
    return first, second, rival


def test_a_relay_refuses_a_tablet_out_of_turn_and_passes_over_one_that_has_gone(classroom):
    first, second, _ = partners(classroom, team_format="relay")
    assert first.wait("view")["lead"] == classroom.pairs[0][1]
    assert first.ask(first.answer())["message"]["key"] == "refused.not-your-turn"
    second.close()
    classroom.let_pass(14)
    first.wait("view", lead=classroom.pairs[0][0])
    first.must(first.answer())


def test_a_suggestion_reaches_only_its_own_team_and_outlives_a_restart(classroom):
    first, second, rival = partners(classroom, team_format="captain")
    projector = classroom.staff_screen("projector")
    projector.in_phase("play")
    move = first.answer()
    first.must(move)
    classroom.server.kill()
    classroom.server.start()
    second.reconnect()
    view = second.in_phase("play")["view"]
    assert view["proposals"] == [{"by": classroom.pairs[0][0], "move": move["move"]}]
    assert not view["seats"][0].get("done")
    assert "proposals" not in str(rival.history + projector.history)


def test_a_handicap_reaches_its_seat_and_no_frame_names_it(classroom):
    Pupil.objects.filter(pk=classroom.pairs[0][0]).update(extra_cards=2, thinking_time="double")
    first, _, rival = partners(classroom, round_seconds=100)
    assert (len(first.hand), len(rival.hand)) == (11, 9)
    timer = rival.view["timer"]
    assert (timer["ends"] - timer["starts"], timer) == (200_000, first.view["timer"])
    assert not any(word in str(rival.history) for word in ("double", "extra", "handicap"))


def test_a_late_tablet_joins_a_showcase_team(classroom):
    classroom.tablets(3)
    classroom.play("number-quad", sides="showcase")
    late = classroom.tablet(classroom.pairs[3])
    assert late.wait("view")["lead"] not in classroom.pairs[3]
    assert Match.objects.get().seats.count() == 3


def test_solitaire_is_a_table_each_and_gives_no_places(classroom):
    classroom.tablets(2)
    for match in classroom.play("number-quad", sides="solitaire"):
        classroom.next(match)
        classroom.teacher.must(classroom.teacher.control("end", match))
    assert (Match.objects.filter(status="finished").count(), Result.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("allowed", "game", "bot", "refusal"),
    [
        (False, "tots", "easy", "refused.ask-teacher"),
        (True, "tots", "", "refused.malformed"),
        (True, "educator-bonus", "easy", "refused.malformed"),
        (True, "chess", "easy", "refused.malformed"),
    ],
)
def test_practice_needs_the_teachers_leave_and_a_game_that_fits(
    classroom, allowed, game, bot, refusal
):
    (tablet,) = classroom.tablets(1)
    classroom.teacher.must({"type": "set", "practice_open": allowed})
    assert tablet.ask({"type": "practise", "game": game, "bot": bot})["message"]["key"] == refusal
    assert not Match.objects.exists()


def test_practice_is_private_counts_as_evidence_and_gives_way_to_the_next_game(classroom):
    tablet, other = classroom.tablets(2)
    projector = classroom.staff_screen("projector")
    classroom.teacher.must({"type": "set", "practice_open": True})
    tablet.must({"type": "practise", "game": "slap-match", "bot": "easy"})
    tablet.must(tablet.press("ready"))
    tablet.in_phase("play")
    move = tablet.answer(right=False)
    assert other.ask(move)["message"]["key"] == "refused.not-your-seat"
    tablet.must(move)
    assert (Attempt.objects.count(), projector.latest("view")) == (2, None)
    (match,) = classroom.play()
    tablet.in_phase("play", match=match)
    assert Match.objects.get(game_number=None).ended_by == "left"
    assert tablet.ask({"type": "practise", "game": "tots", "bot": "easy"})["type"] == "refused"
