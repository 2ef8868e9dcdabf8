"""Finding leaks: change all that a viewer may not see, and their view must stay the same.

Cards are changed by pickling the state, and found by asking the garbage collector what the state
refers to. The two share no code, so each checks that the other has missed none.
"""

import gc
import pickle
from collections import defaultdict
from dataclasses import replace
from io import BytesIO
from types import FunctionType, ModuleType

from games.dice import Dice
from games.events import Attempt
from games.flow.state import Conduct
from games.options import Rules
from games.views import Card, Message, Query, Viewer

NEW_IDS = 10**6
"""Added to the id of a card that is changed. No real card's is so high."""
SECRET = "secret"
NOT_OPENED = (Card, type, Rules, FunctionType, ModuleType)


def cards_in(value):
    """Every card that can be reached from here, once for each place that holds it."""
    cards, parts = [], [value]
    while parts:
        cards += [part for part in parts if type(part) is Card]
        parts = gc.get_referents(*(part for part in parts if not isinstance(part, NOT_OPENED)))
    return cards


def with_cards(value, change):
    """A copy of a state, with every card in it passed through `change`."""
    set_aside, stream = [], BytesIO()

    class Writer(pickle.Pickler):
        def persistent_id(self, part):
            if not isinstance(part, (Card, Rules)):
                return None
            set_aside.append(change(part) if isinstance(part, Card) else part)
            return len(set_aside) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place):
            return set_aside[place]

    Writer(stream).dump(value)
    return Reader(BytesIO(stream.getvalue())).load()


def face_up(slug, state, seat):
    """What the rule sheet lets this seat see, or with None, everybody."""
    board = state.board

    def own(hands):
        return hands[seat] if seat is not None and seat < len(hands) else ()

    if slug in ("educator-bonus", "slap-match", "spelling-bonus", "slapspell"):
        race = state.race
        return (race.target, own([(each.hand, each.task) for each in race.efforts])) if race else ()
    if slug == "high-five":
        dealers = board.hands[board.dealer] if board.dealers_turn else ()
        return (board.target, own(board.hands), board.hands if state.phase == "result" else dealers)
    shared = ("pile", "line", "pool", "tops", "target", "top", "spare", "laid")
    return (*(getattr(board, name, ()) for name in shared), own(getattr(board, "hands", ())))


def _with_other_cards(slug, state, seat, dice):
    allowed = set(cards_in(face_up(slug, state, seat)))
    cards = sorted(set(cards_in(state)) - allowed, key=lambda card: card.id)
    others = {
        card: Card(
            NEW_IDS + place,
            card.value + 1 + dice.below(9),
            not card.oy,
            not card.wild,
            card.letter and dice.pick("aeinrst".replace(card.letter, "")),
        )
        for place, card in enumerate(dice.shuffled(cards))
    }
    changed = with_cards(state, lambda card: others.get(card, card))
    missed = {card for card in cards_in(changed) if card.id < NEW_IDS} - allowed
    assert not missed, "some hidden cards were not changed"
    return changed


def _with_other_words(slug, state, viewer):
    """Changes the secrets that are not cards: the seed, others' feedback, refused words, and
    answers in an undecided round.
    """
    seat, playing = viewer.seat, state.phase == "play"
    told = Conduct(note=Message(SECRET), hint=(NEW_IDS,), locked_until=NEW_IDS)
    conduct = tuple(each if n == seat else told for n, each in enumerate(state.conduct))
    state = replace(state, seed=SECRET, conduct=conduct)
    if viewer.role != "teacher":
        state = replace(state, queries=(*state.queries, (Query(SECRET, 0), None)))
    if race := getattr(state, "race", None):
        efforts = (_effort(each, playing, n == seat) for n, each in enumerate(race.efforts))
        state = replace(state, race=replace(race, efforts=tuple(efforts)))
    if slug == "high-five" and playing:
        hands = (
            hand if n == seat or hand.total is None else replace(hand, answer=SECRET, total=NEW_IDS)
            for n, hand in enumerate(state.board.hands)
        )
        state = state.on_board(hands=tuple(hands))
    return state


def _effort(effort, playing, own):
    if effort.task:
        # Not even its own seat may see the answer that a hand was dealt for.
        effort = replace(effort, task=replace(effort.task, item=SECRET, answer=SECRET))
    if not own:
        effort = replace(effort, wrong=(SECRET,) * len(effort.wrong))
    if not own and playing and effort.claim:
        claim, answers = replace(effort.claim, answer=SECRET), len(effort.right_answers)
        effort = replace(effort, claim=claim, right_answers=(SECRET,) * answers)
    return effort


def check_nothing_leaks(game, states):
    dice = Dice("hidden")
    for state in states:
        # Take two seats, so that at least one has not just moved.
        for seat in (None, *dice.sample(range(state.seats), min(2, state.seats))):
            redealt = _with_other_cards(game.slug, state, seat, dice)
            for role in ("public", "teacher") if seat is None else ("seat",):
                viewer = Viewer(role, seat)
                other = _with_other_words(game.slug, redealt, viewer)
                assert game.view(other, viewer) == game.view(state, viewer), "the view leaks"


def some_states(steps):
    """Samples one state from each phase. In play, two each after a right, a wrong and no answer."""
    kinds = defaultdict(list)
    for _, step in steps:
        marks = frozenset(each.correct for each in step.events if isinstance(each, Attempt))
        kinds[step.state.phase, marks if step.state.phase == "play" else None].append(step.state)
    dice = Dice("states")
    return [
        state
        for (phase, _), some in kinds.items()
        for state in dice.sample(some, min(2 if phase == "play" else 1, len(some)))
    ]
