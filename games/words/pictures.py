"""The step of how to play that every spelling game has."""

from games.flow.game import step
from games.views import Picture
from games.words.rules import WordRules


def spelling_step(rules: WordRules, target: bool = False) -> Picture:
    if rules.inventing != "no":
        return step("how.invent", "z a c t → 🙋")
    first, *rest = list(("cat", "cat", "cats", "cakes", "castle")[rules.fewest_letters - 2])
    return step("how.spell", " ".join(["👆", f"[{first}]" if target else first, *rest]))
