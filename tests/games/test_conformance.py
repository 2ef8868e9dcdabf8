"""What every registered game must do, at every seat count, under seeded random options."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache

import msgspec
import pytest

from games.bots import STRENGTHS
from games.dice import Dice
from games.game import Refused, Seating
from games.inputs import Away, Control, Input, Join, Play, Press, Sum, Tick
from games.options import BadOptions, Switch, Whole
from games.registry import GAMES
from games.simulation import play_out
from games.views import Card, Viewer
from tests.support.server import ROOT

CASES = [
    (slug, seats)
    for slug, game in GAMES.items()
    for seats in range(game.min_seats, game.max_seats + 1)
]
SHORT = {"rounds": 2, "final_rounds": 2}
every_case = pytest.mark.parametrize(("slug", "seats"), CASES)


def random_rules(game, dice):
    def choose(name, option):
        if isinstance(option, Whole):
            return option.low + dice.below(SHORT.get(name, option.high) - option.low + 1)
        return dice.chance(0.5) if isinstance(option, Switch) else dice.pick(list(option.choices))

    while True:
        with suppress(BadOptions):
            return game.rules.resolve({n: choose(n, o) for n, o in game.rules.declared().items()})


def opening(slug, seats):
    game, dice = GAMES[slug], Dice(slug, seats)
    rows = tuple(1 + dice.below(6) for _ in range(dice.below(7)))
    seating = Seating(seats, rows, {0: (dice.below(4), dice.below(3))})
    return game.start(random_rules(game, dice), seating, f"seed-{seats}")


@cache
def playthrough(slug, seats):
    dice = Dice("strengths", seats)
    strengths = [dice.pick(list(STRENGTHS.values())) for _ in range(seats)]
    return list(play_out(GAMES[slug], opening(slug, seats), strengths, "bots"))


def some_states(slug, seats):
    steps = playthrough(slug, seats)
    return [step.state for _, step in Dice("states").sample(steps, min(8, len(steps)))]


def with_cards(value, change):
    """A copy of any state or view, with every card in it passed through `change`."""
    if isinstance(value, Card):
        return change(value)
    if is_dataclass(value):
        return replace(
            value, **{f.name: with_cards(getattr(value, f.name), change) for f in fields(value)}
        )
    if isinstance(value, msgspec.Struct):
        return type(value)(*(with_cards(part, change) for part in msgspec.structs.astuple(value)))
    return tuple(with_cards(part, change) for part in value) if type(value) is tuple else value


def cards_in(value):
    found = []
    with_cards(value, lambda card: found.append(card) or card)
    return found


@every_case
def test_it_ends_with_a_place_for_every_seat(slug, seats):
    *_, (_, last) = steps = playthrough(slug, seats)
    places = GAMES[slug].outcome(last.state).places
    assert len(places) == seats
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


@every_case
def test_no_card_is_in_two_places_and_a_shared_deck_loses_none(slug, seats):
    deck = Counter(cards_in(opening(slug, seats).board))
    for _, step in playthrough(slug, seats):
        cards = cards_in(step.state.board)
        assert len({card.id for card in cards}) == len(cards)
        # A whole-class game deals each pair from a fresh deck of its own.
        assert GAMES[slug].whole_class or Counter(cards) == deck


@every_case
def test_changing_the_cards_that_a_viewer_may_not_see_changes_nothing_for_them(slug, seats):
    game = GAMES[slug]
    for state in some_states(slug, seats):
        for viewer in (Viewer("public"), Viewer("teacher"), Viewer("seat", seats - 1)):
            allowed = set(state.race.target.cards) if state.race else set()
            if state.race and viewer.seat is not None:
                allowed |= set(state.race.efforts[viewer.seat].hand)
            other = with_cards(
                state, lambda c, allowed=allowed: c if c in allowed else Card(c.id, c.value + 1)
            )
            assert other != state or not cards_in(state)
            assert game.view(other, viewer) == game.view(state, viewer)


def nonsense(game, state, seats, at, dice):
    view = game.view(state, Viewer("teacher"))
    seat = dice.below(seats + 1)
    cue = view.cue - dice.chance(0.1)
    parts = [card.id for card in game.view(state, Viewer("seat", seat)).cards("hand")]
    parts += [*"+-*/+-+-^", "", 10**9]
    offer = dice.pick([each for each in view.offers if each.name != "end" or dice.chance(0.02)])
    return dice.pick(
        [
            Play(at, seat, Sum(cue, tuple(dice.pick(parts) for _ in range(dice.below(6))))),
            Play(
                at,
                seat,
                next(game.suggest(game.view(state, Viewer("seat", seat)), dice), Press(cue, "")),
            ),
            Play(at, seat, Press(cue, dice.pick(["pass", "done", "ready", "win"]))),
            Control(at, offer.name, offer.cue - dice.chance(0.2)),
            Away(at, tuple(each for each in range(seats) if dice.chance(0.3))),
            Join(at, (0, 0)) if dice.chance(0.2) else Tick(at),
            Tick(at),
        ]
    )


@every_case
def test_nonsense_is_only_ever_refused_and_the_match_still_ends(slug, seats):
    game, state, dice, at = GAMES[slug], opening(slug, seats), Dice("nonsense", seats), 0
    refused = 0
    for _ in range(120):
        if game.outcome(state):
            break
        at += dice.below(3000)
        try:
            state = game.apply(state, nonsense(game, state, seats, at, dice)).state
        except Refused:
            refused += 1
        assert msgspec.json.encode(game.view(state, Viewer("seat", dice.below(seats + 1))))
    for _ in range(500):
        if (deadline := game.deadline(state)) is not None:
            at = max(at, deadline)
            state = game.apply(state, Tick(at)).state
    assert game.outcome(state)
    with pytest.raises(Refused):
        game.apply(state, Tick(at))


@every_case
def test_hidden_standings_are_in_no_childs_view(slug, seats):
    for state in (*some_states(slug, seats), playthrough(slug, seats)[-1][1].state):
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
    pattern = r'"((?:status|note|refused)\.[a-z-]+)"'
    keys = {key for path in sources for key in re.findall(pattern, path.read_text("utf-8"))}
    for case in CASES[-4:] + CASES[:4]:
        for _, step in playthrough(*case):
            view = GAMES[case[0]].view(step.state, Viewer("seat", 0))
            keys |= {message.key for message in (view.status, view.note) if message}
    worded = set(re.findall(pattern, (ROOT / "static/js/live/words.js").read_text("utf-8")))
    assert len(keys) > 30
    assert keys <= worded
