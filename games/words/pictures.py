"""The steps of how to play that the spelling games share.

Their example words are English, even for a class that plays in another language.
"""

from games.options import skill_keys
from games.views import Picture
from games.words.feature_clues import SHOWN, plain_example
from games.words.practice import LIST
from games.words.rules import WordRules


def example(rules: WordRules) -> str:
    """A short example of the skills, long enough to play if possible. Empty with no skills."""
    features = [SHOWN[key] for key in skill_keys(rules.practised) if key in SHOWN]
    shown = [plain_example(word) for each in features for word in each.examples.split()]
    words = [*shown, *rules.pool.to_deal.get(LIST, ())]
    return min(
        (word for word in words if word.isalpha() and not rules.words.blocks(word)),
        key=lambda word: (len(word) < rules.fewest_letters, word not in shown, len(word)),
        default="",
    )


def spotting_picture(rules: WordRules) -> Picture:
    last, *rest = reversed(example(rules) or "cat")
    return Picture.of("how.spot-word", " ".join(["👀", last, "z", *rest]))


def spelling_picture(rules: WordRules, target: bool = False) -> Picture:
    if rules.inventing != "no":
        return Picture.of("how.invent", "z a c t → 🙋")
    word = example(rules) or ("cat", "cat", "cats", "cakes", "castle")[rules.fewest_letters - 2]
    first, *rest = list(word)
    return Picture.of("how.spell", " ".join(["👆", f"[{first}]" if target else first, *rest]))
