"""The built-in number plans: six weeks for each grade. Kindergarten is England's Year 1."""

from django.utils.translation import gettext_lazy as _

from competitions.plans.ready.weeks import ReadyWeek
from games.options import Value


def _times(*tables: int) -> str:
    return ",".join(f"times-{n}" for n in tables)


def _divide(*tables: int) -> str:
    return ",".join(f"divide-{n}" for n in tables)


def _open(**options: Value) -> dict[str, Value]:
    """Options on an open field. A level field would replace them with each child's own work."""
    return {"field": "open", "tables": "none", **options}


def _with_a_product(cards: int) -> dict[str, Value]:
    """Options under which an answer needs at least `cards` cards, and must multiply or divide."""
    return _open(tables="all", hand=9, fewest_cards=cards)


REVIEW = _("Putting it all together")
TO_TEN = "adding-to-ten,subtracting-to-ten"
HARD = _times(6, 7, 8, 9, 12)
BOTH_WAYS = f"{HARD},{_divide(6, 7, 8, 9, 12)}"
BONUS, SLAP, FIVE = "educator-bonus", "slap-match", "high-five"
LINE, QUAD, FLASH, PANIC = "number-line", "number-quad", "number-flash", "number-panic"
QUICK = "two-quick"

NUMBERS: dict[str, tuple[ReadyWeek, ...]] = {
    "K": (
        ReadyWeek(_("More and less"), "", "tots", "tots", {"call_on": "lower"}),
        ReadyWeek(_("Adding within ten"), "adding-to-ten", "tots", SLAP),
        ReadyWeek(_("Subtracting within ten"), "subtracting-to-ten", FLASH, LINE),
        ReadyWeek(_("Adding or taking away?"), TO_TEN, QUAD, "set"),
        ReadyWeek(_("Pairs that make ten"), "bonds-10", FLASH, SLAP),
        ReadyWeek(REVIEW, f"{TO_TEN},bonds-10", QUAD, BONUS),
    ),
    "1": (
        ReadyWeek(_("Pairs that make ten"), "bonds-10", QUICK, SLAP),
        ReadyWeek(_("Doubles"), "doubles", PANIC, FLASH),
        ReadyWeek(_("Ten and some more"), "teens", QUICK, LINE),
        ReadyWeek(_("Crossing ten"), "crossing-ten", QUAD, SLAP),
        ReadyWeek(_("Pairs that make twenty"), "bonds-20", QUICK, "set"),
        ReadyWeek(REVIEW, "doubles,teens,crossing-ten,bonds-20", PANIC, BONUS),
    ),
    "2": (
        ReadyWeek(_("Crossing ten"), "crossing-ten", QUICK, SLAP),
        ReadyWeek(_("To twenty and beyond"), "bonds-20,past-twenty", "manic", LINE),
        ReadyWeek(_("From doubles to twos"), f"doubles,{_times(2)}", QUAD, FLASH),
        ReadyWeek(_("Fives and tens"), _times(5, 10), QUICK, SLAP),
        ReadyWeek(_("Threes and fours"), _times(3, 4), PANIC, "set"),
        ReadyWeek(REVIEW, f"crossing-ten,{_times(2, 3, 4, 5, 10)}", "manic", BONUS),
    ),
    "3": (
        ReadyWeek(_("Twos, fives and tens"), _times(2, 5, 10), QUICK, SLAP),
        ReadyWeek(_("Fours and eights"), _times(4, 8), "manic", LINE),
        ReadyWeek(_("Threes and sixes"), _times(3, 6), QUAD, FLASH),
        ReadyWeek(_("Sevens and nines"), _times(7, 9), QUICK, SLAP),
        ReadyWeek(_("Elevens and twelves"), _times(11, 12), PANIC, FIVE),
        ReadyWeek(REVIEW, _times(*range(2, 13)), "manic", BONUS, test="tables-check"),
    ),
    "4": (
        ReadyWeek(_("The harder tables"), HARD, QUICK, SLAP),
        ReadyWeek(_("Dividing by 2, 3, 4, 5 and 10"), _divide(2, 3, 4, 5, 10), "manic", FLASH),
        ReadyWeek(_("Dividing by 6, 7 and 8"), _divide(6, 7, 8), QUAD, SLAP),
        ReadyWeek(_("Dividing by 9, 11 and 12"), _divide(9, 11, 12), QUICK, FIVE),
        ReadyWeek(_("Two steps to a target"), BOTH_WAYS, PANIC, SLAP, _with_a_product(3)),
        ReadyWeek(REVIEW, BOTH_WAYS, "manic", BONUS),
    ),
    "5": (
        ReadyWeek(_("Multiplying and dividing"), BOTH_WAYS, QUICK, FLASH),
        ReadyWeek(_("The order of operations"), HARD, "manic", SLAP, _with_a_product(3)),
        ReadyWeek(_("Factors of larger numbers"), HARD, QUAD, FIVE, _open(target="product")),
        ReadyWeek(_("Fractions as division"), "dividing", QUICK, FIVE, _open(target="fraction")),
        ReadyWeek(_("The longest calculation"), BOTH_WAYS, PANIC, SLAP, _open(judge="most-cards")),
        ReadyWeek(REVIEW, BOTH_WAYS, "manic", BONUS),
    ),
    "6": (
        ReadyWeek(_("The order of operations"), BOTH_WAYS, QUICK, SLAP, _with_a_product(4)),
        ReadyWeek(_("Factors of larger numbers"), HARD, "manic", SLAP, _open(target="product")),
        ReadyWeek(_("Fractions as division"), "dividing", QUAD, FIVE, _open(target="fraction")),
        ReadyWeek(
            _("Powers and roots"), HARD, QUICK, FIVE, _open(target="product", operations="+-*/^r")
        ),
        ReadyWeek(
            _("A first look below zero"), "", PANIC, SLAP, _open(operations="+-", minus_cards=True)
        ),
        ReadyWeek(
            REVIEW, BOTH_WAYS, "manic", BONUS, _open(operations="+-*/^r", judge="most-cards")
        ),
    ),
}
