"""Refuses tables and text that are not lists of people.

A list of plain words, such as fruit, cannot be told from a list of given names, so it passes.
"""

import re

from django.utils.translation import gettext as _

from competitions.roster_files.headers import BARE_NAMES, fold, words
from competitions.roster_files.layout import SAMPLE_ROWS, Layout
from competitions.roster_files.names import could_be_name, has_letters, is_heading, is_prose
from competitions.roster_files.text import Unreadable

_OF_THINGS = re.compile(
    r"(unit|list|sale|net|total)?(price|cost|amount)(usd|eur|gbp)?|qty|quantity|sku|(in)?stock|vat|"
    r"subtotal|(invoice|product|item|order|customer|supplier|vendor|employee|part)"
    r"(s|id|no|number|name|code|date)?|isbn|barcode|brand|manufacturer|currency|salary|jobtitle|"
    r"company|version|population|capital|latitude|longitude|calories|ingredients|"
    r"preis|menge|artikel|betrag|prix|quantite|montant|produit|precio|cantidad|importe|producto"
)
_PRICE = re.compile(r"[$€£¥] ?\d[\d.,]*|\d[\d.,]* ?[$€£]|\d+[.,]\d\d")


def names_people(layout: Layout) -> bool:
    """Whether the header alone shows that the names are people's."""
    title = fold(layout.title("whole"))
    return bool(layout.title("given")) or (bool(title) and title not in BARE_NAMES)


def refuse_wrong_file(layout: Layout) -> None:
    if _is_about_things(layout):
        raise Unreadable(
            _(
                "This looks like a list of goods, prices or accounts, not of pupils. If it does "
                "list pupils, remove the other columns or call the column of names “Pupil”."
            )
        )
    if not (layout.title("given") and layout.title("family")) and not _holds_names(layout):
        raise Unreadable(
            _(
                "This does not look like a list of names. Put one pupil on each line, or use a "
                "table with headers such as First name, Last name and Class."
            )
        )


def _is_about_things(layout: Layout) -> bool:
    titles = words(layout.titles)
    # A class list may well say what each child paid for a trip.
    if any(re.match("pupil|student|child|learner|schuler|eleve|alumn", word) for word in titles):
        return False
    if layout.title("class") and (names_people(layout) or "price" not in titles):
        return False
    things = sum(bool(_OF_THINGS.fullmatch(word)) for word in titles)
    if names_people(layout):
        return things > 1
    top = (fold(cell) for _line, cells in layout.table.rows[:5] for cell in cells[:3])
    if things or any(re.match(r"(tax)?invoice|rechnung|facture|factura", cell) for cell in top):
        return True
    rows = layout.rows[:SAMPLE_ROWS]
    prices = [cell for _line, cells in rows for cell in cells if _PRICE.fullmatch(cell)]
    # Under a header, a number with decimals and no currency may be a mark.
    prices = [cell for cell in prices if not layout.titles or re.search("[$€£¥]", cell)]
    return 2 * len(prices) > len(rows)


def _holds_names(layout: Layout) -> bool:
    rows = [cells for _line, cells in layout.rows[:SAMPLE_ROWS]]
    at = layout.fields.get("whole", layout.fields.get("given"))
    if layout.doubt or at is None:
        if not layout.titles and 3 * sum(any(map(is_prose, row[:20])) for row in rows) > len(rows):
            return False
        named = sum(any(map(could_be_name, cells[:20])) for cells in rows)
        return bool(layout.titles) or 3 * named >= 2 * len(rows)
    cells = [row[at] for row in rows if at < len(row) and has_letters(row[at])]
    cells = [cell for cell in cells if not (is_heading(cell) and could_be_name(cell.rstrip(":")))]
    cells = [cell for cell in cells if not re.match(r"(?i)total|teacher", cell)]
    named = sum(map(could_be_name, cells))
    # A row low in the file that matches only a header word or two may be a coincidence.
    if names_people(layout) and (len(layout.fields) > 2 or not layout.above):
        return 2 * named >= len(cells)
    return 3 * named > 2 * len(cells) or not cells
