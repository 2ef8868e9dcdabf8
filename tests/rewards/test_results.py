"""Each child's own result, and who may see it."""

import pytest
from django.test import Client
from django.utils import timezone

from competitions.lessons.access import TABLET_COOKIE
from competitions.lessons.joining import admit, open_lesson
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.models import Attempt, Match
from competitions.practice.activities import Activity
from competitions.practice.learner import Learner
from competitions.practice.sessions import present_step
from competitions.rewards.results import Best, result_of
from competitions.rewards.totals import earned
from games.game import Outcome
from games.inputs import Tick
from tests.support.alone import Host
from tests.support.office import pupils_of
from tests.support.own import browser_of
from tests.support.practising import begun
from tests.support.record import attempt, record
from tests.support.school import pair_ids, put_on_tablets, start


def game(ours, marks, stars=2):
    """The first pair's answers: y is right, n is wrong, and h is right after a hint."""
    answers = [attempt(0, mark != "n", hinted=mark == "h") for mark in marks]
    return record(ours, pair_ids(ours)[:2], (2, 1), answers, stars=stars)


@pytest.mark.parametrize(
    ("earlier", "latest", "best"),
    [
        ([], "yyyy", None),
        (["yyy", "yy"], "yyy", None),
        (["yyy", "yy"], "yynyy", ("right", 4, 3)),
        (["yynyy"], "nyyy", ("run", 3, 2)),
        (["yyy"], "yyyhh", None),
        (["y"], "yy", None),
    ],
)
def test_a_best_beats_every_earlier_game_without_help(school_class, earlier, latest, best):
    for marks in earlier:
        game(school_class, marks, stars=0)
    match = game(school_class, latest)
    game(school_class, "y" * 9)
    result = result_of(pupils_of(school_class)[0], [match])
    right = len(latest) - latest.count("n")
    assert result[:3] == (len(latest), right, 2 * right)
    assert result.best == (best and Best(best[0], "educator-bonus", *best[1:]))


def test_guesses_set_no_record(school_class):
    game(school_class, "y")
    assert result_of(pupils_of(school_class)[0], [game(school_class, "yyyy", 0)]).best is None


def test_a_tablet_is_told_only_of_its_own_children_once_the_game_is_over(school_class, teacher):
    lesson, pairs, pupils = (
        open_lesson(school_class, teacher),
        pair_ids(school_class),
        pupils_of(school_class),
    )
    (device, cookie), tablet, spare = admit(lesson), Client(), Client()
    tablet.cookies[TABLET_COOKIE], spare.cookies[TABLET_COOKIE] = cookie, admit(lesson)[1]
    put_on_tablets(lesson, pairs[:2])
    lesson.attendances.filter(pupil__in=pairs[0]).update(device=device)
    (match,) = start(lesson, "educator-bonus")
    pupils[1].never_display = True
    pupils[1].save()
    address = f"/play/result/?match={match.pk}"
    assert "<li" not in tablet.get(address).text
    answered = Logged(1, Tick(0), (attempt(0),), pupils=tuple(pairs[0]), stars=7)
    append(LogContext.of(match), [answered], Outcome((2, 1), (0, 1), "rounds"), timezone.now())
    text = tablet.get(address).text
    assert [each.given in text for each in pupils[:4]] == [True, False, False, False]
    assert (text.count("+7"), text.count("1 right")) == (2, 2)
    assert "<li" not in spare.get(address).text
    assert Client().get(address).status_code == 404
    for bad in ("", "x", "²", "9" * 30):
        assert tablet.get("/play/result/", {"match": bad}).status_code == 404


def test_a_table_that_is_laid_again_carries_on_and_only_its_child_sees_the_result(
    transactional_db, school_class
):
    first, second = pupils_of(school_class)[:2]
    child = Learner(first, school_class)
    session = begun(child, Activity("fact-check", ("2 + 3", "4 + 4", "9 - 2")))
    match = present_step(child, session).match
    Host(match, first.pk).play(2)
    again = replay(Match.objects.get(pk=match.pk))
    assert again.jars.shown(again.state, 0, "staff").stars == earned([first.pk])[first.pk] == 2
    Host(match, first.pk).play(1)
    assert list(Attempt.objects.values_list("stars", flat=True)) == [1, 1, 1]
    for asked in ({"match": match.pk}, {"session": session.pk}):
        assert "3 right" in browser_of(first, school_class).get("/me/result/", asked).text
        assert "<li" not in browser_of(second, school_class).get("/me/result/", asked).text
        assert Client().get("/me/result/", asked).status_code == 404
    Match.objects.update(game="spelling-test", ended_by="left")
    assert "<li" not in browser_of(first, school_class).get("/me/result/", asked).text
