"""Which answers from a child's practice count in the gradebooks, the counts and their bests."""

from msgspec import to_builtins

from competitions.exports.marks import marks_in
from competitions.matches.models import Attempt, Match
from competitions.reports.families import bests
from competitions.reports.period import Period, Span
from competitions.reports.school import side_by_side
from competitions.roster.names import class_list
from games.levels.asking import CheckStart
from games.levels.model import Level
from tests.support.office import pupils_of
from tests.support.practised import answers, practised
from tests.support.school import add_pupils, make_class


def test_a_gradebook_leaves_out_answers_from_home(school_class):
    (ada, ben), today = pupils_of(school_class)[:2], school_class.school.today()
    practised(school_class, ada, today, answers("3 + 4", 1, 3))
    for pupil in (ada, ben):
        practised(school_class, pupil, today, answers("3 + 4", 6), at_home=True)
    (marks,) = marks_in(Period(school_class)).values()
    assert {pupil: each.score for pupil, each in marks.items()} == {ada.pk: (1, 4)}


def test_home_and_learn_are_taking_part_but_no_solo_check(school_class):
    (ada, ben, cy), today = pupils_of(school_class)[:3], school_class.school.today()
    for pupil in (ada, ben, cy):
        practised(school_class, pupil, today, answers("3 + 4", 1), at_home=pupil == ben)
    Attempt.objects.filter(pupil=cy).update(game="learn-words", hinted=True)
    taking_part, _classes = side_by_side(school_class.school, Span())
    assert [row[2:4] for row in taking_part.rows] == [(3, 1)]


def test_a_few_set_questions_are_no_best_in_two_minutes(school_class):
    ada, today = pupils_of(school_class)[0], school_class.school.today()

    def in_two_minutes():
        return [figure for _, figure, words in bests(ada, school_class) if "two minutes" in words]

    practised(school_class, ada, today, answers("3 + 4", 6))
    assert in_two_minutes() == []
    placing = to_builtins(CheckStart(Level.starting("arithmetic", "2"), "2"))
    whole = practised(school_class, ada, today, answers("3 + 4", 4))
    Match.objects.filter(practice_step__session=whole).update(plan=placing)
    assert in_two_minutes() == ["4"]


def test_a_class_list_puts_an_accented_name_in_its_place(teacher):
    ours = make_class(teacher, 0, "Ash")
    add_pupils(ours, ["Zoe Ash", "Álvaro Elm", "Ana Fir"])
    assert [each.given for each in class_list(ours)] == ["Álvaro", "Ana", "Zoe"]
