"""A report says no more than its answers show, and prints no blocked word."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.lessons.joining import open_lesson
from competitions.matches.checks import create_check
from competitions.matches.models import Attempt
from competitions.matches.words import record_meant
from competitions.roster.grouping import leave_class
from competitions.roster.models import School, SchoolClass
from games.dice import Dice
from games.registry import CHECKS
from tests.reports.test_progress import PAGES, crossing, table
from tests.support.office import body, export, rows, unzipped
from tests.support.record import attempt, record, spelled
from tests.support.school import make_class, make_staff, pair_ids, put_on_tablets


@pytest.fixture
def children(school_class):
    """Half of the class of eight, each alone on a tablet."""
    return [pair[:1] for pair in pair_ids(school_class)]


def play(ours, children, answers):
    return record(ours, children, (1,) * len(children), answers)


def check(ours, children, slug, answers):
    """Each answer is a seat, a question and what was typed, which is empty for "I don't know"."""
    judge = CHECKS[slug].judge
    given = [judge(asked, typed).attempt(2, 1, seat, 2000, False) for seat, asked, typed in answers]
    Attempt.objects.filter(seat__match=play(ours, children, given)).update(game=slug)


def page(client, ours, name, **query):
    return client.get(f"/classes/{ours.pk}/{name}/", query).text


def states(client, ours, **query):
    return {row[0]: row[5] for row in table(client, ours, "standards", "standards", **query)}


def test_two_of_nine_is_worth_a_check_and_needs_work_once_it_is_the_classs(
    signed_in, school_class, children
):
    def verdict():
        text = page(signed_in, school_class, "next")
        return re.search(r'1\. Crossing ten</h3><span class="tag[^"]*">([^<]+)', text)[1], text

    play(school_class, children, [crossing(0, n < 2) for n in range(9)])
    said, text = verdict()
    assert (said, "Children who answered: 1 of 8" in text) == ("Worth a check", True)
    play(school_class, children, [crossing(0, False)] * 9)
    assert verdict()[0] == "Worth a check"
    play(school_class, children, [crossing(seat, False) for seat in (1, 2, 3)])
    assert verdict()[0] == "Needs work"


def test_a_few_slips_in_an_accurate_skill_are_not_to_be_retaught(signed_in, school_class, children):
    play(school_class, children, [crossing(n % 4, n > 2) for n in range(35)])
    assert "No skill looks weak" in page(signed_in, school_class, "next")


def test_a_class_is_fluent_only_when_half_of_it_has_shown_so(signed_in, school_class, children):
    def state(**query):
        return table(signed_in, school_class, "arithmetic", "multiplication", **query)[0][1]

    def quickly(*seats):
        check(school_class, children, "fact-check", [(seat, "7 * 8", "56") for seat in seats])

    quickly(0, 0)
    assert state() == "Too little evidence"
    quickly(*[0] * 10)
    assert (state(), state(pupil=children[0][0])) == ("Too little evidence", "Fluent")
    in_a_game = {"answer": "7 * 8", "operations": "*", "target": "56", "value": "56"}
    play(school_class, children, [attempt(seat, **in_a_game) for seat in (1, 2, 3)])
    assert state() == "Accurate"
    quickly(1, 2, 3)
    assert state() == "Fluent"


def test_easy_sums_do_not_meet_a_standard_that_has_harder_ones(signed_in, school_class, children):
    play(school_class, children, [attempt(seat % 4) for seat in range(16)])
    assert states(signed_in, school_class)["1.OA.C.6"] == "Only its easier part seen"
    play(school_class, children, [crossing(seat % 4, True) for seat in range(16)])
    assert states(signed_in, school_class)["1.OA.C.6"] == "Accurate"


def test_standards_are_read_from_the_answers_as_they_were_given(signed_in, school_class, children):
    sums = {"(2 * 3) + 4": "+*", "9 - (5 - 2)": "-"}
    words = ["bell", "off", "rabbit", "happy", "cats", "jumped", "hopping"]
    built = [attempt(0, answer=answer, operations=signs) for answer, signs in sums.items()]
    play(school_class, children, [*built, built[1], *(spelled(0, word) for word in words)])
    check(school_class, children, "word-check", [(0, "rabbit", "rabit"), (0, "making", "makeing")])
    # In 2 Quick the child only calls, and the game writes the sum.
    called = play(school_class, children, built[1:])
    Attempt.objects.filter(seat__match=called).update(game="two-quick")
    found = {
        row[0]: row[2:4]
        for curriculum in ("common-core", "england")
        for row in table(signed_in, school_class, "standards", "standards", curriculum=curriculum)
    }
    assert [found[each] for each in ("5.OA.A.1-2", "Y1 endings", "Y2 spelling")] == [
        ["2", "2"],
        ["2", "2"],
        ["1", "2"],
    ]
    assert found["Y3-4 spelling"] == ["0", "0"]


def test_a_check_follows_the_schools_curriculum(teacher, school_class, children):
    School.objects.update(curriculum="england")
    SchoolClass.objects.update(grade="1")
    lesson = open_lesson(SchoolClass.objects.get(), teacher)
    match = create_check(lesson, "fact-check", children[0][0], lesson.school.today(), Dice(1))
    assert any("*" in question for question in match.focus)


def test_a_list_replaced_the_same_day_was_not_taught(signed_in, school_class, children):
    now = timezone.now()
    for words, at in ((["ship"], now - timedelta(weeks=1)), (["cat", "dog"], now), (["cake"], now)):
        school_class.spelling_lists.create(words=words, set_at=at)
    play(school_class, children, [spelled(0, word) for word in ("ship", "cat", "cake")])
    taught = table(signed_in, school_class, "spelling", "lists")
    assert [row[0] for row in taught] == ["cake", "ship"]


def test_i_dont_know_is_named_wherever_it_lowers_a_score(signed_in, office, school_class, children):
    school_class.spelling_lists.create(words=["cake"])
    check(school_class, children, "fact-check", [(0, "8 + 5", e) for e in ("", "", "", "12", "13")])
    check(school_class, children, "word-check", [(0, "cake", e) for e in ("", "", "cake")])
    for name, count in (("arithmetic", 3), ("spelling", 2), ("standards", 3), ("next", 3)):
        assert f">{count} “I don’t know”" in page(signed_in, school_class, name), name
    for name, count in (("arithmetic", 3), ("spelling", 2)):
        # Under the weeks' accuracy, and under the facts or the lists.
        assert page(signed_in, school_class, name).count(f"{count} answers were “I don’t") == 2
    fact = table(signed_in, school_class, "arithmetic/fact", "answers", fact="8 + 5")
    assert sum("“I don’t know”" in row for row in fact) == 3
    (letter, _), *_ = signed_in.get(f"/classes/{school_class.pk}/families/").context["letters"]
    assert letter.not_known_note.startswith("5 answers were")
    assert "5 answers were “I don’t know”" in office.get("/school/reports/").text
    progress = rows(export(office, "progress"))
    assert [row["not_known_answers"] for row in progress if row["operation"] == "all"] == ["3", "2"]
    results = unzipped(export(office, "oneroster"))["results.csv"].decode()
    assert "1 of 5 right, 0 as shared work, 3 answered I don't know" in results
    asked = office.post("/exports/", {"format": "canvas", "of": "all"}, follow=True)
    assert "5 answers were “I don’t know”" in asked.text


def test_a_word_blocked_after_it_was_played_is_printed_nowhere(
    signed_in, office, teacher, school_class, children
):
    ours, (child,) = school_class, children[0]
    ours.spelling_lists.create(words=["stupid", "ship"])
    answers = [spelled(0, "stupd", False), spelled(0, "stupid"), spelled(0, "ship")]
    record_meant(play(ours, children, answers).pk, 1, "stupid")
    check(ours, children, "word-check", [(0, "stupid", "stupd")] * 3 + [(0, "ship", "stupid")])
    ((_, token),) = put_on_tablets(open_lesson(ours, teacher), children[:1])
    signed_in.cookies["oyclass_tablet"] = token

    def printed():
        texts = {name: page(signed_in, ours, name) for name in PAGES}
        texts["child"] = page(signed_in, ours, "spelling", pupil=child)
        texts["bests"] = signed_in.get("/play/progress/", {"pupil": child}).text
        texts["export"] = export(office, "attempts").decode()
        copy = unzipped(body(office.get(f"/school/pupils/{child}/copy/")))
        texts["copy"] = copy["attempts.csv"].decode()
        return {name for name, text in texts.items() if "stup" in text}

    assert printed() == {"spelling", "families", "next", "child", "bests", "export", "copy"}
    marks = rows(export(office, "progress"))
    ours.word_rules.create(word="stupid", allowed=False)
    assert printed() == set()
    assert "<b>ship</b>" in page(signed_in, ours, "families")
    assert rows(export(office, "progress")) == marks


def test_a_word_stays_hidden_when_its_child_moves_class(client, school, school_class, children):
    play(school_class, children, [spelled(0, "stink"), spelled(0, "cat")])
    school_class.word_rules.create(word="stink", allowed=False)
    leave_class(school_class.enrolled().get(pupil=children[0][0]))
    later = make_class(make_staff(school), 2, "Elm")
    later.enrolments.create(pupil_id=children[0][0], joined_on=school.today(), pair=9)
    client.force_login(later.teachings.get().staff)
    assert "<b>cat</b>" in page(client, later, "families", pupil=children[0][0])


def test_a_mild_insult_does_not_go_home_though_nobody_blocked_it(signed_in, school_class, children):
    play(school_class, children, [spelled(0, "stupid"), spelled(0, "ship")])
    assert "<b>ship</b>" in page(signed_in, school_class, "families")
