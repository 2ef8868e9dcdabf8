"""A public board reads as if the children it hides had never played."""

import re

import pytest
from django.db.models import Q

from competitions.matches.models import Credit
from competitions.reports.leaderboard import Boards
from competitions.reports.public import BoardRow, Public, top_few, tournament_panels
from competitions.roster import grouping
from competitions.roster.models import Pupil, SchoolClass
from tests.support.cup import Cup
from tests.support.record import record
from tests.support.school import make_class, pair_ids
from tests.tournaments.test_credit import children, play_out
from tests.tournaments.test_lobby import opened


def places(title):
    public = Public(Boards(Credit.objects.all()), list(SchoolClass.objects.all()))
    (panel,) = (each for each in public.panels("Top players") if each.title == title)
    return [row.place for row in panel.rows]


def hide(pupil):
    Pupil.objects.filter(pk=pupil).update(never_display=True)


@pytest.mark.parametrize("why", ["never displayed", "left", "class hidden"])
def test_a_winner_who_is_left_off_leaves_no_gap(teacher, school_class, why):
    other = make_class(teacher, 4, "Elm")
    record(school_class, pair_ids(school_class), (1, 2, 3, 4))
    record(other, pair_ids(other), (1, 2))
    winner = pair_ids(other)[0][0]
    Credit.objects.update(points=10)
    best = [winner, *(pupil for pair in pair_ids(school_class) for pupil in pair)]
    for pupil, points in zip(best, (100, 90, 90, 80, 70), strict=False):
        Credit.objects.filter(pupil=pupil).update(points=points)
    assert places("Top players") == [1, 2, 2, 4, 5]
    if why == "never displayed":
        hide(winner)
    elif why == "left":
        grouping.leave_class(other.enrolled().get(pupil=winner))
    else:
        SchoolClass.objects.filter(pk=other.pk).update(show_standings=False)
    assert places("Top players") == [1, 1, 3, 4]


def test_teams_that_were_drawn_again_leave_no_gaps(teacher):
    ours = make_class(teacher, 24)
    for scores in ((95, 50, 40, 30, 20, 10), (100, 90, 90, 30, 20, 10)):
        grouping.make_teams(ours, 4)
        played = Credit.objects.filter(lesson=record(ours, pair_ids(ours), (1,) * 12).lesson)
        for team, points in zip(grouping.current_teams(ours), scores, strict=True):
            played.filter(pupil__memberships__team=team).update(team=team, points=points)
    assert places("Top teams") == [1, 2, 2]


def test_a_tournament_won_by_a_hidden_child_has_no_gap_and_one_account_in_its_lobby(teacher):
    cup = Cup(teacher, [make_class(teacher, 8)], kind="pupils", format="knockout")
    lesson = opened(cup)
    play_out(cup)
    board = f"/lessons/{lesson.pk}/board/"
    assert re.findall(r'data-place="(\d)"', cup.client.get(board).text) == list("1234")
    hide(children(cup, 1)[0].pk)
    assert re.findall(r'data-place="(\d)"', cup.page("display/")) == list("123")
    assert cup.page("display/").count(f"<bdi>{cup.row.title}</bdi>") == 1
    # The podium shows her picture, so a board that lacked it would reveal who is hidden.
    assert "data-place" not in cup.client.get(board).text


def test_a_hidden_childs_partner_is_not_the_only_one_named_alone(teacher):
    cup = Cup(teacher, [make_class(teacher, 8)])
    play_out(cup)
    hidden, partner = children(cup, 1)
    hide(hidden.pk)
    first, second = tournament_panels(cup.row)[0].rows
    assert (first.name, first.emoji) == (f"Team {partner.alias}", partner.emoji)
    assert (second.name, second.emoji) in [(f"Team {e.alias}", e.emoji) for e in children(cup, 2)]


@pytest.mark.parametrize(
    ("field", "shown"),
    [([1, 2, 3, 4, 5, 6], [1, 2, 3]), ([1, 2, 2, 2, 2, 2], [1]), ([1, 1, 1, 1], [])],
)
def test_a_board_stops_at_halfway_and_shows_nobody_who_shares_last_place(field, shown):
    rows = [BoardRow(place, "", "", "") for place in field]
    assert [each.place for each in top_few(rows, 6, field)] == shown


def test_a_class_that_hides_its_standings_is_on_no_board_and_nor_are_its_teams(teacher):
    for name, points in (("Ash", 90), ("Elm", 60), ("Yew", 30)):
        ours = make_class(teacher, 4, name)
        record(ours, pair_ids(ours), (1, 2))
        team = ours.teams.create(name=f"{name} team", mascot="owl", colour="red")
        ours.credits.update(team=team, points=points, capped=points)

    def leaders():
        public = Public(Boards(Credit.objects.all()), list(SchoolClass.objects.all()))
        names = {panel.title: [row.name for row in panel.rows] for panel in public.panels("")}
        return names["Top classes"], names["Top teams"]

    assert leaders() == (["Ash"], ["Ash team"])
    SchoolClass.objects.filter(name="Ash").update(show_standings=False)
    assert leaders() == (["Elm"], ["Elm team"])


def test_a_tournaments_board_obeys_its_own_switch_and_each_classs(teacher):
    cup = Cup(teacher, [make_class(teacher, 4, name) for name in ("Ash", "Elm")])
    play_out(cup)

    def classes():
        return {row.detail for panel in tournament_panels(cup.row) for row in panel.rows}

    for shown in ("Ash", "Elm"):
        SchoolClass.objects.update(show_standings=Q(name=shown))
        assert classes() == {shown}
    cup.row.school.tournaments.update(show_standings=False)
    assert classes() == set()
