"""The ready plans, each taught to a class of its own grade."""

import json

import pytest
from django.utils import translation

from competitions.lessons.joining import open_lesson
from competitions.matches.checks import create_check
from competitions.matches.starting import being_played
from competitions.pages.plans.draft import read_steps
from competitions.pages.plans.outline import Outline
from competitions.pages.running_plans.stepping import go_to
from competitions.plans.models import LONGEST_NAME
from competitions.plans.ready import HALF_TERMS, ready_plan, spelling_week
from competitions.plans.run import Run
from competitions.roster.models.classes import Grade
from competitions.words.models import ListWord
from competitions.words.spellings import ListSlot, save_list
from games.dice import Dice
from tests.support.school import fill_tablets, make_class, pair_ids


def test_every_grade_has_six_named_weeks_of_each_subject_that_fit_a_lesson():
    assert set(HALF_TERMS) == {f"{g}-{s}" for g in Grade.values for s in ("numbers", "spelling")}
    for half_term in HALF_TERMS.values():
        plans = half_term.plans()
        assert len({json.dumps(each.steps) for each in plans}) == 6
        for plan in plans:
            assert sum(each.minutes for each in plan.plan_steps) < plan.minutes <= 45
            assert read_steps(json.dumps(plan.steps)) == plan.plan_steps, "a copy can be edited"
        with translation.override("es"):
            spanish = [each.name for each in half_term.plans()]
        for name, plan in zip(spanish, plans, strict=True):
            assert name.partition(": ")[2] != plan.name.partition(": ")[2]
            assert max(len(name), len(plan.name)) <= LONGEST_NAME


@pytest.mark.long
@pytest.mark.parametrize("key", HALF_TERMS)
def test_every_step_starts_for_a_class_of_its_grade(teacher, key):
    ours = make_class(teacher, 4)
    ours.grade = HALF_TERMS[key].grade
    ours.save()
    lesson, outline = open_lesson(ours, teacher), Outline(ours)
    fill_tablets(lesson, pair_ids(ours))
    child, today = pair_ids(ours)[0][0], ours.school.today()
    for plan in HALF_TERMS[key].plans():
        run = Run(plan.key, plan.name, plan.minutes, plan.plan_steps)
        for place, step in enumerate(run.steps):
            assert outline.line(step).warnings == [], (plan.name, step)
            go_to(lesson, run, place)
            assert (run.problem, lesson.practice_open) == ("", step.kind == "practice")
            if step.kind == "check":
                match = create_check(lesson, lesson.check_open, child, today, Dice("1"))
                assert match.game == step.slug
            if step.kind == "game":
                match = being_played(lesson).get()
                assert match.game == step.slug
                assert set(match.options["skills"].split(",")) == set(step.skills.split(","))
                chosen = {n: v for n, v in step.values.items() if n != "sides"}
                assert chosen.items() <= match.options.items()


@pytest.mark.parametrize("grade", Grade.values)
def test_the_spelling_week_learns_plays_and_tests_the_list(teacher, grade):
    ours = make_class(teacher, 4)
    ours.grade = grade
    ours.save()
    words = ["said", "they", "were", "cake", "home", "time", "ship", "chat"]
    save_list(ListSlot(ours, ours.school.today()), [ListWord(each, each) for each in words])
    lesson, outline, started = open_lesson(ours, teacher), Outline(ours), []
    fill_tablets(lesson, pair_ids(ours))
    for plan in spelling_week(grade):
        assert read_steps(json.dumps(plan.steps)) == ready_plan(plan.key).plan_steps
        run = Run(plan.key, plan.name, plan.minutes, plan.plan_steps)
        for place, step in enumerate(run.steps):
            assert outline.line(step).warnings == []
            go_to(lesson, run, place)
            assert run.problem == ""
            dealt = [each.options["skills"] for each in being_played(lesson)]
            started += dealt or [lesson.check_open or "practice"]
    assert started == ["learn-words", "list", "practice", "list", "spelling-test"]
