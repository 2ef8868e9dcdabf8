"""Seeded random options, seatings and nonsense, for the conformance suite and the soak."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from games.dice import Dice
from games.events import Attempt
from games.game import Refused, Seating
from games.inputs import (
    Amend,
    Away,
    Control,
    Decide,
    Handicap,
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
    Work,
)
from games.options import BadOptions, Skills, Switch, Whole
from games.registry import GAMES
from games.views import Viewer
from games.words.dictionary import english
from games.words.letters import Letter
from games.words.lexicon import Vocabulary
from games.words.practice import pool_of
from games.words.rules import LetterRules

ZONES = ("hand", "pool", "line", "tops", "given", "spare")
SHORT = {"rounds": 2, "final_rounds": 2, "rounds_each": 2, "time_limit": 6}
CYCLING = ("tots", "two-quick", "set", "yo-yo", "a-quick")
CLASS_WORDS = Vocabulary(
    listed=("because", "friend", "said", "don't", "to", "yo-yo", "quiz"),
    blocked=frozenset({"eat", "tea"}),
    blanks=(Letter("é", 3, 5), Letter("'", 2, 9)),
)


def random_rules(game, dice):
    def choose(name, option):
        if isinstance(option, Whole):
            if name == "time_limit" and game.slug in CYCLING:
                return 1 + dice.below(SHORT[name])
            return option.low + dice.below(SHORT.get(name, option.high) - option.low + 1)
        if isinstance(option, Skills):
            known = game.rules.dealable()
            return ",".join(dice.sample(known, min(len(known), dice.pick([0, 0, 1, 2, 4]))))
        return dice.chance(0.5) if isinstance(option, Switch) else dice.pick(list(option.choices))

    while True:
        with suppress(BadOptions):
            return game.rules.resolve({n: choose(n, o) for n, o in game.rules.declared().items()})


def random_work(dice):
    """Random work in either subject or both, so that a game also gets work that it cannot use."""
    items = ("7 * 8", "0 + 1", "1 * 1", "5 - 5", "56 / 7", "9 + 9", "a", "cake", "don't", "zzzzzz")
    skills = dice.sample(["times-7", "bonds-10", "divide-7", "silent-e", "list"], dice.below(3))
    some = tuple(dice.sample(items, dice.below(len(items))))
    return Work(dice.pick(["", *"K123456"]), ",".join(skills), some, dice.below(12))


def random_handicap(dice):
    usual = dice.chance(0.6)
    time = dice.pick([100, 150, 200])
    return (
        Handicap() if usual else Handicap(time, dice.chance(0.2), dice.below(4), dice.chance(0.3))
    )


def opening(slug, seats, seed=""):
    game, dice = GAMES[slug], Dice(slug, seats, seed)
    rows = tuple(1 + dice.below(6) for _ in range(dice.below(7)))
    desks = {0: (dice.below(4), dice.below(3))}
    handicaps = {seat: random_handicap(dice) for seat in range(seats)}
    own = Dice("work", slug, seats, seed)
    for seat in (each for each in range(seats) if game.own_work and own.chance(0.6)):
        pace = {"usual_ms": own.pick([0, 3000, 40_000]), "settling": own.chance(0.5)}
        handicaps[seat] = msgspec.structs.replace(handicaps[seat], work=random_work(own), **pace)
    seating = Seating(seats, rows, desks, handicaps)
    rules = random_rules(game, dice)
    if isinstance(rules, LetterRules) and dice.chance(0.5):
        rules = rules.knowing(CLASS_WORDS)
    elif dice.chance(0.4):
        rules = replace(rules, focus=("7 * 8", "5 + 8", "13 - 5", "56 / 7", "3 + 3", "0 + 1"))
    return game.start(rules, seating, f"{seed}-{seats}")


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


def stray_words(steps):
    """The bots' words that are on neither their grade's suggest list nor the class's."""
    for _, step in steps:
        rules = step.state.rules
        for event in step.events:
            if isinstance(event, Attempt) and event.subject == "spelling":
                grade = english().suggest.get(event.answer, "adult")
                known = grade in "K123456"[: "K123456".index(rules.known_by) + 1]
                # A grade with few words for a skill borrows the next one's.
                pools = (pool_of(rules.words, rules.practised, n) for n in range(2, 8))
                known = known or any(event.answer in pool.words for pool in pools)
                if not (known or event.answer in rules.vocabulary.listed):
                    yield event.answer
