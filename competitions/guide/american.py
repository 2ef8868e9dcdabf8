"""The guide is written in British English. This rewords it as the American screens are worded."""

import re
from gettext import NullTranslations

SWAPS = {
    "a knockout": "an elimination bracket",
    "afresh": "fresh",
    "afterwards": "afterward",
    "backwards": "backward",
    "by lot": "at random",
    "change a mark": "change a score",
    "colour": "color",
    "each band": "each age group",
    "family name": "last name",
    "favour": "favor",
    "fixture": "matchup",
    "for good": "permanently",
    "forwards or": "forward or",
    "friendlies": "exhibition games",
    "given name": "first name",
    "grey": "gray",
    "hall": "hallway",
    "holiday": "break",
    "is for good": "is permanent",
    "judgement": "judgment",
    "learnt": "learned",
    "licence": "license",
    "mark sheet": "score sheet",
    "maths": "math",
    "organise": "organize",
    "organiser": "organizer",
    "playtime": "recess",
    "practice and set work": "practice and assigned work",
    "practise": "practice",
    "practised": "practiced",
    "practising": "practicing",
    "present term": "current term",
    "pupil": "student",
    "recognise": "recognize",
    "recognised": "recognized",
    "set spelling test": "assigned spelling test",
    "set work": "assign work",
    "supply pass": "substitute pass",
    "supply teacher": "substitute teacher",
    "the marks": "the scores",
    "tick": "check",
    "ticked": "checked",
    "tie-break": "tiebreaker",
    "towards": "toward",
    "travelling": "traveling",
    "untick": "uncheck",
    "unticked": "unchecked",
    "year group": "grade",
}
"""Each also matches with a capital, and with an s. The longest phrase that fits is used."""

_BRITISH = re.compile(
    rf"\b({'|'.join(sorted(SWAPS, key=len, reverse=True))})(?=s?\b)", flags=re.IGNORECASE
)
# A bold label, or what must stay as it is: code, and a link's address.
_NOT_PROSE = re.compile(r"(\*\*.+?\*\*|`[^`]*`|\]\([^)]*\))")


def in_american(markdown: str, screens: NullTranslations) -> str:
    """A bold label is looked up in `screens`, the catalogue that the American screens use."""

    def reword(part: str) -> str:
        if part.startswith(("`", "](")):
            return part
        if part.startswith("**") and (label := screens.gettext(part[2:-2])) != part[2:-2]:
            return f"**{label}**"
        return _BRITISH.sub(_swap, part)

    american = "".join(map(reword, _NOT_PROSE.split(markdown)))
    # A label may now start with a vowel: "a **Knockout**" becomes "an **Elimination**".
    return re.sub(r"\b([Aa]) (?=\*\*[AEI])", r"\1n ", american)


def _swap(british: re.Match[str]) -> str:
    american = SWAPS[british[0].lower()]
    return american.capitalize() if british[0][0].isupper() else american
