"""Bonds, doubles and dividing by one number, in the reports."""

from collections import Counter

import pytest

from competitions.skills.catalogue import SKILLS
from competitions.skills.findings import findings
from competitions.skills.items import judged
from competitions.skills.subskills import each_once, widest
from games.numbers.skills import FACTS


def test_the_games_and_the_reports_have_the_same_keys_in_the_same_order():
    sums = [key for key, skill in SKILLS.items() if skill.subject == "arithmetic"]
    assert sums == ["comparing", *FACTS]


@pytest.mark.parametrize(
    ("fact", "skills"),
    [
        ("3 + 7", {"bonds-10", "adding-to-ten"}),
        ("10 - 4", {"bonds-10", "subtracting-to-ten"}),
        ("0 + 10", {"adding-to-ten"}),
        ("10 + 10", {"bonds-20", "doubles", "teens"}),
        ("7 + 7", {"doubles", "crossing-ten"}),
        ("56 / 7", {"divide-7", "dividing", "times-7", "times-8"}),
        ("7 / 7", {"dividing"}),
    ],
)
def test_a_fact_is_evidence_of_its_narrow_skills_and_its_wide_ones(fact, skills):
    assert {skill for skill, _ in judged("arithmetic", fact, True, "")} == skills


def answers(facts, right, wrong):
    for fact in facts:
        yield ("arithmetic", fact, True, ""), right
        yield ("arithmetic", fact, False, ""), wrong


def test_a_child_has_one_finding_for_one_weakness():
    sevens, others = ["56 / 7", "42 / 7", "63 / 7"], ["24 / 3", "36 / 4", "54 / 6"]
    only_sevens = [*answers(sevens, 2, 4), *answers(others, 6, 0)]
    assert [each.skill for each in findings(only_sevens, [])] == ["divide-7"]
    assert [each.skill for each in findings(answers(sevens + others, 2, 4), [])] == ["dividing"]


def test_of_skills_that_overlap_a_page_names_one():
    sevens = Counter({"56 / 7": 4})
    for others, named in ((1, "divide-7"), (9, "dividing")):
        errors = {"divide-7": sevens, "dividing": sevens + Counter({"24 / 3": others})}
        assert each_once(["dividing", "divide-7", "teens"], errors.get) == [named, "teens"]
    assert widest(["bonds-10", "bonds-20", "teens"]) == ["bonds-10", "teens"]
