"""Surprise OY!: add a letter to the target word, or turn it into another. Finish it to win it.

Each seat holds seven cards. The first lays a letter and types a target word that has it. In turn,
each seat adds a missing letter or swaps a card. After adding one, it may change the target to any
word that has all the letters laid. Whoever finishes a word wins its cards and starts the next. When
the stock is gone, most cards wins, and then most points on them.

Rulings:
- A target must be in the dictionary, and have at most `LONGEST_TARGET` letters.
- A card must fit the present target before the target can be changed. If the letters laid spell the
  whole new word, it is won at once.
- An OY! card keeps the letter that it was named as.
- Only typed words are recorded as answers, since adding a letter is copying.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from msgspec.structs import replace as changed

from games.cards import Cards, Places, card_by_id
from games.copying import replace
from games.dice import Dice
from games.events import Event
from games.flow.attempts import attempted, locked_out
from games.flow.state import HAND, State, put
from games.game import Refused, Step
from games.inputs import Move, Name, Play
from games.mechanics.hands import HandRules, Hands, SwappingGame
from games.options import Variation, gettext_noop
from games.views import Action, AddLetter, BuildWord, Card, Message, Picture, View, Zone
from games.words.dictionary import MARKS
from games.words.game import WordGame
from games.words.judges import check_typed, judge_word, letters_of
from games.words.lexicon import Lexicon
from games.words.practice import LIST, SKILLS, shows
from games.words.rules import WordRules, presets_for
from games.words.search import Rack, answers_to

LONGEST_TARGET = 12


@dataclass(frozen=True, kw_only=True)
class SurpriseRules(HandRules, WordRules):
    hand: Annotated[int, HAND] = 7

    @classmethod
    def dealable(cls) -> tuple[str, ...]:
        return SKILLS

    @property
    def longest_word(self) -> int:
        return LONGEST_TARGET


@dataclass(frozen=True, kw_only=True)
class Table(Hands):
    word: str = ""
    laid: Cards = ()
    """An OY! card here has the letter that it was named as."""
    won: tuple[tuple[int, Cards], ...] = ()


SurpriseState = State[Table, SurpriseRules]


class Surprise(SwappingGame[Table, SurpriseRules], WordGame[SurpriseRules]):
    slug = "surprise"
    name = "Surprise OY!"
    summary = gettext_noop("Add one letter to the target word, or change it. Finish it to win it.")
    picture = "🎁"
    parts_equal_scores = True
    grades = "123456"
    rules = SurpriseRules
    presets = presets_for(SurpriseRules, fewest_letters=3)
    variations = (
        Variation(gettext_noop("Seven cards"), {"hand": 7}),
        Variation(gettext_noop("Easier: nine cards"), {"hand": 9}),
    )

    def lay_out(self, rules: SurpriseRules, deck: Cards, first: int) -> Table:
        return Table(stock=deck, first=first)

    def asked(self, state: SurpriseState) -> AddLetter:
        rules = state.rules
        fewest = rules.fewest_letters + state.handicaps[state.board.turn].longer
        letters = "".join(each.letter for each in rules.blanks_in_play)
        letters += "".join(rules.pool.to_deal.get(LIST, ()))
        marks = (letter for letter in letters if letter in MARKS)
        return AddLetter(fewest, LONGEST_TARGET, "".join(dict.fromkeys(marks)), rules.practised)

    def list_words(
        self, view: View, asked: BuildWord | AddLetter, rules: SurpriseRules
    ) -> Iterator[str]:
        """List words that the seat could begin. There are none once a target has been typed."""
        held = {card.letter for card in view.cards("hand")}
        listed = () if view.cards("word") else rules.pool.to_deal.get(LIST, ())
        order = Dice("clues", view.cue).shuffled(listed)
        return (word for word in order if len(word) >= asked.fewest and not held.isdisjoint(word))

    def answer(self, state: SurpriseState, play: Play) -> Step[SurpriseState]:
        table, move, rules, asked = state.board, play.move, state.rules, self.asked(state)
        if not isinstance(move, Name):
            raise Refused("refused.not-now")
        held = card_by_id(table.hands[table.turn], move.card)
        card = changed(held, letter=letters_of([held], move.letters, rules.words.alphabet))
        laid, word = (*table.laid, card), move.word or table.word
        naming = not word or word != table.word
        if naming:
            check_typed(word, rules.words.alphabet + asked.marks, asked.fewest, asked.most)
        verdict = judge_word(word, rules, laid, card.letter, asked.skills) if naming else None
        # An unknown word must fail as unknown, or a suggestion could show a captain any text.
        if table.word and not _holds(table.word, laid) and (verdict is None or verdict.correct):
            note = Message("note.no-place", {"letter": card.letter, "word": table.word})
            return Step(locked_out(state, play.seat, play.at, note))
        if not _holds(word, laid):
            raise Refused("refused.keep-letters", word=" ".join(each.letter for each in laid))
        events: tuple[Event, ...] = ()
        if verdict:
            state, attempt = attempted(state, play, verdict)
            events = (attempt,)
            if not attempt.correct:
                return Step(state, events)

        board = replace(self.drawn(state, (held,)), word=word, laid=laid)
        if len(laid) == len(word):
            return self._win(replace(state, board=board), play.at, events)
        key = "news.added" if not naming else "news.surprise" if table.word else "news.began"
        news = Message(key, {"word": word, "letter": card.letter}, (play.seat,))
        return self.pass_on(replace(state, board=board, news=news), play.at, *events)

    def _win(self, state: SurpriseState, at: int, events: tuple[Event, ...]) -> Step[SurpriseState]:
        """Whoever finishes a word begins the next."""
        table, seat = state.board, state.board.turn
        listed = table.word in state.rules.words.listed
        points = table.points[seat] + len(table.laid) + listed * state.rules.list_bonus
        news = Message("news.listed-word" if listed else "news.word", {"word": table.word}, (seat,))
        state = replace(state, news=news).on_board(
            word="",
            laid=(),
            won=(*table.won, (seat, table.laid)),
            points=put(table.points, seat, points),
        )
        if self.natural_end(state):
            return self.pass_on(state, at, *events)
        return Step(self.hand_to(state, seat, at), events)

    def standing(self, state: SurpriseState, seat: int, score: int) -> tuple[int, ...]:
        """A tie on cards goes to the points on them."""
        won = (card for winner, cards in state.board.won if winner == seat for card in cards)
        return (score, sum(card.value for card in won))

    def shared_zones(self, state: SurpriseState) -> tuple[Zone, ...]:
        table = state.board
        slots = _slots(table.word, table.laid) or (None,) * state.rules.fewest_letters
        return (Zone("word", slots, caption=table.word),)

    def prompt(self, state: SurpriseState) -> Message:
        key = "status.add-letter" if state.board.word else "status.begin-word"
        return Message(key, {"count": self.asked(state).fewest})

    def moves(self, action: Action, view: View, rules: SurpriseRules, dice: Dice) -> Iterator[Move]:
        """Finishing a word comes first, even by changing it."""
        assert isinstance(action, AddLetter)
        target = next(zone.caption for zone in view.zones if zone.name == "word")
        laid, words = view.cards("word"), rules.words
        hand = sorted(dice.shuffled(view.cards("hand")), key=lambda card: card.wild)
        plays = (
            _additions(target, laid, hand, action, words)
            if target
            else _openings(hand, action, words, dice)
        )
        for card, word in plays:
            shown = "".join(c.letter if c else " " for c in _slots(word, (*laid, card)))
            if shown == word or not any(words.shocks(shown)):
                named = card.letter if card.wild else ""
                yield Name(view.cue, "" if word == target else word, card.id, named)

    def how_to_play(self, rules: SurpriseRules) -> tuple[Picture, ...]:
        return (
            Picture.of("how.begin-word", "c (a) (t)"),
            Picture.of("how.add-letter", "c [a] (t)"),
            Picture.of("how.change-word", "c [a] (t) → (b) a c (k)"),
            Picture.of("how.finish-word", "b a c [k] 🏁"),
        )


def _holds(word: str, cards: Cards) -> bool:
    return Counter(card.letter for card in cards) <= Counter(word)


def _slots(word: str, laid: Cards) -> Places:
    left = list(laid)
    places = (next((n for n, c in enumerate(left) if c.letter == letter), None) for letter in word)
    return tuple(None if place is None else left.pop(place) for place in places)


def _additions(
    target: str, laid: Cards, hand: list[Card], asked: AddLetter, words: Lexicon
) -> list[tuple[Card, str]]:
    missing = Counter(target) - Counter(card.letter for card in laid)
    fitting = [
        changed(card, letter=letter)
        for card in hand
        for letter in missing
        if card.letter == letter or (card.wild and letter not in MARKS)
    ]
    size, known = len(laid) + 1, answers_to(asked.skills, asked.fewest, words)
    surprises = [
        (card, word)
        for card in (fitting if asked.fewest <= size < len(target) else ())
        for word in Rack((*laid, card), words).words(known, size)
    ]
    return [*surprises, *((card, target) for card in fitting)]


def _openings(
    hand: list[Card], asked: AddLetter, words: Lexicon, dice: Dice
) -> Iterator[tuple[Card, str]]:
    """Words to begin: first those that the hand could finish, list words first, then short ones."""
    cards = [card for card in hand if not card.wild]
    rack, known = Rack(cards, words), answers_to(asked.skills, asked.fewest, words)
    sizes = known.shelves if asked.skills else [max(4, asked.fewest)]
    for found in (
        (w for w in rack.words(words.listed_index, asked.fewest) if shows(w, asked.skills, words)),
        rack.words(known, asked.fewest),
        *(known.shelves[size].words for size in sizes if size in known.shelves),
    ):
        for word in dice.shuffled(found):
            card = next((each for each in cards if each.letter in word), None)
            if card and len(word) <= asked.most and not word.strip(words.alphabet + asked.marks):
                yield card, word
