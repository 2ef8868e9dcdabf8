"""Who may play a seat, and solo practice, as the server enforces them."""

import pytest

from competitions.live.crews import Crew
from competitions.matches.models import Attempt, Match, Result
from competitions.roster.grouping import todays_pairs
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


def test_the_captain_stays_for_the_round_while_tablets_join_and_are_swapped(classroom):
    planned = sorted(todays_pairs(classroom.school_class), key=lambda pair: pair.team.pk)
    (a, b), (c, d), *rivals = ([pupil.pk for pupil in pair.pupils] for pair in planned)
    first, _ = classroom.tablet([a]), classroom.tablet([b])
    classroom.tablet(rivals[0])
    classroom.play(team_format="captain", sides="teams")
    for _ in range(2):
        classroom.next()

    def captain():
        # The table sends its new view before it acknowledges a request.
        classroom.teacher.must(classroom.teacher.control("extend-round"))
        seq = classroom.teacher.wait("view")["seq"]
        return first.wait("view", lambda frame: frame["seq"] >= seq)["lead"]

    assert captain() == a
    for joining in ([c], [d], [b]):
        classroom.tablet(joining)
        assert captain() == a
    first = classroom.tablet([a])
    assert captain() == a
    first.must(first.answer())
    assert first.wait("view", lambda frame: "note" in frame["view"])
    later = []
    for _ in range(4):
        classroom.next()
        classroom.next()
        later.append(captain())
    assert later == [d, a, b, c]


def test_a_captain_who_drops_off_has_one_stand_in_and_then_the_lead_again():
    def crew(*pupils):
        return Crew("captain", tuple((pupil, pupil) for pupil in pupils))

    now, leads = crew(1, 2, 3), []
    for here in ((1, 2), (1, 2, 4), (), (2,), (1, 2, 3, 4)):
        now = crew(*here).taking_over_from(now, 2)
        leads.append(now.lead(2))
    assert leads == [(1, 1), (1, 1), None, (2, 2), (3, 3)]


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
