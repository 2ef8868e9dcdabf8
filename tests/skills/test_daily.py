"""Choosing a day's practice, with no database."""

from itertools import pairwise
from statistics import fmean

import pytest

from competitions.skills.child import ChildProfile, SubjectProfile
from competitions.skills.daily import plan_day
from competitions.skills.free_choice import OFFERED, games_for
from competitions.skills.memory import Met, remembered
from competitions.skills.picking import aim_after
from games.dice import Dice
from games.levels.model import Level
from games.numbers.facts import Fact
from games.words.dictionary import GRADES
from games.words.features import features_of
from tests.tools import forgetting

TODAY = 100
WEEK = ("because", "friend", "people", "school", "water", "could", "every", "great")


def child(grade="3", facts=(), words=(), skills="", **details):
    """A `ChildProfile` pinned at this grade, so that its level is known."""
    numbers, spelling = (Level.starting(e).pinned(grade) for e in ("arithmetic", "spelling"))
    return ChildProfile(
        SubjectProfile(numbers, facts, skills), SubjectProfile(spelling, words, skills), **details
    )


def day(who, today=TODAY):
    return plan_day(who, today, today, Dice(today))


def items(parts, *games):
    return [item for part in parts if not games or part.game in games for item in part.items]


def facts_in(parts):
    return list(filter(None, map(Fact.read, items(parts))))


def words_in(parts):
    return [each for each in items(parts) if not Fact.read(each)]


def gaps(*answers):
    met = [Met(on, "cat", *rest) for on, *rest in answers]
    return [remembered(met[: n + 1])["cat"].gap for n in range(len(met))]


def test_each_review_doubles_the_wait_and_a_miss_brings_it_back_to_a_day():
    reviews = [(on, True) for on in (1, 3, 7, 15, 31, 63, 123)]
    assert gaps((0, False), *reviews, (124, False)) == [1, 2, 4, 8, 16, 32, 60, 60, 1]


def test_an_answer_that_proves_little_earns_no_longer_wait():
    assert gaps((0, False), (0, True)) == [1, 1], "just after being shown it"
    assert gaps((0, False), (3, True, "copy")) == [1, 1], "with the word in sight"
    assert gaps((0, True), (1, True)) == [21, 21], "long before it was due"


def test_the_aim_leans_against_how_the_child_has_been_doing():
    def aim(right_in_four):
        return aim_after([Met(0, "2 + 2", n % 4 < right_in_four) for n in range(60)])

    assert aim(4) < aim(3) == aim_after([]) == 0.75 < aim(2)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("details", [{}, {"listed": WEEK}, {"time": 200}, {"in_english": False}])
def test_it_lasts_about_five_minutes_and_no_check_follows_a_check(grade, details):
    for today in range(5):
        parts = day(child(grade, **details), today)
        assert 280 <= sum(each.seconds for each in parts) <= 330
        checks = [each.game.endswith("-check") for each in parts]
        assert not checks[0]
        assert (True, True) not in pairwise(checks)


def test_a_missed_fact_and_a_due_one_come_and_one_that_can_wait_does_not():
    facts = [Met(TODAY - 30, "2 * 3", True), Met(TODAY - 2, "2 * 4", True)]
    parts = day(child(facts=[*facts, Met(TODAY - 1, "6 * 7", False)]))
    assert {"2 * 3", "6 * 7"} <= set(items(parts, "fact-check"))
    assert "2 * 4" not in items(parts)


def test_a_miss_far_above_their_level_is_left_alone():
    parts = day(child("1", facts=[Met(TODAY - 1, "12 * 12", False)]))
    assert {fact.sign for fact in facts_in(parts)} <= set("+-")


def test_a_second_go_on_the_same_day_has_other_facts():
    first = day(child())
    second = day(child(facts=[Met(TODAY, str(fact), True) for fact in facts_in(first)]))
    assert set(facts_in(first)).isdisjoint(facts_in(second))


def test_the_games_and_their_order_change_from_day_to_day():
    week = [tuple(e.game for e in day(child("2", listed=WEEK), today)) for today in range(5)]
    assert len(set(week)) >= 4


def test_chosen_skills_fill_the_games_and_leave_older_facts_a_place_in_the_check():
    parts = day(child("1", facts=[Met(TODAY - 30, "2 + 3", True)], skills="times-7,silent-e"))
    others = [f for f in facts_in(parts) if f.sign != "*" or 7 not in (f.left, f.right)]
    assert others == [Fact(2, "+", 3)]
    assert words_in(parts)
    assert all("silent-e" in features_of(word) for word in words_in(parts))


def test_a_child_with_no_record_is_placed_by_the_whole_check_after_a_game():
    new = ChildProfile(
        *(SubjectProfile(Level.starting(each, "3")) for each in ("arithmetic", "spelling"))
    )
    parts = day(new)
    assert parts[0].items
    assert parts[1] == ("fact-check", (), 120)
    assert sum(each.seconds for each in parts) == 300


def test_a_five_year_old_has_sums_within_ten_and_no_words_but_the_teachers():
    for today in range(6):
        parts = day(child("K"), today)
        assert not words_in(parts)
        assert max(max(fact.left, fact.value) for fact in facts_in(parts)) <= 10
    assert set(words_in(day(child("K", listed=("I", "the", "go"))))) == {"I", "the", "go"}


def test_another_language_has_only_its_lists_and_nothing_read_aloud():
    missed = [Met(TODAY - 9, "niño", False), Met(TODAY - 9, "cat", False)]
    ours = {"listed": ("casa", "árbol"), "listed_before": frozenset(["niño"]), "in_english": False}
    parts = day(child(words=missed, skills="silent-e", **ours))
    assert set(words_in(parts)) == {"casa", "árbol", "niño"}
    assert not items(parts, "word-check")


def test_a_word_that_no_hand_can_hold_is_only_asked():
    parts = day(child(listed=("a", "responsibilities", "cat")))
    assert sorted(words_in(parts)) == ["a", "cat", "cat", "responsibilities"]


def test_a_word_missed_in_a_test_comes_back_in_later_weeks_however_hard():
    friday, asked_on = 4, []
    # A crowd of ordinary misses does not push it out.
    words = [Met(3, word, False) for word in ("cat", "dog", "sun", "hat", "pig", "bed")]
    words.append(Met(friday, "necessary", False, "test"))
    for today in (each for each in range(7, 35) if each % 7 < 5):
        heard = items(day(child("1", words=tuple(words), listed=WEEK), today), "word-check")
        words += (Met(today, word, word == "necessary") for word in heard)
        asked_on += [today] * ("necessary" in heard)
    assert asked_on == [7, 9, 14, 24]


def test_a_blocked_word_never_comes_back():
    missed = [Met(TODAY - 3, "necessary", False, "test")]
    assert "necessary" not in items(day(child(words=missed, allowed="necessary".__ne__)))


@pytest.mark.parametrize("grade", GRADES)
def test_free_choice_has_three_or_four_games_of_the_childs_grade(grade):
    for turn in range(6):
        for slow in (False, True):
            games = [
                g for e in ("arithmetic", "spelling") for g in games_for(e, grade, (), slow, turn)
            ]
            assert len(set(games)) in (3, 4)
            assert all(grade in game.grades and game.slug in OFFERED for game in games)
            assert not slow or not {"tots", "a-quick"} & {game.slug for game in games}
            assert grade != "K" or "spelling" not in {game.skill for game in games}


def test_free_choice_can_deal_the_chosen_skill():
    for turn in range(6):
        games = games_for("arithmetic", "K", ["bonds-10"], False, turn)
        assert "tots" not in [game.slug for game in games]


@pytest.mark.parametrize("kind", forgetting.KINDS)
def test_a_simulated_term_leaves_more_known_than_random_practice_of_equal_length(kind):
    rows = [forgetting.compare(kind, "middle", number, seed=1) for number in range(4)]
    mean = forgetting.Compared(*map(fmean, zip(*rows, strict=True)))
    assert mean.chosen > max(mean.random, mean.at_level) > mean.none
    assert 0.7 < mean.right < 0.85
