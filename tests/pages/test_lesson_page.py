"""Starting and repeating a game from the lesson's page."""

from competitions.lessons.joining import open_lesson
from competitions.matches.starting import end_lesson
from competitions.roster.models import SchoolClass
from tests.support.classroom import game_form
from tests.support.school import pair_ids, put_on_tablets


def test_impossible_options_come_back_with_the_reason_and_a_second_start_is_harmless(
    signed_in, school_class, teacher
):
    lesson = open_lesson(school_class, teacher)
    path = f"/lessons/{lesson.pk}/"
    assert "seat a bot" in signed_in.post(path, game_form("educator-bonus")).text
    put_on_tablets(lesson, pair_ids(lesson.school_class))
    assert (
        "cannot also be kept"
        in signed_in.post(path, game_form("educator-bonus", keep_hands=True)).text
    )
    for _ in range(2):
        assert signed_in.post(path, game_form("educator-bonus", grade="4")).url == path
    assert lesson.matches.get().options["operations"] == "+-*/"


def test_a_repeat_keeps_what_was_changed_and_follows_the_grade(signed_in, school_class, teacher):
    def play(form):
        lesson = open_lesson(school_class, teacher)
        put_on_tablets(lesson, pair_ids(school_class))
        assert signed_in.post(f"/lessons/{lesson.pk}/", form).status_code == 302
        end_lesson(lesson)
        return lesson.matches.get().options

    assert play(game_form("slap-match", hand=9, practice=False))["highest"] == 16
    SchoolClass.objects.update(grade="1")
    again = play({"offer": 0})
    assert (again["hand"], again["practice"], again["highest"]) == (9, False, 10)
