"""Yo Yo OY!: lay a letter within five of the last, the same way along the alphabet.

Each seat holds seven cards. In turn, it lays the same letter as the last, or one up to five further
on. The alphabet wraps from Z to A. The same letter or an OY! card may reverse the direction. A seat
that passes takes two cards. The first empty hand wins.

Rulings:
- The first card of a different letter sets the direction. An OY! card takes the letter beneath it.
- An empty stock is refilled from the played cards.
- Passing with a playable letter is recorded as a mistake.
- The game can go round for a long time, so at the time limit the smallest hand wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from games.cards import Cards, card_by_id
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempt_of, attempted
from games.flow.state import State, put
from games.game import Refused, Step
from games.inputs import Lay, Move, Play
from games.mechanics.shedding import Shedding, SheddingGame, SheddingRules
from games.options import Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Action, Card, LayLetter, Message, Picture, View, Zone
from games.words.game import AlphabetGame
from games.words.judges import steps
from games.words.rules import AlphabetRules, presets_for

REACH = 5
PENALTY_CARDS = 2
MOST_HELD_AWAY = 20
"""A disconnected seat stops drawing at this many cards, or it would soon hold them all."""


@dataclass(frozen=True, kw_only=True)
class YoYoRules(SheddingRules, AlphabetRules):
    pass


@dataclass(frozen=True, kw_only=True)
class Table(Shedding):
    top: Card
    """The last letter laid. An OY! card takes the letter beneath it, so it goes under."""
    under: Cards = ()
    direction: int = 0


YoYoState = State[Table, YoYoRules]


class YoYo(SheddingGame[Table, YoYoRules], AlphabetGame[YoYoRules]):
    slug = "yo-yo"
    name = "Yo Yo OY!"
    summary = gettext_noop("Take turns to lay a letter up to five along the alphabet.")
    picture = "🪀"
    family = "line"
    grades = "K12"
    rules = YoYoRules
    presets = presets_for(YoYoRules)
    smallest_stock = 20
    variations = (
        Variation(gettext_noop("With the alphabet on show"), {"alphabet_strip": True}),
        Variation(gettext_noop("From memory"), {"alphabet_strip": False}),
    )

    def lay_out(self, rules: YoYoRules, deck: Cards, first: int) -> Table:
        top = next(card for card in deck if not card.wild)
        return Table(stock=tuple(card for card in deck if card != top), top=top, first=first)

    def asked(self, state: YoYoState) -> LayLetter:
        return LayLetter(state.board.direction)

    def answer(self, state: YoYoState, play: Play) -> Step[YoYoState]:
        table, move, alphabet = state.board, play.move, state.rules.words.alphabet
        hand = table.hands[table.turn]
        if not isinstance(move, Lay):
            raise Refused("refused.not-now")
        card = card_by_id(hand, move.card)
        level = card.wild or card.letter == table.top.letter
        if move.reverse and not (level and table.direction):
            raise Refused("refused.cannot-reverse")
        verdict = _judge(card, table.top, table.direction, alphabet)
        state, attempt = attempted(state, play, verdict)
        events = () if card.wild else (attempt,)
        if not verdict.correct:
            return Step(state, events)

        direction = -table.direction if move.reverse else table.direction
        if not (direction or level):
            direction = 1 if steps(alphabet, table.top.letter, card.letter)[0] <= REACH else -1
        top, covered = (table.top, card) if card.wild else (card, table.top)
        state = state.on_board(
            hands=put(table.hands, table.turn, tuple(each for each in hand if each != card)),
            top=top,
            under=(*table.under, covered),
            direction=direction,
        )
        key = (
            "news.reversed" if move.reverse else "news.laid-oy" if card.wild else "news.laid-letter"
        )
        news = Message(key, {"letter": top.letter}, (table.turn,))
        return self.pass_on(replace(state, news=news), play.at, *events)

    def give_up(self, state: YoYoState, play: Play | None) -> Step[YoYoState]:
        table, alphabet = state.board, state.rules.words.alphabet
        hand = table.hands[table.turn]
        verdicts = (_judge(card, table.top, table.direction, alphabet) for card in hand)
        missed = next((each for each in verdicts if each.reason == "in-reach"), None)
        events = (
            (attempt_of(state, play, replace(missed, reason="missed")),) if play and missed else ()
        )
        if table.turn in state.away and len(hand) >= MOST_HELD_AWAY:
            return Step(state)
        if len(table.stock) < PENALTY_CARDS:
            again = Dice(state.seed, "again", state.cue).shuffled(table.under)
            table = replace(table, stock=(*table.stock, *again), under=())
        hands = put(table.hands, table.turn, hand + table.stock[:PENALTY_CARDS])
        board = replace(table, hands=hands, stock=table.stock[PENALTY_CARDS:])
        return Step(replace(state, board=board), events)

    def zones(self, state: YoYoState, seat: int | None) -> tuple[Zone, ...]:
        """The hand is in alphabetical order, as the sheet advises."""
        table, order = state.board, state.rules.words.alphabet + "?"
        pile = Zone("pile", (table.top,), caption=("", "→", "←")[table.direction])
        if seat is None:
            return (pile,)
        hand = sorted(table.hands[seat], key=lambda card: order.find(card.letter))
        return (pile, Zone("hand", tuple(hand)))

    def prompt(self, state: YoYoState) -> Message:
        key = ("status.yo-yo", "status.yo-yo-after", "status.yo-yo-before")[state.board.direction]
        return Message(key, {"count": REACH, "letter": state.board.top.letter})

    def moves(self, action: Action, view: View, rules: YoYoRules, dice: Dice) -> Iterator[Move]:
        """Keeps OY! cards for last, and reverses when more of the hand fits the other way."""
        assert isinstance(action, LayLetter)
        (top,), hand = view.cards("pile"), view.cards("hand")

        def fitting(direction: int) -> list[Card]:
            return [c for c in hand if _judge(c, top, direction, view.alphabet).correct]

        ahead, behind = fitting(action.direction), fitting(-action.direction)
        for card in sorted(dice.shuffled(ahead), key=lambda each: each.wild):
            turns = card in behind and len(behind) > len(ahead)
            yield Lay(view.cue, card.id, top.id, (), turns)

    def how_to_play(self, rules: YoYoRules) -> tuple[Picture, ...]:
        b, d, f = list(rules.words.alphabet[1:6:2])
        return (
            Picture.of("how.yo-yo", f"[{b}] → {d} → {f}", count=REACH),
            Picture.of("how.reverse", f"[{f}] {f} oy ⇄"),
            Picture.of("how.pick-up", "🤔 # #"),
            Picture.of("how.empty-hand", "🙌 → 🏆"),
        )


def _judge(card: Card, top: Card, direction: int, alphabet: str) -> Verdict:
    if card.wild:
        return Verdict.bare("wild", (card,), "alphabet")
    forwards, backwards = steps(alphabet, top.letter, card.letter)
    nearest = min(forwards, backwards)
    gap = (nearest, forwards, backwards)[direction]
    reason = "in-reach" if gap <= REACH else "wrong-way" if nearest <= REACH else "too-far"
    return Verdict(reason, card.letter, gap, top.letter, "", (card,), "alphabet")
