"""Word Line OY!: spell a word along the line, with its cards and yours, and score them all.

Nine cards lie in a line, and each seat holds nine. In turn, a seat spells a word forwards or
backwards, with at least one of the line's cards and one of its own, or swaps a card. It scores the
points on every card in the word. The highest score wins when the stock is gone.

Rulings:
- The child only taps the word's cards in order. The line's cards fix where the word lies, and the
  others cover the places beside them. A word that fits neither way comes back with no penalty.
- A word cannot be made again on the places where it still stands. An OY! card on the line is named
  afresh each time.
- With `blanks="marks"`, the hyphens and apostrophes lie face up for anyone to use.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace as changed

from games.cards import Cards, refill, sifted
from games.copying import replace
from games.dice import Dice
from games.flow.state import State, put
from games.game import Refused
from games.inputs import Move
from games.mechanics.line import Line, LineGame, LineRules
from games.options import BadOptions, Choice, Variation, gettext_noop
from games.verdicts import Verdict
from games.views import Action, AddLetter, BuildWord, Card, Message, Picture, View, Zone
from games.words.deals import still_possible, unspelled
from games.words.dictionary import MARKS
from games.words.game import WordGame
from games.words.lexicon import Lexicon
from games.words.pictures import example
from games.words.practice import LIST, SKILLS, pool_of
from games.words.rules import WordRules, presets_for
from games.words.search import Rack, as_move, cards_for, choices

SCORING = Choice(
    gettext_noop("A word scores"),
    {"points": gettext_noop("The points on its cards"), "words": gettext_noop("One point")},
)


@dataclass(frozen=True, kw_only=True)
class WordLineRules(LineRules, WordRules):
    scoring: Annotated[str, SCORING] = "points"

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS

    @property
    def longest_word(self) -> int:
        return min(self.line, self.hand + 1)

    def check(self) -> None:
        if self.fewest_letters > self.line:
            raise BadOptions(gettext_noop("A word cannot need more letters than the line holds."))
        super().check()


@dataclass(frozen=True, kw_only=True)
class Table(Line):
    spare: Cards = ()
    """Hyphens and apostrophes, face up for anyone to use."""
    standing: tuple[tuple[str, frozenset[int]], ...] = ()
    """The words that are still whole on the line, with their places."""


LineState = State[Table, WordLineRules]


class WordLine(LineGame[Table, WordLineRules], WordGame[WordLineRules]):
    slug = "word-line"
    name = "Word Line OY!"
    summary = gettext_noop("Take turns to spell a word along the line, with its letters and yours.")
    picture = "🚂"
    family = "line"
    grades = "1234"
    rules = WordLineRules
    presets = presets_for(WordLineRules)
    variations = (
        Variation(gettext_noop("Score the letters"), {"scoring": "points"}),
        Variation(gettext_noop("Most words"), {"scoring": "words"}),
        Variation(gettext_noop("Four letters or more"), {"fewest_letters": 4}),
        Variation(gettext_noop("Hyphens and apostrophes"), {"blanks": "marks"}),
    )

    def shared_cards(self, rules: WordLineRules) -> int:
        return rules.line + sum(each.cards for each in rules.blanks_in_play)

    def lay_out(self, rules: WordLineRules, deck: Cards, first: int) -> Table:
        spare = tuple(card for card in deck if card.letter in MARKS)
        rest = tuple(card for card in deck if card.letter not in MARKS)
        line = tuple(card for card in unspelled(rest[: rules.line], rules.words) if card)
        return Table(line=line, stock=rest[rules.line :], spare=spare, first=first)

    def asked(self, state: LineState) -> BuildWord:
        rules = state.rules
        return BuildWord(
            min(rules.line, rules.fewest_letters + state.handicaps[state.board.turn].longer),
            rules.line,
            ("hand", "line", "spare"),
            longest_wins=True,
            standing=tuple(word for word, _ in state.board.standing),
            skills=rules.practised,
        )

    def start_turn(self, state: LineState, dice: Dice) -> Table:
        """If the hand has no word with the skills, swaps the fewest cards that give it one."""
        table, words, asked = state.board, state.rules.words, self.asked(state)
        hand, spare = table.hands[table.turn], _pile_tops(table.spare)
        if not asked.skills or any(_plays(table.line, hand, spare, asked, words, dice)):
            return table
        pool = pool_of(words, asked.skills, asked.fewest, state.rules.longest_word)
        possible = still_possible(table.line + hand + spare + table.stock, pool, words, dice)
        exchanges = (
            exchange
            for word in possible
            if word not in asked.standing
            for exchange in _exchanges(word, table, words)
        )
        out, brought = min(exchanges, key=lambda each: len(each[0]), default=((), ()))
        return replace(
            table,
            hands=put(table.hands, table.turn, refill(hand, out, brought)[0]),
            stock=(*(card for card in table.stock if card not in brought), *out),
        )

    def cards(self, state: LineState) -> Cards:
        return super().cards(state) + _pile_tops(state.board.spare)

    def check_move(self, state: LineState, move: Move, verdict: Verdict) -> None:
        self._places(state, verdict)

    def _places(self, state: LineState, verdict: Verdict) -> range:
        """The word's places on the line, forwards if possible, or else raises `Refused`."""
        table, used, word = state.board, verdict.cards, verdict.answer
        if set(used).isdisjoint(table.line) or set(used).isdisjoint(table.hands[table.turn]):
            raise Refused("refused.hand-and-line")
        ways = list(_ways(table.line, used, word, state.rules.words))
        if not ways:
            kept = [(n, table.line.index(c)) for n, c in enumerate(used) if c in table.line]
            spaced = any(len({at - way * n for n, at in kept}) == 1 for way in (1, -1))
            raise Refused("refused.off-the-line" if spaced else "refused.line-spacing")
        fresh = (way for way in ways if (word, frozenset(way)) not in table.standing)
        if (places := next(fresh, None)) is None:
            raise Refused("refused.same-word")
        return places

    def score(self, state: LineState, move: Move, verdict: Verdict) -> Table:
        line, places = state.board.line, self._places(state, verdict)
        on = {line[n].id: c for n, c in zip(places, verdict.cards, strict=True) if c != line[n]}
        points = sum(card.value for card in verdict.cards) if state.rules.scoring == "points" else 1
        table = self.lay(state, on, points + verdict.bonus)
        covered = {place for place in places if line[place].id in on}
        whole = (each for each in table.standing if covered.isdisjoint(each[1]))
        return _without_blocked_words(
            replace(
                table,
                spare=tuple(card for card in table.spare if card not in verdict.cards),
                standing=(*whole, (verdict.answer, frozenset(places))),
            ),
            state.rules.words,
        )

    def shared_zones(self, state: LineState) -> tuple[Zone, ...]:
        table = state.board
        marked = (table.line[n].id for _, places in table.standing[-1:] for n in sorted(places))
        line = Zone("line", table.line, marked=tuple(marked))
        return (line, Zone("spare", _pile_tops(table.spare))) if table.spare else (line,)

    def prompt(self, state: LineState) -> Message:
        return Message("status.word-line", {"count": self.asked(state).fewest})

    def moves(self, action: Action, view: View, rules: WordLineRules, dice: Dice) -> Iterator[Move]:
        assert isinstance(action, BuildWord)
        line, hand, spare = map(view.cards, ("line", "hand", "spare"))
        for word, cards in _plays(line, hand, spare, action, rules.words, dice):
            yield as_move(view.cue, word, cards)

    def list_words(
        self, view: View, asked: BuildWord | AddLetter, rules: WordLineRules
    ) -> Iterator[str]:
        assert isinstance(asked, BuildWord)
        line, hand, spare = map(view.cards, ("line", "hand", "spare"))
        plays = _plays(line, hand, spare, changed(asked, skills=LIST), rules.words, Dice("clues"))
        return (word for word, _ in plays)

    def how_to_play(self, rules: WordLineRules) -> tuple[Picture, ...]:
        word = "c [a] t" if rules.fewest_letters < 4 else "f [r] o [g]"
        if practised := example(rules):
            word = " ".join([practised[0], f"[{practised[1]}]", *practised[2:]])
        return (
            Picture.of("how.line-word", f"👆 {word}"),
            Picture.of("how.line-room", "[p] [a] [z] → [c] [a] [t]"),
            Picture.of("how.line-swap", "🤔 q ⇄ #"),
        )


def _pile_tops(spare: Cards) -> Cards:
    return tuple({card.letter: card for card in sorted(spare, key=lambda c: c.letter)}.values())


def _ways(line: Cards, used: Sequence[Card], word: str, words: Lexicon) -> Iterator[range]:
    kept = [(n, line.index(card)) for n, card in enumerate(used) if card in line]
    backwards_is_decent = not any(words.shocks(word[::-1]))
    for way in (1, -1) if backwards_is_decent else (1,):
        first = kept[0][1] - way * kept[0][0]
        places = range(first, first + way * len(used), way)
        if 0 <= min(places) <= max(places) < len(line) and all(places[n] == at for n, at in kept):
            yield places


def _plays(
    line: Cards, hand: Cards, spare: Cards, asked: BuildWord, words: Lexicon, dice: Dice
) -> Iterator[tuple[str, list[Card]]]:
    for word in choices(Rack(hand + spare + line, words), asked, words, dice):
        if word not in asked.standing:
            for cards in _layings(word, line, hand + spare):
                if not set(cards).isdisjoint(hand) and any(_ways(line, cards, word, words)):
                    yield word, cards
                    break


def _exchanges(word: str, table: Table, words: Lexicon) -> Iterator[tuple[Cards, Cards]]:
    """Each way to make the word playable: cards to take from the hand, and cards from the stock."""
    hand, spare = table.hands[table.turn], _pile_tops(table.spare)
    letters, _ = sifted(table.stock, Counter(word), lambda card: card.letter)
    for cards in _layings(word, table.line, (*hand, *spare, *letters)):
        brought = tuple(card for card in cards if card in letters)
        unused = tuple(card for card in hand if card not in cards and not card.wild)
        if 0 < len(brought) <= len(unused) and any(_ways(table.line, cards, word, words)):
            yield unused[: len(brought)], brought


def _layings(word: str, line: Cards, own: Cards) -> Iterator[list[Card]]:
    """The cards that spell the word at each stretch of the line that has some of its letters."""
    for start in range(len(line) - len(word) + 1):
        stretch = line[start : start + len(word)]
        for cards in (stretch, stretch[::-1]):
            shows = [
                card.letter == n or (card.wild and n not in MARKS)
                for card, n in zip(cards, word, strict=True)
            ]
            missing = "".join(letter for letter, seen in zip(word, shows, strict=True) if not seen)
            if any(shows) and (laid := cards_for(missing, own)):
                rest = iter(laid)
                chosen = [c if seen else next(rest) for c, seen in zip(cards, shows, strict=True)]
                if not any(c.wild and n in MARKS for c, n in zip(chosen, word, strict=True)):
                    yield chosen


def _without_blocked_words(table: Table, words: Lexicon) -> Table:
    """Replaces cards from the stock until the line spells no blocked word by accident."""
    in_words = {place for _, places in table.standing for place in places}
    for _ in table.stock:
        spans = words.shocks("".join(card.letter for card in table.line))
        loose = next((place for span in spans for place in span if place not in in_words), None)
        if loose is None:
            break
        line = put(table.line, loose, table.stock[0])
        table = replace(table, line=line, stock=(*table.stock[1:], table.line[loose]))
    return table
