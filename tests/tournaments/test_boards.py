"""The leaderboards count a tournament's tables for exactly as long as those tables stand."""

import random
from collections import Counter

import pytest
from django.db.models import Sum

from competitions.matches.models import Credit
from competitions.tasks import run_tournaments
from competitions.tournaments import changes, results
from competitions.tournaments.drawing import finish_draw
from competitions.tournaments.models import Fixture, Member, Placing, Tournament
from competitions.tournaments.rounds import begin, current_rounds
from competitions.tournaments.running import advance
from tests.support.cup import Cup, finish_games
from tests.support.school import make_class
from tests.tournaments.test_credit import children, correct, play_out
from tests.tournaments.test_lobby import opened


def on_the_boards():
    return Counter(
        (pupil, round(points, 3)) for pupil, points in Credit.objects.values_list("pupil", "points")
    )


def earned(cup):
    """From the places that the tournament shows, with 100 points for first and 10 for last."""
    shown = Placing.objects.filter(fixture__in=cup.fixtures(status="played"), place__isnull=False)
    rows = list(shown.values_list("fixture", "entrant", "place"))
    members = list(Member.objects.filter(pupil__erased=False).values_list("entrant", "pupil"))
    if cup.row.kind == "classes":
        members = list(cup.row.entrants.values_list("pk", "school_class__enrolments__pupil"))
    found = Counter()
    for table, side, place in rows:
        others = [theirs for at, rival, theirs in rows if at == table and rival != side]
        share = sum((place < each) + (place == each) / 2 for each in others) / len(others)
        found.update((pupil, round(10 + 90 * share, 3)) for pk, pupil in members if pk == side)
    return found


def test_tables_that_lose_their_result_come_off_and_those_drawn_the_same_come_back(teacher, clock):
    cup = Cup(teacher, [make_class(teacher, 16)], format="knockout")
    play_out(cup)
    dethroned, bystander = children(cup, 1)[0], children(cup, 7)[0]
    day = teacher.school.today()
    clock.go(days=8)
    shown = correct(cup, cup.table_of(1, 1), [8, 1])
    # Two of round 2, and all four of round 3.
    assert "6 tables come off the leaderboards" in shown
    assert [each.points for each in dethroned.credits.all()] == [10]
    assert bystander.credits.count() == 2
    # As before, seed 4 loses in round 2, and so meets seed 3.
    correct(cup, cup.table_of(4, 2), [8, 4])
    cup.on_paper()
    cup.do("draw")
    assert cup.table_of(3, 3).status == "played"
    assert sorted(children(cup, 3)[0].credits.values_list("day", flat=True)) == [day] * 3
    assert on_the_boards() == earned(cup)


def test_games_on_tablets_come_off_too_for_their_classes_as_well(teacher, clock):
    cup = Cup(teacher, [make_class(teacher, 8)], format="knockout")
    lesson = opened(cup)
    cup.join(lesson)
    for _ in range(2):
        finish_games(lesson)
        clock.go(seconds=21)
        run_tournaments()
    assert (cup.row.status, Credit.objects.count()) == ("finished", 16)
    correct(cup, cup.table_of(1, 1), [4, 1])
    assert on_the_boards() == earned(cup)
    assert Credit.objects.aggregate(all=Sum("capped"))["all"] == 4 * (100 + 10)


def play_a_round(cup, dice, teacher):
    chosen = cup.round
    if chosen.status == "planned":
        begin(chosen, dice.sample(sorted(cup.seeds.values()), dice.choice([6, 7, 7])))
        finish_draw(chosen.pk)
    tables = {each: any_places(each, dice) for each in cup.fixtures(status__in=Fixture.UNFINISHED)}
    results.type_in_all(cup.row, tables, teacher)


def any_places(table, dice):
    sides = table.placings.values_list("entrant", flat=True)
    return {each: (dice.randint(1, 4), None) for each in sides if dice.random() < 0.93}


def change_something(cup, dice, teacher):
    table = dice.choice([each for each in cup.fixtures() if each.placings.count() > 1])
    action, side = dice.random(), table.placings.first().entrant
    if action < 0.6:
        results.type_in(table, any_places(table, dice), teacher)
    elif action < 0.75 or table.placings.filter(entrant__withdrawn=True).exists():
        results.void(table, teacher)
    elif action < 0.9:
        results.replay(table, teacher)
    else:
        changes.withdraw(side, teacher)
        if dice.random() < 0.5:
            changes.reinstate(side, teacher)


@pytest.mark.parametrize("name", Tournament.Format.values)
def test_after_any_corrections_the_credits_are_the_tournaments_present_results(teacher, name):
    random.seed(name)
    dice = random.Random(name)
    classes = [make_class(teacher, size, str(size)) for size in (8, 6)]
    cup = Cup(teacher, classes, format=name, game_0="educator-bonus")
    Tournament.objects.update(seed=name)
    for step in range(20):
        if current_rounds(cup.row) and (step < 5 or dice.random() < 0.45):
            play_a_round(cup, dice, teacher)
        else:
            change_something(cup, dice, teacher)
        advance(cup.row)
        assert on_the_boards() == earned(cup), step
    assert Credit.objects.exists()
