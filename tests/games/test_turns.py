"""Line, Set and Quad."""

import pytest

from games.game import Refused
from games.inputs import Away, Handicap
from tests.games.playing import Playing, cards


def line(hand="3 4 9 1 ? 16", seats=2, stock="10 11 12 13 14 15", **options):
    hands = (cards(hand), cards("2 2 2 2 2 2"))[:seats]
    match = Playing("number-line", seats, **options)
    return match.rig(line=cards("7 0 12 5 8"), hands=hands, stock=cards(stock), first=0).tick()


def lay(match, fact, places, **details):
    cover = tuple(match.view().cards("line")[place].id for place in places)
    return match.show(0, fact, cover=cover, **details)


def test_line_deals_six_cards_each_and_a_line_of_five():
    match = Playing("number-line", 3).tick()
    assert (len(match.hand(2)), len(match.values("line")), match.view().zones[0].face_down) == (
        6,
        5,
        67,
    )


def test_two_cards_cover_the_line_score_all_three_and_are_replaced():
    match = line()
    assert lay(match, "3 4 + = 7", [1, 4]).correct
    assert (match.values("line"), match.scores()) == ([7, 3, 12, 5, 4], [14, 0])
    assert match.hand(0) == [10, 11, 9, 1, 1, 16]


def test_one_card_and_two_of_the_lines_make_a_fact_in_any_order():
    match = line()
    assert lay(match, "12 4 - = 8", [0]).correct
    assert (match.values("line"), match.scores()) == ([4, 0, 12, 5, 8], [24, 0])


def test_in_line_the_oy_card_is_any_number_and_scores_nothing():
    match = line()
    assert lay(match, "9 12 + = ?", [0, 1], named=(21,)).correct
    assert match.scores() == [21, 0]


@pytest.mark.parametrize(
    ("fact", "places", "options", "reason"),
    [
        ("3 1 + = 4", [0, 1, 2], {}, "hand-and-line"),
        ("7 5 + = 12", [], {}, "hand-and-line"),
        ("3 4 + = 7", [0, 1], {}, "not-a-sum"),
        ("3 4 + = 7", [1], {}, "not-a-sum"),
        ("3 4 + 1 + = 8", [0, 1, 2], {}, "too-many-cards"),
        ("3 4 + = 7", [1, 3], {"adjacent": True}, "side-by-side"),
        ("3 4 + = 7", [1, 2], {"fact_cards": 4}, "too-few-cards"),
    ],
)
def test_what_line_refuses(fact, places, options, reason):
    with pytest.raises(Refused, match=reason):
        lay(line(**options), fact, places)


def test_lines_variations():
    assert lay(line(adjacent=True), "3 4 + = 7", [2, 1]).correct
    assert lay(line(fact_cards=4), "3 4 + 1 + = 8", [0, 1, 2]).correct
    match = line(operations="+-*/", scoring="facts")
    assert (lay(match, "3 4 * = 12", [0, 1]).correct, match.scores()) == (True, [1, 0])


def test_a_seat_that_is_stuck_swaps_a_card_and_misses_the_turn():
    match = line()
    match.tap(0, "swap", card=match.ids(0, ["16"])[0])
    assert (match.hand(0), bool(match.view(1).actions)) == ([3, 4, 9, 1, 1, 10], True)


def test_solitaire_goes_on_until_the_stock_is_used():
    match = line(seats=1, stock="10 11 12")
    lay(match, "3 4 + = 7", [1, 4])
    match.tick().tick().tick()
    assert (match.outcome().scores, match.outcome().ended_by) == ((14,), "stock")


def test_a_wrong_answer_keeps_the_turn_after_a_lock_out_and_others_must_wait():
    match = line()
    assert not lay(match, "3 9 + = 7", [1, 2]).correct
    with pytest.raises(Refused, match="locked-out"):
        lay(match, "3 4 + = 7", [1, 2])
    with pytest.raises(Refused, match="not-your-turn"):
        match.tap(1, "swap")
    assert lay(match, "3 4 + = 7", [1, 2], after=2000).correct


@pytest.mark.parametrize(("handicap", "seconds"), [(Handicap(time=150), 90), (Handicap(), 60)])
def test_more_time_for_a_turn_is_seen_by_no_other_child(handicap, seconds):
    match = line(handicaps={0: handicap})
    assert match.game.deadline(match.state) - match.now == seconds * 1000
    assert (match.view(1).timer, match.view(role="public").timer) == (None, None)


@pytest.mark.parametrize("by", ["teacher", "leaving"])
def test_a_seat_with_no_timer_is_skipped_only_by_the_teacher_or_by_leaving(by):
    match = line(handicaps={0: Handicap(untimed=True)})
    assert match.view(0).timer is None
    assert match.game.deadline(match.state) - match.now > 40 * 60_000
    match.control("next") if by == "teacher" else match.apply(Away(match.now, (0,)))
    assert match.view(1).actions


def set_game(hand, stock="9 9 9 9", **options):
    hands = (cards(hand), cards("1 2 4 8"))
    return Playing("set", 2, **options).rig(hands=hands, stock=cards(stock), first=0).tick()


def test_a_turn_of_set_starts_with_a_draw_and_a_set_is_two_or_three_cards():
    assert sorted(Playing("set", 2).tick().scores()) == [7, 8]
    match = set_game("4 5 3 3")
    with pytest.raises(Refused, match="too-many-cards"):
        match.show(0, "4 5 + 3 - 3 -")
    assert (match.show(0, "4 5 + 9 -").correct, match.hand(0)) == (True, [3, 3])


@pytest.mark.parametrize(("last", "targets"), [(0, [0, 1, 2, 3, 0, 1]), (20, [0, 1, 2, 3, 4, 5])])
def test_the_target_goes_up_when_all_have_had_a_turn_and_wraps(last, targets):
    match, seen = Playing("set", 2, highest=3, last_target=last, time_limit=0), []
    while len(seen) < 12:
        seen.append(match.next_target().view().target.value)
    assert seen[::2] == seen[1::2] == targets


def test_the_first_empty_hand_wins_at_once():
    match = set_game("9")
    match.show(0, "9 9 -")
    assert (match.tick().outcome().places, match.outcome().ended_by) == ((1, 2), "empty-hand")


def test_the_discards_become_the_stock_and_at_the_limit_the_smallest_hand_wins():
    match = set_game("9 5", "9", time_limit=1, turn_seconds=60)
    match.show(0, "9 9 -")
    assert match.hand(1) == [1, 2, 4, 8, 9]
    assert (match.tick().tick().outcome().places, match.outcome().ended_by) == ((1, 2), "limit")


def quad(stock, **options):
    return Playing("number-quad", 2, **options).rig(stock=cards(stock), first=0).tick()


def test_quad_wins_the_target_and_the_cards_used_and_passes_on_the_rest():
    match = quad("7  3 4 15 16  1  2 2 2 2  5")
    assert (match.view().target.value, match.values("pool")) == (7, [3, 4, 15, 16])
    match.show(0, "3 4 +")
    assert (match.scores(), match.view().target.value) == ([3, 0], 1)
    assert match.values("pool") == [15, 16, 2, 2, 2, 2]


def test_a_pass_with_no_answer_is_no_mistake_and_the_next_solver_takes_both_targets():
    match = quad("7  2 2 2 2  4  1 1 1 1")
    assert match.tap(0, "pass") is None
    assert len(match.values("pool")) == 8
    match.show(1, "2 1 + 1 +")
    assert (match.tick().outcome().scores, match.outcome().ended_by) == ((0, 5), "stock")


def test_a_pass_that_misses_an_answer_is_recorded_but_running_out_of_time_is_not():
    match = quad("7  3 4 15 16  7  2 2 2 2  5")
    attempt = match.tap(0, "pass")
    assert (attempt.correct, attempt.reason, attempt.operations) == (False, "missed", "+")
    assert [type(event).__name__ for event in match.tick().events] == ["Attempt", "RoundWon"]
