"""How a teacher's ruling on a refused word is stored."""

import pytest

from competitions.lessons.joining import open_lesson
from competitions.matches.log import LogContext, Logged, append
from competitions.matches.models import Attempt
from competitions.matches.words import record_meant, rule_on
from games import events
from games.inputs import Tick
from tests.support.school import pair_ids, put_on_tablets, start


@pytest.mark.parametrize("taken_back", [None, False])
@pytest.mark.parametrize(
    ("spelled", "picked", "listed", "meant"),
    [
        ("frend", "fiend", [], "fiend"),
        ("becuase", "", [], "because"),
        ("zigurat", "", ["ziggurat"], "ziggurat"),
        ("xqzv", "", [], ""),
    ],
)
def test_taking_back_allow_brings_back_the_word_that_was_meant(
    school_class, teacher, spelled, picked, listed, meant, taken_back
):
    lesson, pairs = open_lesson(school_class, teacher), pair_ids(school_class)
    put_on_tablets(lesson, pairs[:2])
    (match,) = start(lesson, "slapspell")
    match.words["listed"] = listed
    match.save()
    wrong = events.Attempt(
        1, 1, 0, False, "unknown-word", 900, spelled, "", "", "", 5, subject="spelling"
    )
    append(LogContext.of(match), [Logged(1, Tick(0), (wrong,), pupils=tuple(pairs[0]))], None)
    if picked:
        record_meant(match.pk, 1, picked)
    before = list(Attempt.objects.order_by("pk").values())
    assert [row["item"] for row in before] == [meant] * 2

    rule_on(school_class.pk, [spelled], allowed=True)
    assert set(Attempt.objects.values_list("item", "correct")) == {(spelled, True)}
    rule_on(school_class.pk, [spelled], allowed=taken_back)
    assert list(Attempt.objects.order_by("pk").values()) == before
