"""Making a seat's target letters and hand for a race to spell a word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace as changed

from games.cards import Face, numbered
from games.dice import Dice
from games.inputs import Handicap, Work
from games.race.ladder import Ask
from games.race.state import Task
from games.views import BuildWord, Target
from games.words.deals import LIST_CHANCE
from games.words.dictionary import MARKS
from games.words.letters import MARK_BLANKS, faces_of
from games.words.lexicon import Lexicon
from games.words.posing import can_pose, pose
from games.words.practice import pool_of, shows
from games.words.rules import PRESETS, WordRules
from games.words.search import Rack, answers_to

SMALL_HANDS = {"K": 6, "1": 7}
"""By grade, the most cards in a hand on a level field, unless the word needs more."""
WORD_TRIES = 20
EQUAL_TRIES = 6
"""Hands drawn for each seat. The one that spells fewest words is kept, to even them out."""


class Seat(NamedTuple):
    hand: int
    targets: int
    build: BuildWord
    first_id: int


def grade_of(work: Work) -> str:
    return work.grade if work.grade in PRESETS else ""


def shared(rules: WordRules, seats: Sequence[Seat], last: str, dice: Dice) -> list[Task]:
    """One word for all, among other letters that differ from seat to seat."""
    words, skills = rules.words, rules.practised
    smallest = min(seats, key=lambda seat: seat.hand)
    fewest = max(seat.build.fewest for seat in seats)
    # A seat that needs a longer word gets one, if the skills have any.
    tried = (_words(rules, words, skills, size, dice) for size in (fewest, rules.shortest_word))
    word = _first_posable(chain.from_iterable(tried), last, smallest, words)
    given = _given(rules, word, smallest.targets, dice)
    target = Target(0, numbered(given, seats[0].first_id))
    letters = "".join(face.letter for face in given)
    held = Counter(word) - Counter(letters)
    deck = _deck(rules)
    planted = [_face(deck, letter) for letter in held.elements()]
    others = [face for face in deck if face.letter not in MARKS]
    index, tasks = answers_to(skills, rules.shortest_word, words), []
    same: list[Face] = []

    def ways(hand: list[Face]) -> int:
        rack = Rack(hand, words, letters)
        return sum(rack.bits(shelf).bit_count() for shelf in rack.shelves(index, 2).values())

    for seat in seats:
        if not (seat.build.longest_wins and same):
            # Where the longest word wins, only the same cards are equally hard.
            more = smallest.hand - len(planted)
            draws = (
                [*planted, *(dice.pick(others) for _ in range(more))] for _ in range(EQUAL_TRIES)
            )
            same = min(draws, key=ways)
        hand = dice.shuffled([*same, *(dice.pick(others) for _ in range(seat.hand - len(same)))])
        build = changed(
            seat.build, skills=skills, fewest=min(seat.build.fewest, len(word) or fewest)
        )
        tasks.append(Task(target, numbered(hand, seat.first_id + seat.targets), build, word, word))
    return tasks


def own(rules: WordRules, seat: Seat, handicap: Handicap, ask: Ask, dice: Dice) -> Task:
    """A seat's own task: from its items, or else its skills' words, or else its grade's."""
    work = handicap.work or Work()
    grade = grade_of(work)
    words = rules.words.at(grade)
    skills = pool_of(words, work.skills, seat.targets + 1, rules.longest_word).skills
    skills = skills or rules.practised
    fewest = int(PRESETS[grade]["fewest_letters"]) + handicap.longer if grade else seat.build.fewest
    if work.items and not skills:
        # Any word will do, so the length that is asked for has to rise and fall with the items.
        # It does not fall to two letters, which "at" and "it" would answer every time.
        fewest += (ask.height > 2 / 3) - (ask.height < 1 / 3 and fewest > 3)
    shortest = seat.targets + 1 + handicap.longer * bool(grade or work.items)
    fewest = max(fewest, shortest)
    items = (w for w in ask.items if len(w) >= shortest and shows(w, skills, words))
    others = (_words(rules, words, skills, size, dice) for size in (fewest, seat.targets + 1))
    word = _first_posable(chain(items, *others), ask.last, seat, words)
    # A small hand still has room for the word, and for a card that is not in it.
    small = max(SMALL_HANDS.get(grade, seat.hand), len(word) - seat.targets + 1)
    size, fewest = min(seat.hand, small) + handicap.cards, min(fewest, len(word) or fewest)
    given, hand = pose(word, size, seat.targets, words, dice, skills, fewest) or (
        _given(rules, "", seat.targets, dice),
        [dice.pick(_deck(rules)) for _ in range(size)],
    )
    cards = numbered([*given, *hand], seat.first_id)
    build = changed(seat.build, fewest=fewest, skills=skills if word else "")
    return Task(Target(0, cards[: seat.targets]), cards[seat.targets :], build, word, word)


def _words(rules: WordRules, words: Lexicon, skills: str, fewest: int, dice: Dice) -> Iterator[str]:
    """Some of the skills' words. With no skills, short ones that the grade knows, or the list's."""
    if skills:
        pool = pool_of(words, skills, fewest, rules.longest_word)
        yield from (pool.pick(dice) for _ in range(WORD_TRIES * bool(pool.skills)))
        return
    if words.listed and rules.list_deals and dice.chance(LIST_CHANCE):
        yield from (word for word in dice.shuffled(words.listed) if len(word) >= fewest)
    shelves = [shelf for size, shelf in words.known.shelves.items() if size >= max(3, fewest)][:2]
    yield from (dice.pick(dice.pick(shelves).words) for _ in range(WORD_TRIES * bool(shelves)))


def _first_posable(choices: Iterator[str], last: str, seat: Seat, words: Lexicon) -> str:
    """The first word that can be posed, avoiding `last` if possible. Empty if there is none."""
    found = ""
    for word in choices:
        if can_pose(word, seat.hand, seat.targets, words) and (found := word) != last:
            break
    return found


def _given(rules: WordRules, word: str, count: int, dice: Dice) -> list[Face]:
    """Target letters from the word, or from the deck if there is no word."""
    deck = _deck(rules)
    letters = word or [face.letter for face in deck]
    return [_face(deck, each) for each in dice.sample(filter(str.isalpha, letters), count)]


def _deck(rules: WordRules) -> list[Face]:
    return faces_of((*rules.vocabulary.letters, *rules.words.blanks))


def _face(deck: Sequence[Face], letter: str) -> Face:
    """A word on the list may have a hyphen or an apostrophe that the deck lacks."""
    faces = chain(deck, faces_of(MARK_BLANKS))
    return next((face for face in faces if face.letter == letter), Face(0, letter=letter))
