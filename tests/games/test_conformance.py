"""What every registered game must do, at every seat count, under seeded random options."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise

import msgspec
import pytest

from games.bots import STRENGTHS
from games.dice import Dice
from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import (
    Input,
    Play,
    Tick,
)
from games.lengths import measured
from games.registry import GAMES
from games.simulation import play_out, simulate
from games.views import Viewer
from tests.games.hidden import cards_in, check_nothing_leaks, some_states
from tests.games.random_play import CYCLING, opening, stray_words, survive_nonsense
from tests.support.server import ROOT
from tests.tools.lengths import measure

CASES = [
    (slug, seats)
    for slug, game in GAMES.items()
    for seats in range(game.min_seats, game.max_seats + 1)
]
every_case = pytest.mark.parametrize(("slug", "seats"), CASES)


@cache
def playthrough(slug, seats):
    dice = Dice("strengths", seats)
    strengths = [dice.pick(list(STRENGTHS.values())) for _ in range(seats)]
    return list(play_out(GAMES[slug], opening(slug, seats), strengths, "bots"))


@every_case
def test_it_ends_with_a_place_for_every_seat(slug, seats):
    *_, (_, last) = steps = playthrough(slug, seats)
    places = GAMES[slug].outcome(last.state).places
    assert len(places) == seats
    events = (event for _, step in steps for event in step.events)
    if not any(isinstance(each, Attempt) and each.correct and each.round for each in events):
        # Random options can be too hard for any bot, and then a Bonus places nobody.
        places = [place or 1 for place in places]
    assert all(place == 1 + sum(other < place for other in places) for place in places)
    assert all(GAMES[slug].outcome(step.state) is None for _, step in steps[:-1])


@every_case
def test_its_log_replays_to_the_same_states_and_events(slug, seats):
    state = opening(slug, seats)
    for given, step in playthrough(slug, seats):
        again = GAMES[slug].apply(
            state, msgspec.json.decode(msgspec.json.encode(given), type=Input)
        )
        assert again == step
        state = again.state


def cards_held(board):
    """Every card on the board. Quad's `target` is skipped, as its cards are also in `targets`."""
    return cards_in(
        replace(board, target=None)
        if hasattr(board, "targets") and hasattr(board, "target")
        else board
    )


@every_case
def test_no_card_is_in_two_places_and_a_shared_deck_loses_none(slug, seats):
    def faces(cards):
        return Counter((card.value, card.oy or card.letter) for card in cards)

    deck = faces(cards_held(opening(slug, seats).board))
    # Many steps leave the board alone.
    boards = {id(step.state.board): step.state.board for _, step in playthrough(slug, seats)}
    for board in boards.values():
        cards = cards_held(board)
        assert len({card.id for card in cards}) == len(cards)
        # High 5 has no deck until its first round.
        deck = deck or faces(cards)
        # A whole-class game deals each pair from a fresh deck of its own.
        assert GAMES[slug].whole_class or faces(cards) == deck


@every_case
def test_changing_what_a_viewer_may_not_see_changes_nothing_for_them(slug, seats):
    check_nothing_leaks(GAMES[slug], some_states(playthrough(slug, seats)))


@every_case
def test_nonsense_is_only_ever_refused_and_the_match_still_ends(slug, seats):
    state, at = survive_nonsense(slug, seats)
    assert GAMES[slug].outcome(state)
    with pytest.raises(Refused):
        GAMES[slug].apply(state, Tick(at))


@pytest.mark.parametrize("slug", [slug for slug in GAMES if slug not in CYCLING])
def test_with_no_time_limit_a_match_ends_by_its_own_rule(slug):
    rules = GAMES[slug].rules.resolve({"time_limit": 0})
    assert simulate(GAMES[slug], rules, [STRENGTHS["easy"]] * 3, "own").outcome.ended_by != "limit"


@pytest.mark.parametrize("slug", [slug for slug in GAMES if GAMES[slug].skill == "spelling"])
def test_case_23_a_bot_plays_only_words_that_its_grade_knows(slug):
    game = GAMES[slug]
    state = game.start(game.usual_rules("1"), Seating(2), "known")
    steps = list(play_out(game, state, [STRENGTHS["hard"]] * 2, "bots"))
    assert sum(isinstance(event, Attempt) for _, step in steps for event in step.events) > 10
    assert not list(stray_words([*steps, *playthrough(slug, 2), *playthrough(slug, 3)]))


@pytest.mark.parametrize("slug", GAMES)
def test_practice_scores_nothing_and_real_play_gives_attempts(slug):
    game = GAMES[slug]
    state = game.start(game.usual_rules("2"), Seating(3), "practice")
    opening_scores = sorted(seat.score for seat in game.view(state, Viewer("teacher")).seats)
    rounds, first = set(), None
    for _, step in play_out(game, state, [STRENGTHS["hard"]] * 3, "bots"):
        rounds |= {event.round > 0 for event in step.events if isinstance(event, Attempt)}
        first = first or (step.state.round == 1 and step.state.checkpoints[-1].board)
    assert rounds == {False, True}
    assert sorted(game.scores(replace(state, board=first))) == opening_scores


@pytest.mark.parametrize("slug", GAMES)
def test_the_pickers_lengths_are_what_bots_take_now(slug):
    """When this fails, run `python -m tests.tools.lengths`."""
    assert list(measured()[slug]) == list(GAMES[slug].presets)
    assert measured()[slug]["2"] == measure(GAMES[slug], "2")


@every_case
def test_a_move_that_is_called_private_changes_no_other_seats_view(slug, seats):
    game, steps, private = GAMES[slug], playthrough(slug, seats), 0

    @cache
    def view(number, viewer):
        return game.view(steps[number][1].state, viewer)

    for number, ((_, before), (given, after)) in enumerate(pairwise(steps)):
        if isinstance(given, Play) and game.is_private(before.state, after.state):
            private += 1
            others = [Viewer("seat", seat) for seat in range(seats) if seat != given.seat]
            if game.is_unseen(before.state, after.state):
                others += [Viewer("public"), Viewer("teacher")]
            for viewer in others:
                assert view(number, viewer) == view(number + 1, viewer)
    assert private or not game.whole_class


@every_case
def test_hidden_standings_are_in_no_childs_view(slug, seats):
    for state in some_states(playthrough(slug, seats)):
        for viewer in (Viewer("public", None, False), Viewer("seat", 0, False)):
            view = GAMES[slug].view(state, viewer)
            assert all(each.place is None for each in view.seats)
            assert all(each.score is None for each in view.seats if each.seat != viewer.seat)
            assert view.status.key != "status.champion"


@pytest.mark.parametrize("slug", GAMES)
def test_every_preset_and_variation_can_be_played_together(slug):
    game = GAMES[slug]
    assert list(game.presets) == ["K", "1", "2", "3", "4", "5", "6"]
    for preset in game.presets.values():
        for variation in game.variations:
            rules = game.rules.resolve({**preset, **variation.options})
            assert game.rules.resolve(rules.as_dict()) == rules


def test_every_message_key_has_words_on_the_screens():
    sources = [*ROOT.glob("games/**/*.py"), *ROOT.glob("competitions/**/*.py")]
    pattern = r'"((?:status|note|refused|news|how)\.[a-z-]+)"'
    keys = {key for path in sources for key in re.findall(pattern, path.read_text("utf-8"))}
    for case in (case for case in CASES if case[1] < 5):
        for _, step in playthrough(*case):
            view = GAMES[case[0]].view(step.state, Viewer("seat", 0))
            keys |= {message.key for message in (view.status, view.note, view.news) if message}
    scripts = ROOT.glob("static/js/live/*messages.js")
    worded = {key for path in scripts for key in re.findall(pattern, path.read_text("utf-8"))}
    assert len(keys) > 30
    assert keys <= worded
