"""Merging duplicates, and giving a lesson's results to the right child."""

import pytest

from competitions.lessons.joining import open_lesson
from competitions.matches.models import Credit
from competitions.roster.grouping import mark_absent
from competitions.roster.models import Pupil, Separation
from competitions.roster.moving import archive
from tests.support.cup import Cup
from tests.support.office import pupils_of
from tests.support.record import attempt, record
from tests.support.school import add_pupils, make_class, put_on_tablets, start


def play(ours, winner, loser, answers=1):
    """Records a match between two pupils, in which only the winner answers."""
    first = winner.pk < loser.pk
    groups = [[pk] for pk in sorted((winner.pk, loser.pk))]
    return record(ours, groups, (1, 2) if first else (2, 1), [attempt(1 - first)] * answers)


def earned(pupil):
    return pupil.attempts.count(), sum(each.points for each in pupil.credits.all())


def merge(office, kept, other):
    return office.post(
        f"/school/pupils/{other.pk}/merge/{kept.pk}/", {"keep": kept.pk}, follow=True
    )


def test_names_that_differ_in_accents_or_order_are_offered_as_duplicates(
    office, school_class, teacher
):
    add_pupils(school_class, ["Zoë O'Neil", "Zoe Neil"])
    add_pupils(make_class(teacher, 2, "Elm"), ["ONEIL Zoe"])
    lines = office.get("/school/pupils/?show=alike&q=zo").context["lines"]
    assert sorted((p.name, c) for p, c in lines) == [
        ("ONEIL Zoe", ["Elm"]),
        ("Zoë O'Neil", ["Oak"]),
    ]


def test_a_merge_keeps_all_of_both_and_the_next_import_brings_neither_back(office, school_class):
    kept, other, rival, apart = pupils_of(school_class)[:4]
    for _ in range(3):
        play(school_class, kept, rival)
        play(school_class, other, rival, answers=2)
    Pupil.objects.filter(pk=kept.pk).update(source_id="A-1")
    Pupil.objects.filter(pk=other.pk).update(
        source_id="B-1", never_display=True, thinking_time="double"
    )
    for pupil in (kept, other):
        mark_absent(pupil, True)
        pupil.comments.create(school_class=school_class, text=f"About {pupil.pk}")
    Separation.objects.create(first=other, second=apart)
    assert "now one" in merge(office, kept, other).text

    kept.refresh_from_db()
    assert earned(kept) == (9, 600)
    # Five games a week count for the class, however they were recorded.
    assert sum(each.capped for each in kept.credits.all()) == 500
    assert (kept.never_display, kept.thinking_time, kept.absences.count()) == (True, "double", 1)
    assert kept.comments.get().text == f"About {kept.pk}\nAbout {other.pk}"
    assert Separation.objects.values_list("first", "second").get() == (kept.pk, apart.pk)
    assert kept.memberships.filter(left_on=None).count() == 1
    text = "Student ID,Name,Class\nB-1,Given001 Family001,Oak\n"
    office.post("/school/import/", {"names": text, "confirm": ""})
    assert Pupil.objects.count() == len(pupils_of(school_class)) == 7


@pytest.mark.parametrize("flagged", [0, 1], ids=["the one that is kept", "the other"])
def test_a_merge_keeps_a_hold_on_either_record_and_archives_no_child_who_is_here(
    office, administrator, school_class, flagged
):
    two = pupils_of(school_class)[:2]
    archive(two[flagged], administrator)
    Pupil.objects.filter(pk=two[flagged].pk).update(held=True)
    assert "now one" in merge(office, *two).text
    kept = Pupil.objects.get(pk=two[0].pk)
    assert (kept.held, kept.archived_on, kept in pupils_of(school_class)) == (True, None, True)


def test_two_who_played_each_other_or_are_playing_or_are_rivals_are_not_merged(
    office, school_class, teacher, administrator
):
    one, three, two, four, five, _, seven, _ = pupils_of(school_class)
    play(school_class, one, two)
    assert "two children" in merge(office, one, two).text
    put_on_tablets(lesson := open_lesson(school_class, teacher), [[three.pk], [four.pk]])
    start(lesson, "slap-match")
    assert "still open" in merge(office, one, three).text
    Cup(administrator, [school_class])
    assert "different sides" in merge(office, five, seven).text
    assert Pupil.objects.count() == 8


def move(client, match, tapped, real, seen=None, **more):
    url = f"/classes/{match.lesson.school_class_id}/wrong-name/?lesson={match.lesson_id}"
    seen = seen or client.get(url).context["form"]["seen"].value()
    form = {"tapped": tapped.pk, "real": real.pk, "seen": seen} | more
    return client.post(url, form, follow=True), seen


def test_one_lessons_results_go_to_the_child_who_really_played(signed_in, school_class, school):
    tapped, rival, real = pupils_of(school_class)[:6:2]
    real.house = school.houses.create(name="Lion", mascot="lion", colour="red")
    real.save()
    mark_absent(real, True)
    play(school_class, tapped, rival)
    match = play(school_class, tapped, rival, answers=3)
    move(signed_in, match, tapped, real)
    assert [earned(each) for each in (tapped, rival, real)] == [(1, 100), (0, 20), (3, 100)]
    assert Credit.objects.get(pupil=real).house == real.house
    assert not real.absences.exists()


def test_two_who_had_each_others_names_swap_once_however_often_it_is_sent(signed_in, school_class):
    one, two = pupils_of(school_class)[:4:2]
    match = play(school_class, one, two, answers=2)
    assert "cannot both have been one child" in move(signed_in, match, one, two)[0].text
    _page, seen = move(signed_in, match, one, two, both_ways="on")
    move(signed_in, match, one, two, seen, both_ways="on")
    assert [earned(each) for each in (one, two)] == [(0, 10), (2, 100)]


def test_results_cannot_go_to_a_child_of_another_class(signed_in, school_class, teacher):
    one, two = pupils_of(school_class)[:4:2]
    outsider = pupils_of(make_class(teacher, 2, "Elm"))[0]
    assert "valid choice" in move(signed_in, play(school_class, one, two), one, outsider)[0].text


def test_an_accent_does_not_send_a_name_to_the_end_of_the_list(office, teacher):
    add_pupils(make_class(teacher, 0), ["Zoë Li", "Ana Li", "Álvaro Li"])
    lines = office.get("/school/pupils/").context["lines"]
    assert [pupil.given for pupil, _classes in lines] == ["Álvaro", "Ana", "Zoë"]
