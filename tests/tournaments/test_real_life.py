"""Absences, withdrawals, corrections and the rest, through the pages."""

import random
import re

import pytest

from competitions.matches.models import Attempt, Credit, Result
from competitions.reports.leaderboard import Boards
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Pupil
from competitions.tournaments.models import Fixture, Tournament
from tests.support.cup import Cup
from tests.support.school import add_pupils, make_class


@pytest.fixture
def knockout(teacher):
    return Cup(teacher, [make_class(teacher, 16)], format="knockout")


@pytest.fixture
def league(teacher):
    return Cup(teacher, [make_class(teacher, 12)])


def test_typed_results_count_on_the_boards_and_in_no_report_and_a_bye_adds_no_zero(teacher):
    cup = Cup(teacher, [make_class(teacher, 14)], format="swiss", round_count=5)
    while cup.row.is_open:
        cup.on_paper()
    assert not Attempt.objects.exists()
    byes = [each.placings.get().entrant for each in cup.fixtures(part="bye")]
    assert len(set(byes)) == len(byes) == 5
    best = cup.row.entrants.get(seed=1).members.first().pupil
    standing = next(each for each in Boards(Credit.objects.all()).pupils if each.who == best)
    assert (standing.points, standing.games) == (100, 5 - (best.entries.get().entrant in byes))


def test_case_20_a_withdrawal_after_round_2_is_carried_and_can_be_undone(league):
    league.on_paper()
    league.on_paper()
    entrant = f"entrants/{league.seeds[1]}/"
    league.confirm(entrant, do="withdraw", reason="Trip")
    league.on_paper()
    assert league.table_of(1, 3).status == "forfeit"
    assert "withdrawn" in league.page("standings/")
    league.confirm(entrant, do="reinstate")
    league.on_paper()
    league.on_paper()
    # The game that they forfeited is still owed, so there is no champion yet.
    owed = league.table_of(1, 3)
    assert (owed.status, league.row.status) == ("postponed", "running")
    league.confirm(f"tables/{owed.pk}/", do="save", **league.result(owed))
    assert (league.row.status, league.places) == ("finished", {n: n for n in range(1, 7)})
    log = league.page("log/")
    assert all(word in log for word in ("Withdrew", "Trip", "Reinstated"))


def test_case_20_with_both_sides_absent_the_bracket_carries_on_and_it_can_be_undone(knockout):
    knockout.post("entrants/", absent=knockout.seeds[1])
    for member in knockout.row.entrants.get(seed=8).members.all():
        mark_absent(member.pupil, True)
    knockout.on_paper()
    empty = knockout.table_of(1, 1)
    assert (empty.status, empty.placings.exclude(place=None).count()) == ("forfeit", 0)
    assert "on seed" in knockout.page("standings/")
    Pupil.objects.get(pk=member.pupil_id).absences.all().delete()
    knockout.on_paper()
    assert knockout.tables(2)[0] == (1, 4)
    assert "drawn again" in knockout.confirm(f"tables/{empty.pk}/", do="replay")
    assert knockout.round.number == 1
    knockout.confirm(f"tables/{empty.pk}/", do="save", **knockout.result(empty, [8, 1]))
    knockout.do("draw")
    assert sorted(knockout.tables(2)) == [(1, 5), (2, 3), (7, 6), (8, 4)]
    assert [each.status for each in knockout.fixtures(round__number=2)].count("played") == 2


def test_case_21_the_next_round_names_an_unfinished_table_and_offers_wait_or_void(knockout):
    knockout.on_paper(leave=[2])
    slow, finish = knockout.table_of(2, 1), f"rounds/{knockout.round.pk}/finish/"
    page = knockout.page(finish)
    assert re.findall(r"Table (\d+)", page) == [str(slow.table)]
    assert slow.placings.first().entrant.members.first().pupil.given in page
    assert "Postpone, and go on" not in page
    knockout.post(finish, wait="", table=slow.pk)
    assert knockout.round.number == 1
    knockout.post(finish, void="", table=slow.pk)
    assert (knockout.round.number, knockout.table_of(2, 1).status) == (2, "void")


def test_case_21_a_correction_shows_its_effects_first_and_is_logged(knockout, teacher):
    while knockout.row.is_open:
        knockout.on_paper()
    first = knockout.table_of(1, 1)
    path, form = f"tables/{first.pk}/", knockout.result(first, [8, 1]) | {"do": "save"}
    shown = knockout.post(path, **form).text
    assert all(words in shown for words in ("no longer stand", "played instead", "New place"))
    assert (knockout.row.status, knockout.places[1]) == ("finished", 1)
    assert "effects are different" in knockout.post(path, agreed="stale", **form).text
    knockout.confirm(path, reason="Sheet misread", **form)
    assert (knockout.row.status, knockout.round.number) == ("running", 2)
    revisions = Result.objects.filter(seat__placings__fixture=first, place=1).order_by("revision")
    assert [
        (r.current, r.author, r.reason, r.seat.placings.get().entrant.seed) for r in revisions
    ] == [
        (False, teacher, "", 1),
        (True, teacher, "Sheet misread", 8),
    ]
    assert Credit.objects.filter(result=revisions[0]).count() == 0
    while knockout.row.is_open:
        knockout.on_paper()
    assert (knockout.places[2], knockout.places[1]) == (1, 5)
    assert "Sheet misread" in knockout.page("log/")


def test_a_postponed_table_lets_a_league_go_on_but_not_end(league):
    league.on_paper(leave=[1])
    late = league.table_of(1, 1)
    league.post(f"rounds/{league.round.pk}/finish/", postpone="", table=late.pk)
    for _ in range(4):
        league.on_paper()
    assert (league.row.status, league.round.number) == ("running", 5)
    assert "Postponed" in league.page()
    league.confirm(f"tables/{late.pk}/", do="save", **league.result(late, [6]))
    assert (league.row.status, league.table_of(1, 1).status) == ("finished", "forfeit")


def test_a_late_entry_plays_everyone_and_a_substitute_leaves_history_alone(league):
    league.on_paper()
    ours = league.row.classes.get()
    first, _second, spare = add_pupils(ours, ["New One", "New Two", "New Three"])
    league.post("entrants/", late=first.pk)
    top = league.row.entrants.get(seed=1)
    leaving = top.members.first().pupil
    league.post(f"entrants/{top.pk}/", do="substitute", leaving=leaving.pk, coming=spare.pk)
    while league.row.is_open:
        league.on_paper()
    counted = Credit.objects.exclude(result__seat__placings__fixture__part="friendly")
    assert [counted.filter(pupil=each).count() for each in (first, leaving, spare)] == [6, 1, 5]
    certificates = league.page("paper/certificates/")
    assert certificates.count("Champion!") == 3
    assert leaving.name in certificates


def test_half_a_result_is_refused_and_what_was_typed_is_kept(league):
    league.do("draw")
    whole, half = league.fixtures()[:2]
    form = league.result(whole) | dict([league.result(half).popitem()])
    page = league.post(f"rounds/{league.round.pk}/results/", **form).text
    assert "Give every side a place" in page
    assert len(re.findall(r'value="\d" selected', page)) == 3
    assert not Result.objects.exists()


def test_a_result_sent_for_a_table_that_has_one_is_not_dropped_in_silence(league):
    league.do("draw")
    table, path = league.table_of(1, 1), f"rounds/{league.round.pk}/results/"
    league.post(path, **league.result(table))
    assert "had a result already" in league.post(path, **league.result(table, [6, 1])).text


def test_a_draw_can_be_taken_back_until_it_has_a_result_and_voids_crown_nobody(knockout):
    knockout.do("draw")
    knockout.do("undraw")
    assert (knockout.row.status, knockout.fixtures()) == ("planned", [])
    while knockout.row.is_open:
        knockout.do("draw")
        tables = [each.pk for each in knockout.fixtures(status="waiting")]
        knockout.post(f"rounds/{knockout.round.pk}/finish/", void="", table=tables)
    assert "no champion" in knockout.page()


def test_case_19_the_table_says_what_decided(teacher):
    cup = Cup(teacher, [make_class(teacher, 6)])
    for order in ([2, 3], [1, 2], [3, 1]):
        cup.do("draw")
        table = cup.table_of(order[0], cup.round.number)
        cup.post(f"rounds/{cup.round.pk}/results/", **cup.result(table, order))
    assert cup.places == {1: 1, 2: 1, 3: 1}
    assert cup.page("standings/").count("Shared") == 3
    assert "Joint champions" in cup.page()
    score = {f"table-{table.pk}-score_{cup.seeds[3]}": 7}
    cup.confirm(f"tables/{table.pk}/", do="save", **cup.result(table, order), **score)
    assert cup.places == {1: 2, 2: 2, 3: 1}
    assert '<td class="quiet">Cards won' in cup.page("standings/")


def test_a_child_who_is_never_displayed_is_on_no_bracket_board_or_certificate(knockout):
    hidden = knockout.row.entrants.get(seed=1).members.first().pupil
    Pupil.objects.filter(pk=hidden.pk).update(never_display=True, given="Hidden", family="Secret")
    knockout.do("draw")
    pages = [knockout.page("paper/score-sheets/")]
    while knockout.row.is_open:
        knockout.on_paper()
    paths = ("", "standings/", "rounds/", "paper/standings/", "paper/fixtures/")
    pages += [knockout.page(path) for path in (*paths, "paper/certificates/")]
    assert all(hidden.alias in page for page in pages)
    pages.append(knockout.page("display/"))
    # Match whole words, since one picture's name may contain another's: Ball and Balloon.
    assert not re.search(rf"\b{hidden.alias}\b", pages[-1])
    assert "Given" not in pages[-1]
    assert not any("Hidden" in page or "Secret" in page for page in pages)


@pytest.mark.parametrize("name", Tournament.Format.values)
@pytest.mark.long
def test_every_format_ends_whatever_the_staff_do_to_it(teacher, name):
    random.seed(name)
    dice = random.Random(name)
    classes = [make_class(teacher, size, str(size)) for size in (8, 6)]
    cup = Cup(teacher, classes, format=name, game_0="educator-bonus")
    Tournament.objects.update(seed=name)
    for _ in range(14):
        seed, action = dice.choice(list(cup.seeds.values())), dice.random()
        tables = [each for each in cup.fixtures() if each.placings.count() > 1]
        if action < 0.45 and cup.row.is_open:
            cup.post("entrants/", absent=seed)
            cup.on_paper(leave=[dice.randint(1, 14)])
        elif action < 0.65 or not tables:
            withdrawn = cup.row.entrants.get(pk=seed).withdrawn
            cup.confirm(f"entrants/{seed}/", do="reinstate" if withdrawn else "withdraw")
        else:
            table = dice.choice(tables)
            form = {field: dice.choice([1, 1, 2, "away"]) for field in cup.result(table)}
            cup.confirm(f"tables/{table.pk}/", do=dice.choice(["save", "save", "void"]), **form)
    for _ in range(12):
        for each in cup.fixtures(status__in=Fixture.UNFINISHED):
            cup.post(f"rounds/{each.round_id}/results/", **cup.result(each))
        if cup.row.is_open:
            cup.on_paper()
    assert cup.row.status == "finished"
    for path in ("", "standings/", "rounds/", "log/", "paper/fixtures/", "paper/certificates/"):
        assert "Spring Cup" in cup.page(path)
