"""A large lobby is read without writing, and written in short transactions."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from competitions.lessons.joining import planned_partners
from competitions.lessons.models import Lesson
from competitions.matches.ending import Ending
from competitions.matches.log import LogContext, append
from competitions.matches.models import Credit, Sitting
from competitions.matches.results import apply_cap
from competitions.matches.starting import being_played, end_lesson
from competitions.matches.statements import select
from competitions.privacy.erasure import erase, objection_to_erasing
from competitions.roster.models import Pupil
from competitions.tasks import tidy
from competitions.tournaments import results, seating
from competitions.tournaments.changes import withdraw
from competitions.tournaments.check_in import invited, register_of
from competitions.tournaments.entrants import line_ups
from competitions.tournaments.lobbies import open_lobby
from competitions.tournaments.locking import MovedOn
from competitions.tournaments.programme import programme_of
from competitions.tournaments.rounds import begin
from competitions.tournaments.running import advance, tend_lobby
from competitions.tournaments.views import playing
from games.game import Outcome
from tests.support.cup import Cup
from tests.support.school import fill_tablets, make_class


def statements(work, *arguments):
    with CaptureQueriesContext(connection) as made:
        work(*arguments)
    return [each["sql"] for each in made]


def finish(matches):
    for match in matches:
        append(LogContext.of(match), [], Outcome((1, 2), (3, 0), "stock"))


def costs_of_a_round(teacher, size, kind):
    """The number of statements in each step. Between steps, nothing may be written or locked."""
    classes = [make_class(teacher, size // 2, f"{name} {size}") for name in ("Ash", "Elm")]
    cup, costs = Cup(teacher, classes, kind=kind, format="groups"), []

    def step(work, *arguments):
        costs.append(len(statements(work, *arguments)))
        lesson = Lesson.objects.latest("pk")
        idle = statements(tend_lobby, lesson, ()) + statements(programme_of, lesson)
        costs.append(len(idle))
        idle += statements(advance, cup.row)
        assert [e for e in idle if not e.startswith("SELECT") or "FOR UPDATE" in e] == []
        return lesson

    lesson = step(open_lobby, cup.round, True)
    pairs = planned_partners(lesson)
    if kind == "pupils":
        # Each shares a tablet with a child at another table, so half the tables must wait.
        by_seed = list(cup.row.entrants.values_list("members__pupil", flat=True))
        pairs = list(zip(by_seed[::2], by_seed[1::2], strict=True))
    fill_tablets(lesson, pairs[1:])
    step(tend_lobby, lesson, ())
    assert not being_played(lesson).exists()
    fill_tablets(lesson, pairs[:1])
    step(tend_lobby, lesson, ())
    first, *rest = being_played(lesson)
    for some in (rest, [first]):
        finish(some)
        step(tend_lobby, lesson, ())
    assert cup.fixtures(status="played")
    return costs


@pytest.mark.parametrize("kind", ["pairs", "pupils", "classes"])
def test_three_times_the_pupils_take_no_more_statements_and_looking_writes_nothing(
    teacher, clock, kind
):
    assert costs_of_a_round(teacher, 16, kind) == costs_of_a_round(teacher, 48, kind)


@pytest.fixture
def drawn(teacher, monkeypatch):
    """Three tables that are ready, and will be seated one in each transaction."""
    monkeypatch.setattr(seating, "SEATS_A_TURN", 2)
    cup = Cup(teacher, [make_class(teacher, 12)])
    lesson = open_lobby(cup.round, by_hand=True).lesson
    fill_tablets(lesson, planned_partners(lesson))
    begin(cup.round, cup.seeds.values())
    return cup, lesson


def before_the_second_turn(monkeypatch, happening):
    """Calls `happening` just before the second table's transaction, when its match is drafted but
    not stored.
    """
    writing, turns = seating.writing, iter([None, happening])

    def interrupted(tournament):
        if now := next(turns, None):
            now()
        return writing(tournament)

    monkeypatch.setattr(seating, "writing", interrupted)


def seated(lesson):
    sittings = Sitting.objects.filter(seat__match__lesson=lesson)
    pupils = list(sittings.values_list("pupil", flat=True))
    assert len(pupils) == len(set(pupils))
    return sorted(lesson.matches.values_list("table", flat=True)), len(pupils)


def revision(lesson):
    return Lesson.objects.get(pk=lesson.pk).revision


def test_screens_hear_once_of_all_the_turns_of_seating_and_of_collecting(drawn, monkeypatch):
    (cup, lesson), before = drawn, revision(drawn[1])
    advance(cup.row)
    assert (seated(lesson), revision(lesson)) == (([1, 2, 3], 12), before + 1)
    monkeypatch.setattr(results, "MARKED_A_TURN", 1)
    finish(being_played(lesson))
    results.collect(cup.row)
    assert (len(cup.fixtures(status="played")), revision(lesson)) == (3, before + 2)


def test_after_a_crash_between_turns_the_rest_are_seated(drawn, monkeypatch):
    cup, lesson = drawn
    before_the_second_turn(monkeypatch, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        advance(cup.row)
    assert seated(lesson) == ([1], 4)
    advance(cup.row)
    assert seated(lesson) == ([1, 2, 3], 12)


@pytest.mark.parametrize("meanwhile", ["another seater", "a withdrawal", "an erasure", "the end"])
def test_a_table_is_not_stored_if_what_it_was_decided_from_has_changed(
    drawn, monkeypatch, administrator, meanwhile
):
    cup, lesson = drawn
    side = cup.fixtures(table=2)[0].placings.first().entrant
    happening, expected = {
        "another seater": (lambda: advance(cup.row), ([1, 2, 3], 12)),
        "a withdrawal": (lambda: withdraw(side, administrator), ([1, 3], 8)),
        "an erasure": (
            lambda: erase(Pupil.objects.filter(entries__entrant=side)[0], administrator),
            ([1, 2, 3], 11),
        ),
        "the end": (lambda: end_lesson(lesson), ([1], 4)),
    }[meanwhile]
    before_the_second_turn(monkeypatch, happening)
    advance(cup.row)
    advance(cup.row)
    assert seated(lesson) == expected


def test_of_two_who_open_or_draw_a_round_from_one_reading_the_second_is_refused(
    teacher, school_class
):
    cup = Cup(teacher, [school_class])
    for act in (open_lobby, lambda planned: begin(planned, cup.seeds.values())):
        first, second = cup.round, cup.round
        act(first)
        with pytest.raises(MovedOn):
            act(second)
    assert (cup.row.lobbies.count(), len(cup.fixtures())) == (1, 2)


def test_a_child_who_leaves_their_tablet_stands_up_and_sits_again_on_coming_back(drawn):
    _cup, lesson = drawn
    tend_lobby(lesson, ())
    child = lesson.attendances.first()
    for removed, sitting in ((True, [False]), (False, [False, True])):
        lesson.attendances.filter(pk=child.pk).update(removed=removed)
        tend_lobby(lesson, ())
        theirs = Sitting.objects.filter(pupil=child.pupil_id).order_by("pk")
        assert [each.last_round is None for each in theirs] == sitting


def test_a_lobby_ends_a_table_at_a_time_and_a_crash_between_them_loses_nothing(drawn, monkeypatch):
    cup, lesson = drawn
    advance(cup.row)
    writes = iter([Ending.write, lambda _ending: 1 / 0])
    with monkeypatch.context() as patch:
        patch.setattr(Ending, "write", lambda ending: next(writes)(ending))
        with pytest.raises(ZeroDivisionError):
            end_lesson(lesson)
    assert (being_played(lesson).count(), lesson.devices.count()) == (2, 0)
    tend_lobby(lesson, ())
    left = Sitting.objects.filter(seat__match__in=being_played(lesson))
    assert [(each.last_round, each.counts) for each in left] == [(None, True)] * 8
    assert "middle of a game" in objection_to_erasing(left[0].pupil)
    assert (cup.round.lobby.lesson, lesson.matches.count()) == (lesson, 3)
    tidy()
    advance(cup.row)
    assert [each.status for each in cup.fixtures()] == ["waiting"] * 3
    assert (cup.round.number, cup.round.lobby) == (1, None)


def test_a_teacher_who_is_beaten_to_a_button_gets_the_lobby_and_leaves_a_large_draw_to_its_job(
    teacher, school_class, monkeypatch
):
    cup = Cup(teacher, [school_class], format="swiss")

    def second_to(act):
        def beaten(planned, *args, **options):
            act(cup.round, *args, **options)
            act(planned, *args, **options)

        monkeypatch.setattr(playing, act.__name__, beaten)

    second_to(open_lobby)
    assert cup.do("open").redirect_chain[0][0].startswith("/lessons/")
    second_to(begin)
    monkeypatch.setattr(playing, "SMALL_FIELD", 3)
    cup.do("draw")
    assert cup.round.status == "drawing"


def test_line_ups_are_the_dictionaries_that_version_1_gave(teacher, school_class):
    cup = Cup(teacher, [school_class])
    sides = line_ups(cup.row)
    assert (sides.get(0), [len(each) for each in sides.values()]) == (None, [2] * 4)
    assert sides | {} == invited(cup.round).copy() == register_of(cup.round).line_ups
    assert sides[0] == []


@pytest.mark.only_on("postgresql")
@pytest.mark.django_db(transaction=True)
def test_two_who_make_room_for_a_game_under_the_weekly_cap_leave_it_counted(teacher, school_class):
    Cup(teacher, [school_class]).on_paper()
    Credit.objects.update(capped=0)
    games = list(Credit.objects.all())

    def the_second():
        apply_cap(games)
        connection.close()

    with ThreadPoolExecutor() as pool, transaction.atomic():
        apply_cap(games)
        second = pool.submit(the_second)
        waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while not (second.done() or select(waiting, ())):
            pass
    second.result()
    assert [each.capped == each.points for each in Credit.objects.all()] == [True] * 8
