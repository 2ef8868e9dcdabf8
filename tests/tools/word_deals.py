"""How often a letter game's deal holds a known word with the chosen skill.

    uv run python -m tests.tools.word_deals [GRADE ...]

Three medium bots play two games at each of grades K, 2, 4 and 6, with a class list of ten words. A
deal is a turn that starts with cards in the stock, a new word in Surprise, or the table after each
card in Flash. The figure in brackets is the words played in a game. Panic deals everything at once,
so it has only that figure.
"""

import sys

from games.bots import STRENGTHS
from games.dice import Dice
from games.events import Attempt
from games.game import Seating
from games.inputs import Press
from games.registry import GAMES
from games.simulation import play_out
from games.views import Viewer
from games.words.lexicon import Vocabulary
from games.words.practice import SKILLS

SLUGS = ("word-line", "word-quad", "surprise", "word-flash", "word-panic")
WEEK = ("because", "friend", "said", "people", "school", "could", "again", "busy", "don't", "quick")


def played(slug, skills, grade, seed="deals", **options):
    game = GAMES[slug]
    rules = game.rules.resolve(
        {**game.presets[grade], "practice": False, "skills": skills, **options}
    )
    state = game.start(rules.knowing(Vocabulary(listed=WEEK)), Seating(3), seed)
    return [step for _, step in play_out(game, state, [STRENGTHS["medium"]] * 3, seed)]


def words_in(steps):
    return [e.answer for step in steps for e in step.events if isinstance(e, Attempt) and e.correct]


def deals(slug, steps):
    """For each deal, whether there was a word to play."""
    game, seen = GAMES[slug], {}
    for state in (step.state for step in steps if step.state.phase == "play"):
        board = state.board
        if slug == "word-flash":
            seen.setdefault(len(board.stock), game.is_showing(state.rules, board.cards))
        elif board.stock and state.cue not in seen and not getattr(board, "word", ""):
            view = game.view(state, Viewer("seat", board.turn))
            seen[state.cue] = not isinstance(next(game.suggest(view, state.rules, Dice())), Press)
    return list(seen.values())


def cell(slug, skill, grades):
    matches = [played(slug, skill, grade, seed) for grade in grades for seed in "ab"]
    words = f"{sum(len(words_in(steps)) for steps in matches) / len(matches):.0f}"
    if slug == "word-panic":
        return words
    held = [each for steps in matches for each in deals(slug, steps)]
    return f"{sum(held) / len(held):.0%} ({words})"


def main(grades):
    print("| Skill |", " | ".join(SLUGS), "|")
    for skill in ("", *SKILLS):
        print(f"| {skill or 'none'} |", " | ".join(cell(s, skill, grades) for s in SLUGS), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or list("K246"))
