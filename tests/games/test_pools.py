"""Flash, Manic and Panic."""

import pytest

from games.game import Refused
from games.inputs import Lay, Pick
from tests.games.playing import Playing, cards


def flash(order="3 6 1 5", more="16 16 16", seats=2, **options):
    match = Playing("number-flash", seats, **options).rig(stock=cards(f"{order} {more}"), dealer=0)
    for _ in range(len(order.split()) + 1):
        match.tick()
    return match


def call(match, seat):
    match.tap(seat, "oy")
    return match.tick()


def test_the_sheets_example_takes_the_6_5_and_1_and_leaves_the_3():
    match = call(flash(), 1)
    assert match.view(0).actions == ()
    assert match.show(1, "6 5 - = 1").correct
    assert (match.values("pool"), match.scores()) == ([3], [0, 3])


def test_a_fact_may_be_longer_and_a_variation_requires_it():
    assert call(flash("3 6 1 2"), 0).show(0, "3 1 + 2 + = 6").correct
    with pytest.raises(Refused, match="too-few-cards"):
        call(flash(fact_cards=4), 0).show(0, "6 5 - = 1")


@pytest.mark.parametrize("fault", ["wrong", "slow"])
def test_a_call_with_no_fact_sits_out_until_the_next_is_taken(fault):
    match = call(flash(), 0)
    match.show(0, "3 1 + = 5") if fault == "wrong" else match.tick()
    assert match.view(0).actions == ()
    call(match, 1).show(1, "6 5 - = 1")
    assert match.tick().view(0).actions


def test_when_every_seat_would_sit_out_none_does():
    match = call(call(flash(), 0).tick(), 1).tick()
    assert [bool(match.view(seat).actions) for seat in (0, 1)] == [True, True]


@pytest.mark.parametrize(("more", "phase", "pool"), [("16", "play", 5), ("", "result", 4)])
def test_false_calls_cannot_hold_the_game_up(more, phase, pool):
    match = flash(more=more, sit_out=False)
    for seat in (0, 1, 0):
        call(match, seat).tick()
    assert match.game.deadline(match.state) == match.now
    assert (match.tick().view().phase, len(match.values("pool"))) == (phase, pool)


@pytest.mark.parametrize(
    ("pace", "order", "seconds"),
    [("timer", "3 6 1 5", 4), ("patient", "3 6 1 5", 45), ("patient", "3 6 1 15", 2.4)],
)
def test_a_patient_dealer_waits_only_while_there_is_a_fact(pace, order, seconds):
    match = flash(order, dealt_by=pace)
    assert match.game.deadline(match.state) - match.now == seconds * 1000
    assert match.view(0).timer is None


def test_the_teacher_or_the_seat_with_fewest_cards_deals():
    match = flash(dealt_by="teacher")
    match.control("next")
    assert match.values("pool")[-1] == 16
    match = flash(dealt_by="dealer")
    with pytest.raises(Refused, match="not-now"):
        match.tap(1, "deal")
    match.tap(0, "deal")
    call(match, 0).show(0, "6 5 - = 1")
    match.tick().tap(1, "deal")
    assert match.values("pool") == [3, 16, 16]


def test_flash_ends_when_the_stock_is_gone_and_no_fact_is_left():
    match = call(flash(more=""), 0)
    match.show(0, "6 5 - = 1")
    assert (match.tick().outcome().places, match.outcome().ended_by) == ((1, 2), "stock")


def manic(tops="3 5", first="8 2 7 7 7 7 7", seats=2, **options):
    hands = (cards(first), cards("2 13 9 9 9 9 9"), cards("11 11 11 11 11 11"))[:seats]
    return Playing("manic", seats, **options).rig(tops=cards(tops), hands=hands).tick()


def laying(match, seat, value, pile=0):
    tops = tuple(card.id for card in match.view().cards("tops"))
    return Lay(match.view().cue, match.ids(seat, [str(value)])[0], tops[pile], tops)


def lay(match, seat, value, pile=0):
    return match.play(seat, laying(match, seat, value, pile))


def challenge(match, seat):
    match.tap(seat, "challenge", card=match.view(seat).actions[-1].card)


def test_manic_deals_two_targets_and_the_rest_equally():
    assert Playing("manic", 4).scores() == [22] * 4


def test_a_card_laid_on_either_pile_makes_new_targets():
    match = manic()
    assert lay(match, 0, 8).answer in ("3 + 5", "5 + 3")
    assert lay(match, 1, 13, 1).correct
    assert (match.values("tops"), match.scores()) == ([8, 13], [6, 6])


def test_a_card_that_answered_tops_since_covered_comes_back_without_penalty():
    match = manic()
    slower = laying(match, 1, 2)
    lay(match, 0, 8)
    with pytest.raises(Refused, match="tops-changed"):
        match.play(1, slower)
    assert lay(match, 1, 13).correct


def test_a_wrong_card_bounces_with_a_lock_out():
    match = manic()
    assert not lay(match, 0, 7).correct
    assert (match.values("tops"), match.scores()) == ([3, 5], [7, 7])
    with pytest.raises(Refused, match="locked-out"):
        lay(match, 0, 8)


def test_three_piles_all_count():
    assert [lay(manic("3 5 6", piles=3), 0, value).correct for value in (8, 2, 7)] == [
        True,
        True,
        False,
    ]


def test_at_a_stall_the_two_fullest_hands_each_lay_a_card():
    match = manic("16 16", "7 7 7 7 7 7 7", 3)
    assert match.game.deadline(match.state) - match.now == 2500
    assert match.tick().scores() == [6, 6, 6]
    assert 7 in match.values("tops")


def test_the_first_with_four_cards_left_wins():
    match = manic(first="8 7 7 7 7")
    lay(match, 0, 8)
    assert (match.tick().outcome().places, match.outcome().ended_by) == ((1, 2), "four-left")


def test_as_printed_a_cheat_is_expelled_even_on_its_last_card_and_the_last_seat_wins():
    match = manic(first="7 7 7 7 7", wrong_card="stays")
    assert not lay(match, 0, 7).correct
    assert (match.values("tops"), match.view(0).note) == ([7, 5], None)
    assert match.values("pile", 1) == [3, 5, 7]
    challenge(match, 1)
    assert (match.tick().outcome().places, match.outcome().ended_by) == ((2, 1), "expelled")


def test_challenging_a_right_card_costs_a_lock_out():
    match = manic(wrong_card="stays")
    lay(match, 0, 8)
    challenge(match, 1)
    with pytest.raises(Refused, match="locked-out"):
        lay(match, 1, 13)


def panic(pool="3 4 7 2 6 12 1 5 16", **options):
    return Playing("number-panic", 2, **options).rig(pool=cards(pool)).tick()


def picking(match, values):
    return Pick(match.view().cue, tuple(match.ids(0, values.split())))


def test_panic_spreads_the_whole_deck():
    assert len(Playing("number-panic", 2).tick().values("pool")) == 90


@pytest.mark.parametrize(
    ("picked", "operations", "right"),
    [
        ("7 3 4", "+-", True),
        ("2 6 12", "+-", False),
        ("12 2 6", "+-*/", True),
        ("2 4 16", "+-*/^r", True),
    ],
)
def test_three_cards_make_a_fact_in_any_order(picked, operations, right):
    match = panic(operations=operations)
    assert match.play(0, picking(match, picked)).correct is right


def test_the_first_to_claim_a_card_has_it_and_its_place_stays_empty():
    match = panic()
    slower = picking(match, "3 1 4")
    match.play(0, picking(match, "3 4 7"))
    with pytest.raises(Refused, match="card-gone"):
        match.play(1, slower)
    assert [card and card.value for card in match.view().zones[0].cards[:4]] == [
        None,
        None,
        None,
        2,
    ]


def test_each_fact_is_timed_from_the_seats_last():
    match = panic()
    times = [
        match.play(0, picking(match, fact), ms).ms
        for fact, ms in (("3 4 7", 5000), ("1 5 6", 2000))
    ]
    assert times == [5000, 2000]


def test_it_ends_when_no_fact_is_left_and_most_facts_wins():
    match = panic("3 4 7 1 5 16")
    match.play(1, picking(match, "3 4 7"))
    outcome = match.tick().outcome()
    assert (outcome.scores, outcome.ended_by) == ((0, 1), "no-facts")


def test_it_ends_when_every_seat_is_done():
    match = panic()
    for seat in (0, 1):
        match.tap(seat, "done")
    assert match.tick().outcome().ended_by == "passed"


def test_longer_facts_are_shown_as_a_sum():
    match = panic(fact_cards=4)
    with pytest.raises(Refused, match="not-now"):
        match.play(0, picking(match, "1 2 3 6"))
    assert match.show(0, "1 2 + 3 + = 6").correct
