"""The step of how to play that every spelling game has."""

from games.views import Picture
from games.words.rules import WordRules


def spelling_picture(rules: WordRules, target: bool = False) -> Picture:
    if rules.inventing != "no":
        return Picture.of("how.invent", "z a c t → 🙋")
    first, *rest = list(("cat", "cat", "cats", "cakes", "castle")[rules.fewest_letters - 2])
    return Picture.of("how.spell", " ".join(["👆", f"[{first}]" if target else first, *rest]))
