"""Rounds played with real cards: closing them, typing them in, and what the pages then say."""

import re
from decimal import Decimal

import pytest
from django.utils.html import strip_tags

from competitions.roster.models import Pupil
from competitions.roster.moving import archive
from competitions.tasks import run_tournaments
from competitions.tournaments.models import Fixture, Placing, Round
from competitions.tournaments.names import names_of
from competitions.tournaments.result_form import ResultForm
from games.registry import GAMES
from tests.support.cup import Cup
from tests.support.school import make_class


def cup_of(teacher, sides, **options):
    return Cup(teacher, [make_class(teacher, sides)], kind="pupils", **options)


def leave_school(cup, *seeds):
    for each in Pupil.objects.filter(entries__entrant__seed__in=seeds):
        archive(each, cup.row.organiser)


def test_a_round_closes_when_its_last_table_loses_a_side_to_the_roster(teacher):
    cup = cup_of(teacher, 4)
    cup.on_paper(leave=[1])
    leave_school(cup, 1)
    assert "still to finish" not in cup.page()
    assert cup.round.number == 2


@pytest.mark.parametrize("name", ["swiss", "mixer", "knockout"])
def test_a_round_that_is_drawn_with_no_table_to_play_closes(teacher, name):
    cup = cup_of(teacher, 4, format=name)
    cup.on_paper()
    leave_school(cup, 2, 3, 4)
    assert "still to finish" not in cup.do("draw").text
    assert cup.row.rounds.get(number=2).status == Round.Status.DONE


def test_a_round_that_was_left_open_with_no_table_closes_by_itself(teacher):
    cup = cup_of(teacher, 4)
    cup.do("draw")
    Fixture.objects.update(status=Fixture.Status.VOID)
    run_tournaments()
    assert cup.round.number == 2


def test_finals_drawn_before_the_halves_were_kept_apart_stand_after_a_correction(teacher):
    cup = cup_of(teacher, 16, format="groups")
    for _ in range(4):
        cup.on_paper()
    assert sorted(cup.tables(4)) == [(1, 7), (2, 8), (3, 5), (4, 6)]
    # Store a draw in which seeds 1 and 8, from one group, could meet in the semi-final.
    seeds = cup.seeds
    for winner, second in ((1, 5), (2, 6), (3, 7), (4, 8)):
        theirs = Placing.objects.filter(fixture=cup.table_of(winner, 4), place=2)
        theirs.update(entrant=seeds[second])
    Round.objects.update(keeps_groups_apart=False)
    cup.on_paper()
    played = set(cup.fixtures(status="played"))

    table = next(
        each
        for each in cup.fixtures(placings__entrant__seed=16, part="group")
        if 9 in seeds_at(each)
    )
    cup.confirm(f"tables/{table.pk}/", do="save", **cup.result(table, [16, 9]))
    assert set(cup.fixtures(status="played")) == played
    assert sorted(cup.tables(4)) == [(1, 5), (2, 6), (3, 7), (4, 8)]


def seeds_at(fixture):
    return [each.entrant.seed for each in fixture.placings.all()]


def scored(table, *lines):
    """The form for a table, from each side's place and score."""
    form = {}
    for placing, (place, score) in zip(table.placings.all(), lines, strict=True):
        form[f"table-{table.pk}-place_{placing.entrant_id}"] = place
        form[f"table-{table.pk}-score_{placing.entrant_id}"] = score
    return form


def test_a_warning_names_the_first_two_whose_places_and_scores_disagree(teacher):
    cup = cup_of(teacher, 3, format="mixer", table_size=3)
    cup.do("draw")
    (table,) = cup.fixtures()
    for slug, lines, warning in [
        ("slap-match", [(1, 9), (2, 4), (2, 4)], ""),
        ("slap-match", [(1, 9), (2, ""), ("away", 20)], ""),
        ("slap-match", [(3, 1), (2, ""), (1, 0)], "with 0 against 1, but the highest score wins"),
        ("slap-match", [(1, 9), (2, 4), (2, 5)], "share a place, but scored 4 and 5"),
        ("slap-match", [(1, 9), (2, 4), (3, 4)], "both scored 4, but have different places"),
        ("surprise", [(1, 9), (2, 4), (3, 4)], ""),
        ("donkey-oaty", [(1, 0), (2, 4), (3, 9)], ""),
        ("donkey-oaty", [(1, 9), (2, 4), (3, 0)], "with 9 against 4, but the lowest score wins"),
    ]:
        form = ResultForm(table, names_of(cup.row), scored(table, *lines))
        assert form.is_valid()
        doubt = form.doubt(GAMES[slug])
        assert warning in doubt if warning else not doubt


def test_places_that_contradict_the_scores_are_saved_only_after_a_warning(teacher):
    cup = cup_of(teacher, 4)
    cup.do("draw")
    (first, second), path = cup.fixtures(), f"rounds/{cup.round.pk}/results/"
    form = scored(first, (1, 3), (2, 17)) | scored(second, (1, 26), (2, 5))
    page = cup.post(path, **form).text
    assert page.count("but the highest score wins") == 1
    assert all(f'value="{score}"' in page for score in (3, 17, 26, 5))
    warned = re.findall(r'name="warned" value="([^"]+)"', page)
    another_slip = form | scored(first, (1, 3), (2, 18))
    assert "3 against 18" in cup.post(path, warned=warned, **another_slip).text
    assert not cup.fixtures(status="played")
    assert "2 results are saved" in cup.post(path, warned=warned, **form).text

    path, form = f"tables/{second.pk}/", scored(second, (2, 26), (1, 7))
    back = cup.post(path, do="save", revise=1, reason="Recount", **form).text
    assert all(each in back for each in ('value="7"', 'value="Recount"', "Save the result"))
    assert "with 7 against 26" in cup.confirm(path, do="save", **form)
    assert list(second.placings.values_list("place", "score")) == [(2, 26), (1, 7)]


def cells(page, pattern="<tbody>(.*?)</tbody>"):
    rows = re.findall("<tr>(.*?)</tr>", "".join(re.findall(pattern, page, re.S)), re.S)
    return [
        [" ".join(strip_tags(e).split()) for e in re.findall("<td.*?</td>", row, re.S)]
        for row in rows
    ]


def test_a_correction_shows_the_places_still_played_for_until_they_are_settled(teacher):
    cup = cup_of(teacher, 8, format="knockout")

    def swap(number, order):
        table = cup.table_of(order[0], number)
        return cells(cup.confirm(f"tables/{table.pk}/", do="save", **cup.result(table, order)))

    cup.on_paper(leave=[2])
    assert swap(1, [8, 1]) == [["5–8", "↑ 1–4"], ["1–4", "↓ 5–8"]]
    while cup.row.is_open:
        cup.on_paper()
    assert swap(3, [4, 2]) == [["2", "↑ 1"], ["1", "↓ 2"]]


def test_in_the_groups_a_correction_shows_places_in_the_group(teacher):
    cup = cup_of(teacher, 8, format="groups")
    cup.on_paper()
    table = cup.table_of(8, 1)
    page = cup.confirm(f"tables/{table.pk}/", do="save", **cup.result(table, [8, 1]))
    assert cells(page) == [["3 in group 1", "↑ 1 in group 1"], ["1 in group 1", "↓ 3 in group 1"]]


@pytest.mark.parametrize(("name", "sides"), [("swiss", 5), ("mixer", 6)])
def test_the_working_adds_up_to_the_figures_in_the_standings(teacher, name, sides):
    order = ("points", "buchholz", "buchholz-cut", "sonneborn-berger")
    cup = cup_of(teacher, sides, format=name, **{f"tie_break_{n}": e for n, e in enumerate(order)})
    cup.on_paper()
    leave_school(cup, 2)
    cup.on_paper()
    cup.on_paper()
    page, told = cup.page("standings/"), ""
    links = dict.fromkeys(re.findall(r"working=\d+", page))
    assert len(links) == sides
    for line, link in zip(cells(page), links, strict=True):
        working = cup.page(f"standings/?{link}").split('id="working"')[1]
        rows = [each[1:] for each in cells(working)]
        sums = [
            sum(Decimal(e) for e in each if e != "Left out") for each in zip(*rows, strict=True)
        ]
        assert (len(rows), sums) == (3, [Decimal(each) for each in line[2:6]])
        told += working
    assert "against their own points" in told
    assert "last absences as ties" in told
