"""The names that children and teachers see for each game."""

import pytest
from django.utils import translation

from competitions.lessons.joining import open_lesson
from competitions.matches.game_names import name_for_children, printed_name
from tests.support.office import client_for


@pytest.mark.parametrize(
    ("slug", "language", "printed", "for_children"),
    [
        ("educator-bonus", "en-gb", "Educator Bonus", "Number Champions"),
        ("spelling-bonus", "es", "Spelling Bonus", "Campeones de palabras"),
        ("slap-match", "es", "Slap Match OY!", "Slap Match OY!"),
        ("withdrawn", "en-gb", "withdrawn", "withdrawn"),
    ],
)
def test_only_a_childs_name_for_a_game_is_translated(slug, language, printed, for_children):
    with translation.override(language):
        assert (printed_name(slug), name_for_children(slug)) == (printed, for_children)


def test_a_teacher_finds_a_bonus_by_its_printed_name_and_is_told_the_other(school_class, teacher):
    lesson = open_lesson(school_class, teacher)
    page = client_for(teacher).get(f"/lessons/{lesson.pk}/?game=educator-bonus").text
    assert "Start Educator Bonus" in page
    assert "Children see it as “Number Champions”." in page
