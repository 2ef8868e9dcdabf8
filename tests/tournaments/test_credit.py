"""Certificates, screens, boards and exports credit the children who played, and no others."""

import re

import pytest

from competitions.lessons.joining import planned_partners
from competitions.privacy.erasure import erase
from competitions.roster.grouping import make_teams, mark_absent
from competitions.roster.models import Pupil
from competitions.tasks import run_tournaments
from tests.support.cup import Cup, finish_games
from tests.support.office import export
from tests.support.school import add_pupils, make_class
from tests.tournaments.test_lobby import notes, opened


def children(cup, seed):
    return [each.pupil for each in cup.row.entrants.get(seed=seed).members.order_by("pk")]


def awards(cup):
    """The heading of each child's certificate, by name."""
    found = re.findall(r"<h2>(.*?)</h2>\s*.*?<bdi>(.*?)</bdi>", cup.page("paper/certificates/"))
    assert len(dict(each[::-1] for each in found)) == len(found)
    return {name: heading for heading, name in found}


def champions(cup):
    return {name for name, heading in awards(cup).items() if heading == "Champion!"}


def play_out(cup):
    while cup.row.is_open:
        cup.on_paper()


def substitute(cup, seed, leaving, coming):
    path = f"entrants/{cup.seeds[seed]}/"
    page = cup.post(path, do="substitute", leaving=leaving.pk, coming=coming.pk).text
    assert "plays from now on" in page


def correct(cup, table, order):
    return cup.confirm(f"tables/{table.pk}/", do="save", **cup.result(table, order))


@pytest.fixture
def two_pairs(teacher):
    return Cup(teacher, [make_class(teacher, 4)], aliases="")


def test_a_child_who_was_absent_or_replaced_before_playing_is_no_champion(
    teacher, school_class, office
):
    make_teams(school_class, 4)
    cup = Cup(teacher, [school_class], kind="teams")
    absent, replaced, *rest = children(cup, 1)
    (spare,) = add_pupils(school_class, ["Spare Hand"])
    mark_absent(absent, True)
    substitute(cup, 1, replaced, spare)
    play_out(cup)
    assert champions(cup) == {each.name for each in (*rest, spare)}
    assert awards(cup).keys().isdisjoint({absent.name, replaced.name})
    results = export(office, "results", f"tournament-{cup.pk}").decode()
    assert [each.given in results for each in (absent, replaced, spare)] == [False, False, True]
    assert [each.credits.count() for each in (absent, replaced, spare)] == [0, 0, 2]


def test_a_pair_whose_partner_never_came_is_shown_as_the_child_who_did(two_pairs):
    came, absent = children(two_pairs, 1)
    mark_absent(absent, True)
    play_out(two_pairs)
    for path in ("", "standings/", "display/", "paper/standings/"):
        page = two_pairs.page(path)
        assert (came.given in page, absent.given in page) == (True, False), path


def test_only_the_tablets_that_played_are_told_that_they_won(teacher, school_class, clock):
    make_teams(school_class, 4)
    cup = Cup(teacher, [school_class], kind="teams")
    lesson, winners = opened(cup), {each.pk for each in children(cup, 1)}
    groups = planned_partners(lesson)
    early, late = (each for each in groups if winners.issuperset(each))
    ((played, _), *_) = cup.join(lesson, [early, *(e for e in groups if winners.isdisjoint(e))])
    cup.do("start")
    for _ in range(2):
        finish_games(lesson, lambda seats: [each.placings.get().entrant.seed for each in seats])
        clock.go(seconds=21)
        run_tournaments()
    ((watched, _),) = cup.join(lesson, [late])
    assert notes(lesson, played) == ["🏆 You have won the tournament!"]
    assert "won" not in "".join(notes(lesson, watched))
    assert champions(cup) == {each.name for each in Pupil.objects.filter(pk__in=early)}


def test_a_child_who_changed_sides_has_one_certificate_for_a_side_that_they_played_for(teacher):
    cup = Cup(teacher, [make_class(teacher, 8)], format="knockout")
    (moved, _), (leaving, _) = children(cup, 1), children(cup, 2)
    substitute(cup, 2, leaving, moved)
    play_out(cup)
    assert awards(cup)[moved.name] == "Second place!"


def test_a_result_typed_again_stays_with_those_who_played_it(two_pairs, clock):
    (leaving, partner), (absent, rival) = children(two_pairs, 1), children(two_pairs, 2)
    (spare,) = add_pupils(two_pairs.row.classes.get(), ["Spare Hand"])
    mark_absent(absent, True)
    two_pairs.on_paper()
    table, day = two_pairs.table_of(1, 1), partner.credits.get().day
    clock.go(days=2)
    substitute(two_pairs, 1, leaving, spare)
    two_pairs.confirm(f"tables/{table.pk}/", do="void")
    correct(two_pairs, table, [2, 1])
    assert [
        list(each.credits.values_list("points", "day"))
        for each in (leaving, partner, rival, absent, spare)
    ] == [[(10, day)], [(10, day)], [(100, day)], [], []]


def test_a_correction_gives_an_erased_child_nothing_back(two_pairs, administrator):
    gone, partner = children(two_pairs, 2)
    two_pairs.on_paper()
    erase(gone, administrator)
    correct(two_pairs, two_pairs.table_of(1, 1), [2, 1])
    assert (gone.credits.count(), partner.credits.get().points) == (0, 100)


def test_a_pair_away_for_both_heats_is_not_in_the_final_and_has_no_place(teacher):
    classes = [make_class(teacher, 4, name) for name in ("Ash", "Elm")]
    cup = Cup(teacher, classes, format="heats", game_0="educator-bonus")
    for each in children(cup, 1):
        mark_absent(each, True)
    for _ in range(4):
        cup.on_paper()
    for each in children(cup, 1):
        mark_absent(each, False)
    play_out(cup)
    assert [sorted(each) for each in cup.tables(3)] == [[2, 3, 4]]
    assert cup.places == {2: 1, 3: 2, 4: 3, 1: 4}


def test_a_side_that_had_only_a_forfeit_does_not_lead_the_table(teacher):
    cup = Cup(teacher, [make_class(teacher, 8)], aliases="")
    cup.post("entrants/", absent=cup.seeds[4])
    cup.on_paper()
    assert cup.page("standings/").count("No game played") == 2
    assert children(cup, 1)[0].given not in cup.page("display/")
    assert children(cup, 2)[0].given in cup.page("display/")
