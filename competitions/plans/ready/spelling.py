"""The built-in spelling plans: six weeks for each grade, in English, with no list needed.

There are only twelve spelling features, so from grade 4 they return with harder words and games.
"""

from django.utils.translation import gettext_lazy as _

from competitions.plans.ready.weeks import ReadyWeek
from games.options import Value


def _open(**options: Value) -> dict[str, Value]:
    return {"field": "open", **options}


REVIEW = _("Putting it all together")
ENDINGS = "doubling,dropping-e,y-to-i"
VOWELS = "vowel-teams,r-controlled,other-vowels"
BONUS, SLAP, DONKEY = "spelling-bonus", "slapspell", "donkey-oaty"
LINE, QUAD, FLASH, PANIC = "word-line", "word-quad", "word-flash", "word-panic"

SPELLING: dict[str, tuple[ReadyWeek, ...]] = {
    "K": (
        ReadyWeek(_("The alphabet in order"), "", "a-quick", "yo-yo", {"alphabet_strip": True}),
        ReadyWeek(_("Short vowels"), "short-vowels", "yo-yo", QUAD),
        ReadyWeek(_("Two letters, one sound"), "digraphs", QUAD, SLAP),
        ReadyWeek(_("Blends"), "blends", SLAP, QUAD),
        ReadyWeek(_("Tricky words"), "tricky", QUAD, SLAP),
        ReadyWeek(REVIEW, "short-vowels,digraphs,blends,tricky", "a-quick", BONUS),
    ),
    "1": (
        ReadyWeek(_("Digraphs and blends"), "digraphs,blends", QUAD, SLAP),
        ReadyWeek(_("Silent e"), "silent-e", PANIC, LINE),
        ReadyWeek(_("Vowel teams"), "vowel-teams", QUAD, FLASH),
        ReadyWeek(_("R-controlled vowels"), "r-controlled", PANIC, SLAP),
        ReadyWeek(_("Tricky words"), "tricky", QUAD, "surprise"),
        ReadyWeek(REVIEW, "silent-e,vowel-teams,r-controlled,tricky", PANIC, BONUS),
    ),
    "2": (
        ReadyWeek(_("Ways to spell long vowels"), "silent-e,vowel-teams", PANIC, SLAP),
        ReadyWeek(_("Other vowels"), "other-vowels", QUAD, LINE),
        ReadyWeek(_("Double letters"), "doubling", SLAP, FLASH),
        ReadyWeek(_("Dropping the e"), "dropping-e", PANIC, SLAP),
        ReadyWeek(_("Changing y to i"), "y-to-i", QUAD, "surprise"),
        ReadyWeek(REVIEW, f"other-vowels,{ENDINGS}", SLAP, BONUS),
    ),
    "3": (
        ReadyWeek(_("Choosing the right vowels"), VOWELS, PANIC, SLAP),
        ReadyWeek(_("Double it, or drop the e?"), "doubling,dropping-e", QUAD, LINE),
        ReadyWeek(_("Changing y to i"), "y-to-i", SLAP, FLASH),
        ReadyWeek(_("Prefixes and suffixes"), "affixes", PANIC, "surprise"),
        ReadyWeek(_("Tricky words"), "tricky", QUAD, SLAP),
        ReadyWeek(REVIEW, f"{ENDINGS},affixes,tricky", PANIC, BONUS),
    ),
    "4": (
        ReadyWeek(_("Three rules for endings"), ENDINGS, PANIC, SLAP),
        ReadyWeek(_("Prefixes and suffixes"), "affixes", QUAD, LINE),
        ReadyWeek(_("Choosing the right vowels"), VOWELS, SLAP, FLASH),
        ReadyWeek(_("Tricky words"), "tricky", PANIC, "surprise"),
        ReadyWeek(_("Longer words"), "affixes", QUAD, SLAP, _open(hand=12, fewest_letters=4)),
        ReadyWeek(REVIEW, f"{ENDINGS},affixes,tricky", PANIC, BONUS),
    ),
    "5": (
        ReadyWeek(_("Prefixes and suffixes"), "affixes", PANIC, SLAP),
        ReadyWeek(_("Three rules for endings"), ENDINGS, SLAP, FLASH),
        ReadyWeek(_("Tricky words"), "tricky", PANIC, "surprise"),
        ReadyWeek(_("Longer words"), "affixes", SLAP, SLAP, _open(hand=12, fewest_letters=5)),
        ReadyWeek(_("Words inside words"), "affixes", PANIC, DONKEY),
        ReadyWeek(REVIEW, f"{ENDINGS},affixes,tricky", SLAP, BONUS),
    ),
    "6": (
        ReadyWeek(_("Three rules for endings"), ENDINGS, PANIC, SLAP),
        ReadyWeek(_("Building words from roots"), "affixes", SLAP, "surprise"),
        ReadyWeek(_("Tricky words"), "tricky", PANIC, FLASH),
        ReadyWeek(_("Words inside words"), "affixes", SLAP, DONKEY),
        ReadyWeek(
            _("The longest word"), "affixes", PANIC, SLAP, _open(hand=12, judge="most-cards")
        ),
        ReadyWeek(REVIEW, f"{ENDINGS},affixes,tricky", SLAP, BONUS, _open(judge="most-cards")),
    ),
}
