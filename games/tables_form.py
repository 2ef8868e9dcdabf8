"""Draws the 25 questions of one form (one version) of England's multiplication tables check.

The limits come from guides that cite the government's framework. They have not been compared with
the framework itself.
"""

from collections import Counter

from games.dice import Dice

Question = tuple[int, int]
"""The first factor names the table."""

QUESTIONS = 25
LIMITS = {
    **dict.fromkeys((2, 10), (0, 2)),
    **dict.fromkeys((3, 4, 5, 11), (1, 3)),
    **dict.fromkeys((6, 7, 8, 9, 12), (2, 4)),
}
"""By table, the fewest and the most questions from it."""
FIRST_TAUGHT = (2, 5, 10)
FIRST_TAUGHT_LIMITS = (3, 7)
"""For those three tables together."""


def tables_form(dice: Dice) -> list[Question]:
    """About one draw in five keeps every rule, so it draws until one does."""
    while not _is_balanced(questions := _draw(dice)):
        pass
    return dice.shuffled(questions)


def _draw(dice: Dice) -> list[Question]:
    """Each table is within its limits, and no question is repeated or reversed."""
    tables = [table for table, (fewest, _most) in LIMITS.items() for _ in range(fewest)]
    spare = [table for table, (fewest, most) in LIMITS.items() for _ in range(most - fewest)]
    questions: list[Question] = []
    for table in dice.shuffled([*tables, *dice.sample(spare, QUESTIONS - len(tables))]):
        taken = {a + b - table for a, b in questions if table in (a, b)}
        if free := [each for each in LIMITS if each not in taken]:
            questions.append((table, dice.pick(free)))
    return questions


def _is_balanced(questions: list[Question]) -> bool:
    """Whether the limits hold. A second factor's count may be one outside its table's limits."""
    seconds = Counter(second for _table, second in questions)
    first_taught = sum(table in FIRST_TAUGHT for table, _second in questions)
    return (
        len(questions) == QUESTIONS
        and FIRST_TAUGHT_LIMITS[0] <= first_taught <= FIRST_TAUGHT_LIMITS[1]
        and all(fewest - 1 <= seconds[n] <= most + 1 for n, (fewest, most) in LIMITS.items())
    )


def numbered_form(seed: object) -> list[Question]:
    """The form for a printed code: the same on paper, on the board and from the command line."""
    return tables_form(Dice("tables-check", seed))
