"""Educator Bonus: who wins a row, how pairs move, and the champions' row."""

from itertools import combinations

import pytest

from games.bonus.rows import desks_by_seat, fill, regroup
from games.dice import Dice
from games.inputs import Join
from games.options import BadOptions
from tests.games.playing import Playing
from tests.games.test_solver import reachable
from tests.support.sums import signed_sums


def bonus(seats=6, rows=(3, 3), **options):
    return Playing("educator-bonus", seats, rows, **{"movement": "stay", **options}).next_target()


def columns(match):
    """The seats in each column of desks, front to back."""
    found = {}
    for each in sorted(match.view().seats, key=lambda each: each.desk):
        found.setdefault(each.desk.column, []).append(each.seat)
    return list(found.values())


def win(match, *seats):
    for place, seat in enumerate(seats, 1):
        match.answer(seat, 1000 * place)
    return match.next_target()


def test_each_rows_fastest_moves_to_the_back_and_those_behind_move_forward():
    match = bonus()
    assert columns(match) == [[0, 1, 2], [3, 4, 5]]
    assert columns(win(match, 0, 4, 1)) == [[1, 2, 0], [3, 5, 4]]


def test_a_row_with_no_right_answer_stays():
    match = bonus()
    match.answer(0, right=False)
    assert columns(win(match, 3)) == [[0, 1, 2], [4, 5, 3]]


def test_tied_pairs_all_go_back_in_their_present_order():
    match = bonus()
    match.answer(1, 1000)
    match.answer(0, 1030)
    assert columns(match.next_target())[0] == [2, 0, 1]


def test_most_cards_beats_faster():
    match = bonus(judge="most-cards")
    assert match.answer(0, 1000).cards < match.answer(1, 9000, fewest=5).cards
    assert columns(match.next_target())[0] == [0, 2, 1]


def test_everyone_may_finish_and_the_round_ends_when_they_have():
    match = bonus()
    for seat in range(6):
        assert match.view().phase == "play"
        assert match.answer(seat, 1000 * (seat + 1)).correct
    assert match.view().phase == "result"
    assert 1 < len(match.view(role="public").answers) <= 4


def test_the_back_desks_go_to_the_right_hand_row_and_its_back_desk_is_champion():
    match = bonus(9, (3, 3, 3), rounds=1, final_rounds=1)
    win(match, 0, 3, 6)
    assert columns(match) == [[1, 2, 7], [4, 5, 8], [0, 3, 6]]
    outcome = match.game.outcome(win(match, 3, 1).state)
    # The champions' row ends as 0, 6, 3. Of the rest, only 1 has been right.
    assert (outcome.places, outcome.ended_by) == ((3, 4, 5, 1, 5, 5, 2, 5, 5), "rounds")
    assert {s.seat for s in match.view(role="public").seats if s.place} == {3, 6, 0}


@pytest.mark.parametrize(("advance", "through"), [("back-seat", 1), ("most-wins", 0)])
def test_who_goes_through_is_an_option(advance, through):
    match = bonus(rounds=3, advance=advance)
    for winner in (0, 0, 1):
        win(match, winner, 5)
    assert {each.seat for each in match.view().seats if each.champions_row} == {through, 5}


def test_cut_short_a_row_that_nobody_has_won_has_no_first_place():
    match = win(bonus(), 0)
    match.control("end")
    places = match.game.outcome(match.state).places
    assert (places[0], places[5], places.count(1)) == (1, 2, 1)


def places(match):
    return match.game.outcome(match.state).places


def champions(match):
    return {each.seat for each in match.view().seats if each.champions_row}


def test_the_rest_are_placed_by_their_desks_from_the_back():
    match = win(bonus(9, (3, 3, 3), rounds=1, final_rounds=1), 0, 3, 6, 1, 2, 4, 5, 7, 8)
    # The champions' row ends as 0, 6, 3; the others as 2, 7, 1 and 4, 5, 8.
    assert places(win(match, 3, 1)) == (3, 4, 8, 1, 8, 6, 2, 6, 4)


def test_a_row_that_nobody_has_won_sends_nobody_on():
    match = win(bonus(9, (3, 3, 3), rounds=1, final_rounds=1), 0, 3)
    assert champions(match) == {0, 3}
    match.next_target()
    assert {seat for seat, place in enumerate(places(match)) if place < 3} == {0, 3}


def test_the_regroup_waits_until_two_rows_have_a_winner():
    match = win(bonus(rounds=1, final_rounds=3), 0)
    assert champions(match) == set()
    assert champions(win(match, 4)) == {0, 4}
    # The regroup happens only once.
    assert champions(win(match, 1)) == {0, 4}


@pytest.mark.parametrize("slug", ["educator-bonus", "spelling-bonus"])
def test_a_game_with_no_right_answer_has_no_places(slug):
    match = Playing(slug, 6, (3, 3), movement="stay", rounds=1, final_rounds=1)
    while match.view().phase != "over":
        match.tick()
    assert places(match) == (None,) * 6


@pytest.mark.parametrize("advance", ["back-seat", "most-wins"])
def test_a_pair_that_was_never_right_is_behind_every_pair_that_was(advance):
    dice = Dice("idle")
    for _ in range(15):
        match, right = bonus(9, (3, 3, 3), rounds=2, final_rounds=1, advance=advance), set()
        for _round in range(3):
            answering = dice.sample(range(9), 1 + dice.below(2))
            right |= set(answering)
            assert champions(win(match, *answering)) <= right
        assert {places(match)[seat] for seat in set(range(9)) - right} == {len(right) + 1}


def test_there_are_ten_rounds_and_then_ten_more():
    match = bonus()
    while match.view().phase != "over":
        view = match.view()
        assert any(each.champions_row for each in view.seats) == (view.round > 10)
        win(match, 0, 3)
    assert view.round == 20


def test_with_no_room_drawn_rows_are_three_deep():
    assert [len(column) for column in columns(bonus(12, ()))] == [3, 3, 3, 3]


def test_any_room_regroups_with_no_new_desk_nobody_alone_and_fewest_moves():
    dice = Dice("rooms")
    for count in [*range(2, 31)] * 20:
        room = [1 + dice.below(8) for _ in range(dice.below(9))]
        rows = fill(room, count, {})
        before = desks_by_seat(rows)
        assert sorted(before) == list(range(count))
        assert all(len(row.seats) > 1 for row in rows)
        if len(rows) == 1:
            continue
        champions = [dice.pick(row.seats) for row in rows]
        *others, final = regrouped = regroup(rows, champions)
        after = desks_by_seat(regrouped)
        assert sorted(after.values()) == sorted(before.values())
        assert sorted(final.seats) == sorted(champions)
        assert all(len(row.seats) > 1 for row in others)
        assert max(d.column for row in others for d in row.desks) <= final.desks[0].column
        must_move = sum(before[seat] not in final.desks for seat in champions)
        assert sum(before[seat] != after[seat] for seat in before) == 2 * must_move


def test_walking_pairs_are_told_where_to_go_and_the_round_waits_for_them():
    match = bonus(movement="walk")
    match.answer(1)
    match.tick()
    assert [match.view(seat).route.to for seat in (0, 1, 2)] == [(0, 0), (0, 2), (0, 1)]
    assert [bool(match.view(seat).actions) for seat in (0, 1, 2)] == [False, True, True]
    match.press(1, "ready")
    assert match.game.deadline(match.state) == match.now + 45_000
    match.press(2, "ready")
    assert match.game.deadline(match.state) == match.now + 5000


@pytest.mark.parametrize(("movement", "walks"), [("walk", True), ("stay", False)])
def test_the_room_is_told_who_came_from_where_and_nobody_walks_after_the_last_round(
    movement, walks
):
    match = bonus(3, (3,), movement=movement, rounds=1, final_rounds=1)
    for seat, on_foot in ((1, walks), (2, False)):
        assert not any(each.came_from for each in match.view().seats)
        match.answer(seat)
        match.tick()
        moves = [(each.came_from, each.walks, each.at_back) for each in match.view().seats]
        assert moves == [(None, False, False), ((0, 2), on_foot, False), ((0, 1), on_foot, True)]
        match.tick()


def test_a_pinned_pair_never_walks_and_nobody_is_sent_to_its_desk():
    match, dice = Playing("educator-bonus", 9, (3, 3, 3), {4: (0, 1)}, rounds=4), Dice("pinned")
    on_screen = set()
    while (view := match.view()).phase != "over":
        if view.phase == "play":
            for place, seat in enumerate(dice.shuffled(range(9))[:8], 1):
                match.answer(seat, 1000 * place)
        else:
            desks = [match.view(seat).route.to for seat in range(9)]
            assert (desks[4], len(set(desks))) == ((0, 1), 9)
            public = sorted(view.seats, key=lambda each: each.seat)
            assert [each.sits_at or each.desk for each in public] == desks
            assert public[4].came_from is None
            if view.cue > 1:
                assert [each.walks for each in public] == [not each.done for each in public]
            on_screen.add(match.view(4).seats[0].desk)
            assert view.cue == 1 or not match.view(4).actions
        match.tick()
    assert len(on_screen) > 1


def test_a_late_pair_joins_the_front_of_a_short_row_at_the_next_round():
    match = bonus(5, (3, 2))
    match.apply(Join(match.now))
    assert match.hand(5) == []
    assert columns(match.next_target()) == [[0, 1, 2], [5, 3, 4]]
    assert len(match.hand(5)) == 9


@pytest.mark.parametrize("during_play", [True, False])
def test_a_late_pair_and_those_it_moves_back_are_told_where_to_walk(during_play):
    match = bonus(5, (3, 2), movement="walk")
    if not during_play:
        match.tick()
    match.apply(Join(match.now))
    if during_play:
        match.tick()
    walking = {seat: match.view(seat).route.to for seat in range(6) if match.view(seat).actions}
    assert walking == {5: (1, 0), 3: (1, 1), 4: (1, 2)}
    match.control("end")
    assert match.game.outcome(match.state).places[5] is None


def test_voiding_a_round_puts_the_desks_back():
    match = win(bonus(), 0, 3)
    match.control("void", 1)
    assert (columns(match), match.scores()) == ([[0, 1, 2], [3, 4, 5]], [0] * 6)


@pytest.mark.parametrize("grade", ["K", "1", "2"])
def test_equal_hands_differ_but_have_as_many_shortest_answers_and_the_same_longest(grade):
    match = bonus(14, (), **Playing("educator-bonus", 2).game.presets[grade])
    for _ in range(3):
        target, profiles = match.view().target.value, set()
        hands = [match.hand(seat) for seat in range(14)]
        for hand in hands:
            sizes = [n for n in range(2, 10) if next(signed_sums(hand, target, [n]), None)]
            sums = signed_sums(hand, target, sizes[:1])
            shortest = {tuple(sorted(hand[place] for _, place in terms)) for terms in sums}
            profiles.add((sizes[0], len(shortest), sizes[-1]))
        assert len(profiles) == 1
        assert len({tuple(sorted(hand)) for hand in hands}) == 14
        match.next_target()


@pytest.mark.parametrize("grade", ["3", "4", "5", "6"])
def test_equal_hands_hold_with_four_operations(grade):
    match = bonus(30, (), **Playing("educator-bonus", 2).game.presets[grade])
    for _ in range(4):
        target, profiles = match.view().target.value, set()
        for hand in (sorted(match.hand(seat)) for seat in range(30)):
            two, three = (
                sum(target in reachable(some, "+-*/") for some in set(combinations(hand, n)))
                for n in (2, 3)
            )
            assert two or three
            profiles.add((two, 0 if two else three))
        assert len(profiles) == 1
        match.next_target()


def test_hands_are_fresh_each_round_unless_they_are_kept():
    for keep in (False, True):
        match = bonus(keep_hands=keep, equal_hands=False)
        assert (match.hand(0) == match.next_target().hand(0)) is keep


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"keep_hands": True}, "cannot also be kept"),
        ({"fewest_cards": 4}, "turn equally hard hands off"),
        ({"lowest": 9, "highest": 10}, "at least 3 above"),
        ({"target": "product"}, "without multiplication"),
        ({"operations": "+", "lowest": 9}, "adding alone"),
        ({"rounds": 31}, "from 1 to 30"),
        ({"judge": "loudest"}, "one of: fastest, most-cards"),
        ({"dots": "perhaps"}, "true or false"),
        ({"colour": "red"}, "no option colour"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(options, reason):
    with pytest.raises(BadOptions, match=reason):
        bonus(**options)
