"""The spelling Bonus: the whole class races to spell a word, and winners move to the back desks.

It is Educator Bonus (see `bonus.game`) with Slapspell's nine letters and target (see `race.words`).
Children see it as Word Champions.

Rulings:
- With `equal_hands`, the hands differ but are equally hard (see `_equal_hands`). If too few such
  hands turn up, some are dealt twice, in another order.
- A word on the class's list beats a faster word. Where the longest word wins, the list's bonus
  counts as more letters. On a level field it earns nothing extra.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from games.bonus.game import BonusGame, BonusRules
from games.cards import Face, numbered
from games.dice import Dice
from games.options import Variation, gettext_noop
from games.race.words import WordRace, WordRaceRules
from games.views import Picture, Target
from games.words.deals import LIST_CHANCE
from games.words.dictionary import MARKS
from games.words.rules import presets_for
from games.words.search import Rack

TARGET_TRIES = 10
TRIAL_DRAWS = 30
"""A target is given up if none of the first this many hands can use it."""
MOST_DRAWS = 1000


@dataclass(frozen=True, kw_only=True)
class SpellingBonusRules(BonusRules, WordRaceRules):
    pass


class SpellingBonus(BonusGame[SpellingBonusRules], WordRace[SpellingBonusRules]):
    slug = "spelling-bonus"
    name = "Spelling Bonus"
    childs_name = gettext_noop("Word Champions")
    summary = gettext_noop("The whole class, in pairs. Spell a word to move to the back desk.")
    picture = "🏫"
    rules = SpellingBonusRules
    presets = presets_for(SpellingBonusRules)
    variations = (
        Variation(gettext_noop("Fastest wins"), {"judge": "fastest"}),
        Variation(gettext_noop("Longest word wins"), {"judge": "most-cards"}),
    )

    def fair_deal(
        self, rules: SpellingBonusRules, deck: list[Face], seats: int, first_id: int, dice: Dice
    ) -> tuple[Target, list[list[Face]] | None]:
        letters = [face for face in deck if face.letter not in MARKS]
        for _ in range(TARGET_TRIES):
            given, draw = _from_list(rules, deck, dice) or (
                dice.sample(letters, rules.targets),
                lambda: dice.sample(deck, rules.hand),
            )
            target = Target(0, numbered(given, first_id))
            if not rules.equal_hands:
                return target, [draw() for _ in range(seats)]
            if hands := _equal_hands(rules, "".join(f.letter for f in given), draw, seats):
                return target, [dice.shuffled(hands[seat % len(hands)]) for seat in range(seats)]
        return target, None

    def how_to_play(self, rules: SpellingBonusRules) -> tuple[Picture, ...]:
        return (*super().how_to_play(rules), rules.how_to_win)


Draw = Callable[[], list[Face]]


def _from_list(
    rules: SpellingBonusRules, deck: list[Face], dice: Dice
) -> tuple[list[Face], Draw] | None:
    """Half the time, a target from the class's list, and hands that each hold a word of it."""
    faces = {face.letter: face for face in deck}
    sizes = range(max(rules.fewest_letters, rules.targets + 1), rules.hand + rules.targets + 1)
    fitting = [w for w in rules.words.listed if len(w) in sizes and set(w) <= faces.keys()]
    if not (fitting and rules.list_deals and dice.chance(LIST_CHANCE)):
        return None
    letters = [letter for letter in dice.pick(fitting) if letter not in MARKS]
    if len(letters) < rules.targets:
        return None
    given = dice.sample(letters, rules.targets)
    rests = [list(w) for w in fitting if all(w.count(n) >= given.count(n) for n in given)]
    for rest in rests:
        for letter in given:
            rest.remove(letter)

    def draw() -> list[Face]:
        planted = [faces[letter] for letter in dice.pick(rests)]
        return dice.shuffled([*planted, *dice.sample(deck, rules.hand - len(planted))])

    return [faces[letter] for letter in given], draw


def _equal_hands(rules: SpellingBonusRules, given: str, draw: Draw, count: int) -> list[list[Face]]:
    """Up to about `count` equally hard hands, or none if the target is too hard.

    Among the words that the grade knows, they have the same shortest length, as many words of that
    length, and the same longest length. Either all can spell a list word or none can.
    """
    words, fewest = rules.words, max(rules.fewest_letters, len(given) + 1)
    alike: dict[tuple[int, int], list[tuple[list[Face], Rack]]] = defaultdict(list)
    equal: dict[tuple[int, ...], list[list[Face]]] = defaultdict(list)
    measured: set[tuple[int, int]] = set()

    def measure(kind: tuple[int, int]) -> None:
        # The longest word is slow to find, so measure it only for a group that may be used.
        measured.add(kind)
        for hand, rack in alike.pop(kind):
            shelves = reversed(rack.shelves(words.known, fewest).items())
            longest = next(size for size, shelf in shelves if rack.bits(shelf))
            equal[(*kind, longest, any(rack.words(words.listed_index, fewest)))].append(hand)

    for number in range(MOST_DRAWS):
        if number == TRIAL_DRAWS and not (alike or equal):
            return []
        hand = draw()
        rack = Rack(hand, words, given)
        shelves = rack.shelves(words.known, fewest).items()
        counts = ((size, rack.bits(shelf).bit_count()) for size, shelf in shelves)
        if kind := next((each for each in counts if each[1]), None):
            alike[kind].append((hand, rack))
            if kind in measured or len(alike[kind]) >= count:
                measure(kind)
                if any(len(hands) >= count for hands in equal.values()):
                    break
    if not equal:
        measure(max(alike, key=lambda kind: len(alike[kind])))
    return max(equal.values(), key=len)
