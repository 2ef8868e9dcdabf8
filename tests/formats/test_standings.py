"""Tie-breaks, against figures worked by hand."""

from fractions import Fraction

from competitions.formats.event import Mark, Meeting, Table
from competitions.formats.standings import Scorebook, rank
from tests.formats.playing import USUAL, game


def table_of(meetings, entrants, tie_breaks=USUAL, rounds=()):
    standings = rank(entrants, Scorebook(meetings, rounds), tie_breaks)
    return [(each.entrant, each.place, each.decided_by) for each in standings]


def test_case_19_a_circle_of_wins_shares_the_place_or_says_what_parted_it():
    circle = [game(1, 1, 2), game(2, 2, 3), game(3, 3, 1)]
    for order in ([1, 2, 3], [3, 1, 2]):
        assert table_of(circle, order) == [(each, 1, "shared") for each in order]
    counted = [
        game(1, 1, 2, cards=(6, 5)),
        game(2, 2, 3, cards=(9, 2)),
        game(3, 3, 1, cards=(7, 3)),
    ]
    # 2 has 14 cards, and the others 9 each.
    assert table_of(counted, [1, 2, 3]) == [(2, 1, "cards"), (1, 2, "shared"), (3, 2, "shared")]


def test_head_to_head_parts_those_who_met_and_nobody_else():
    league = [game(1, 2, 1), game(1, 3, 4), game(2, 1, 3), game(2, 4, 2)]
    league += [game(3, 1, 4), game(3, 2, 3)]
    assert table_of(league, [1, 2, 3, 4]) == [
        (each, place, "head-to-head") for place, each in enumerate((2, 1, 3, 4), 1)
    ]
    apart = table_of([game(1, 1, 3), game(1, 2, 4)], [1, 2], ("points", "head-to-head"))
    assert apart == [(1, 1, "shared"), (2, 1, "shared")]


def test_unplayed_rounds_count_as_fide_has_them():
    # 1 beats 2, draws with 3, and gets a bye. 2 beats 4 and then leaves.
    # 3 beats 4, draws with 1, and loses to 4 by forfeit.
    meetings = [game(1, 1, 2), game(1, 3, 4), game(2, 1, 3, (1, 1)), game(2, 2, 4)]
    meetings += [
        Meeting(3, Table((1,), "bye"), "forfeit", {1: Mark(1)}),
        Meeting(3, Table((3, 4)), "forfeit", {4: Mark(1)}),
    ]
    book = Scorebook(meetings, (1, 2, 3))
    assert [book.points(each) for each in (1, 2, 3, 4)] == [2.5, 1, 1.5, 1]
    # 2's missed last round is a draw for those who met 2. The bye is a game against 1's own 2.5.
    assert book.buchholz(1) == 1.5 + 1.5 + 2.5
    assert book.sonneborn_berger(1) == 1.5 + 1.5 / 2 + 2.5
    assert (book.buchholz(3), book.buchholz_cut(3)) == (1 + 2.5 + 1.5, 1 + 2.5)
    assert book.buchholz_cut(1) == 1.5 + 2.5


def test_a_bye_alone_does_not_lead_those_who_won():
    meetings = [game(1, 1, 2), Meeting(1, Table((3,), "bye"), "forfeit", {3: Mark(1)})]
    assert [place for _, place, _ in table_of(meetings, [3, 1, 2], rounds=(1,))] == [1, 1, 3]


def test_at_a_larger_table_points_are_the_share_beaten_and_a_void_counts_for_nothing():
    marks = {1: Mark(1), 2: Mark(2), 3: Mark(2), 4: Mark(4), 5: Mark()}
    voided = Meeting(2, Table((1, 4)), "void")
    book = Scorebook([Meeting(1, Table((1, 2, 3, 4, 5)), "played", marks), voided], (1, 2))
    assert [book.points(each) for each in marks] == [1, Fraction(1, 2), Fraction(1, 2), 0, 0]
    assert [book.played(each) for each in marks] == [1, 1, 1, 1, 0]


def test_head_to_head_parts_three_only_if_all_of_them_met():
    # Each has one win. 1 beat 2, but neither met 3.
    meetings = [game(1, 1, 2), game(2, 2, 4), game(1, 3, 5)]
    table = table_of(meetings, [1, 2, 3], ("points", "head-to-head"))
    assert table == [(1, 1, "shared"), (2, 1, "shared"), (3, 1, "shared")]


def test_those_still_level_after_a_head_to_head_get_one_among_themselves():
    # 1 and 2 each won twice, and 3 and 4 once. 2 beat 1, and 4 beat 3.
    wins = [(2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)]
    league = [game(number, *pair) for number, pair in enumerate(wins, 1)]
    table = table_of(league, [1, 2, 3, 4], ("head-to-head",))
    assert [(entrant, place) for entrant, place, _ in table] == [(2, 1), (1, 2), (4, 3), (3, 4)]
