"""Manic OY!: no turns. Lay any card that the top cards make, until you have only four left.

Two cards start two piles, and the rest are dealt out. A seat may lay a card on either pile if the
two top cards make its number.

Rulings:
- If the top cards change while a card is on its way, the card comes back with no penalty.
- A wrong card comes back, with a lock-out. With `wrong_card="stays"`, as printed, it stays and can
  be challenged until the next card is laid. A seat that is caught is out, and a false challenge is
  a lock-out.
- The printed game can stall: once both top cards are even, only even cards can follow. So when
  nobody can play, or nobody has for `wait_seconds`, or the teacher deals, the two fullest hands
  each lay a card.
- With three piles, the sum uses all three top cards. Winning needs no call.
- It is one long round, so a seat that joins after the start waits for the next game.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace as changed

from games.cards import Cards, Face, Places, card_by_id, cards_in, deal, emptied, numbered
from games.copying import replace
from games.dice import Dice
from games.flow.attempts import attempt_of, attempted, check_unlocked, locked_out, start_afresh
from games.flow.state import State, put
from games.game import Refused, Seating, Step
from games.inputs import Lay, Move, Play, Press
from games.numbers.examples import example
from games.numbers.fact_deck import FactDeckGame, on_top, question
from games.numbers.judges import NO_TRY, OTHER_SKILL, judge_card, judge_laid
from games.numbers.practice import turned_back
from games.numbers.rules import OY_VALUE, SkillRules, as_printed, presets_for
from games.numbers.skills import signs_of
from games.options import BadOptions, Choice, Variation, Whole, gettext_noop
from games.views import Action, Button, Card, LayCard, Message, Picture, Timer, View, Viewer, Zone

FINISH = 4
SMALLEST_HAND = 8
STALL_MS = 2500
CHALLENGE_MS = 4000
"""When wrong cards stay, how long a winning card can be challenged before the game ends."""
WRONG_CARD = Choice(
    gettext_noop("A wrong card"),
    {
        "bounces": gettext_noop("Comes back"),
        "stays": gettext_noop("Stays, and may be challenged"),
    },
)


@dataclass(frozen=True, kw_only=True)
class ManicRules(SkillRules):
    oy_value: Annotated[int, OY_VALUE] = 1
    piles: Annotated[int, Whole(gettext_noop("Piles"), 2, 3)] = 2
    wrong_card: Annotated[str, WRONG_CARD] = "bounces"
    wait_seconds: Annotated[int, Whole(gettext_noop("Seconds before new top cards"), 5, 120)] = 25

    def oy_cards(self) -> tuple[tuple[int, ...], bool]:
        return (self.oy_value,), False

    @property
    def poses_facts(self) -> bool:
        """Whether skills can be dealt: their questions change two cards, too soon to challenge."""
        return self.piles == 2 and self.wrong_card == "bounces"

    @property
    def suits_tables(self) -> bool:
        return super().suits_tables and self.poses_facts

    @property
    def signs(self) -> str:
        return signs_of(self.practised) or self.operations

    def check(self) -> None:
        super().check()
        if self.skills and not self.poses_facts:
            raise BadOptions(
                gettext_noop(
                    "To practise a skill, play with two piles and wrong cards that come back."
                )
            )
        self.check_adding(self.piles, self.highest)


@dataclass(frozen=True)
class Laid:
    """The latest card laid, kept so that it can be challenged."""

    seat: int
    card: int
    value: int
    right: bool
    answered: tuple[int, ...]
    """The values of the top cards before it."""

    def told(self, key: str) -> Message:
        below = ", ".join(map(str, self.answered))
        return Message(key, {"value": self.value, "below": below}, (self.seat,))


@dataclass(frozen=True)
class Table:
    tops: Cards
    hands: tuple[Places, ...]
    covered: Cards
    laid: tuple[int, ...]
    """How many cards each seat has chosen to lay."""
    last: Laid | None = None
    """The card that may be challenged."""
    out: frozenset[int] = frozenset()

    def held(self, seat: int) -> Cards:
        return cards_in(self.hands[seat])

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    @property
    def home(self) -> tuple[int, ...]:
        """The seats that have won, unless their last card is challenged."""
        playing = self.playing
        return tuple(s for s in playing if len(self.held(s)) <= FINISH or len(playing) == 1)


ManicState = State[Table, ManicRules]


class Manic(FactDeckGame[ManicRules]):
    slug = "manic"
    name = "Manic OY!"
    summary = gettext_noop("No turns! Lay any card that the two top cards make.")
    picture = "🌪️"
    family = "grab"
    grades = "23456"
    skill = "facts"
    pace = "fast"
    rules = ManicRules
    presets = presets_for(ManicRules)
    continuous = True
    lowest_wins = True
    variations = (
        Variation(gettext_noop("Wrong cards come back"), {"wrong_card": "bounces", "piles": 2}),
        Variation(gettext_noop("Catch the cheats"), {"wrong_card": "stays", "piles": 2}),
        Variation(gettext_noop("Three piles"), {"wrong_card": "bounces", "piles": 3}),
        as_printed(ManicRules),
    )
    deck_facts = 14

    def set_up(self, rules: ManicRules, seating: Seating, dice: Dice) -> Table:
        if rules.practised:
            return _skill_table(rules, seating.count, dice)
        deck = self.shuffled_deck(rules, dice, seating.count * SMALLEST_HAND + rules.piles)
        tops, rest = deck[: rules.piles], deck[rules.piles :]
        hands, rest = deal(rest, [len(rest) // seating.count] * seating.count)
        # In order, as a child would spread them out.
        spread = tuple(tuple(sorted(hand, key=lambda card: card.value)) for hand in hands)
        return Table(tops, spread, rest, (0,) * seating.count)

    def take_back(self, board: Table, dice: Dice) -> Table:
        return board

    def begin(self, state: ManicState, at: int, dice: Dice) -> ManicState:
        return state.reveal(at, self._wait_ms(state))

    def _stalled(self, state: ManicState) -> bool:
        table, rules = state.board, state.rules
        here = (seat for seat in table.playing if seat not in state.away)
        held = {card.value: card for seat in here for card in table.held(seat)}
        return not any(
            judge_laid(card, table.tops, rules.operations, rules.practised).correct
            for card in held.values()
        )

    def _wait_ms(self, state: ManicState) -> int:
        if state.board.home or self._stalled(state):
            return CHALLENGE_MS if state.board.last else STALL_MS
        return state.stretched(state.rules.wait_seconds * 1000)

    def _go_on(self, state: ManicState, at: int) -> Step[ManicState]:
        if state.board.home and not state.board.last:
            return self.close(state, at, state.board.home)
        return Step(state.wait(at, self._wait_ms(state)))

    def move(self, state: ManicState, play: Play) -> Step[ManicState]:
        table, seat, move = state.board, play.seat, play.move
        actions = self.actions(state, seat)
        if isinstance(move, Press) and move.button == "challenge":
            if (
                table.last is None
                or Button("challenge", move.card, state.rules.operations) not in actions
            ):
                raise Refused("refused.tops-changed")
            check_unlocked(state, play)
            state = state.on_board(last=None)
            if table.last.right:
                return self._go_on(
                    locked_out(state, seat, play.at, Message("note.fair-card")), play.at
                )
            news = table.last.told("news.expelled")
            expelled = replace(state, news=news).on_board(out=table.out | {table.last.seat})
            return self._go_on(expelled, play.at)
        if not (isinstance(move, Lay) and actions and isinstance(actions[0], LayCard)):
            raise Refused("refused.not-now")
        check_unlocked(state, play)
        tops = tuple(card.id for card in table.tops)
        if move.tops != tops or move.on not in tops:
            raise Refused("refused.tops-changed")
        card = card_by_id(table.held(seat), move.card)

        verdict = judge_laid(card, table.tops, state.rules.operations, state.rules.practised)
        if verdict.reason == OTHER_SKILL:
            raise turned_back(state.rules.practised)
        if verdict.reason == NO_TRY:
            # The top cards are always a question of the skill, so any wrong card is an error.
            verdict = judge_card(card, table.tops, state.rules.signs)
        last = None
        if state.rules.wrong_card == "stays":
            attempt = attempt_of(state, play, verdict)
            last = Laid(
                seat, card.id, card.value, verdict.correct, tuple(top.value for top in table.tops)
            )
        else:
            state, attempt = attempted(state, play, verdict)
            if not verdict.correct:
                return Step(state, (attempt,))
        table = replace(
            _laid(table, seat, card, tops.index(move.on)),
            laid=put(table.laid, seat, table.laid[seat] + 1),
            last=last,
        )
        table = _next_question(table, state.rules, Dice(state.seed, "question", state.beat))
        told = last.told("news.laid") if last else None
        going = self._go_on(replace(start_afresh(state, play), board=table, news=told), play.at)
        return Step(going.state, (attempt, *going.events))

    def expire(self, state: ManicState, at: int) -> Step[ManicState]:
        """A stall: the two seats with most cards each lay one, whatever it is."""
        table, dice = replace(state.board, last=None), Dice(state.seed, "stall", state.beat)
        if not table.home:
            fullest = sorted(dice.shuffled(table.playing), key=lambda seat: -len(table.held(seat)))
            for seat, pile in zip(fullest[:2], dice.shuffled(range(len(table.tops))), strict=False):
                table = _laid(table, seat, dice.pick(table.held(seat)), pile)
            table = _next_question(table, state.rules, dice)
            state = replace(state, news=Message("news.stalled"))
        return self._go_on(replace(state, board=table), at)

    def natural_end(self, state: ManicState) -> str | None:
        if not state.board.home:
            return None
        return "expelled" if len(state.board.playing) == 1 else "four-left"

    def rounds(self, state: ManicState) -> int:
        return 1

    def scores(self, state: ManicState) -> Sequence[int]:
        return [len(state.board.held(seat)) for seat in range(len(state.board.hands))]

    def next_does(self, state: ManicState) -> str | None:
        return None if state.board.home else "deal"

    def out(self, state: ManicState) -> Collection[int]:
        return state.board.out

    def turn(self, state: ManicState, seat: int) -> int:
        return state.board.laid[seat]

    def zones(self, state: ManicState, seat: int | None) -> tuple[Zone, ...]:
        table = state.board
        hand = () if seat is None or seat in table.out else (Zone("hand", table.hands[seat]),)
        if table.last is None:
            return (Zone("tops", table.tops), *hand)
        # A child reads the old top cards in the news. A bot needs them as cards.
        was = [Card(-1 - place, value) for place, value in enumerate(table.last.answered)]
        laid = next(card for card in table.tops if card.id == table.last.card)
        return (Zone("tops", table.tops), Zone("pile", (*was, laid)), *hand)

    def suggest(self, view: View, rules: ManicRules, dice: Dice) -> Iterator[Move]:
        """A challenge comes first, since the next card laid ends the chance."""
        return super().suggest(changed(view, actions=view.actions[::-1]), rules, dice)

    def actions(self, state: ManicState, seat: int) -> tuple[Action, ...]:
        table, locked = state.board, state.conduct[seat].locked_until
        if state.phase != "play" or seat not in table.playing:
            return ()
        actions: list[Action] = []
        if not table.home:
            actions.append(LayCard(state.rules.signs, state.rules.practised, locked_until=locked))
        if table.last and table.last.seat != seat:
            actions.append(Button("challenge", table.last.card, state.rules.operations))
        return tuple(actions)

    def status(self, state: ManicState, viewer: Viewer) -> Message:
        if viewer.seat in state.board.out:
            return Message("status.out")
        key = "status.last-card" if state.board.home else "status.lay"
        return Message(key, {"signs": " ".join(state.rules.signs)}, state.board.home)

    def timer(self, state: ManicState, viewer: Viewer) -> Timer | None:
        return None

    def how_to_play(self, rules: ManicRules) -> tuple[Picture, ...]:
        fact = example(rules)
        tops = (
            f"[{fact.left}] {fact.sign} [{fact.right}]" if rules.piles == 2 else "[1] + [1] + [3]"
        )
        return (
            Picture.of("how.tops-make", f"{tops} = {fact.value}"),
            Picture.of("how.lay", f"👆 {fact.value} → [{fact.left}]"),
            Picture.of("how.four-left", "# # # # → 🏆"),
            *(
                [Picture.of("how.challenge", f"{tops} ≠ 9 → 🚨")]
                if rules.wrong_card == "stays"
                else []
            ),
        )


def _laid(table: Table, seat: int, card: Card, pile: int) -> Table:
    return replace(
        table,
        tops=put(table.tops, pile, card),
        hands=put(table.hands, seat, emptied(table.hands[seat], (card,))),
        covered=(*table.covered, table.tops[pile]),
    )


def _skill_table(rules: ManicRules, seats: int, dice: Dice) -> Table:
    """The deal for a skill: every seat holds the same answers, and the questions are `covered`."""
    answers = sorted(fact.value for fact in rules.deck_facts)
    questions = dice.shuffled(number for fact in rules.deck_facts for number in question(fact))
    deck = numbered(map(Face, answers * seats + questions))
    hands, rest = deal(deck, [len(answers)] * seats)
    return _next_question(Table((), hands, rest, (0,) * seats), rules, dice)


def _next_question(table: Table, rules: ManicRules, dice: Dice) -> Table:
    """For a skill, turns two new top cards that the seat with most cards can answer.

    Without this, play would go round and round the three numbers of one fact.
    """
    if not rules.practised or table.home:
        return table
    fullest = max(dice.shuffled(table.playing), key=lambda seat: len(table.held(seat)))
    held = {card.value for card in table.held(fullest)}
    # The answer that has just been laid comes last, or the same question would come twice running.
    laid = {card.value for card in table.tops}
    facts = (each for each in dice.shuffled(rules.deck_facts) if each.value in held)
    cards = on_top(table.covered + table.tops, question(min(facts, key=lambda f: f.value in laid)))
    tops = sorted(cards[:2], key=lambda card: (-card.value, card.id))
    return replace(table, tops=tuple(tops), covered=cards[2:])
