"""Draws, against published tables and independent counts."""

from collections import Counter
from itertools import combinations

import pytest

from competitions.formats.knockout import bracket, first_round
from competitions.formats.mixer import mixer, repeat_meetings
from competitions.formats.round_robin import round_robin


def meetings(rounds):
    tables = (table for each in rounds for table in each.tables)
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def seats_everyone_once(rounds, entrants):
    seated = ([*each.byes, *(n for table in each.tables for n in table)] for each in rounds)
    return all(sorted(each) == list(range(1, entrants + 1)) for each in seated)


def test_six_entrants_follow_the_berger_table():
    written = [" ".join(f"{a}-{b}" for a, b in each.tables) for each in round_robin(6)]
    assert written == ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    assert [each.byes for each in round_robin(5)] == [(1,), (4,), (2,), (5,), (3,)]


@pytest.mark.parametrize("entrants", range(2, 41))
def test_a_round_robin_has_every_pair_once_and_a_double_has_each_both_ways(entrants):
    single, double = round_robin(entrants), round_robin(entrants, double=True)
    assert seats_everyone_once([*single, *double], entrants)
    assert list(meetings(single).values()) == [1] * (entrants * (entrants - 1) // 2)
    assert len({table for each in double for table in each.tables}) == entrants * (entrants - 1)


@pytest.mark.parametrize("entrants", [6, 8, 14])
def test_in_a_double_nobody_goes_first_three_times_running(entrants):
    for entrant in range(1, entrants + 1):
        rounds = round_robin(entrants, double=True)
        order = "".join(
            str(t.index(entrant)) for each in rounds for t in each.tables if entrant in t
        )
        assert "000" not in order
        assert "111" not in order


def test_a_knockout_is_seeded_inside_out():
    assert bracket(8) == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize("entrants", range(2, 41))
def test_a_knockouts_byes_go_to_the_top_seeds_and_leave_a_power_of_two(entrants):
    drawn = first_round(entrants)
    assert seats_everyone_once([drawn], entrants)
    assert drawn.byes == tuple(range(1, len(drawn.byes) + 1))
    assert (len(drawn.byes) + len(drawn.tables)).bit_count() == 1


@pytest.mark.parametrize(
    ("entrants", "size", "rounds"),
    [
        *((n, 4, 5) for n in range(24, 33)),
        (9, 3, 4),
        (16, 4, 5),
        (25, 5, 6),
        (81, 9, 10),
        (1000, 5, 20),
    ],
)
def test_the_mixer_repeats_no_meeting_where_that_is_known_to_be_possible(entrants, size, rounds):
    drawn = mixer(entrants, size, rounds)
    assert len(drawn) == rounds
    assert seats_everyone_once(drawn, entrants)
    assert set(meetings(drawn).values()) == {1}


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_mixer_uses_smaller_tables_and_not_byes(size):
    for entrants in range(2, 41):
        drawn = mixer(entrants, size, 1 if entrants < size * size else 2)
        sizes = {len(table) for each in drawn for table in each.tables}
        assert seats_everyone_once(drawn, entrants)
        assert 2 <= min(sizes) <= max(sizes) <= min(size, min(sizes) + 1)
        assert all(len(each.byes) == (size == 2 and entrants % 2) for each in drawn)


def test_repeats_that_cannot_be_avoided_are_as_few_as_can_be_and_a_seed_gives_one_draw():
    # Nine at tables of three have all met after four rounds, so a fifth repeats its nine pairs.
    drawn = mixer(9, 3, 5, "a")
    assert (repeat_meetings(drawn), max(meetings(drawn).values())) == (9, 2)
    assert drawn == mixer(9, 3, 5, "a") != mixer(9, 3, 5, "b")
