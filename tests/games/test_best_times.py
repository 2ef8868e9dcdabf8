"""The Bonuses' `best-times` rule."""

from dataclasses import replace

import pytest

from games.bots import STRENGTHS
from games.inputs import Away, Join
from games.registry import GAMES
from games.simulation import simulate
from games.views import Message
from tests.games.test_educator_bonus import bonus, champions, places


def timed(seats=4, rows=(2, 2), **options):
    return bonus(seats, rows, advance="best-times", **options)


def play(match, *seconds):
    """Plays one round, given each seat's seconds to a right answer. None means no answer."""
    for took, seat in sorted((each, seat) for seat, each in enumerate(seconds) if each):
        match.answer(seat, 1000 * took)
    return match.next_target()


def test_the_quickest_go_through_from_any_row_and_the_early_rounds_still_count():
    match = timed(rounds=2, final_rounds=1)
    play(match, 2, 4, 6, 7)
    for seat, took in enumerate((2, 4, 6, 7)):
        match.answer(seat, 1000 * took)
    match.tick()
    assert champions(match) == {0, 1}
    assert match.view(role="public").status == Message("status.regroup", {"count": 2})
    assert match.view(2).status.key == "status.times-count"
    # In all, they take 9, 12, 21 and 15 seconds.
    assert places(play(match.next_target(), 5, 4, 9, 1)) == (1, 2, 4, 3)


@pytest.mark.parametrize(("misses", "expected"), [(1, (1, 2)), (2, (2, 1))])
def test_one_round_in_four_is_forgiven_and_any_other_miss_takes_the_whole_time(misses, expected):
    match = timed(2, (2,), rounds=2, final_rounds=2)
    for number in range(4):
        if number < misses:
            match.answer(0, 100, right=False)
        play(match, None if number < misses else 1, 10)
    assert places(match) == expected


@pytest.mark.parametrize(("missed", "expected"), [(2, (2, 3, 1)), (3, (1, 2, 3))])
def test_a_late_pair_is_judged_on_its_own_rounds_if_those_are_half(missed, expected):
    match = timed(2, (3,), rounds=2, final_rounds=2)
    for number in range(4):
        if number == missed - 1:
            match.apply(Join(match.now, 2))
        play(match, 5, 6, 4 if number >= missed else None)
    assert places(match) == expected


@pytest.mark.parametrize(("leaves_after_looking", "expected"), [(False, (1, 2)), (True, (2, 1))])
def test_a_round_is_excused_only_for_a_pair_that_was_away_at_its_deal(
    leaves_after_looking, expected
):
    match = timed(2, (2,), rounds=2, final_rounds=2)
    play(match, 4, 5)
    match.answer(0, 4000)
    match.answer(1, 5000)
    for _ in range(2):
        match.apply(Away(match.now, () if leaves_after_looking else (0,)))
        match.next_target().apply(Away(match.now, (0,)))
        match.answer(1, 5000)
    assert places(match.next_target()) == expected


def test_a_voided_rounds_times_are_forgotten():
    match = play(timed(2, (2,), rounds=1, final_rounds=1), 1, 20)
    match.control("void", 1)
    assert places(play(play(match.next_target(), 3, 2), 3, 2)) == (2, 1)


def test_where_most_cards_win_they_count_before_time():
    match = timed(2, (2,), rounds=1, final_rounds=1, judge="most-cards")
    for _ in range(2):
        assert match.answer(0, 1000).cards < match.answer(1, 9000, fewest=5).cards
        match.next_target()
    assert places(match) == (2, 1)


def outcome(slug, paces, seed, **options):
    game, bots = GAMES[slug], [replace(STRENGTHS["medium"], pace=each) for each in paces]
    return simulate(game, game.rules.resolve(options), bots, seed).outcome


def test_on_a_level_field_places_follow_wins():
    options = {"field": "level", "rounds": 3, "final_rounds": 3}
    by_wins, by_times = (
        outcome("educator-bonus", (1, 2, 4) * 2, "level", advance=each, **options)
        for each in ("most-wins", "best-times")
    )
    assert by_times == by_wins


def test_the_spelling_bonus_has_it_too():
    options = {"advance": "best-times", "rounds": 3, "final_rounds": 3}
    assert outcome("spelling-bonus", (2, 0.2, 0.6, 2), "words", **options).places[1:3] == (1, 2)


def test_the_quickest_of_fourteen_bots_is_usually_champion():
    """The first matches of the run in docs/performance.md."""
    paces = [1 + 0.15 * seat for seat in range(14)]
    played = [
        outcome("educator-bonus", paces, f"figure:{n}", advance="best-times") for n in range(12)
    ]
    assert sum(each.places[0] == 1 for each in played) >= 0.7 * len(played)
