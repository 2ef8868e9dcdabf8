"""Answers from home in the reports, and the family's picture of progress."""

from datetime import timedelta

from django.utils import timezone

from competitions.matches.levels.reading import levels_of
from competitions.matches.models import Attempt, Match
from tests.reports.test_progress import crossing, table
from tests.support.record import attempt, record
from tests.support.school import pair_ids
from tests.support.tabs import Tab


def from_home(match):
    Match.objects.filter(pk=match.pk).update(at_home=True)
    Attempt.objects.filter(seat__match=match).update(at_home=True)


def test_answers_from_home_are_pointed_out_and_can_be_left_out(signed_in, school_class):
    alone = [pair[:1] for pair in pair_ids(school_class)[:2]]
    address = f"/classes/{school_class.pk}/arithmetic/"
    record(school_class, alone, (1, 2), [crossing(0, False)])
    assert "from home" not in signed_in.get(address).text
    from_home(record(school_class, alone, (1, 2), [crossing(0, True)] * 2))

    def answers(**query):
        rows = table(signed_in, school_class, "arithmetic/fact", "answers", fact="8 + 5", **query)
        return [(row[4], row[6]) for row in rows]

    assert answers() == [("Right", "At home"), ("Right", "At home"), ("Wrong", "Solo")]
    assert answers(place="school") == [("Wrong", "Solo")]
    leave_out = Tab(signed_in, address).page.find("a", string="Leave them out")["href"]
    without = Tab(signed_in, address + leave_out)
    assert "from home" not in without.notices
    assert (
        "place=school"
        in without.page.select_one(".second-row").find("a", string="Spelling")["href"]
    )


def test_answers_from_home_move_a_level_less(school_class):
    ((first,), (second,)) = alone = [pair[:1] for pair in pair_ids(school_class)[:2]]
    hard = {"answer": "7 * 8", "target": "56", "value": "56", "operations": "*"}
    record(school_class, alone, (1, 2), [attempt(0, **hard)] * 6)
    from_home(record(school_class, alone, (1, 2), [attempt(1, **hard)] * 6))
    untested = pair_ids(school_class)[2][0]
    levels = levels_of([first, second, untested], "arithmetic", school_class.grade)
    assert levels[first].value > levels[second].value > levels[untested].value


def test_the_picture_counts_each_sum_once_from_the_week_that_it_was_first_right(
    signed_in, school_class
):
    pairs, now = pair_ids(school_class)[:2], timezone.now()
    alone = [pair[:1] for pair in pairs]

    def play(groups, weeks_ago, *sums):
        given = [
            attempt(0, a + b == said, answer=f"{a} + {b}", target=str(said), value=str(a + b))
            for a, b, said in sums
        ]
        record(school_class, groups, (1, 2), given, now - timedelta(weeks=weeks_ago))

    play(alone, 3, (3, 4, 7), (4, 3, 7), (8, 5, 12))
    play(pairs, 1, (3, 4, 7), (6, 6, 12))
    play(alone, 0, (8, 5, 13))
    address = f"/classes/{school_class.pk}/families/?pupil={pairs[0][0]}&period=all"
    (picture,) = Tab(signed_in, address).page.select(".growth figure")
    by_week = [each.split(": ")[1] for each in picture.svg["aria-label"].split(", ")]
    assert by_week == ["1", "1", "2", "3"]
    assert len(picture.select(".hollow")) == 2
