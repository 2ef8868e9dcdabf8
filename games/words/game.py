"""What makes a game a letter game: its deck, its judge, and the teacher's say over its words.

Rulings:
- An OY! card is any letter, but never a hyphen or an apostrophe. It scores no points.
- A word that the dictionary lacks is a wrong answer, and goes to the teacher as a `Query`. If the
  teacher accepts it in the same turn or round, the move is made again with its original time.
- A blocked word is shown to nobody, and its maker is told only that it is not known.
- A word on the class's list adds `list_bonus` to the seat's score.
- With `invented`, in Quad and Flash, an unknown word goes to the teacher instead, and the seat gets
  another minute to explain it. It is not recorded as right or wrong, and counts only that once.
  Bots invent nothing.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, ClassVar, TypeVar

from msgspec.structs import replace as changed

from games.cards import Cards, Face, repeated
from games.copying import replace
from games.dice import Dice
from games.events import Accepted, Attempt, Event
from games.flow.game import TableGame
from games.flow.state import State
from games.game import Refused, Seating, Step
from games.inputs import Amend, Decide, Input, Move, Play, Press, Propose, Spell
from games.options import skill_keys
from games.verdicts import Verdict
from games.views import (
    Action,
    AddLetter,
    Build,
    BuildWord,
    Call,
    Message,
    Pattern,
    Query,
    View,
    Viewer,
    Zone,
)
from games.words.deals import lacking, on_top, towards_list, unspelled
from games.words.feature_clues import clue, patterns
from games.words.judges import judge_spelling
from games.words.letters import LETTER_CARDS, MARK_BLANKS, OY_CARDS, WILD, Letters, faces_of
from games.words.lexicon import Lexicon
from games.words.practice import LIST, prepare_pools
from games.words.rules import AlphabetRules, LetterRules, SpellingRules
from games.words.search import Rack, answers_to, spellings

MOST_QUERIES = 8
MOST_CLUES = 3
MOST_IN_SIGHT = 25
"""The most list words sent during play. A screen shows one fewer, and says if there are more."""
EXPLAINING_MS = 60_000
"""For a child to tell the teacher what an invented word means."""
_WITH_A_WHOLE_WORD = frozenset(
    [
        *("note.word", "note.listed-word", "note.hint-word", "note.accepted-late"),
        *("news.word", "news.listed-word"),
    ]
)

L = TypeVar("L", bound=LetterRules)
A = TypeVar("A", bound=AlphabetRules)
R = TypeVar("R", bound=SpellingRules)


class LetterGame(TableGame[Any, L]):
    loose_zones: ClassVar[tuple[str, ...]] = ("hand", "pool", "given")
    """The zones whose cards may be shown in any order."""

    def letter_cards(self, rules: L) -> Letters:
        return rules.vocabulary.letters

    def deck(self, rules: L, at_least: int = 0) -> list[Face]:
        letters = faces_of((*self.letter_cards(rules), *rules.words.blanks))
        return repeated([*letters, *[WILD] * OY_CARDS], at_least)

    def judge_answer(self, state: State[Any, L], move: Move, cards: Cards, build: Build) -> Verdict:
        raise Refused("refused.not-now")

    def moves(self, action: Action, view: View, rules: L, dice: Dice) -> Iterator[Move]:
        return iter(())

    def view(self, state: State[Any, L], viewer: Viewer) -> View:
        view, rules = super().view(state, viewer), state.rules
        zones = tuple(self._tidied(zone, rules) for zone in view.zones)
        return changed(view, zones=zones, alphabet=rules.words.alphabet, capitals=rules.capitals)

    def _tidied(self, zone: Zone, rules: L) -> Zone:
        if zone.name not in self.loose_zones:
            return zone
        return changed(zone, cards=unspelled(zone.cards, rules.words))

    def apply(self, state: State[Any, L], given: Input) -> Step[Any]:
        if isinstance(given, Amend) and state.phase != "over":
            lists = {"allowed": frozenset(given.allowed), "blocked": frozenset(given.blocked)}
            return Step(_with_vocabulary(state, **lists))
        return super().apply(state, given)


class AlphabetGame(LetterGame[A]):
    skill = "alphabet"

    def deck(self, rules: A, at_least: int = 0) -> list[Face]:
        """The deck without points, which a child could mistake for steps along the alphabet."""
        return [face._replace(value=0) for face in super().deck(rules, at_least)]

    def view(self, state: State[Any, A], viewer: Viewer) -> View:
        return changed(super().view(state, viewer), strip=state.rules.alphabet_strip)


class WordGame(LetterGame[R]):
    skill = "spelling"
    skill_cards: ClassVar[int] = LETTER_CARDS
    """Letter cards in the deck that chosen skills bring."""

    def start(self, rules: R, seating: Seating, seed: str) -> Any:
        # Build the word indexes now, so that no move waits for them.
        rules.words.prepare()
        if rules.field == "level":
            prepare_pools()
        return super().start(rules, seating, seed)

    def letter_cards(self, rules: R) -> Letters:
        """With skills, a deck made from their words: the usual three h's make few words with sh."""
        if not rules.practised:
            return super().letter_cards(rules)
        usual = (*MARK_BLANKS, *rules.words.blanks, *rules.vocabulary.letters)
        cards = {each.letter: each for each in usual}
        counts = rules.pool.letters(self.skill_cards)
        return tuple(cards[letter]._replace(cards=count) for letter, count in counts.items())

    def favouring(self, rules: R, stock: Cards, held: Cards, count: int, dice: Dice) -> Cards:
        if rules.practised:
            missing = lacking(stock, held, count, rules.pool, rules.words, dice)
            return on_top(stock, missing, count, dice)
        return towards_list(stock, held, count, rules.words, dice) if rules.list_deals else stock

    def judge_answer(self, state: State[Any, R], move: Move, cards: Cards, build: Build) -> Verdict:
        if not (isinstance(move, Spell) and isinstance(build, BuildWord)):
            raise Refused("refused.not-now")
        target = self.target(state)
        return judge_spelling(move, cards, target.cards if target else (), build, state.rules)

    def moves(self, action: Action, view: View, rules: R, dice: Dice) -> Iterator[Move]:
        words = rules.words
        if rules.inventing == "only":
            return
        if isinstance(action, BuildWord):
            cards = view.cards(*(zone for zone in action.zones if zone != "given"))
            yield from spellings(view.cue, cards, view.cards("given"), action, words, dice)
        elif isinstance(action, Call) and self.holds_word(rules, view.cards("pool"), action.size):
            yield Press(view.cue, "oy")

    def holds_word(self, rules: R, cards: Cards, fewest: int) -> bool:
        """Whether the cards spell a word that the grade knows and that has the skills."""
        words = rules.words
        return any(Rack(cards, words).words(answers_to(rules.practised, fewest, words), fewest))

    def skills_used_up(self, rules: R, cards: Cards, fewest: int) -> bool:
        """Whether all the cards that are left make no word with the skills."""
        return bool(rules.practised) and not self.holds_word(rules, cards, fewest)

    def may_hold_word(self, rules: R, cards: Cards, fewest: int) -> bool:
        """Whether the cards spell a familiar word.

        With invented words, or in a language with no familiar words, having enough cards will do.
        """
        words = rules.words
        if rules.practised:
            return self.holds_word(rules, cards, fewest)
        if rules.inventing != "no" or not rules.vocabulary.dictionary.suggest:
            return len(cards) >= fewest
        return any(Rack(cards, words).words(words.familiar, fewest))

    def view(self, state: State[Any, R], viewer: Viewer) -> View:
        view = super().view(state, viewer)
        if viewer.role == "teacher" and state.phase != "over":
            queries = (changed(each, late=_is_late(state, play)) for each, play in state.queries)
            view = changed(view, queries=tuple(queries))
        if state.phase != "over" and (shown := self._patterns(view, state.rules)):
            view = changed(view, patterns=shown)
        if state.phase != "over" and (listed := _list_in_sight(state.rules, viewer, view)):
            view = changed(view, listed=listed)
        return _with_capitals(view, state.rules.words)

    def _patterns(self, view: View, rules: R) -> tuple[Pattern, ...]:
        """The skills to show this viewer. In a level race, a seat sees only its own."""
        asked = next((a for a in view.actions if isinstance(a, BuildWord | AddLetter)), None)
        shared = "" if self.own_work and rules.field == "level" else rules.practised
        keys = skill_keys(asked.skills if asked else shared)
        if not keys:
            return ()
        cards = view.cards("hand", "given", "pool", "line")
        shown = tuple(patterns((key for key in keys if key != LIST), cards, rules.words))
        if LIST not in keys:
            return shown
        within_reach = islice(self.list_words(view, asked, rules), MOST_CLUES) if asked else ()
        return (Pattern(LIST, tuple(dict.fromkeys(map(clue, within_reach)))), *shown)

    def list_words(self, view: View, asked: BuildWord | AddLetter, rules: R) -> Iterator[str]:
        """The words on the class's list that the viewer could play."""
        given = "".join(card.letter for card in view.cards("given"))
        rack = Rack(view.cards("hand", "pool"), rules.words, given)
        return rack.words(rules.words.listed_index, asked.fewest)

    def apply(self, state: State[Any, R], given: Input) -> Step[Any]:
        if isinstance(given, Decide) and state.phase != "over":
            return self._decide(state, given)
        step = super().apply(state, given)
        if isinstance(given, Amend):
            return self._replay_allowed(step.state, given.at)
        attempts = (event for event in step.events if isinstance(event, Attempt))
        refused = next((attempt for attempt in attempts if attempt.refused_word), None)
        if refused is None:
            return step
        play = given.play if isinstance(given, Propose) else given
        assert isinstance(play, Play)
        query = Query(refused.answer, refused.seat)
        if query.word and state.rules.inventing != "no":
            return Step(_put_to_teacher(state, changed(query, invented=True), play))
        state = step.state
        if play is given and query.word in state.rules.vocabulary.dictionary.names:
            state = state.for_seat(query.seat, note=Message("note.no-names"))
        # A suggestion that is accepted is still the captain's to play.
        return Step(_queried(state, query, play if play is given else None), step.events)

    def _decide(self, state: State[Any, R], given: Decide) -> Step[Any]:
        asked = [query for query, _ in state.queries if query.word == given.word]
        if not asked or (given.accept and not given.word):
            raise Refused("refused.moved-on")
        invented = all(query.invented for query in asked)
        if not given.accept:
            for query in (each for each in asked if each.invented):
                state = state.for_seat(query.seat, note=Message("note.declined"))
            return Step(_answered(state, given.word))
        accepted = state.rules.vocabulary.accepted | {given.word}
        step = self._replay_accepted(
            _with_vocabulary(state, accepted=accepted), given.word, given.at
        )
        if invented:
            return Step(replace(step.state, rules=state.rules), step.events)
        return Step(step.state, (Accepted(state.cue, state.round, given.word), *step.events))

    def _replay_allowed(self, state: State[Any, R], at: int) -> Step[Any]:
        events: tuple[Event, ...] = ()
        for word in dict.fromkeys(query.word for query, _ in state.queries):
            if word and state.rules.words.accepts(word):
                step = self._replay_accepted(state, word, at)
                state, events = step.state, events + step.events
        return Step(state, events)

    def _replay_accepted(self, state: State[Any, R], word: str, at: int) -> Step[Any]:
        """Replays each refused move of this word at its original time, unless it is too late."""
        events: list[Event] = []
        for query, play in [each for each in state.queries if each[0].word == word]:
            state = state.for_seat(query.seat, note=Message("note.accepted-late", {"word": word}))
            if play and not _is_late(state, play):
                with suppress(Refused):
                    unlocked = state.for_seat(play.seat, locked_until=0)
                    step = super().apply(unlocked, changed(play, at=at, delay=at - play.at))
                    state = step.state
                    # Its attempt is in the record already.
                    events += [event for event in step.events if not isinstance(event, Attempt)]
        return Step(_answered(state, word), tuple(events))


def _list_in_sight(rules: SpellingRules, viewer: Viewer, view: View) -> tuple[str, ...]:
    """The list to show: on the opening screen, and in play if its words give an advantage."""
    listed = rules.words.shown_to(viewer.seat)
    if view.how or not listed:
        return listed
    rewarded = rules.list_bonus or rules.list_deals or LIST in skill_keys(rules.practised)
    return listed[:MOST_IN_SIGHT] if rewarded and rules.inventing != "only" else ()


def _with_capitals(view: View, words: Lexicon) -> View:
    """Adds capitals to the whole words in a view, as in "Yes! Monday". Cards have none."""
    for name, message in (("note", view.note), ("news", view.news)):
        if message and message.key in _WITH_A_WHOLE_WORD:
            params = {**message.params, "word": words.written(str(message.params["word"]))}
            if params != message.params:
                view = changed(view, **{name: changed(message, params=params)})
    answers = tuple(map(words.written, view.answers))
    return view if answers == view.answers else changed(view, answers=answers)


def _with_vocabulary(state: State[Any, L], **changes: Any) -> State[Any, L]:
    return replace(state, rules=state.rules.knowing(replace(state.rules.vocabulary, **changes)))


def _is_late(state: State[Any, R], play: Play | None) -> bool:
    return play is None or play.move.cue != state.cue or state.phase != "play"


def _answered(state: State[Any, R], word: str) -> State[Any, R]:
    return replace(state, queries=tuple(each for each in state.queries if each[0].word != word))


def _queried(state: State[Any, R], query: Query, play: Play | None) -> State[Any, R]:
    """Adds a word for the teacher. It replaces any invented word that the seat has waiting."""
    others = (
        (each, move)
        for each, move in state.queries
        if each != query and not (each.invented and each.seat == query.seat)
    )
    return replace(state, queries=(*others, (query, play))[-MOST_QUERIES:])


def _put_to_teacher(state: State[Any, R], query: Query, play: Play) -> State[Any, R]:
    """Queues an invented word, and records nothing. The extra time is given once for each cue."""
    if not state.conduct[play.seat].explaining:
        state = replace(state, until=state.until + EXPLAINING_MS)
    state = state.for_seat(play.seat, note=Message("note.tell-teacher"), explaining=True)
    return _queried(state, query, play)
