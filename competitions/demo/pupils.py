"""Made-up pupils. The bots' code finds their moves, and each then errs in their own way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from msgspec.structs import replace as changed

from competitions.skills.items import skills_of_fact
from games.bots import STRENGTHS, Strength, slip
from games.dice import Dice
from games.inputs import Move, Name, Spell, Sum
from games.levels.difficulty import item_of
from games.numbers.facts import Fact
from games.views import Answer, View
from games.words.features import features_of, missed

USUAL_ERRORS = 0.1
WEAK_ERRORS = 0.45


@dataclass(frozen=True)
class MadeUp:
    strength: Strength = STRENGTHS["medium"]
    weakness: str = ""
    """The key of the skill in which they make `weak_errors`."""
    errors: float = USUAL_ERRORS
    weak_errors: float = WEAK_ERRORS
    level: float = inf
    """On the grade scale. In a check, they miss more of what is harder than this."""

    @property
    def flawless(self) -> Strength:
        return replace(self.strength, slips=0)

    def _errs(self, skills: Sequence[str], dice: Dice) -> bool:
        return dice.chance(self.weak_errors if self.weakness in skills else self.errors)

    def plays(self, move: Move, view: View, dice: Dice) -> tuple[Move, str]:
        """Turns a right move into this pupil's move, perhaps with a slip. For a misspelling, also
        returns the word that they meant."""
        cards = {each.id: each for zone in view.zones for each in zone.cards if each}
        if isinstance(move, Sum):
            parts = [cards[t].value if isinstance(t, int) else t for t in move.tokens]
            one_step = "{0} {2} {1}".format(*parts) if len(parts) == 3 else ""
            wrong = self._errs(skills_of_fact(one_step), dice)
            return slip(move, view, dice) if wrong else move, ""
        if isinstance(move, Spell) and not move.letters:
            word = "".join(cards[each].letter for each in move.cards)
            if self._errs(features_of(word), dice):
                kept = self._garbled(word, dice)
                given = {each.id for each in view.cards("given")}
                ids = tuple(move.cards[place] for place in kept)
                return (changed(move, cards=ids), word) if given <= set(ids) else (move, "")
        return move, ""

    def answers(self, asked: Answer, cue: int, dice: Dice) -> tuple[int, Name]:
        """In a check: how long it takes, and what is typed."""
        fact, word = None if asked.spoken else Fact.read(asked.question), asked.question
        skills = skills_of_fact(str(fact)) if fact else features_of(word)
        slow = 1.5 if self.weakness in skills else 1
        ms = 2000 + self.strength.look_ms / 2 if fact else 3000 + len(word) * 1200
        ms *= slow * dice.between(0.6, 1.4)
        item = item_of("arithmetic" if fact else "spelling", word)
        beyond = item.difficulty - self.level if item else 0
        if not (self._errs(skills, dice) or (beyond > 0 and dice.chance(beyond / 2))):
            return int(ms), Name(cue, str(fact.value) if fact else word)
        if fact:
            step = dice.pick((fact.left, fact.right)) if fact.sign == "*" else dice.pick((1, 1, 2))
            return int(ms), Name(cue, str(abs(fact.value + dice.pick((-1, 1)) * step)))
        spelled = "".join(word[place] for place in self._garbled(word, dice))
        return int(ms), Name(cue, spelled or word * 2)

    def _garbled(self, word: str, dice: Dice) -> list[int]:
        """The indexes of the word's letters, with one dropped or two swapped. It prefers a slip in
        the pupil's weak spelling feature."""
        places = list(range(len(word)))
        ways = [places[:n] + places[n + 1 :] for n in places[1:]]
        ways += [[*places[:n], n + 1, n, *places[n + 2 :]] for n in places[1:-1]]
        spelled = {"".join(word[n] for n in way): way for way in ways}
        spelled.pop(word, None)
        aimed = [way for text, way in spelled.items() if self.weakness in missed(text, word)]
        return dice.pick(aimed or list(spelled.values()) or [places])
