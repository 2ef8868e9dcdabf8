from competitions.lessons.joining import open_lesson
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
