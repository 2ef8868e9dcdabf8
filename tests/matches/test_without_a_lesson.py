"""A match needs no lesson to be played, stored or deleted."""

import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from competitions.jobs.models import Job
from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Lesson
from competitions.matches.checks import create_check
from competitions.matches.drafts import create_match
from competitions.matches.levels.choices import pin_level
from competitions.matches.log import LogContext, Logged, append, replay
from competitions.matches.models import Attempt, Credit, Entry, Match, Seat, Sitting
from competitions.matches.practice import create_practice
from competitions.matches.reassigning import played_together
from competitions.matches.sides import Side
from competitions.matches.typed_results import seat_typed, typed_match
from competitions.matches.venue import Venue
from competitions.office.merging import merge
from competitions.privacy.erasure import erase, honour_ledger
from competitions.privacy.ledger import write_down
from competitions.privacy.models import RetentionSchedule
from competitions.skills.items import STRETCH
from competitions.tasks import tidy
from competitions.web.errors import Cannot
from games.dice import Dice
from games.events import Accepted
from games.game import Outcome, Refused
from games.inputs import Tick
from games.registry import GAMES
from tests.support.alone import Host
from tests.support.cup import Cup
from tests.support.levels import level
from tests.support.office import body, do_jobs, export, pupils_of, rows, unzipped
from tests.support.record import attempt, record
from tests.support.school import make_class, pair_ids

TOTS = GAMES["tots"]


def test_a_child_practises_and_is_checked_and_it_is_all_in_their_record_until_it_goes(
    transactional_db, school_class, office, administrator, clock
):
    child, other = pupils_of(school_class)[:2]
    pin_level(school_class, "arithmetic", "1", child.pk)
    practice = create_practice(school_class, [child.pk], "slap-match", "easy")
    before = Host(practice, child.pk).play(answers=2)
    restored = Host(practice, child.pk).play(answers=100)
    assert (before.over, restored.over) == (False, True)
    assert restored.first_cue == before.last_cue > 0
    check = create_check(school_class, "fact-check", child.pk, child.school.today(), Dice(1))
    assert not Host(check, child.pk).play(answers=3).over
    rest = Host(check, child.pk).play(answers=100)
    assert rest.over
    Host(create_practice(school_class, [other.pk], "slap-match", "easy"), other.pk).play(100)
    assert not Lesson.objects.exists()
    assert not Credit.objects.exists()

    in_practice = 2 + restored.given
    answers = in_practice + 3 + rest.given
    report = office.get(f"/classes/{school_class.pk}/arithmetic/?period=all").context["lines"]
    # A report leaves out the questions that a check asks above the child's grade.
    judged = answers - child.attempts.filter(slip=STRETCH).count()
    assert [e.overall.right for e, *_ in report if e.pupil == child] == [judged]
    assert judged > in_practice
    assert level(child).answers == answers
    exported = rows(export(office, "attempts"))
    theirs = [each for each in exported if each["pupil_id"] == str(child.pk)]
    assert [(each["class"], each["lesson_id"]) for each in theirs] == [("Oak", "")] * answers
    copy = unzipped(body(office.get(f"/school/pupils/{child.pk}/copy/")))
    assert rows(copy["attempts.csv"]) == theirs
    of_practice, of_check = json.loads(copy["pupil.json"])["work"]
    assert of_practice["rounds"]
    assert of_check["level"]["answers"] == in_practice
    again = create_practice(school_class, [child.pk], "slap-match", "easy")
    assert replay(again).state.handicaps[0].usual_ms > 0
    again.delete()

    erase(child, administrator)
    assert {*Attempt.objects.values_list("pupil", flat=True)} == {other.pk}
    assert not Entry.objects.filter(match__in=[practice, check]).exists()
    assert Match.objects.get(pk=check.pk).plan is None

    RetentionSchedule.objects.create(school=child.school, answers=12, moves=3)
    for days, kept in ((80, True), (300, False)):
        clock.go(days=days)
        Job.objects.create(kind=Job.Kind.RETENTION)
        do_jobs()
        timed = Seat.objects.exclude(timings=[])
        assert [each.exists() for each in (Attempt.objects, Entry.objects, timed)] == [kept] * 3


def test_an_unfinished_one_holds_up_erasing_and_merging_until_it_is_tidied_away(
    school_class, administrator, office, clock
):
    child, twin, restored = pupils_of(school_class)[:3]
    match = create_practice(school_class, [child.pk], "tots", "easy", started_at=clock.now)
    clock.go(minutes=119)
    tidy()
    with pytest.raises(Cannot, match="middle of a game"):
        erase(child, administrator)
    with pytest.raises(Cannot, match="middle of a game"):
        merge(twin, child, administrator)
    clock.go(minutes=2)
    tidy()
    assert Match.objects.get().status == "finished"
    merge(twin, child, administrator)
    assert twin.sittings.get().seat.match == match
    assert (
        "is kept"
        in office.post(f"/classes/{school_class.pk}/pupils/", {"delete": ""}, follow=True).text
    )

    # A backup may bring back an erased child in the middle of a game.
    create_practice(school_class, [restored.pk], "tots", "easy")
    write_down([restored.uid])
    assert honour_ledger() == 1
    assert not Match.objects.filter(status="playing").exists()
    with pytest.raises(Refused, match="not-in-class"):
        create_practice(school_class, [restored.pk], "tots", "easy")


def test_it_has_its_classs_words_and_adds_to_them(school_class):
    school_class.spelling_lists.create(words=["said"])
    school_class.word_rules.create(word="stink", allowed=False)
    venue = Venue(school_class.school, school_class, "2", focus_words=["they"])
    match = create_practice(venue, pair_ids(school_class)[0], "slapspell", "easy")
    words = replay(match).state.rules.vocabulary
    assert (words.listed, words.blocked) == (("they", "said"), {"stink"})
    append(
        LogContext.of(match),
        [Logged(1, Tick(0), (Accepted(word="oyclass", round=1, cue=1),))],
        None,
    )
    assert school_class.word_rules.get(allowed=True).word == "oyclass"


def test_a_contest_is_credited_unless_it_is_a_rehearsal(school_class):
    pupils = pupils_of(school_class)
    for rehearsal, two in ((False, pupils[:2]), (False, pupils[2:4]), (True, pupils[4:6])):
        venue = Venue(school_class.school, school_class, "2", rehearsal)
        sides = [Side([[each.pk]]) for each in two]
        match = create_match(venue, TOTS, TOTS.rules(), sides, table=1, game_number=1)
        answered = Logged(1, Tick(0), (attempt(0),), pupils=(two[0].pk,))
        append(LogContext.of(match), [answered], Outcome((1, 1), (0, 0), "rounds"))
    points = dict(Credit.objects.values_list("pupil", "points"))
    assert points.keys() == {each.pk for each in pupils[:4]}
    # As on any tablet, and unlike with real cards, a tie earns less for a side that never answered.
    assert points[pupils[0].pk] > points[pupils[1].pk]
    assert not played_together(Match.objects.all(), pupils[0], pupils[2])


def venues():
    columns = ("school", "school_class", "rehearsal", "typed_in")
    return list(Match.objects.order_by("pk").values_list(*columns))


def test_code_written_for_version_1_names_only_a_lesson_or_nothing(school_class, teacher):
    lesson = open_lesson(school_class, teacher, rehearsal=True)
    details = {"table": 1, "rules_version": 1, "options": {}, "seating": {}}
    Match.objects.create(lesson_id=lesson.pk, **details)
    Match.objects.bulk_create([Match(lesson=lesson, **details), Match(**details)])
    seat_typed(typed_match(TOTS, {}), 0, Side(), school_class.enrolled()[:2])
    school = teacher.school_id
    assert venues() == [
        *[(school, school_class.pk, True, False)] * 2,
        (None, None, False, True),
        (school, None, False, True),
    ]


def test_the_migration_gives_old_matches_what_new_ones_are_made_with(
    school_class, teacher, administrator, signed_in
):
    pairs = pair_ids(school_class)[:2]
    for rehearsal in (False, True):
        record(school_class, pairs, (1, 2), at=timezone.now(), rehearsal=rehearsal)
    places = {"-".join(["place", *map(str, each)]): n for n, each in enumerate(pairs, 1)}
    form = {"game": "tots", "once": "0" * 32, **places}
    signed_in.post(f"/classes/{school_class.pk}/real-cards/", form)
    Cup(administrator, [make_class(teacher, 4, "Elm")]).on_paper()
    school, ours = teacher.school_id, school_class.pk
    expected = [
        (school, ours, False, False),
        (school, ours, True, False),
        (school, ours, False, True),
    ]
    expected += [(school, None, False, True)] * (Match.objects.count() - 3)
    assert venues() == expected
    # A tournament's table may be typed in when all of its children are absent.
    Sitting.objects.filter(seat__match=Match.objects.latest("pk")).delete()
    Match.objects.update(school=None, school_class=None, rehearsal=False, typed_in=False)
    migration = import_module("competitions.migrations.0010_matches_stand_alone")
    migration.fill_in(apps, SimpleNamespace(connection=connection))
    assert len(expected) > 3
    assert venues() == expected
