"""A plan in a lesson, through the teacher's pages."""

from collections import Counter
from datetime import time, timedelta

import pytest

from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Lesson
from competitions.live.changes import make
from competitions.live.frames import Frames
from competitions.live.protocol import Practise, SetLesson, TakeCheck
from competitions.live.snapshot import take
from competitions.matches.check_takers import checked
from competitions.matches.levels.choices import choose_skills, chosen_skills
from competitions.matches.models import Match
from competitions.matches.starting import end_lesson
from competitions.plans.calendar import put_on_day
from competitions.plans.models import LessonPlan
from competitions.plans.run import Run
from competitions.plans.steps import PlanStep
from competitions.roster.models import SchoolClass, Teaching
from competitions.staff.links import make_pass
from games.game import Refused
from games.registry import CHECKS, GAMES
from tests.support.classroom import game_form
from tests.support.office import client_for
from tests.support.running import make_plan
from tests.support.school import make_staff, pair_ids, put_on_tablets
from tests.support.tabs import Tab

SLAP = PlanStep("game", "slap-match", 6)
FACTS = PlanStep("check", "fact-check", 4)
PRACTICE = PlanStep("practice", minutes=5)
MINUTE = 60_000


class Planned:
    """A lesson that follows these steps, with its first pairs on tablets."""

    def __init__(self, teacher, school_class, steps, tablets=4, minutes=40):
        self.client, self.pairs = client_for(teacher), pair_ids(school_class)
        self.plan = make_plan(teacher, steps, minutes=minutes)
        self.start = f"/classes/{school_class.pk}/lessons/planned/"
        self.path = self.client.post(self.start, {"plan": self.plan.key}).url
        self.pk = Lesson.objects.get(ended_at=None).pk
        self.devices = []
        self.arrive(*self.pairs[:tablets])

    @property
    def lesson(self):
        return Lesson.objects.get(pk=self.pk)

    @property
    def page(self):
        return Tab(self.client, self.path)

    def arrive(self, *pairs):
        self.devices += [device.pk for device, _token in put_on_tablets(self.lesson, pairs)]

    def next(self, page=None):
        page = page or self.page
        return page.press(page.page.select_one("#plan-next"))

    def frames(self):
        return Frames(take(self.pk), self.devices)

    def tablet(self, place):
        return self.frames().tablet(self.devices[place], None)

    def seated(self):
        take(self.pk)
        playing = Match.objects.filter(status="playing", game_number__isnull=False)
        return set(playing.values_list("seats__sittings__pupil", flat=True))


@pytest.fixture
def planned(teacher, school_class):
    return lambda *steps, **options: Planned(teacher, school_class, steps, **options)


@pytest.fixture
def group(school_class):
    def make_group(name, pupils):
        made = school_class.pupil_groups.create(name=name)
        for each in pupils:
            made.members.create(pupil_id=each)
        return made

    return make_group


def heading(tab):
    return tab.page.select_one(".plan-panel h2").get_text(" ", strip=True)


def finish_check(lesson, device, pupil):
    make(lesson.pk, TakeCheck(key="", pupil=pupil), device, ())
    ended = {"status": "finished", "ended_by": "questions", "ended_at": lesson.check_since}
    Match.objects.filter(device=device).update(**ended)


def test_next_runs_the_lessons_own_copy_to_its_end(planned):
    room = planned(PlanStep("game", "slap-match", 6, "doubles", {"hand": 9}), FACTS, PRACTICE)
    LessonPlan.objects.all().delete()
    assert not Match.objects.exists()
    assert "Slap Match" in heading(room.next())
    game = Match.objects.get()
    assert [game.options[each] for each in ("hand", "skills", "time_limit")] == [9, "doubles", 5]

    room.client.get(room.path)
    make(room.pk, SetLesson(key="", paused=True), None, ())
    room.next()
    game.refresh_from_db()
    assert (game.status, game.ended_by) == ("finished", "teacher")
    assert (room.tablet(0)["check"], room.tablet(0)["paused"]) == ("fact-check", False)
    make(room.pk, TakeCheck(key="", pupil=room.pairs[0][0]), room.devices[0], ())

    room.next()
    assert not Match.objects.filter(status="playing").exists()
    assert (room.tablet(0)["check"], room.tablet(0)["practise_now"]) == ("", True)
    assert "The lesson is over" in room.next().notices
    assert room.lesson.ended_at
    assert room.lesson.plan is None


def test_every_game_and_check_can_be_a_step(planned, school_class):
    SchoolClass.objects.update(grade="3")
    words = ["cat", "ship", "rain"]
    school_class.spelling_lists.create(words=words, starts_on=school_class.school.today())
    steps = [PlanStep("game", e, 3) for e in GAMES] + [PlanStep("check", e) for e in CHECKS]
    room = planned(*steps, tablets=2)
    for place, step in enumerate(steps):
        turn = Run.of(room.lesson).turn
        room.client.post(f"{room.path}step/", {"turn": turn, "to": place})
        assert Run.of(room.lesson).problem == "", step
        if step.kind == "check":
            make(room.pk, TakeCheck(key="", pupil=room.pairs[0][0]), room.devices[0], ())
        playing = Match.objects.get(status="playing")
        assert (playing.game, playing.options.get("time_limit", 2)) == (step.slug, 2)


def test_a_double_tap_a_stale_page_and_a_second_teacher_move_one_step(planned, school_class):
    room = planned(FACTS, SLAP, PRACTICE)
    colleague = make_staff(school_class.school)
    Teaching.objects.create(staff=colleague, school_class=school_class)
    ours, theirs = room.page, Tab(client_for(colleague), room.path)
    room.next(ours)
    assert "Fact check" in heading(room.next(ours))
    late = room.next(theirs)
    assert "had already moved on" in late.notices
    assert "Fact check" in heading(late)
    # Going on and back returns to the same step, but the old page is still stale.
    room.next().press("Back to Fact check")
    assert "had already moved on" in room.next(late).notices
    assert Match.objects.count() == 1


def test_a_page_that_outlived_its_lesson_starts_nothing(planned):
    room = planned(SLAP)
    page = room.page
    end_lesson(room.lesson)
    assert room.next(page).path == f"/classes/{room.lesson.school_class_id}/"
    assert not Match.objects.exists()


@pytest.mark.parametrize("to", ["", "-1", "1", "²", "9" * 5000])
def test_a_step_that_the_plan_lacks_is_refused(planned, to):
    room = planned(SLAP)
    posted = {"turn": Run.of(room.lesson).turn, "to": to}
    assert room.client.post(f"{room.path}step/", posted).status_code == 400


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (SLAP, "Two pairs must be here"),
        (PlanStep("game", "tots", group="Owls"), "no group called “Owls”"),
        (PlanStep("check", "fact-check", group="late ones"), "Nobody in “Late ones”"),
        (PlanStep("check", "spelling-test"), "no spelling list"),
        (PlanStep("check", "learn-words"), "no spelling list"),
        (PlanStep("check", "tables-check"), "does not suit this class"),
        (PlanStep("game", "slapspell", skills="list"), "has no spelling list"),
        (PlanStep("game", "tots", skills="times-7"), "cannot deal for the skill"),
    ],
)
def test_a_step_that_cannot_start_says_why_and_can_be_skipped(planned, group, step, reason):
    SchoolClass.objects.update(grade="K")
    room = planned(step, PRACTICE, step, tablets=1)
    group("Late ones", room.pairs[3])
    stuck = room.next()
    assert reason in stuck.notices
    page = stuck.press("Skip to Practice")
    assert "Skipped" in page.page.select(".run-steps li")[0].text
    assert "The lesson is over" in room.next().press("Skip it, and end the lesson").notices


def test_a_step_is_tried_again_or_given_to_the_whole_class(planned):
    room = planned(SLAP, PlanStep("check", "fact-check", group="Owls"), tablets=1)
    stuck = room.next()
    assert room.frames().teacher["plan"]["clock"] is None
    room.arrive(room.pairs[1])
    assert stuck.press("Try again").notices == ""
    assert room.seated() == {*room.pairs[0], *room.pairs[1]}
    assert room.next().press("Start it for the whole class").notices == ""
    assert [room.tablet(each)["check"] for each in (0, 1)] == ["fact-check"] * 2


def test_a_groups_game_seats_its_tablets_and_the_rest_practise(planned, group):
    room = planned(PlanStep("game", "slap-match", group="Greens"), SLAP, tablets=0)
    first, second, other, late = room.pairs
    group("greens", [*first, second[0], late[1]])
    room.arrive(first, second, other)
    room.next()
    assert room.seated() == {*first, *second}
    assert [room.tablet(each)["practise_now"] for each in range(3)] == [False, False, True]
    make(room.pk, Practise(key="", game="slap-match", bot="easy"), room.devices[2], ())
    room.arrive(late)
    assert room.seated() == {*first, *second, *late}
    assert Match.objects.get(game_number=None).status == "playing"
    assert "reens" not in str([room.tablet(0), room.tablet(2), room.frames().projector])
    room.next()
    assert room.seated() == {*first, *second, *other, *late}


def test_a_groups_check_is_taken_in_turn_and_then_its_tablet_practises(planned, group):
    room = planned(PlanStep("check", "fact-check", group="Greens"))
    (one, two), (three, partner) = room.pairs[:2]
    group("Greens", [one, two, three])
    room.next()
    practise = Practise(key="", game="slap-match", bot="easy")
    for request in (TakeCheck(key="", pupil=partner), practise):
        with pytest.raises(Refused):
            make(room.pk, request, room.devices[1], ())
    make(room.pk, practise, room.devices[2], ())
    finish_check(room.lesson, room.devices[0], one)
    assert (room.tablet(0)["check"], room.tablet(0)["checked"]) == ("fact-check", [one])
    finish_check(room.lesson, room.devices[0], two)
    assert (room.tablet(0)["check"], room.tablet(0)["practise_now"]) == ("", True)
    make(room.pk, practise, room.devices[0], ())
    statuses = Counter(each["status"] for each in room.frames().teacher["pupils"])
    assert statuses == {"checked": 2, "unchecked": 1, "practising": 2, "here": 3}


def test_groups_have_their_own_skills_for_one_step_only(planned, group, school_class):
    SchoolClass.objects.update(grade="3")
    skills = {"skills": "times-3", "group_skills": {"Reds": "times-8", "Gone": "times-9"}}
    room = planned(
        PlanStep("game", "slap-match", values={"field": "open", "judge": "most-cards"}, **skills),
        PlanStep("check", "fact-check", **skills),
        PlanStep("practice", **skills),
        SLAP,
        tablets=2,
    )
    reds, rest = room.pairs[:2]
    group("Reds", reds)
    choose_skills(school_class, "arithmetic", "times-5", rest)

    def dealt():
        match = Match.objects.latest("pk")
        work = match.seating["handicaps"]
        seats = match.seats.filter(bot="").values_list("sittings__pupil", "index")
        return {pupil: work[str(seat)]["work"].get("skills", "") for pupil, seat in seats}

    assert "no group called “Gone”" in room.next().page.select_one(".run-steps").text
    assert dealt() == dict.fromkeys(reds, "times-8") | dict.fromkeys(rest, "times-3")
    room.next()
    for device, pupil, skill in zip(room.devices, (reds[0], rest[0]), "83", strict=True):
        make(room.pk, TakeCheck(key="", pupil=pupil), device, ())
        assert Match.objects.latest("pk").plan["skills"] == f"times-{skill}"
    room.next()
    offered = [GAMES[each["slug"]] for each in room.tablet(0)["practice_games"]]
    assert 1 <= len(offered) <= 2
    assert all("times-8" in each.rules.dealable() for each in offered)
    make(room.pk, Practise(key="", game="slap-match", bot="easy"), room.devices[0], ())
    assert dealt() == dict.fromkeys(reds, "times-8")
    room.next()
    assert dealt() == dict.fromkeys(reds, "") | dict.fromkeys(rest, "times-5")
    assert chosen_skills(school_class, "arithmetic").own == dict.fromkeys(rest, "times-5")


def test_going_back_to_a_check_asks_only_those_who_had_not_finished(planned, clock):
    room = planned(FACTS, PRACTICE)
    room.next()
    finish_check(room.lesson, room.devices[0], room.pairs[0][0])
    clock.go(minutes=2)
    room.next().press("Back to Fact check")
    assert checked(room.lesson) == {room.pairs[0][0]}
    assert len(room.lesson.choices) == 2


def test_something_else_is_for_the_whole_class_and_next_carries_on(planned, group):
    room = planned(PlanStep("check", "fact-check", group="Greens", skills="doubles"), PRACTICE)
    group("Greens", room.pairs[0])
    room.next()
    room.client.post(room.path, game_form("tots"))
    assert len(room.seated()) == 8
    assert heading(room.page) == "Playing something else"
    assert room.frames().projector["plan"] == {
        "now": "",
        "next": "🎲 Practice",
        "practising": False,
    }
    assert "Practice" in heading(room.next())
    assert Match.objects.get().status == "finished"


def test_the_clock_runs_from_the_first_step(planned, clock):
    room = planned(SLAP, FACTS, PRACTICE, minutes=20)
    clock.go(minutes=30)
    room.next()
    clock.go(minutes=7)
    times = {"minutes": 20, "lesson_left": 13 * MINUTE, "step_left": -MINUTE, "later": 9 * MINUTE}
    assert room.frames().teacher["plan"]["clock"] == times
    room.next()
    clock.go(minutes=1)
    times = {
        "minutes": 20,
        "lesson_left": 12 * MINUTE,
        "step_left": 3 * MINUTE,
        "later": 5 * MINUTE,
    }
    assert room.frames().teacher["plan"]["clock"] == times


def test_an_open_lesson_takes_a_plan_and_one_under_way_keeps_its_place(
    planned, school_class, teacher
):
    lesson = open_lesson(school_class, teacher)
    room = planned(SLAP, FACTS)
    assert room.pk == lesson.pk
    room.next()
    other = make_plan(teacher, [PRACTICE], "Tuesday")
    for plan, notice in ((room.plan, ""), (other, "Put that plan away first")):
        answer = room.client.post(room.start, {"plan": plan.key}, follow=True)
        assert notice in Tab(room.client, "", answer).notices
        assert (Run.of(room.lesson).name, Run.of(room.lesson).place) == ("Monday", 0)
    page = room.page.press("Put the plan away").press("Tuesday")
    assert Match.objects.get().status == "playing"
    assert "Practice" in heading(room.next(page))
    assert Match.objects.get().status == "finished"


def test_the_class_offers_todays_plans_until_each_is_begun(school_class, teacher, clock):
    today, path = school_class.school.today(), f"/classes/{school_class.pk}/"
    for name, day, at in (
        ("Whenever", today, None),
        ("Nine", today, time(9)),
        ("Tomorrow", today + timedelta(days=1), time(8)),
    ):
        plan = make_plan(teacher, [PRACTICE], name)
        school_class.planned_lessons.create(plan=plan, day=day, time=at, planned_by=teacher)
    cover = client_for(make_pass(school_class, "Cover", today, teacher)[0])

    def biggest():
        return Tab(cover, path).page.select_one(".hero .large").text

    for name in ("Nine", "Whenever"):
        Tab(cover, path).press(f"Start “{name}”")
        end_lesson(Lesson.objects.get(ended_at=None))
        assert biggest() == f"Start “{name}”"
        page = Tab(cover, path).press("Start without a plan").press(f"Start “{name}”")
        page.press("Next: Practice").press("Next: end the lesson")
    assert biggest() == "Start a lesson"


def test_a_rehearsal_says_so_and_leaves_the_plan_to_be_taught(signed_in, school_class, teacher):
    plan, path = make_plan(teacher, [PRACTICE]), f"/classes/{school_class.pk}/"
    put_on_day(plan, school_class, school_class.school.today(), None, teacher)
    stale = Tab(signed_in, path)
    page = stale.press("Rehearse").press("Start “Monday”")
    assert "records no answers" not in page.notices
    page = stale.press("Start “Monday”")
    assert "records no answers" in page.notices
    page.press("Next: Practice").press("Next: end the lesson")
    assert Tab(signed_in, path).button("Start “Monday”")


def test_a_plan_that_is_missing_empty_or_private_opens_no_lesson(signed_in, school_class, teacher):
    path = f"/classes/{school_class.pk}/lessons/planned/"
    private = make_plan(make_staff(teacher.school), [SLAP])
    for key in (private.key, "nothing"):
        assert signed_in.post(path, {"plan": key}).status_code == 404
    assert "First choose a plan" in signed_in.post(path, follow=True).text
    empty = {"plan": make_plan(teacher, []).key}
    assert "no steps yet" in signed_in.post(path, empty, follow=True).text
    assert not Lesson.objects.exists()


def test_names_in_a_plan_stay_text(planned, teacher):
    markup = "<script>x</script>"
    room = planned(PlanStep("practice", group=markup, group_skills={markup: "doubles"}))
    room.client.post(room.start, {"plan": make_plan(teacher, room.plan.plan_steps, markup).key})
    text = room.next().response.text
    assert "<script>x" not in text
    assert text.count("&lt;script&gt;x") >= 4
