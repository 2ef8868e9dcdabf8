"""The rules of Slap Match."""

from fractions import Fraction

import pytest

from games.events import Voided
from games.game import Refused
from games.inputs import Away, Control, Handicap, Join, Play, Press, Propose
from games.views import Viewer
from tests.games.playing import Playing, cards

HANDS = ([3, 4, 1, 2, 9, 16, 16], [5, 2, 10, 3, 0, 16, 16])
STOCK = [7, 11, 12, 13, 14, 15, 6, 8, 8, 8]


def table(stock=STOCK, **options):
    return Playing("slap-match", 2, **options).stack(HANDS, stock)


def test_each_player_takes_seven_cards_and_the_top_card_is_the_target():
    match = Playing("slap-match", 5).next_target()
    assert [len(match.hand(seat)) for seat in range(5)] == [7] * 5
    assert match.view().zones[0].face_down == 90 - 35 - 1


def test_a_deck_too_small_for_the_deal_is_repeated():
    match = Playing("slap-match", 5, highest=5).next_target()
    assert match.view().zones[0].face_down == 2 * 35 - 35 - 1


def test_the_first_right_answer_wins_its_cards_and_the_target_and_the_hand_is_refilled_in_place():
    match = table()
    match.throw(0, "3 4 +")
    assert match.tick().scores() == [3, 0]
    assert match.next_target().hand(0) == [11, 12, 1, 2, 9, 16, 16]
    assert match.view().target.value == 13


def test_when_all_pass_the_next_winner_takes_both_targets():
    match = table([7, 5, *STOCK])
    match.press(0, "pass")
    match.press(1, "pass")
    assert match.view().phase == "result"
    match.next_target().throw(1, "2 3 +")
    assert match.tick().scores() == [0, 4]
    assert len([event for event in match.events if hasattr(event, "correct")]) == 1


@pytest.mark.parametrize(("gap", "scores"), [(40, [0, 0]), (41, [3, 0])])
def test_throws_within_40_ms_are_a_tie(gap, scores):
    match = table()
    match.throw(0, "3 4 +", 1000)
    match.throw(1, "5 2 +", 1000 + gap)
    assert match.scores() == scores


def test_the_quicker_thinker_wins_though_their_answer_arrives_second():
    match = table()
    first = match.throw(0, "3 4 +", 1010, thought=1000, allowance=60)
    second = match.throw(1, "5 2 +", 1100, thought=900, allowance=250)
    assert (first.ms, second.ms, match.scores()) == (1000, 900, [0, 3])
    assert first.correct


@pytest.mark.parametrize(
    ("thought", "allowance", "credited"),
    [(0, 80, 4920), (0, 9000, 4750), (99_000, 80, 5000), (4950, 80, 4950), (None, 80, 5000)],
)
def test_a_tablets_time_is_believed_only_within_the_allowance(thought, allowance, credited):
    assert table().throw(0, "3 4 +", 5000, thought=thought, allowance=allowance).ms == credited


def test_the_window_is_300_ms_and_a_right_answer_after_it_is_still_right():
    match = table()
    match.throw(0, "3 4 +", 1000)
    assert match.game.deadline(match.state) == match.revealed + 1300
    assert match.tick().throw(1, "5 2 +", 2500).correct
    assert match.scores() == [3, 0]


def test_an_answer_to_the_last_target_is_too_late_not_wrong():
    match = table()
    cue = match.view().cue
    match.next_target()
    with pytest.raises(Refused, match="too-late"):
        match.apply(Play(match.now, 0, Press(cue, "pass")))


def test_wrong_answers_lock_a_seat_out_for_2_4_8_and_8_seconds():
    match, at = table(), 100
    for seconds in (2, 4, 8, 8):
        attempt = match.throw(0, "3 9 +", at)
        assert (attempt.correct, attempt.value) == (False, "12")
        at += seconds * 1000
        with pytest.raises(Refused, match="locked-out"):
            match.throw(0, "3 4 +", at - 1)
    assert match.throw(0, "3 4 +", at).correct


def test_an_answer_may_pass_through_a_negative_number():
    assert table().throw(0, "1 3 - 9 +").correct


def test_variation_1_goes_to_most_cards_and_a_seat_may_beat_its_own_answer():
    match = table(judge="most-cards")
    match.throw(0, "3 4 +", 1000)
    match.throw(1, "5 2 + 0 +", 2000)
    match.throw(0, "9 2 - 16 + 16 -", 9000)
    assert match.tick().scores() == [5, 0]


def test_variation_1_goes_to_the_quicker_of_equally_long_answers():
    match = table(judge="most-cards")
    match.throw(1, "5 2 +", 1000)
    match.throw(0, "3 4 +", 2000)
    assert match.tick().scores() == [0, 3]


def test_the_same_right_answer_is_not_evidence_twice():
    match = table(judge="most-cards")
    match.throw(0, "3 4 +")
    with pytest.raises(Refused, match="answered"):
        match.throw(0, "3 4 +")


def test_variation_2_deals_nine_cards_and_needs_three():
    options = Playing("slap-match", 2).game.variations[2].options
    assert len(Playing("slap-match", 2, **options).next_target().hand(0)) == 9
    match = table(**options)
    with pytest.raises(Refused, match="too-few-cards"):
        match.throw(0, "3 4 +")
    assert match.throw(0, "4 1 + 2 +").correct


@pytest.mark.parametrize(
    ("target", "stock", "value"),
    [
        ("sum", [9, 12], 21),
        ("sum", [16, 16], 32),
        ("product", [9, 12], 108),
        ("product", [16, 16], 256),
        ("three-cards", [9, 12, 5], 113),
        ("fraction", [9, 12], Fraction(3, 4)),
        ("fraction", [12, 9], Fraction(3, 4)),
        ("fraction", [0, 0, 2, 1], Fraction(1, 2)),
    ],
)
def test_the_sheets_targets_of_several_cards(target, stock, value):
    assert table([*stock, *STOCK], target=target, operations="+-*/").view().target.number == value


def test_a_fraction_target_is_made_by_dividing():
    assert table([9, 12, *STOCK], target="fraction", operations="+-*/").throw(0, "3 4 /").correct


def test_with_double_time_thinking_counts_half_and_the_round_waits_for_it():
    match = table(handicaps={1: Handicap(time=200)})
    assert match.view(0).timer == match.view(1).timer
    match.throw(0, "3 4 +", 4000)
    assert match.game.deadline(match.state) == match.revealed + 8300
    assert match.throw(1, "5 2 +", 7000).ms == 7000
    assert match.scores() == [0, 3]


def test_a_handicap_gives_a_larger_hand_or_asks_a_longer_answer():
    handicaps = {0: Handicap(cards=2), 1: Handicap(longer=True)}
    match = Playing("slap-match", 2, handicaps=handicaps).next_target()
    assert [len(match.hand(seat)) for seat in (0, 1)] == [9, 7]
    with pytest.raises(Refused, match="too-few-cards"):
        table(handicaps=handicaps).throw(1, "5 2 +")


@pytest.mark.parametrize(
    ("named", "reason"), [(11, "right"), (9, "not-prime"), (1, "not-prime"), (2, "wrong-total")]
)
def test_an_oy_card_may_be_any_prime(named, reason):
    match = Playing("slap-match", 2, any_prime=True)
    match.rig(hands=(cards("? 4"), cards("1 1")), stock=cards("7 1 1")).next_target()
    assert match.show(0, "? 4 -", named=(named,)).reason == reason


def test_a_hint_points_at_the_shortest_answer_and_marks_only_that_seats_attempt():
    with pytest.raises(Refused, match="not-now"):
        table().tap(0, "hint")
    match = table([19, *STOCK], hints=True, judge="most-cards")
    match.tap(0, "hint")
    hinted = [card.value for card in match.view(0).cards("hand") if card.id in match.view(0).hint]
    assert (sorted(hinted), match.view(1).hint) == ([3, 16], ())
    assert [match.show(seat, "3 16 +").hinted for seat in (0, 1)] == [True, False]


def test_a_suggestion_is_evidence_but_scores_nothing_and_tells_nothing():
    match = table()
    for by, postfix in ((71, "3 9 +"), (72, "3 4 +"), (72, "3 4 +")):
        match.apply(Propose(match.now + 500, Play(match.now + 500, 0, match.sum(0, postfix)), by))
    assert [event.correct for event in match.events] == [False, True]
    view = match.view(0)
    assert ([each.by for each in view.proposals], match.view(1).proposals) == ([71, 72], ())
    assert (view.note, view.actions[0].locked_until, match.scores()) == (None, 0, [0, 0])
    assert match.play(0, view.proposals[1].move).hinted


def test_it_ends_when_the_stock_is_gone_and_cards_in_hand_do_not_count():
    match = table([7, 1, 1])
    match.throw(1, "5 2 +")
    outcome = match.game.outcome(match.next_target().state)
    assert (outcome.places, outcome.scores, outcome.ended_by) == ((2, 1), (0, 3), "stock")


def test_the_time_limit_lets_the_round_finish_and_can_be_extended():
    for extensions, rounds in ((0, 2), (1, 4)):
        match = Playing("slap-match", 2, time_limit=1, round_seconds=40).next_target()
        for _ in range(extensions):
            match.control("extend-match")
        while match.view().phase != "over":
            match.next_target()
        # The clock starts at the first target, and a round with its result takes 45 s.
        assert (match.view().round, match.game.outcome(match.state).ended_by) == (rounds, "limit")


def test_the_practice_round_scores_nothing_and_costs_no_cards():
    match = table(practice=True)
    assert match.throw(0, "3 4 +").round == 0
    match.next_target()
    assert (match.view().round, match.scores(), match.hand(0)) == (1, [0, 0], HANDS[0])
    assert match.view().zones[0].face_down == len(STOCK) - 1


def test_voiding_the_last_round_gives_its_cards_back():
    match = table()
    cue = match.view().cue
    match.throw(0, "3 4 +")
    match.next_target().control("void", 1)
    assert match.events[-1] == Voided(cue, 1)
    assert (match.next_target().view().round, match.scores(), match.hand(0)) == (
        1,
        [0, 0],
        HANDS[0],
    )


@pytest.mark.parametrize("name", ["next", "void"])
def test_two_adults_pressing_together_act_once(name):
    match = table()
    offer = next(each for each in match.view().offers if each.name == name)
    match.apply(Control(match.now, name, offer.cue))
    with pytest.raises(Refused, match="moved-on"):
        match.apply(Control(match.now, name, offer.cue))


def test_no_round_waits_for_a_seat_that_is_away():
    match = table()
    match.apply(Away(match.now, (1,)))
    match.press(0, "pass")
    assert match.view().phase == "result"


def test_a_late_seat_is_dealt_in_at_the_next_target_until_the_table_is_full():
    match = Playing("slap-match", 4).next_target()
    match.apply(Join(match.now))
    assert match.view(4).status.key == "status.next-round"
    assert len(match.next_target().hand(4)) == 7
    with pytest.raises(Refused, match="table-full"):
        match.apply(Join(match.now))


def test_a_match_ended_before_any_round_places_nobody():
    match = table()
    match.control("end")
    assert match.game.outcome(match.state).places == (None, None)


def test_the_room_sees_who_has_an_answer_in_while_they_look_for_a_longer_one():
    match = table(judge="most-cards")
    match.throw(0, "3 4 +")
    match.throw(1, "5 2 -")
    for role, ticks in (("public", [True, False]), ("teacher", [False, False])):
        assert [each.done for each in match.game.view(match.state, Viewer(role)).seats] == ticks


def test_a_seat_with_double_time_lengthens_no_round_while_it_is_away():
    match = Playing("slap-match", 3, handicaps={2: Handicap(time=200)}, round_seconds=30)

    def next_rounds_ms():
        timer = match.next_target().view().timer
        return timer.ends - timer.starts

    assert next_rounds_ms() == 60_000
    match.apply(Away(match.now, (2,)))
    assert next_rounds_ms() == 30_000


@pytest.mark.parametrize(
    ("points", "shown"),
    [
        ((9, 5), [1, None]),
        ((9, 5, 3), [1, None, None]),
        ((9, 7, 5, 3, 1), [1, 2, None, None, None]),
        pytest.param((9, 3, 3, 3), [1, None, None, None], id="second is also last"),
    ],
)
def test_children_see_the_top_half_of_the_places_and_never_the_last(points, shown):
    match = Playing("slap-match", len(points)).next_target()
    match.answer(0, right=False)
    match.tick().rig(points=points).control("end")
    assert match.scores() == list(points)
    assert all(each.place for each in match.view().seats)
    for view in (match.view(role="public"), match.view(len(points) - 1)):
        assert [each.place for each in view.seats] == shown
