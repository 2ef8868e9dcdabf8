"""What every registered game must do, at every seat count, under seeded random options."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache
from itertools import pairwise

import msgspec
import pytest

from games.bots import STRENGTHS
from games.dice import Dice
from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import (
    Amend,
    Away,
    Control,
    Decide,
    Handicap,
    Input,
    Join,
    Lay,
    Name,
    Pick,
    Place,
    Play,
    Press,
    Propose,
    Spell,
    Sum,
    Tick,
)
from games.lengths import measure, measured
from games.options import BadOptions, Switch, Whole
from games.registry import GAMES
from games.simulation import play_out, simulate
from games.views import Card, Viewer
from games.words.dictionary import english
from games.words.letters import Letter
from games.words.lexicon import Vocabulary
from games.words.rules import LetterRules
from tests.support.server import ROOT

CASES = [
    (slug, seats)
    for slug, game in GAMES.items()
    for seats in range(game.min_seats, game.max_seats + 1)
]
SHORT = {"rounds": 2, "final_rounds": 2, "rounds_each": 2, "time_limit": 6}
CYCLING = ("tots", "two-quick", "set", "yo-yo", "a-quick")
CLASS_WORDS = Vocabulary(
    listed=("because", "friend", "said", "don't", "to", "yo-yo", "quiz"),
    blocked=frozenset({"eat", "tea"}),
    blanks=(Letter("é", 3, 5), Letter("'", 2, 9)),
)
every_case = pytest.mark.parametrize(("slug", "seats"), CASES)


def random_rules(game, dice):
    def choose(name, option):
        if isinstance(option, Whole):
            if name == "time_limit" and game.slug in CYCLING:
                return 1 + dice.below(SHORT[name])
            return option.low + dice.below(SHORT.get(name, option.high) - option.low + 1)
        return dice.chance(0.5) if isinstance(option, Switch) else dice.pick(list(option.choices))

    while True:
        with suppress(BadOptions):
            return game.rules.resolve({n: choose(n, o) for n, o in game.rules.declared().items()})


def random_handicap(dice):
    usual = dice.chance(0.6)
    time = dice.pick([100, 150, 200])
    return (
        Handicap() if usual else Handicap(time, dice.chance(0.2), dice.below(4), dice.chance(0.3))
    )


def opening(slug, seats, seed=""):
    game, dice = GAMES[slug], Dice(slug, seats, seed)
    rows = tuple(1 + dice.below(6) for _ in range(dice.below(7)))
    seating = Seating(
        seats,
        rows,
        {0: (dice.below(4), dice.below(3))},
        {seat: random_handicap(dice) for seat in range(seats)},
    )
    rules = random_rules(game, dice)
    if isinstance(rules, LetterRules) and dice.chance(0.5):
        rules = rules.knowing(CLASS_WORDS)
    elif dice.chance(0.4):
        rules = replace(rules, focus=("7 * 8", "5 + 8", "13 - 5", "56 / 7", "3 + 3", "0 + 1"))
    return game.start(rules, seating, f"{seed}-{seats}")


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


def cards_held(board):
    """Quad's target is a second look at cards that are in its pile of targets."""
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
    for _, step in playthrough(slug, seats):
        cards = cards_held(step.state.board)
        assert len({card.id for card in cards}) == len(cards)
        # High 5 has no deck until its first round.
        deck = deck or faces(cards)
        # A whole-class game deals each pair from a fresh deck of its own.
        assert GAMES[slug].whole_class or faces(cards) == deck


def face_up(slug, state, seat):
    """What the rule sheet lets this seat see, or with None, everybody."""
    board = state.board

    def own(hands):
        return hands[seat] if seat is not None and seat < len(hands) else ()

    if slug in ("educator-bonus", "slap-match", "spelling-bonus", "slapspell"):
        race = state.race
        return (race.target, own([effort.hand for effort in race.efforts])) if race else ()
    if slug == "high-five":
        dealers = board.hands[board.dealer] if board.dealers_turn else ()
        return (board.target, own(board.hands), board.hands if state.phase == "result" else dealers)
    shared = ("pile", "line", "pool", "tops", "target", "top", "spare", "laid")
    return (*(getattr(board, name, ()) for name in shared), own(getattr(board, "hands", ())))


@every_case
def test_changing_the_cards_that_a_viewer_may_not_see_changes_nothing_for_them(slug, seats):
    game = GAMES[slug]
    for state in some_states(slug, seats):
        for viewer in (Viewer("public"), Viewer("teacher"), Viewer("seat", seats - 1)):
            allowed = set(cards_in(face_up(slug, state, viewer.seat)))
            other = with_cards(
                state, lambda c, allowed=allowed: c if c in allowed else Card(c.id, c.value + 1)
            )
            assert other != state or allowed >= set(cards_in(state))
            assert game.view(other, viewer) == game.view(state, viewer)


ZONES = ("hand", "pool", "line", "tops", "given", "spare")


def nonsense(game, state, seats, at, dice):
    view = game.view(state, Viewer("teacher"))
    seat = dice.below(seats + 1)
    theirs = game.view(state, Viewer("seat", seat))
    cue = view.cue - dice.chance(0.1)
    ids = [card.id for card in theirs.cards(*ZONES)] + [10**9]
    squares = [square.id for square in theirs.grid.open] if theirs.grid else []

    def some(choices, most):
        return tuple(dice.pick(choices) for _ in range(dice.below(most + 1)))

    def one():
        return dice.pick([*ids, None])

    buttons = ["pass", "done", "ready", "win", "oy", "hit", "hint", "swap", "deal", "challenge"]
    buttons += ["agree", "undo"]
    typed = "".join(
        some([*"aeionrst", "'", "#", ".", "É", *(c.letter for c in theirs.cards(*ZONES))], 5)
    )
    asked = [query.word for query in view.queries or ()]
    tokens = dice.pick([some([*ids, *"+-*/^r!", ""], 5), (*some(ids, 2), dice.pick("+-*/^r"))])
    total = dice.pick(["", "7", "-1/3", "1/0", "x"])
    right = next(game.suggest(theirs, state.rules, dice), Press(cue, ""))
    move = dice.pick(
        [
            Sum(cue, tokens, one(), total, some(range(1000), 1), some(ids, 2)),
            Pick(cue, some(ids, 4)),
            Lay(cue, dice.pick(ids), dice.pick(ids), tuple(c.id for c in theirs.cards("tops"))),
            Press(cue, dice.pick(buttons), one()),
            *(
                [
                    Spell(cue, some(ids, 4), typed[: dice.below(2)]),
                    Spell(cue, tuple(dice.sample(ids, min(3, len(ids))))),
                    Name(cue, typed, one(), typed[: dice.below(2)]),
                    Place(cue, dice.pick(ids), dice.pick([*squares, 0])),
                    right,
                ]
                * bool(view.alphabet)
            ),
            right,
            right,
        ]
    )
    offer = dice.pick([each for each in view.offers if each.name != "end" or dice.chance(0.02)])
    return dice.pick(
        [
            *[Play(at, seat, move)] * 4,
            Propose(at, Play(at, seat, move), dice.below(9)),
            Control(at, offer.name, offer.cue - dice.chance(0.2)),
            Away(at, tuple(each for each in range(seats) if dice.chance(0.3))),
            Join(at, (0, 0), random_handicap(dice)) if dice.chance(0.2) else Tick(at),
            Decide(at, dice.pick([*asked, typed]), dice.chance(0.7))
            if dice.chance(0.7)
            else Amend(at, tuple(asked[:1]), ("at", "to", typed)),
            Tick(max(at, game.deadline(state))),
        ]
    )


def survive_nonsense(slug, seats, seed=""):
    game, state, dice, at = (
        GAMES[slug],
        opening(slug, seats, seed),
        Dice("nonsense", seats, seed),
        0,
    )
    for _ in range(60 if game.whole_class else 300):
        if game.outcome(state):
            break
        given = nonsense(game, state, seats, at + dice.below(3000), dice)
        with suppress(Refused):
            state, at = game.apply(state, given).state, given.at
        assert msgspec.json.encode(game.view(state, Viewer("seat", dice.below(seats + 2))))
        for held in (each.move for conduct in state.conduct for each in conduct.proposals):
            # No free text passes between children.
            word = held.word if isinstance(held, Name) else ""
            assert (
                not word
                or word in english().accept
                or state.rules.words.accepts(word)
                or word in english().names
            )
    for _ in range(20_000):
        if (deadline := game.deadline(state)) is None:
            break
        at = max(at, deadline)
        state = game.apply(state, Tick(at)).state
    return state, at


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


def stray_words(steps):
    """The bots' words that are on neither their grade's suggest list nor the class's."""
    for _, step in steps:
        rules = step.state.rules
        for event in step.events:
            if isinstance(event, Attempt) and event.subject == "spelling":
                grade = english().suggest.get(event.answer, "adult")
                known = grade in "K123456"[: "K123456".index(rules.known_by) + 1]
                if not (known or event.answer in rules.vocabulary.listed):
                    yield event.answer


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


@pytest.mark.parametrize(("slug", "seats"), [c for c in CASES if GAMES[c[0]].whole_class])
def test_a_move_that_is_called_private_changes_no_other_seats_view(slug, seats):
    game, private = GAMES[slug], 0
    for (_, before), (given, after) in pairwise(playthrough(slug, seats)):
        if isinstance(given, Play) and game.is_private(before.state, after.state):
            private += 1
            for viewer in (Viewer("seat", n) for n in range(seats) if n != given.seat):
                assert game.view(before.state, viewer) == game.view(after.state, viewer)
    assert private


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
