"""Whole tournaments, on the pure formats."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from competitions.formats.draws import FORMATS, draw, format_of
from competitions.formats.round_robin import round_robin
from competitions.formats.teams import share_out
from games.dice import Dice
from games.game import rank
from tests.formats.playing import event_of, game, places_of, play_out, play_round, unfinished


def seated(event, number=None):
    """How many real games each entrant played."""
    games = (m for m in event.meetings if m.state == "played" and number in (None, m.round))
    return Counter(e for m in games for e in m.table.entrants if m.mark(e).place)


def pairings(entrants):
    """Yields every way to split the entrants into pairs."""
    if not entrants:
        yield []
    for other in entrants[1:]:
        for rest in pairings([each for each in entrants[1:] if each != other]):
            yield [(entrants[0], other), *rest]


@cache
def played_by_seed(name, entrants):
    """Events are frozen, so tests can share them."""
    return play_out(event_of(name, entrants, rounds=3))


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr("competitions.formats.mixer.LIVE_WORK", 3000)


@pytest.mark.parametrize("name", FORMATS)
def test_case_18_every_format_plays_to_the_end_and_everyone_plays_twice(name, brief_search):
    for entrants in range(2, 41):
        event = played_by_seed(name, entrants)
        games, places = seated(event), places_of(event)
        assert min(games[each] for each in event.entrants) >= 2, entrants
        assert sorted(places) == list(event.entrants)
        # The top seed always wins. In a mixer, so may another who never met it.
        assert places[1] == 1 or name == "mixer"


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_ends_under_random_absences_ties_withdrawals_and_late_entries(
    name, brief_search
):
    for seed in range(40):
        dice = random.Random(seed)

        def places(came, dice=dice):
            return dict(zip(came, rank([(dice.randrange(3),) for _ in came]), strict=True))

        event = event_of(name, dice.randint(2, 18), rounds=4, table_size=dice.randint(3, 5))
        while unfinished(event):
            absent = [each for each in event.entrants if dice.random() < 0.15]
            event = play_round(event, places, absent)
            assert max(seated(event, event.drawn).values(), default=1) == 1
            assert event.withdrawn.union(absent).isdisjoint(seated(event, event.drawn))
            if dice.random() < 0.4:
                event = replace(event, withdrawn=event.withdrawn ^ {dice.choice(event.entrants)})
            if dice.random() < 0.3 and event.drawn < 5:
                late = len(event.entrants) + 1
                classes = {**event.classes, late: 0}
                event = replace(event, entrants=(*event.entrants, late), classes=classes)
            assert event.drawn < 40, seed
        final = places_of(event)
        assert sorted(final) == list(event.entrants), seed
        assert list(final.values()) == list(rank([(-each,) for each in final.values()]))
        for number in event.fields:
            # A round that depends on results must come out the same if it is drawn again now.
            if format_of(event).needs_results(event, number):
                again = {t.rivals for t in draw(event, number, event.active) if t.rivals}
                played = {m.table.rivals for m in event.meetings if m.round == number} - {()}
                assert again == played, seed


@pytest.mark.parametrize(("entrants", "double"), [(6, False), (7, False), (8, True), (2, True)])
def test_a_tournaments_round_robin_is_the_berger_tables(entrants, double):
    event = play_out(event_of("round-robin", entrants, double=double))
    drawn = [[m.table.entrants for m in event.meetings if m.round == n] for n in event.fields]
    assert drawn == [list(each.tables) for each in round_robin(entrants, double)]


def test_a_late_entrant_to_a_round_robin_still_meets_everyone_once():
    event = play_round(play_round(event_of("round-robin", 8)))
    event = play_out(replace(event, entrants=tuple(range(1, 10))))
    assert event.met("league") == Counter(map(frozenset, combinations(range(1, 10), 2)))
    assert event.drawn <= 12


def test_case_17_seven_teams_in_five_rounds_get_no_second_bye_and_a_bye_is_in_no_mean():
    for seed in range(30):
        dice = random.Random(seed)
        event = play_out(
            event_of("swiss", 7),
            lambda came, d=dice: dict(zip(d.sample(came, len(came)), (1, 2), strict=False)),
        )
        byes = [each.table.entrants[0] for each in event.within("bye")]
        assert len(byes) == len(set(byes)) == 5
        for each in format_of(event).standings(event):
            wins = sum(m.mark(each.entrant).place == 1 for m in event.within("league"))
            assert each.played == 5 - (each.entrant in byes)
            assert each.figures["mean"] * each.played == wins
            assert each.figures["points"] == wins + (each.entrant in byes)


def test_swiss_has_the_fewest_rematches_and_then_the_closest_scores_that_brute_force_finds():
    for seed in range(12):
        dice, event = random.Random(seed), event_of("swiss", 8, rounds=9)
        while unfinished(event):
            met, book = event.met("league"), FORMATS["swiss"].scorebook(event)

            def cost(pairs, met=met, book=book):
                gaps = sum((book.points(a) - book.points(b)) ** 2 for a, b in pairs)
                return sum(met[frozenset(pair)] ** 2 for pair in pairs), gaps

            event = play_round(event, lambda came, d=dice: {e: d.randint(1, 2) for e in came})
            drawn = [m.table.entrants for m in event.meetings if m.round == event.drawn]
            assert cost(drawn) == min(map(cost, pairings(event.entrants)))


def test_swiss_opens_top_half_against_bottom_and_a_large_field_has_no_rematch():
    assert [t.entrants for t in draw(event_of("swiss", 6), 1, frozenset(range(7)))] == [
        (1, 4),
        (2, 5),
        (3, 6),
    ]
    event, shares = play_out(event_of("swiss", 131, rounds=4)), []
    assert set(event.met("league").values()) == {1}
    draw(event, 5, event.active, shares.append)
    assert shares == [1 / 3, 2 / 3, 1]


def test_only_a_first_absence_from_an_open_draw_earns_half_a_point():
    event = play_round(play_round(event_of("mixer", 9), absent=[9]), absent=[9])
    assert FORMATS["mixer"].scorebook(event).points(9) == 0.5


@pytest.mark.parametrize("entrants", range(24, 33))
def test_a_tournaments_mixer_repeats_no_meeting_even_with_someone_away(entrants):
    assert set(play_out(event_of("mixer", entrants)).met("league").values()) == {1}
    event = play_round(play_round(event_of("mixer", entrants + 1, rounds=4)), absent=[3])
    assert set(play_out(event).met("league").values()) == {1}


def test_case_22_in_a_knockout_of_16_everyone_plays_every_round_for_a_place():
    event = play_out(event_of("knockout", 16))
    assert seated(event) == dict.fromkeys(range(1, 17), 4)
    assert places_of(event) == {each: each for each in range(1, 17)}
    last = [each.table.label for each in event.meetings if each.round == 4]
    assert last == [(n, n + 1) for n in range(1, 17, 2)]


@pytest.mark.parametrize("name", ["knockout", "groups"])
def test_no_more_than_one_entrant_is_ever_idle_and_the_best_two_meet_last(name):
    for entrants in range(4, 41):
        event = played_by_seed(name, entrants)
        assert all(len(seated(event, n)) >= entrants - 1 for n in event.fields), entrants
        places = places_of(event)
        assert (places[1], places[2]) == (1, 2)


def test_a_tie_sends_the_higher_seed_through_but_a_tied_final_is_shared():
    event = play_out(event_of("knockout", 4), lambda came: dict.fromkeys(came, 1))
    assert places_of(event) == {1: 1, 2: 1, 3: 3, 4: 3}
    assert all(tie.by_seed for tie in FORMATS["knockout"].bracket(event).rounds[1])


def test_one_who_is_only_absent_goes_through_before_one_who_has_withdrawn():
    event = play_round(event_of("knockout", 4), absent=[1, 4])
    assert draw(event, 2, event.active)[0].entrants == (1, 2)
    event = replace(play_round(event_of("knockout", 8)), withdrawn=frozenset({1}))
    assert places_of(play_out(play_round(event, absent=[4])))[4] == 2


@pytest.mark.parametrize("entrants", range(6, 41))
def test_no_group_meets_itself_as_the_finals_open(entrants):
    event, groups = played_by_seed("groups", entrants), FORMATS["groups"]
    first = groups.bracket(event).tables(groups.first_final(event))
    members = groups.groups(event)
    assert {len(each) for each in members} <= {3, 4, 5}
    assert not any(set(t.entrants) <= set(each) for t in first for each in members)


def test_heats_send_each_classs_best_three_to_the_final_and_many_classes_need_semi_finals():
    event = play_out(event_of("heats", 20, classes={n: n % 2 for n in range(1, 21)}))
    (final,) = event.within("final")
    assert sorted(final.table.entrants) == [1, 2, 3, 4, 5, 6]
    large = play_out(event_of("heats", 140, classes={n: n % 70 for n in range(1, 141)}))
    assert [len(each.table.entrants) for each in large.within("semi", "final")] == [24, 23, 23, 30]
    assert places_of(large)[1] == 1


def test_a_corrected_result_changes_who_goes_through():
    event = play_round(event_of("knockout", 4))
    upset = replace(game(1, 1, 4, (2, 1)), table=event.meetings[0].table)
    event = replace(event, meetings=(upset, event.meetings[1]))
    assert [each.entrants for each in draw(event, 2, event.active)] == [(4, 2), (1, 3)]


def test_groups_by_level_are_neighbours_and_balanced_ones_have_equal_totals():
    strengths, dice = [float(n) for n in range(12)], Dice(1)
    level = share_out(strengths, [4, 4, 4], "level", set(), dice)
    assert [sorted(each) for each in level] == [[8, 9, 10, 11], [4, 5, 6, 7], [0, 1, 2, 3]]
    balanced = share_out(strengths, [3] * 4, "balanced", set(), dice)
    assert sorted(map(sum, balanced)) == [16, 16, 17, 17]


@pytest.mark.parametrize("method", ["random", "level", "balanced"])
def test_those_kept_apart_never_share_a_group(method):
    for seed in range(30):
        dice = Dice(seed)
        apart = {frozenset(dice.sample(range(28), 2)) for _ in range(20)}
        groups = share_out([dice.fraction() for _ in range(28)], [4] * 7, method, apart, dice)
        assert sorted(each for group in groups for each in group) == list(range(28))
        assert not any(two <= set(group) for two in apart for group in groups)
