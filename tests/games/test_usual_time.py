"""What a seat's usual time follows, and what it must not."""

import pytest

from games.game import Timed
from games.inputs import Handicap
from games.race.pace import paced, usual_ms, usual_now
from tests.games.racing import Racing
from tests.tools.level_field import (
    SETTLING,
    by_seat,
    fourfold,
    quicker_share,
    shares,
)

LEVEL = {"field": "level"}


def match(ms, item="", cards=2, missed=0):
    return [Timed(item, ms, True, cards=cards)] * (12 - missed) + [
        Timed(item, 30_000, False)
    ] * missed


def test_nothing_is_known_without_a_few_right_answers():
    assert usual_ms([]) == usual_ms([[], match(5000, missed=10)]) == 0


def test_five_matches_settle_it_at_the_seats_own_time():
    assert paced(Handicap(), [match(20_000)] * 4).settling
    assert paced(Handicap(time=150), [match(20_000)] * 5) == Handicap(time=150, usual_ms=20_000)


@pytest.mark.parametrize("before", range(8))
def test_three_slow_matches_hardly_raise_it_whenever_they_come(before):
    history = [*[match(8000)] * before, *[match(16_000)] * 3, *[match(8000)] * max(0, 5 - before)]
    assert 7500 < usual_ms(history) < 8500


def test_a_slow_start_leaves_a_harder_time_to_beat():
    assert usual_ms([*[match(10_000)] * 3, *[match(8000)] * 2]) < usual_ms([match(8000)] * 5)


def test_a_lasting_change_of_pace_is_followed_either_way():
    settled = [match(8000)] * 5
    assert usual_ms([*settled, *[match(16_000)] * 4]) == 16_000
    assert usual_ms([*settled, *[match(4000)] * 2]) == 4000


def test_getting_a_little_quicker_pays_for_a_while():
    after = [usual_ms([*[match(10_000)] * 5, *[match(8000)] * count]) for count in (3, 25)]
    assert after[0] > 9000
    assert after[1] == pytest.approx(8000, rel=0.02)


def test_a_longer_answer_or_a_bigger_fact_is_allowed_more_time():
    assert usual_ms([match(9000, "stone", 5)] * 5) < usual_ms([match(9000, "cat", 3)] * 5)
    assert usual_ms([match(9000, "7 * 8")] * 5) < usual_ms([match(9000, "2 + 3")] * 5)


def test_a_child_who_often_misses_gets_more_time_up_to_a_limit():
    none, some, half, most = (usual_ms([match(8000, missed=n)] * 5) for n in (0, 4, 6, 9))
    assert none < some < half == most < 1.4 * none


def test_a_new_pair_starts_from_its_quicker_member():
    members = [[match(5000)] * 5, [match(20_000)] * 5, []]
    assert paced(Handicap(), [], members) == Handicap(usual_ms=5000, settling=True)


def test_a_first_match_learns_slowly_that_a_seat_is_slow_and_at_once_that_it_is_quick():
    slow = match(24_000)
    assert usual_now(Handicap(), slow[:2]) < 9000
    assert usual_now(Handicap(), slow) == pytest.approx(24_000, rel=0.05)
    assert usual_now(Handicap(), [*slow, *match(6000)[:2]]) < 8000


def test_a_settled_seat_that_wins_nothing_is_given_more_time_until_it_does():
    settled, so_far = Handicap(usual_ms=5000), match(15_000)
    assert usual_now(settled, so_far, since_win=4) == 5000
    assert usual_now(settled, so_far, since_win=12) > 12_000


@pytest.mark.parametrize("after", [0, 5])
@pytest.mark.parametrize("slowly", [10_000, 24_000])
def test_a_dawdler_wins_no_more_matches_than_its_twin(after, slowly):
    histories, lead = ([], []), 0
    for number in range(after + 10):
        seats = (paced(Handicap(), history) for history in histories)
        game = Racing("educator-bonus", *seats, skills="bonds-10", rounds=5, final_rounds=5)
        while game.view().phase == "play":
            # The two seats take turns at being quicker.
            swing = 1.12 if game.view().round % 2 else 1 / 1.12
            own = slowly if after <= number < after + 3 else 8000
            game.round_of(int(own * swing), int(8000 / swing))
        outcome = game.outcome()
        lead += outcome.places[1] - outcome.places[0]
        for history, timings in zip(histories, outcome.timings, strict=True):
            history.append(timings)
    assert lead <= 0


def test_bots_of_fourfold_paces_share_the_wins():
    played = shares("slap-match", LEVEL, [fourfold()] * (SETTLING + 50), 0)
    assert min(by_seat([played], slice(SETTLING, None))) >= 0.2


def test_a_bot_that_is_quicker_than_usual_wins_most():
    assert quicker_share("slapspell", LEVEL, 9, 2) > 0.5


def test_on_an_open_field_the_quickest_wins():
    assert shares("slapspell", {}, [fourfold()] * 2, 0) == [[1, 0, 0]] * 2
