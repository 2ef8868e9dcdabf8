"""Choosing the field and the skills: the game form, the picker, a repeat, and a tournament."""

import pytest
from bs4 import BeautifulSoup

from competitions.lessons.joining import open_lesson
from competitions.lessons.models import Lesson
from competitions.matches.levels.choices import choose_skills, pin_level
from competitions.matches.log import replay
from competitions.matches.models import Match
from competitions.matches.starting import end_lesson
from competitions.tournaments.models import Tournament
from competitions.words.models import SpellingList
from tests.support.classroom import game_form
from tests.support.cup import USUAL, Cup
from tests.support.school import pair_ids, put_on_tablets


@pytest.fixture
def visit(signed_in, school_class, teacher):
    """Returns a function that opens a new lesson, then gets its page or posts a form to it."""

    def ask(query="", form=None):
        for earlier in Lesson.objects.filter(ended_at=None):
            end_lesson(earlier)
        lesson = open_lesson(school_class, teacher)
        put_on_tablets(lesson, pair_ids(school_class))
        path = f"/lessons/{lesson.pk}/?{query}"
        answer = signed_in.post(path, form) if form else signed_in.get(path)
        return BeautifulSoup(answer.text, "html.parser")

    return ask


def latest(*names):
    options = Match.objects.latest("pk").options
    return tuple(options[name] for name in names)


def offered(page):
    return {tile.strong.text: tile.text for tile in page.select(".games a")}


def test_one_tap_starts_a_level_field_and_a_repeat_remembers_the_skills_and_the_field(visit):
    visit(form={"offer": 0})
    assert latest("field", "skills") == ("level", "")
    visit(form=game_form("slap-match", field="open", skills=["times-7", "times-8"]))
    assert "The 8 times table · Open field" in visit().select_one(".shortlist").text
    visit(form={"offer": 0})
    assert latest("field", "skills", "judge") == ("open", "times-7,times-8", "most-cards")


def test_a_script_from_version_1_gets_the_printed_game(visit):
    form = game_form("educator-bonus", "4", keep_hands=True, equal_hands=False)
    for new in ("field", "skills", "tables"):
        del form[f"educator-bonus-{new}"]
    visit(form=form)
    assert latest("field", "tables", "keep_hands") == ("open", "none", True)


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"rounds": 3}, "level"),
        ({"keep_hands": True, "equal_hands": False}, "open"),
        ({"judge": "most-cards"}, "open"),
    ],
)
def test_a_game_stored_by_version_1_repeats_on_a_field_that_it_can_be_played_on(
    visit, values, field
):
    visit()
    Lesson.objects.update(choices=[{"game": "educator-bonus", "values": values}])
    ticked = visit("game=educator-bonus&like=0").select_one("[type=radio][checked]")
    visit(form={"offer": 0})
    assert latest("field", *values) == (ticked["value"], *values.values())
    assert ticked["value"] == field


def test_children_play_in_pairs_unless_the_game_that_is_repeated_was_in_teams(visit):
    assert visit("game=slap-match").select_one("[name$=sides] [selected]")["value"] == "pairs"
    # Version 1 always played Slap Match in teams, so its stored choices have no `sides`.
    Lesson.objects.update(choices=[{"game": "slap-match", "values": {}}])
    visit(form={"offer": 0})
    visit(form=game_form("slap-match", field="level"))
    visit(form={"offer": 0})
    assert [each.in_teams for each in Match.objects.order_by("pk")] == [True, False, False]


@pytest.mark.parametrize(
    ("slug", "options", "reason"),
    [
        ("tots", {"skills": "times-7"}, "cannot deal for the skill times-7"),
        ("slapspell", {"skills": "list"}, "has no spelling list"),
        ("slap-match", {"field": "level", "judge": "most-cards"}, "where hands differ"),
    ],
)
def test_an_impossible_choice_is_refused_with_the_reason(visit, slug, options, reason):
    assert reason in visit(form=game_form(slug, **options)).text
    assert not Match.objects.exists()


def test_the_picker_offers_the_games_that_deal_a_skill_and_the_form_has_it_ticked(visit):
    sevens = offered(visit("skill=times-7"))
    assert any("Slap Match" in name for name in sevens)
    assert not any("Tots" in name or "Slapspell" in name for name in sevens)
    assert ["Tots" in name for name in offered(visit("skill=comparing"))] == [True]
    assert len(offered(visit("skill=alphabet"))) == 2
    form = visit("skill=times-7&game=slap-match")
    assert [each["value"] for each in form.select("details[open] .skill [checked]")] == ["times-7"]


def test_the_teacher_is_told_beforehand_of_chosen_skills_that_a_game_cannot_deal(
    visit, school_class
):
    choose_skills(school_class, "arithmetic", "times-7")
    marked = [name for name, text in offered(visit()).items() if "Does not practise: The 7" in text]
    assert "Tots" in str(marked)
    assert "Slap" not in str(marked)
    choose_skills(school_class, "spelling", "digraphs")
    choose_skills(school_class, "spelling", "list", pair_ids(school_class)[0])
    note = " ".join(visit("game=slapspell").select_one("[data-while-level]").text.split())
    assert "these children: Digraphs. This game does not practise: This week’s words." in note


def test_a_tournament_stored_by_version_1_is_open_and_may_choose_skills_and_a_level_field(
    teacher, school_class
):
    cup = Cup(teacher, [school_class])
    options = cup.row.games[0]["options"]
    assert options.pop("field") == "open"
    del options["skills"], options["tables"]
    Tournament.objects.update(games=[{"game": "slap-match", "options": options}])
    page = BeautifulSoup(cup.page("rules/"), "html.parser")
    assert page.select_one("[name=slap-match-field][checked]")["value"] == "open"

    chosen = options | {"field": "level", "judge": "fastest", "skills": ["times-3", "times-4"]}
    form = {f"slap-match-{name}": value for name, value in chosen.items() if value is not False}
    cup.post("rules/", **USUAL, grade="2", **form)
    # A class's own choice is for its lessons.
    choose_skills(school_class, "arithmetic", "bonds-10")
    for pupil in pair_ids(school_class)[0]:
        pin_level(school_class, "arithmetic", "5", pupil)
    cup.do("open")
    cup.join(Lesson.objects.get())
    cup.do("start")
    works = [h.work for match in Match.objects.all() for h in replay(match).state.handicaps]
    assert sorted(each.grade for each in works) == ["2", "2", "2", "5"]
    assert {each.skills for each in works} == {"times-3,times-4"}


def test_the_form_names_the_lists_words_that_no_hand_can_hold(visit, school_class):
    assert "Too long" not in visit("game=slapspell").text
    SpellingList.objects.create(school_class=school_class, words=["friendship", "accommodate"])
    warning = visit("game=slapspell").find("b", string="Too long for this game’s usual deal:")
    assert warning.parent.bdi.text == "accommodate"
