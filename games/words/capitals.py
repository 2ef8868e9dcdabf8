"""Which English words are written with capitals. Games and the record use lower case only."""

from collections.abc import Collection

from games.words.dictionary import either_case_words, names

MONTHS_IN_ORDER = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
MONTHS = frozenset(MONTHS_IN_ORDER)
# The list of names lacks these, or has them beside a rare ordinary word such as "roman" type.
_ALSO = """
I I'd I'll I'm I've Mr Mrs Ms Dr OK TV UK USA DVD August Claus Diwali Eid French Roman Romans Viking
Vikings Wales T-shirt T-shirts X-ray X-rays
"""
_WRITTEN = {each.lower(): each for each in _ALSO.split()}


def with_capitals(word: str, beside: Collection[str] = ()) -> str:
    """The word with its usual capitals. "may" is a month only `beside` two other months."""
    if word in _WRITTEN:
        return _WRITTEN[word]
    a_month = word in MONTHS and len(MONTHS.intersection(beside) - {word}) > 1
    return word.capitalize() if a_month or word.removesuffix("'s") in names() else word


def may_be_a_name(word: str) -> bool:
    """Whether an ordinary word, such as "turkey", is also a name."""
    return word in either_case_words()
