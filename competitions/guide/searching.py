"""Finds the guide's sections that have all of the words that someone typed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import shorten
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from competitions.guide.rendering import Article, Section

LONGEST_QUERY = 200
MOST_RESULTS = 20
PLURAL_ENDING = re.compile(r"(?<=\w{3}[dlnr])es$|(?<=\w{3})s$")
"""The s of "cards", or the es of the Spanish "niveles" and "lecciones"."""


@dataclass(frozen=True)
class Hit:
    article: "Article"
    section: "Section"
    extract: str


def search(articles: Iterable["Article"], query: str) -> list[Hit]:
    """Best first: by the words in the heading, and then by how often they come."""
    # Each matches the start of a word, so without its ending a plural finds the singular too.
    stems = {PLURAL_ENDING.sub("", word) for word in re.findall(r"\w+", _folded(query))}
    patterns = [re.compile(rf"\b{stem}") for stem in stems]

    def found_in(text: str) -> int:
        folded = _folded(text)
        return sum(bool(each.search(folded)) for each in patterns)

    def rank(hit: Hit) -> tuple[int, int]:
        text = _folded(hit.section.text)
        return -found_in(hit.section.heading), -sum(len(each.findall(text)) for each in patterns)

    hits = []
    for article in articles:
        for section in article.sections:
            if patterns and found_in(f"{section.heading} {section.text}") == len(patterns):
                best = max(re.split(r"(?<=[.?!]) ", section.text), key=found_in)
                extract = shorten(section.text[section.text.index(best) :], 200, placeholder=" …")
                hits.append(Hit(article, section, extract))
    return sorted(hits, key=rank)[:MOST_RESULTS]


def _folded(text: str) -> str:
    """Without capitals or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
