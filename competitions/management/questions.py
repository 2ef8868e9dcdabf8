"""The questions that `oyclass solve` answers, with the games' own judges and solvers."""

from fractions import Fraction
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.cards import Face
from games.numbers.solver import MOST_CARDS, Solver
from games.numbers.sums import write
from games.words.dictionary import plain, unaccented, wide_list
from games.words.index import WordIndex
from games.words.lexicon import Lexicon
from games.words.lines import EMPTY, complete
from games.words.meant import MOST_MEANT, meant_by
from games.words.search import Rack

WORK = 600_000
"""The solver's budget, in steps: enough to try all that six cards make with four operations."""

Card = Annotated[int, Meta(ge=-1000, le=1000)]
Whole = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Written = Annotated[str, Meta(pattern=r"\A-?[0-9]{1,9}(/[1-9][0-9]{0,8})?\Z")]
Text = Annotated[str, Meta(max_length=100)]
Answer = dict[str, object]


class _Question(Struct, tag_field="kind", forbid_unknown_fields=True):
    pass


class SumQuestion(_Question, tag="sum"):
    cards: Annotated[list[Card], Meta(max_length=MOST_CARDS)]
    target: Whole | Written
    ops: Annotated[str, Meta(pattern=r"\A[-+*/^r]{1,6}\Z")] = "+-"
    use_all: bool = False
    most_cards: bool = False

    def answer(self) -> Answer:
        target, count = Fraction(self.target), len(self.cards)
        whole = target.numerator if target.denominator == 1 else target
        solver = Solver(self.cards, whole, self.ops, WORK)
        fewest = max(2, count) if self.use_all else 2
        tree = solver.longest(fewest) if self.most_cards else solver.shortest(fewest)
        if tree is None:
            return {"answer": None, **({"gave_up": True} if solver.gave_up else {})}
        return {"answer": write(tree)}


class _Spelling(_Question, kw_only=True):
    spelling: Literal["both", "us", "uk"] = "both"


class WordQuestion(_Spelling, tag="word"):
    word: Text
    names: bool = False

    def answer(self) -> Answer:
        word = unaccented(plain(self.word.strip()))
        return {"answer": _lexicon(self.spelling, self.names).accepts(word)}


class WordsQuestion(_Spelling, tag="words"):
    letters: Annotated[str, Meta(max_length=150)]
    grade: Literal["K", "1", "2", "3", "4", "5", "6"] = "6"

    def answer(self) -> Answer:
        words = _lexicon(self.spelling, grade=self.grade)
        cards = (Face(0, letter=letter) for letter in "".join(plain(self.letters).split()))
        found = Rack(cards, words).words(words.known)
        return {"answer": sorted(found, key=lambda word: (-len(word), word))}


class LineQuestion(_Spelling, tag="line"):
    line: Annotated[str, Meta(max_length=60)]
    words: list[Text] | None = None

    def __post_init__(self) -> None:
        if not all(each.isalpha() or each in EMPTY for each in plain(self.line)):
            raise ValueError("a line has letters, . for an empty square and # for a blank")

    def answer(self) -> Answer:
        line, usual = plain(self.line), _lexicon(self.spelling)
        if self.words is None:
            # Words that children know make the better answer key.
            return {"answer": complete(line, usual.fitting_known) or complete(line, usual.fitting)}
        index = WordIndex(filter(str.isalpha, map(plain, self.words)))
        return {"answer": complete(line, lambda pattern: next(index.matching(pattern), None))}


class MeantQuestion(_Question, tag="meant"):
    word: Text

    def answer(self) -> Answer:
        """A word that is spelled right is its own best answer."""
        word = "".join(plain(self.word).split())
        itself = [word] if word in wide_list() else []
        return {"answer": [*itself, *meant_by(word)][:MOST_MEANT] if word else []}


Question = SumQuestion | WordQuestion | WordsQuestion | LineQuestion | MeantQuestion


@cache
def _lexicon(spelling: str, names: bool = False, grade: str = "6") -> Lexicon:
    return Lexicon(spelling=spelling, names=names, grade=grade)
