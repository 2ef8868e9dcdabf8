"""The games have no Django, so they mark their labels and the pages translate them."""

import ast

import pytest

from competitions.matches import options_form
from competitions.roster.models.classes import Grade
from games.options import Choice
from games.registry import CHECKS, GAMES
from tests.support.server import ROOT


@pytest.fixture(scope="module")
def calls():
    trees = (ast.parse(path.read_text("utf-8")) for path in ROOT.glob("games/**/*.py"))
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]


def first_arguments(calls, name):
    return [call.args[0] for call in calls if getattr(call.func, "id", "") == name]


def labels(game):
    yield game.summary
    yield from (variation.label for variation in game.variations)
    for name, option in game.rules.declared().items():
        yield option.label
        # The operations are signs, in any language.
        if isinstance(option, Choice) and name != "operations":
            yield from option.choices.values()


def test_every_label_is_marked_as_xgettext_needs_it(calls):
    marked = first_arguments(calls, "gettext_noop")
    assert all(isinstance(each, ast.Constant) for each in marked)
    shown = {label for game in GAMES.values() for label in labels(game)}
    shown |= {check.name for check in CHECKS.values()}
    assert shown - {each.value for each in marked} == set()


def test_every_reason_for_refusing_options_is_marked(calls):
    reasons = first_arguments(calls, "BadOptions")
    assert reasons
    assert all(ast.unparse(each).startswith("gettext_noop(") for each in reasons)


def test_the_options_form_translates_labels_choices_and_reasons(monkeypatch):
    monkeypatch.setattr(options_form, "gettext", lambda text: f"¡{text}")
    tots = GAMES["tots"]
    chosen = tots.rules.resolve({"highest": 5}).as_dict() | {"gap": 9}
    form = options_form.OptionsForm(tots, {}, {f"tots-{k}": v for k, v in chosen.items()})
    assert all(field.label.startswith("¡") for field in form)
    assert form.fields["call_on"].choices[0] == ("higher", "¡Higher")
    assert form.non_field_errors()[0].startswith("¡No two cards are that far apart.")


def test_a_grade_is_called_the_same_in_a_games_options_as_in_a_class():
    assert GAMES["slapspell"].rules.declared()["known_by"].choices == dict(Grade.choices)


def test_each_game_has_a_picture_of_its_own():
    assert len({game.picture for game in GAMES.values()}) == len(GAMES)
