"""Who may meet when in the finals, and who may have a Swiss bye."""

from collections import Counter
from dataclasses import replace

import pytest

from competitions.formats.draws import FORMATS, draw
from competitions.formats.event import Mark, Meeting, Table
from competitions.formats.knockout import EMPTY
from tests.formats.playing import event_of, game, play_round

GROUPS = FORMATS["groups"]


def after_the_groups(size, absent=()):
    event = event_of("groups", size, tie_breaks=("points",))
    while not GROUPS.needs_results(event, event.drawn + 1):
        event = play_round(event, absent=absent)
    return event


def first_ties(event):
    return [tie.pair for tie in GROUPS.bracket(event).rounds[event.drawn + 1]]


def halves(ties):
    slots = [each for pair in ties for each in pair]
    return set(slots[: len(slots) // 2]), set(slots[len(slots) // 2 :])


def test_a_groups_two_are_in_opposite_halves_and_its_winner_has_the_easier_start():
    for size in (*range(2, 101), 130, 260):
        event = after_the_groups(size)
        ties, best = first_ties(event), [sorted(each)[:2] for each in GROUPS.groups(event)]
        top, bottom = halves(ties)
        assert all(len(top & {*two}) == len(bottom & {*two}) == 1 for two in best), size
        winners = {first for first, _ in best}
        byes = {max(pair) for pair in ties if EMPTY in pair}
        # The higher seed won every game, so the best are those with the lowest numbers.
        assert byes >= winners or byes == set(sorted(winners)[: len(byes)]), size
        assert not any(winners.issuperset(pair) for pair in ties), size


@pytest.mark.parametrize("staying", [0, 1])
def test_a_reserve_parts_no_two_and_does_not_start_against_its_own_group(staying):
    for size in range(14, 70, 3):
        groups = GROUPS.groups(event_of("groups", size))
        group_of = {each: n for n, group in enumerate(groups) for each in group}
        for short in (groups[0], groups[1], groups[-1]):
            event = after_the_groups(size, absent=short[staying:])
            ties = first_ties(event)
            top, bottom = halves(ties)
            assert (top | bottom).isdisjoint(short[staying:])
            for two in (set(each[:2]) for each in groups if each != short):
                assert len(top & two) == len(bottom & two) == 1, size
            assert all(group_of[a] != group_of[b] for a, b in ties if EMPTY not in (a, b)), size


def byes(event):
    return [t.entrants[0] for t in draw(event, event.drawn + 1, event.active) if t.part == "bye"]


def forfeit(number, winner, away):
    marks = {winner: Mark(1), away: Mark(absent=True)}
    return Meeting(number, Table((winner, away)), "forfeit", marks)


def test_a_side_that_has_won_by_forfeit_gets_no_bye_while_another_can_take_it():
    event = play_round(event_of("swiss", 5))
    first = [forfeit(1, 4, 2) if 2 in m.table.entrants else m for m in event.meetings]
    assert {m.table.contest for m in first} == {m.table.contest for m in event.meetings}
    event = replace(event, meetings=tuple(first))
    for _ in range(4):
        event = play_round(event)
    order = [m.table.entrants[0] for m in event.within("bye")]
    assert (order[-1], max(Counter(order).values())) == (4, 1)


def test_in_a_large_field_the_bye_looks_beyond_the_lowest_block():
    # 1 to 10 won their games and then drew. 21 to 77 have only a forfeit. The rest have left.
    meetings = [
        *(game(1, n, n + 10) for n in range(1, 11)),
        *(game(2, n, n + 1, (1, 1)) for n in range(1, 11, 2)),
        *(forfeit(1, n, n + 57) for n in range(21, 78)),
    ]
    event = event_of("swiss", 134, meetings=tuple(meetings))
    gone = frozenset({*range(11, 21), *range(78, 135)})
    event = replace(event, fields=dict.fromkeys((1, 2), event.active), withdrawn=gone)
    assert byes(event) == [10]
